// Package machines is an open state machine with its tests: edits, undo, and
// the file of the tests.
//
// It knows nothing of the screen. The engine runs only in the job that Plan
// starts, which turns the present Question into an Answer.
package machines
