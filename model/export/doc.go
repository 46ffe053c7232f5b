// Package export writes a suite for those who run it: as a table in any format,
// as cases for test code, as a CI matrix, or as texts from a template.
//
// Unlike package table it knows the model, so it can give each value its type
// and take the mark off a negative one. It does not touch the disk.
package export
