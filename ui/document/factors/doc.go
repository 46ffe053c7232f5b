// Package factors holds the open model and its suite, and alone changes them.
//
// It is a kind of document (see package document) whose rows are a suite.Suite.
// A Document never runs the engine itself: Plan gives the scheduler the work that
// the current state calls for. It knows nothing of the screen.
//
// A suite is live while it is the engine's, and follows each model edit. It is
// edited by hand once the user removes, adds or edits a row, or opens a suite
// file; then no row comes or goes unasked.
package factors
