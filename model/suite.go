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
	width := len(m.Factors)
	readers := make([]*cellReader, width)
	for f := range readers {
		readers[f] = m.cellReader(FactorID(f))
	}
	cells := BlankRow(width * len(t.Rows))
	idColumn := s.Column(IDColumn)
	advice := map[[2]string]string{}
	for i, texts := range t.Rows {
		s.Rows[i] = cells[i*width : (i+1)*width : (i+1)*width]
		for f, column := range s.Columns {
			if column < 0 {
				continue
			}
			if s.Rows[i][f] = readers[f].read(texts[column]); s.Rows[i][f] == Unknown {
				s.Faults = append(s.Faults, s.unknownCell(&m.Factors[f], i, column, idColumn, advice))
			}
		}
	}
	return s
}

// maxSuggestions keeps a column of strangers from costing a search for each.
const maxSuggestions = 1000

func (s *Suite) unknownCell(factor *Factor, row, column, idColumn int, nearest map[[2]string]string) Diagnostic {
	text := strings.TrimSpace(s.Table.Rows[row][column])
	key := [2]string{factor.Name, text}
	if _, known := nearest[key]; !known && len(nearest) < maxSuggestions {
		nearest[key], _ = Nearest(text, factor.ValueNames())
	}
	d := Diagnostic{
		Span: Span{Line: s.Table.Line(row), Column: column + 1}, Severity: Error, Code: CodeUnknownCell,
		Problem: fmt.Sprintf("%s has %q in column %s, which is no value of that factor", s.id(row, idColumn), text, factor.Name),
		Remedy:  "mend the cell, or add the value to the model",
		Fix:     nearest[key],
	}
	if d.Fix != "" {
		d.Remedy = fmt.Sprintf("the nearest is %q: %s", d.Fix, d.Remedy)
	}
	return d
}

func (s *Suite) matchColumns(m *Model) {
	key := func(name string) string { return m.Key(strings.Join(strings.Fields(name), " ")) }
	byName := map[string][]int{}
	for column, title := range s.Table.Header {
		byName[key(title)] = append(byName[key(title)], column)
	}
	s.Columns = slices.Repeat([]int{-1}, len(m.Factors))
	for f, factor := range m.Factors {
		columns := byName[key(factor.Name)]
		if len(columns) == 0 {
			continue
		}
		s.Columns[f] = columns[0]
		if len(columns) > 1 && !isCarried(factor.Name) {
			s.Faults = append(s.Faults, Diagnostic{
				Severity: Error, Code: CodeAmbiguousTable,
				Problem: fmt.Sprintf("columns %d and %d are both named %s", columns[0]+1, columns[1]+1, factor.Name),
				Remedy:  "rename or remove one",
			})
		}
	}
	s.reportMissingColumns(m)
}

func (s *Suite) reportMissingColumns(m *Model) {
	var spare []string
	for column, title := range s.Table.Header {
		if !slices.Contains(s.Columns, column) && !isCarried(title) {
			spare = append(spare, title)
		}
	}
	if len(m.Factors) > 0 && slices.Max(s.Columns) < 0 {
		s.Faults = append(s.Faults, Diagnostic{
			Severity: Error, Code: CodeAmbiguousTable,
			Problem: "no column is named after a factor of the model",
			Remedy:  fmt.Sprintf("give the table a header row with names such as %q", m.Factors[0].Name),
		})
		return
	}
	for f, factor := range m.Factors {
		if s.Columns[f] >= 0 || factor.Result {
			continue
		}
		d := Diagnostic{
			Severity: Warning, Code: CodeMissingColumn, Remedy: "add the column",
			Problem: fmt.Sprintf("no column is named %s, so no row covers its values", factor.Name),
		}
		if near, ok := Nearest(factor.Name, spare[:min(len(spare), 100)]); ok {
			d.Remedy += fmt.Sprintf(", or rename the column %q if that is it", near)
		}
		s.Faults = append(s.Faults, d)
	}
}

// Column finds a carried column, such as IDColumn; -1 if there is none. A
// factor's column of the same name is passed over.
func (s *Suite) Column(name string) int {
	for column, title := range s.Table.Header {
		if strings.EqualFold(title, name) && !slices.Contains(s.Columns, column) {
			return column
		}
	}
	return -1
}

// ID names a row for people: by its ID cell, or as "row 3".
func (s *Suite) ID(row int) string { return s.id(row, s.Column(IDColumn)) }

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
