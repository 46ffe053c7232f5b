// Package table reads and writes grids of text as people keep them: TSV, CSV,
// xlsx, Markdown and JSON, and (to write only) Gherkin and a CI matrix.
//
// It uses a model only to find the table in a file; model.Bind gives it its meaning.
// Any text that it writes is read back unchanged, and is never a spreadsheet formula.
package table
