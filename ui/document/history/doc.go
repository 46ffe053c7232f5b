// Package history keeps the undo and redo steps of a document whose states are
// immutable. It touches nothing but memory.
package history
