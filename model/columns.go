package model

import (
	"fmt"
	"slices"
)

// Columns gives each factor's column under a header, or -1.
func (m *Model) Columns(header []string) []int {
	b := &Binding{Table: &Table{Header: header}}
	b.matchColumns(m)
	return b.Columns
}

func (b *Binding) matchColumns(m *Model) {
	byName := map[string][]int{}
	for column, title := range b.Table.Header {
		key := m.looseKey(title)
		byName[key] = append(byName[key], column)
	}
	b.Columns = slices.Repeat([]int{-1}, len(m.Factors))
	for f, factor := range m.Factors {
		columns := byName[m.looseKey(factor.Name)]
		if len(columns) == 0 {
			continue
		}
		b.Columns[f] = b.likeliestColumn(m, FactorID(f), columns)
		if len(columns) > 1 && KindOfTitle(factor.Name) == PlainTitle {
			b.Faults = append(b.Faults, Diagnostic{
				Severity: Error, Code: CodeAmbiguousTable,
				Problem: fmt.Sprintf("columns %d and %d are both named %s", columns[0]+1, columns[1]+1, factor.Name),
				Remedy:  "rename or remove one",
			})
		}
	}
	b.matchRespeltColumns(m)
}

// likeliestColumn tells a factor named ID or Result from the carried column of
// that name: it is the first with the most cells that hold its values.
func (b *Binding) likeliestColumn(m *Model, factor FactorID, columns []int) int {
	if len(columns) == 1 {
		return columns[0]
	}
	find, held := m.Finder(factor), map[int]int{}
	for _, row := range b.Table.Rows {
		for _, column := range columns {
			if find(row[column]) >= 0 {
				held[column]++
			}
		}
	}
	return slices.MaxFunc(columns, func(a, b int) int { return held[a] - held[b] })
}

// matchRespeltColumns takes gift_wrap or giftWrap for Gift wrap, where just one
// factor and one column are left with such a name.
func (b *Binding) matchRespeltColumns(m *Model) {
	factors, columns := map[string][]int{}, map[string][]int{}
	for f, column := range b.Columns {
		if key := m.Key(Unspaced(m.Factors[f].Name)); column < 0 {
			factors[key] = append(factors[key], f)
		}
	}
	for _, column := range b.spareColumns() {
		key := m.Key(Unspaced(b.Table.Header[column]))
		columns[key] = append(columns[key], column)
	}
	for key, named := range factors {
		if key != "" && len(named) == 1 && len(columns[key]) == 1 {
			b.Columns[named[0]] = columns[key][0]
		}
	}
}

// spareColumns lists those that are neither a factor's nor an ID, a result or a note.
func (b *Binding) spareColumns() (spare []int) {
	taken := make([]bool, len(b.Table.Header))
	for _, column := range b.Columns {
		if column >= 0 {
			taken[column] = true
		}
	}
	for column, title := range b.Table.Header {
		if !taken[column] && !KindOfTitle(title).AboutTheTest() {
			spare = append(spare, column)
		}
	}
	return spare
}

func (b *Binding) reportMissingColumns(m *Model) {
	var spare []string
	for _, column := range b.spareColumns() {
		spare = append(spare, b.Table.Header[column])
	}
	if len(m.Factors) > 0 && slices.Max(b.Columns) < 0 {
		b.Faults = append(b.Faults, Diagnostic{
			Severity: Error, Code: CodeAmbiguousTable,
			Problem: "no column is named after a factor of the model",
			Remedy:  fmt.Sprintf("give the table a header row with names such as %q", m.Factors[0].Name),
		})
		return
	}
	// Each suggestion compares every candidate, which a very wide table cannot afford.
	const mostCandidates = 100
	for f, factor := range m.Factors {
		if b.Columns[f] >= 0 || factor.Result {
			continue
		}
		d := Diagnostic{
			Severity: Warning, Code: CodeMissingColumn, Remedy: "add the column",
			Problem: fmt.Sprintf("no column is named %s, so no row covers its values", factor.Name),
		}
		if near, ok := Nearest(factor.Name, spare[:min(len(spare), mostCandidates)]); ok {
			d.Remedy += fmt.Sprintf(", or rename the column %q if that is it", near)
		}
		b.Faults = append(b.Faults, d)
	}
}
