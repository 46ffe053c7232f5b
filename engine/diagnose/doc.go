// Package diagnose goes from failed rows to the values that make them fail.
//
// A suspect is a combination of values that no passed row holds, though each
// smaller part of it has passed. Each extra row is chosen to clear about half of
// the suspects, by weight. When one is left it is challenged with rows that
// hold it and differ everywhere else; if they all fail, it is a cause.
//
// Diagnose takes one such step from recorded results, and Isolate repeats it.
// The package runs no command itself, and the same results give the same rows.
package diagnose
