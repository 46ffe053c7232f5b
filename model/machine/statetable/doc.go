// Package statetable reads, edits and writes state machines as tables: a grid
// of states by events, or a list with a row for each transition. It also writes
// the relation matrix.
//
// It works on a model.Table; package table turns that into a file of any format.
package statetable
