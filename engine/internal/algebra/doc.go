// Package algebra computes covering arrays and orthogonal arrays from the sizes
// of the factors alone.
//
// A catalogue knows the row count of each closed-form construction without
// building it, so only the winner is ever built. Small searches feed it:
// one for starter rows that a group develops into an array, and three for
// covering perfect hash families. No finished array is stored.
//
// The package knows nothing of rules, names or files. The same request always
// gives the same rows.
package algebra
