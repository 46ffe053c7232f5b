package model

import "slices"

// Table is a suite, or any other grid of text, as a file holds it.
type Table struct {
	Header []string
	// Rows each have one cell for each column of the header.
	Rows [][]string
	// Lines gives each row's line or spreadsheet row in its file; nil if it has no file.
	Lines []int
	// RowOrigins and ColumnOrigins say which row or column of a file each one here is.
	// Either may be nil. Code that builds a table from another copies them along.
	RowOrigins, ColumnOrigins []Origin
	// Remarked marks the rows to which the file attaches a comment, a link, a picture or a colour. It may be nil.
	Remarked []bool
}

// The columns that mean something to pairlab beside the factors.
const (
	IDColumn       = "ID"
	ExpectedColumn = "Expected"
	ResultColumn   = "Result"
	PinnedColumn   = "Pinned"
)

// Column finds a column by name, in another letter case if need be; -1 if there is none.
func (t *Table) Column(name string) int {
	if i := slices.Index(t.Header, name); i >= 0 {
		return i
	}
	key := Fold(name)
	for i, title := range t.Header {
		if Fold(title) == key {
			return i
		}
	}
	return -1
}

// Line is where a row stands in its file, or would below a header on line 1.
func (t *Table) Line(row int) int {
	if row < len(t.Lines) {
		return t.Lines[row]
	}
	return row + 2
}

// Cells lists one column from top to bottom.
func (t *Table) Cells(column int) []string {
	cells := make([]string, len(t.Rows))
	for i, row := range t.Rows {
		cells[i] = row[column]
	}
	return cells
}

// Grid lists the header and then the rows, sharing their cells.
func (t *Table) Grid() [][]string { return append([][]string{t.Header}, t.Rows...) }
