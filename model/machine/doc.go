// Package machine holds state machines: the [Chart] that a user wrote, with its
// composite states and choices, and the flat [Machine] that tests are made from.
// It flattens, reviews and edits them, and follows their variables.
//
// It knows no file format and designs no test. Package uml reads and writes
// diagrams, package statetable tables, and package source picks between them.
package machine
