// Package load is the one place that recognises what a file is and opens it,
// for the commands and the workbench alike.
//
// A format is one file of this package and one line in formats.go. A file that
// is in no format here is refused in one line that says what it is. The package
// is given bytes, and does not touch the disk.
package load
