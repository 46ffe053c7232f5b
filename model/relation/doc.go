// Package relation is the .rel format: a program, its cases, the anchors and
// metamorphic relations that its outputs must obey, and mutants of it.
//
// It reads and edits the text, turns a program's output into fields, and judges
// conditions on them. It opens no file and runs nothing.
package relation
