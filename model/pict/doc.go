// Package pict reads, edits and writes models in the language of Microsoft PICT.
//
// A Source keeps its text byte for byte, beside the model that the text
// describes. It is never changed: an edit splices the text and reads it again,
// so lines that the edit does not concern stay as they were. Rules are left to
// package expr, and bytes and encodings to package file.
package pict
