package model

import (
	"fmt"
	"slices"
	"strings"
)

// Suite is the earlier name of Binding.
type Suite = Binding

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
		if column < 0 && !m.Factors[f].Helper {
			columns[f], t.Header = len(t.Header), append(t.Header, m.Factors[f].Name)
		}
	}
	texts := m.Cells(rows)
	for i := range max(len(rows), len(s.Rows)) {
		cells := make([]string, len(t.Header))
		if i < len(s.Rows) {
			copy(cells, s.Table.Rows[i])
		}
		for f := 0; i < len(rows) && f < len(rows[i]); f++ {
			if columns[f] >= 0 && (i >= len(s.Rows) || s.Rows[i][f] == Any) {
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
