// Package polish makes a complete suite better without making it longer: it
// spends the cells that no required tuple depends on, and orders the rows.
//
// It reads a coverage.Space and asks its rules. Work is counted, not timed, so
// the same suite always gets the same polish.
package polish
