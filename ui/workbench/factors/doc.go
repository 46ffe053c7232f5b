// Package factors is the workbench's mode for a model and its suite.
//
// Each tab is a view: a small model in one file, view_NAME.go, that owns its
// drawing, its keys, what it lights in the other panes and its answer to "why?".
// Views share one scene: the document, the shell and the spotlight. A new tab is
// one such file and one line in mode.go. The engine runs only in background jobs.
package factors
