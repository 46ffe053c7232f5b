package model

import (
	"fmt"
	"slices"
	"strings"
)

// The faults of a suite against its model.
const (
	CodeUnknownCell    Code = "unknown-cell"
	CodeMissingColumn  Code = "missing-column"
	CodeAmbiguousTable Code = "ambiguous-table"
)

// Suite is a table read against a model.
type Suite struct {
	Table *Table
	// Columns gives each factor's column, or -1.
	Columns []int
	// Rows has a row for each row of the table.
	Rows []Row
	// Faults lists what is wrong with the header, then each Unknown cell.
	Faults Diagnostics
}

// Bind matches a table's columns to factors and its cells to values.
func (m *Model) Bind(t *Table) *Suite {
	s := &Suite{Table: t, Rows: make([]Row, len(t.Rows))}
	s.matchColumns(m)
	s.reportMissingColumns(m)
	width := len(m.Factors)
	readers := make([]*cellReader, width)
	for f := range readers {
		readers[f] = m.cellReader(FactorID(f))
	}
	cells := BlankRow(width * len(t.Rows))
	idColumn := s.Column(IDColumn)
	advised := map[stranger]advice{}
	for i, texts := range t.Rows {
		s.Rows[i] = cells[i*width : (i+1)*width : (i+1)*width]
		for f, column := range s.Columns {
			if column < 0 {
				continue
			}
			if s.Rows[i][f] = readers[f].read(texts[column]); s.Rows[i][f] == Unknown {
				s.Faults = append(s.Faults, s.unknownCell(readers[f], i, column, idColumn, advised))
			}
		}
	}
	return s
}

// maxSuggestions keeps a column of strangers from costing a search for each.
const maxSuggestions = 1000

// stranger is a text that names no value of its column's factor.
type stranger struct {
	column int
	text   string
}

// advice is what is said of a stranger, wherever it stands.
type advice struct{ problem, remedy, fix string }

func (s *Suite) unknownCell(reader *cellReader, row, column, idColumn int, advised map[stranger]advice) Diagnostic {
	key := stranger{column, strings.TrimSpace(s.Table.Rows[row][column])}
	a, known := advised[key]
	if !known {
		suggest := len(advised) < maxSuggestions
		if a = reader.advise(key.text, suggest); suggest {
			advised[key] = a
		}
	}
	return Diagnostic{
		Span: Span{Line: s.Table.Line(row), Column: column + 1}, Severity: Error, Code: CodeUnknownCell,
		Problem: s.id(row, idColumn) + a.problem, Remedy: a.remedy, Fix: a.fix,
	}
}

func (r *cellReader) advise(text string, suggest bool) advice {
	a := advice{problem: fmt.Sprintf(" has %q in column %s, which ", text, r.factor.Name)}
	if values := r.candidates(text); len(values) > 1 {
		a.problem += fmt.Sprintf("may mean %q or %q", r.factor.Values[values[0]].Name, r.factor.Values[values[1]].Name)
		a.remedy = "write it as the model does"
		return a
	}
	a.problem, a.remedy = a.problem+"is no value of that factor", "mend the cell, or add the value to the model"
	if suggest {
		a.fix, _ = Nearest(text, r.factor.ValueNames())
	}
	if a.fix != "" {
		a.remedy = fmt.Sprintf("the nearest is %q: %s", a.fix, a.remedy)
	}
	return a
}

// Column finds a carried column, such as IDColumn, under any of its usual titles;
// -1 if there is none. A factor's column of the same name is passed over.
func (s *Suite) Column(name string) int {
	for _, usual := range Titles(name) {
		for column, title := range s.Table.Header {
			if strings.EqualFold(title, usual) && !slices.Contains(s.Columns, column) {
				return column
			}
		}
	}
	return -1
}

// IsNote reports whether a row is a heading or a remark rather than a test: it
// sets no factor, and has no numbered ID that would hold a place for a test.
func (s *Suite) IsNote(row int) bool {
	if slices.ContainsFunc(s.Rows[row], func(v ValueID) bool { return v != Any }) {
		return false
	}
	if id := s.Column(IDColumn); id >= 0 {
		_, _, numbered := splitID(s.Table.Rows[row][id])
		return !numbered
	}
	return true
}

// Tests is Rows with nil for each note, which the engine then passes over.
func (s *Suite) Tests() []Row {
	tests := slices.Clone(s.Rows)
	for row := range tests {
		if s.IsNote(row) {
			tests[row] = nil
		}
	}
	return tests
}

// ID names a row for people: by its ID cell, or as "row 3".
func (s *Suite) ID(row int) string { return s.id(row, s.Column(IDColumn)) }

// IDs is ID for every row.
func (s *Suite) IDs() []string {
	ids, column := make([]string, len(s.Rows)), s.Column(IDColumn)
	for row := range ids {
		ids[row] = s.id(row, column)
	}
	return ids
}

func (s *Suite) id(row, idColumn int) string {
	if idColumn >= 0 {
		if id := strings.TrimSpace(s.Table.Rows[row][idColumn]); id != "" {
			return id
		}
	}
	return fmt.Sprintf("row %d", row+1)
}

// Extend returns the suite's table with its blank cells filled from the first
// rows, and the other rows appended with fresh IDs. Text that was there stays.
// A nil row fills nothing.
func (s *Suite) Extend(m *Model, rows []Row) *Table {
	t := &Table{Header: slices.Clone(s.Table.Header)}
	columns := slices.Clone(s.Columns)
	for f, column := range columns {
		if column < 0 {
			columns[f], t.Header = len(t.Header), append(t.Header, m.Factors[f].Name)
		}
	}
	texts := m.Table(rows).Rows
	for i := range max(len(rows), len(s.Rows)) {
		cells := make([]string, len(t.Header))
		if i < len(s.Rows) {
			copy(cells, s.Table.Rows[i])
		}
		for f := 0; i < len(rows) && f < len(rows[i]); f++ {
			if i >= len(s.Rows) || s.Rows[i][f] == Any {
				cells[columns[f]] = texts[i][f]
			}
		}
		t.Rows = append(t.Rows, cells)
	}
	if id := s.Column(IDColumn); id >= 0 {
		next := NextID(s.Table.Cells(id))
		for _, cells := range t.Rows[len(s.Rows):] {
			cells[id] = next()
		}
	}
	return t
}
