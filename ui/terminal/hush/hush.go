// Package hush keeps Bubble Tea from querying the terminal as the program starts.
//
// Bubble Tea's init asks the terminal for its background and waits up to five
// seconds for the answer, in every command, whether it draws a screen or not.
// It asks no dumb terminal, so this package's init says that the terminal is
// one, and package terminal, which Go initialises after Bubble Tea, takes that back.
//
// This init runs first because Go initialises ready packages in the order of
// their import paths: this one needs only os, and sorts before path/filepath,
// which needs os too and which Bubble Tea needs. So it must import nothing else.
package hush

import "os"

var terminal, named = os.LookupEnv("TERM")

// Neither Setenv nor Unsetenv can fail on a well-formed name.
func init() { _ = os.Setenv("TERM", "dumb") }

// Restore gives TERM its own value again.
func Restore() {
	if named {
		_ = os.Setenv("TERM", terminal)
	} else {
		_ = os.Unsetenv("TERM")
	}
}
