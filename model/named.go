package model

import "fmt"

// Named maps each factor's name to its value in a row, as a suite shows it. Blank cells are left out.
func (m *Model) Named(row Row) map[string]string {
	values := map[string]string{}
	for f, v := range row {
		if v >= 0 {
			values[m.Factors[f].Name] = m.Label(FactorID(f), v)
		}
	}
	return values
}

// Get reads a row by a factor's name. It gives the value's own name, without the mark of a negative
// value, or "" for a blank. It is meant for names written in a program, and panics if there is no such factor.
func (m *Model) Get(row Row, factor string) string {
	f, found := m.Factor(factor)
	if !found {
		panic(fmt.Sprintf("the model has no factor %q; it has %s", factor, Series(m.FactorNames(), "and", 12)))
	}
	if row[f] < 0 {
		return ""
	}
	return m.Factors[f].Values[row[f]].Name
}
