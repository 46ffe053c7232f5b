// Package lesson reads lessons and leads a student through them.
//
// A lesson is a plain text file: files to open, and steps, each with a short
// text, the views to look at, and a goal over the figures of the open mode.
// docs/lessons.md gives the format. A lesson may be about a model, a state machine or
// relations, since goals know only figures. An exercise also compares the open model with its own.
package lesson
