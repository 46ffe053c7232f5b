package model

import (
	"fmt"
	"slices"
	"strings"
)

// The faults of a table against its model.
const (
	CodeUnknownCell    Code = "unknown-cell"
	CodeMissingColumn  Code = "missing-column"
	CodeAmbiguousTable Code = "ambiguous-table"
	CodeChangedNumber  Code = "changed-number"
)

// Binding is a table's cells read as a model's values. Package suite adds the
// meaning of the other columns: IDs, results and notes.
type Binding struct {
	Model *Model
	Table *Table
	// Columns gives each factor's column, or -1.
	Columns []int
	// Rows has a row for each row of the table.
	Rows []Row
	// Faults lists what is wrong with the header and with whole columns, then each Unknown cell.
	Faults Diagnostics
}

// Bind matches a table's columns to factors and its cells to values.
func (m *Model) Bind(t *Table) *Binding {
	b := &Binding{Model: m, Table: t, Rows: make([]Row, len(t.Rows))}
	b.matchColumns(m)
	b.reportMissingColumns(m)
	width := len(m.Factors)
	readers := make([]*cellReader, width)
	for f := range readers {
		readers[f] = m.cellReader(FactorID(f))
	}
	cells := BlankRow(width * len(t.Rows))
	idColumn, advised := b.IDColumn(), map[unknownText]advice{}
	var unknown Diagnostics
	for i, texts := range t.Rows {
		b.Rows[i] = cells[i*width : (i+1)*width : (i+1)*width]
		for f, column := range b.Columns {
			if column < 0 {
				continue
			}
			if b.Rows[i][f] = readers[f].read(texts[column]); b.Rows[i][f] == Unknown {
				unknown = append(unknown, b.unknownCell(readers[f], i, column, idColumn, advised))
			}
		}
	}
	b.reportChangedNumbers(m)
	b.Faults = append(b.Faults, unknown...)
	return b
}

// IDColumn finds the column of IDs, which is no factor's; -1 if there is none.
func (b *Binding) IDColumn() int {
	// "ID" wins over "Test ID", and that over a "#" which may only count the lines.
	found, best := -1, -1
	for column, title := range b.Table.Header {
		if KindOfTitle(title) != IDTitle || slices.Contains(b.Columns, column) {
			continue
		}
		rank := 0
		if before, named := strings.CutSuffix(Fold(title), IDColumn); named && before == "" {
			rank = 2
		} else if named {
			rank = 1
		}
		if rank > best {
			found, best = column, rank
		}
	}
	return found
}

// RowName is what messages call a row: its ID, or else "row 3".
func RowName(id string, row int) string {
	if id = strings.TrimSpace(id); id != "" {
		return id
	}
	return fmt.Sprintf("row %d", row+1)
}

// maxSuggestions bounds the searches for the nearest value, each of which compares all of a factor's values.
const maxSuggestions = 1000

// unknownText is a text that names no value of its column's factor.
type unknownText struct {
	column int
	text   string
}

// advice is what is said of such a text. It is cached, so that a column of them is searched once.
type advice struct{ problem, remedy, fix string }

func (b *Binding) unknownCell(reader *cellReader, row, column, idColumn int, advised map[unknownText]advice) Diagnostic {
	key := unknownText{column, strings.TrimSpace(b.Table.Rows[row][column])}
	a, known := advised[key]
	if !known {
		suggest := len(advised) < maxSuggestions
		if a = reader.advise(key.text, suggest); suggest {
			advised[key] = a
		}
	}
	id := ""
	if idColumn >= 0 {
		id = b.Table.Rows[row][idColumn]
	}
	return Diagnostic{
		Span: Span{Line: b.Table.Line(row), Column: column + 1}, Severity: Error, Code: CodeUnknownCell,
		Problem: RowName(id, row) + a.problem, Remedy: a.remedy, Fix: a.fix,
	}
}

func (r *cellReader) advise(text string, suggest bool) advice {
	a := advice{problem: fmt.Sprintf(" has %q in column %s, which ", text, r.factor.Name)}
	if values := r.candidates(text); len(values) > 1 {
		a.problem += fmt.Sprintf("may mean %q or %q", r.factor.Values[values[0]].Name, r.factor.Values[values[1]].Name)
		a.remedy = "write it as the model does"
		return a
	}
	a.problem, a.remedy = a.problem+"is not a value of that factor", "fix the cell, or add the value to the model"
	if suggest {
		if near, ok := Nearest(text, r.factor.ValueNames()); ok {
			a.fix, a.remedy = near, fmt.Sprintf("the nearest is %q: %s", near, a.remedy)
		}
	}
	return a
}
