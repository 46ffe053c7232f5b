package model

import (
	"math"
	"slices"
	"strings"
)

var (
	// annotationTitles name the columns that people fill in as they plan and run tests.
	annotationTitles = slices.Concat(Titles(ExpectedColumn), actualTitles,
		[]string{ResultColumn, PinnedColumn, "Note", "Notes", "Comment", "Comments"})
	// carriedTitles name all columns that say something about a test rather than set it up.
	carriedTitles = slices.Concat(Titles(IDColumn), annotationTitles, []string{"Test case", "Description"})
)

func isCarried(title string) bool {
	title = strings.TrimSpace(title)
	return slices.ContainsFunc(carriedTitles, func(carried string) bool { return strings.EqualFold(carried, title) })
}

// Infer takes a model with no rules from a table: each column is a factor, and
// each text in it a value. IDs, expected results and notes are left out. It
// suits a suite, and a table that lists each factor's values in a column.
func Infer(t *Table) *Model {
	m := &Model{}
	for column, title := range t.Header {
		factor := Factor{Name: title, Values: distinctValues(t, column)}
		if title != "" && !isCarried(title) && len(factor.Values) > 0 {
			m.Factors = append(m.Factors, factor)
		}
	}
	if listsRows(t, m) {
		m.Factors = slices.DeleteFunc(m.Factors, func(f Factor) bool { return len(f.Values) == min(len(t.Rows), math.MaxInt16) })
	}
	if len(m.Factors) > 1 && m.Factors[0].Name == t.Header[0] && numbersRows(t, m) {
		m.Factors = m.Factors[1:]
	}
	return m
}

// listsRows reports whether a table is plainly a suite: in most columns, each value
// comes back. A column that never repeats there holds titles or steps, and is no factor.
func listsRows(t *Table, m *Model) bool {
	// A shorter suite may well hold each value of a factor once.
	const fewestRows = 8
	repeating := 0
	for _, f := range m.Factors {
		if 2*len(f.Values) <= filledCells(t, f.Name) {
			repeating++
		}
	}
	return len(t.Rows) >= fewestRows && 2*repeating > len(m.Factors)
}

func filledCells(t *Table, title string) (count int) {
	column := t.Column(title)
	for _, row := range t.Rows {
		if strings.TrimSpace(row[column]) != "" {
			count++
		}
	}
	return count
}

func distinctValues(t *Table, column int) []Value {
	var values []Value
	seenCell, seenKey := map[string]bool{}, map[string]bool{"": true}
	for _, row := range t.Rows {
		if seenCell[row[column]] || len(values) == math.MaxInt16 {
			continue
		}
		seenCell[row[column]] = true
		name := Squeezed(row[column])
		if key := Fold(name); !seenKey[key] {
			seenKey[key] = true
			values = append(values, Value{Name: name})
		}
	}
	return values
}

// numbersRows reports whether the first column is an ID under another title:
// it never repeats and ends in numbers, beside a column that does repeat.
func numbersRows(t *Table, m *Model) bool {
	first := m.Factors[0].Values
	unnumbered := func(v Value) bool { _, _, ok := splitID(v.Name); return !ok }
	if len(first) < min(len(t.Rows), math.MaxInt16) || slices.ContainsFunc(first, unnumbered) {
		return false
	}
	return slices.ContainsFunc(m.Factors[1:], func(f Factor) bool { return len(f.Values) < filledCells(t, f.Name) })
}
