// Package cli is pairlab's command line. A command is one file and one line in
// commands.go; it reads its input, calls the engine and prints, and computes
// nothing itself.
//
// docs/commands.md says what goes to which stream, and what each exit status means.
package cli
