// Package source is the front of the machine formats: it reads a file in any of
// them, edits it in its own format, and converts it to the others.
//
// It works on text and never touches the disk.
package source
