// Package terminal runs a Bubble Tea model on the real terminal, and holds all that
// works around the library or the system: the start-up query that stalls, keys and
// pastes on Windows, signals, suspending, the clipboard, and laying one text over another.
//
// It knows nothing of the workbench.
package terminal
