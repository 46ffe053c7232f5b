// Package suite is the one meaning of a suite, for every command and for the
// workbench: its rows, their IDs, the role of each column, the results, and
// when a result goes out of date.
//
// A Suite never changes; each method that edits one returns another, so
// goroutines and undo steps may share it. It keeps these promises:
//
//   - Text that pairlab did not write stays as it is, on the same test.
//   - A row that holds any such text is kept (Row.Kept).
//   - A row whose values change has its result set aside, to retest.
//   - An ID that anyone may know never passes to another test.
//
// It computes no coverage and knows no file format. The only file that it
// touches is the small one of LastID.
package suite
