// Package budget finds suites that are smaller than a complete one: the rows that cover
// the most within a budget, or the fewest that reach a share of coverage.
//
// It picks rows greedily from a complete suite (pick.go), and then changes their cells by
// simulated annealing (anneal.go). What each tuple is worth, and how many rows hold it, is in
// one table (table.go). Work is counted, not timed, and all arithmetic is on whole numbers,
// so the same job gives the same rows on any machine, unless it has a deadline.
package budget
