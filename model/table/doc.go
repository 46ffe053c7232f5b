// Package table reads and writes grids of text as people keep them: TSV, CSV,
// xlsx, Markdown, JSON, and the Examples of a Gherkin feature.
//
// It uses a model only to find the table in a file; model.Bind gives it its meaning.
// Any text that it writes is read back unchanged, and is never a spreadsheet formula.
package table
