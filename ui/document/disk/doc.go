// Package disk ties an open document to its files. It remembers what a file
// held when it was read, so that a save never overwrites someone else's change
// unasked, and it watches for such changes.
//
// It reads and writes through packages file and table.
package disk
