// Package lesson reads lessons and leads a student through them.
//
// A lesson is a plain text file: files to open, and steps, each with a short
// text, the views to look at, and a goal over the figures of the open mode.
// docs/teaching.md gives the format. The package knows only the shell, so a
// lesson may be about a model, a state machine or relations.
package lesson
