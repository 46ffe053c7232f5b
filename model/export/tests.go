package export

import (
	"slices"

	"pairlab/model"
	"pairlab/model/suite"
	"pairlab/model/table"
)

// tests gives the suite as a program must get it, and the rows of its table that are tests and not headings.
// Each value is spelt as the model spells it, with no mark before a negative one.
func (s Suite) tests() (read *suite.Suite, rows []int, bare *model.Table) {
	read, bare = suite.Read(s.Model, s.Table), table.Unmarked(s.Model, s.Table)
	columns, texts := s.Model.Columns(s.Table.Header), bare.Rows
	bare.Rows, bare.Lines, bare.RowOrigins = nil, nil, nil
	for i, row := range read.Rows {
		if !row.IsTest() {
			continue
		}
		for f, v := range row.Values {
			if c := columns[f]; c >= 0 && v >= 0 && !slices.Contains(s.Model.Factors[f].Values[v].Aliases, texts[i][c]) {
				texts[i][c] = s.Model.Factors[f].Values[v].Name
			}
		}
		rows, bare.Rows = append(rows, i), append(bare.Rows, texts[i])
	}
	return read, rows, bare
}

// Unmarked is the table of the tests alone, with each value as a program takes it: -1, not ~-1.
func (s Suite) Unmarked() *model.Table {
	if s.Model == nil {
		return s.Table
	}
	_, _, bare := s.tests()
	return bare
}

// Written is as much of the table as a format holds. Those for programs leave out headings, and some leave out notes.
func (s Suite) Written(f table.Format) *model.Table {
	if s.Model == nil || !slices.Contains([]table.Format{Cases, table.Gherkin, GitHubMatrix, GitHubInclude}, f) {
		return s.Table
	}
	t, factors := s.Unmarked(), s.Model.Columns(s.Table.Header)
	for column, title := range t.Header {
		kind := model.KindOfTitle(title)
		held := f == table.Gherkin || f != Cases && s.Matrix == nil ||
			f == Cases && (kind == model.IDTitle || kind == model.ExpectedTitle)
		for i := 0; !held && !slices.Contains(factors, column) && i < len(t.Rows); i++ {
			t.Rows[i][column] = ""
		}
	}
	return t
}

// ForTemplate is Unmarked with the columns ID and Expected, which every template may name.
func (s Suite) ForTemplate() *model.Table {
	read, rows, t := s.withExtraKeys().tests()
	t.Header = slices.Clone(t.Header)
	factors := s.Model.Columns(t.Header)
	fill := func(title string, text func(row int) string) {
		column := t.Column(title)
		if column >= 0 && slices.Contains(factors, column) {
			return
		}
		if column < 0 {
			column, t.Header = len(t.Header), append(t.Header, title)
		}
		for i, row := range rows {
			t.Rows[i] = append(t.Rows[i], make([]string, len(t.Header)-len(t.Rows[i]))...)
			t.Rows[i][column] = text(row)
		}
	}
	fill(model.IDColumn, func(row int) string { return read.Rows[row].ID })
	fill(model.ExpectedColumn, read.ExpectedOf)
	return t
}
