// Package factors is the workbench's mode for a model and its suite.
//
// It binds keys to changes of a document.Document, runs the document's jobs, and
// lets the panes of package pane answer each other. A new view or set of keys is
// one file here and one line in table.go.
package factors
