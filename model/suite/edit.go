package suite

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"pairlab/model"
)

// NewRow makes a row with the next ID. It is not yet in the suite.
func (s *Suite) NewRow(values model.Row) Row {
	return s.newRow(newKey(), s.nextID()(), slices.Clone(values), s.Model.Cells([]model.Row{values})[0])
}

// newRow takes the values' texts in factor order.
func (s *Suite) newRow(key Key, id string, values model.Row, texts []string) Row {
	r := Row{Key: key, ID: id, Values: values, cells: make([]string, len(s.columns))}
	for f, column := range s.factors {
		r.cells[column] = texts[f]
	}
	r.Values = s.withoutHelpers(values)
	if column := s.column(idRole); !s.columns[column].Added {
		r.cells[column] = id
	}
	return s.withOutcomeExpected(r)
}

// withoutHelpers blanks the factors that only serve the rules, which no suite shows or saves.
func (s *Suite) withoutHelpers(values model.Row) model.Row {
	if !slices.ContainsFunc(s.Model.Factors, func(f model.Factor) bool { return f.Helper }) {
		return values
	}
	values = slices.Clone(values)
	for f := range values {
		if s.Model.Factors[f].Helper {
			values[f] = model.Any
		}
	}
	return values
}

// WithValue gives a row another value, or Any. A result from before a new input is set aside.
func (s *Suite) WithValue(r Row, f model.FactorID, v model.ValueID) Row {
	if v != model.Any && v != r.Values[f] && (!s.Model.Factors[f].Result || r.Values[f] != model.Any) {
		r = s.toRetest(r)
	}
	return s.Respelt(r, f, v)
}

// Respelt is WithValue for a text that meant this value all along, so the row's result stands.
func (s *Suite) Respelt(r Row, f model.FactorID, v model.ValueID) Row {
	r.filled = slices.DeleteFunc(slices.Clone(r.filled), func(marked model.FactorID) bool { return marked == f })
	return s.changing(r, func(r *Row) { r.Values[f], r.cells[s.factors[f]] = v, s.Model.Label(f, v) })
}

// changing lets a function change a copy of a row's values and cells.
func (s *Suite) changing(r Row, change func(*Row)) Row {
	follows := blank(r.Expected) || s.expectsOutcome(r)
	r.cells, r.Values = s.cellsOf(r), slices.Clone(r.Values)
	if change(&r); follows {
		r = s.withOutcomeExpected(r)
	}
	return s.reread(r)
}

// Completed takes a row's blank cells from a full row, and marks them as filled.
// The row was not run with a new input, so its result is set aside.
func (s *Suite) Completed(r Row, full model.Row) Row {
	full = s.withoutHelpers(full)
	fills := func(f int) bool { return r.Values[f] == model.Any && full[f] >= 0 }
	var filled []model.FactorID
	changed := false
	for f := range full {
		if changed = changed || fills(f); fills(f) || r.marked(model.FactorID(f)) {
			filled = append(filled, model.FactorID(f))
		}
	}
	if !changed {
		return r
	}
	done := s.changing(r, func(done *Row) {
		done.filled = filled
		for f, v := range full {
			if fills(f) {
				done.Values[f], done.cells[s.factors[f]] = v, s.Model.Label(model.FactorID(f), v)
			}
		}
	})
	if s.FillsInput(r.Values, full) {
		return s.toRetest(done)
	}
	return done
}

// FillsInput reports whether the full row has a value for an input that the other left blank.
func (s *Suite) FillsInput(partial, full model.Row) bool {
	for f, v := range full {
		if partial[f] == model.Any && v >= 0 && !s.Model.Factors[f].Result {
			return true
		}
	}
	return false
}

// WithAlias spells a row's value for a factor by another of its names.
func (s *Suite) WithAlias(r Row, f model.FactorID, name string) Row {
	return s.withText(r, s.factors[f], s.Model.Mark(&s.Model.Factors[f].Values[r.Values[f]])+name)
}

// WithID renames a row. It refuses a blank, and another row's ID.
func (s *Suite) WithID(r Row, id string) (Row, error) {
	switch id = strings.TrimSpace(id); {
	case id == "":
		return r, errors.New("a row needs an ID; type one")
	case slices.ContainsFunc(s.Rows, func(other Row) bool { return other.ID == id && other.Key != r.Key }):
		return r, fmt.Errorf("another row is called %s; type another ID", id)
	}
	return s.withText(r, s.column(idRole), id), nil
}

// WithOther changes a row's text in one of Others.
func (s *Suite) WithOther(r Row, other int, text string) Row {
	c := s.others()[other]
	r = s.withText(r, c, text)
	r.written = r.written || !blank(text)
	return r
}

// WithPin pins or unpins a row.
func (s *Suite) WithPin(r Row, pinned bool) Row {
	if pinned {
		return s.withText(r, s.column(pinnedRole), pinnedMark)
	}
	return s.withText(r, s.column(pinnedRole), "")
}

// WithExpected gives a row its expected result.
func (s *Suite) WithExpected(r Row, text string) Row {
	return s.withText(r, s.column(expectedRole), text)
}

// WithResultText replaces a row's result cell, as when the user types in it.
func (s *Suite) WithResultText(r Row, text string) Row {
	return s.withText(r, s.column(resultRole), text)
}
