// Package greedy builds a complete suite in one pass, a factor at a time
// (IPOG, Lei et al. 2007). Each factor is first written into the rows there
// are, with the value that covers most; the tuples still missing then go into
// blank cells or new rows.
//
// Only the tuples of the factor in hand are in memory, as bitsets laid out so
// that one AND counts a row's gain against 64 values of other factors.
//
// It reads a coverage.Goal and asks package rules what is valid. It starts no
// goroutine, and the same seed gives the same rows.
package greedy
