// Package cli is pairlab's command line. A command is one file and one line in
// commands.go; it reads its input, calls the engine and prints, and computes
// nothing itself.
//
// Data goes to stdout, and progress, summaries and errors to stderr. Exit 0
// means all is well, 1 that the input was read and falls short, and 2 that the
// input or the call is wrong.
package cli
