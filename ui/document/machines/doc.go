// Package machines is an open state machine with its tests: edits, undo, and
// the file of the tests.
//
// It knows nothing of the screen and starts no goroutine. What takes the engine
// is handed out as a Question, whose Answer comes back through Accept.
package machines
