// Package factors holds the open model and its suite, and alone changes them.
//
// Each change makes a new immutable state, so undo is a list of states and a
// job may read one from any goroutine. A Document never runs the engine: Jobs
// hands out the work that the current state calls for, and Accept takes in
// what that work reports. It knows nothing of the screen.
//
// A suite is live while it is the engine's, and follows each model edit. It is
// held once the user removes, adds or edits a row, or opens a suite file; then
// no row comes or goes unasked.
//
// The subpackages serve every kind of document: history for undo, disk for
// files, and recovery for crashes.
package factors
