package suite

import (
	"slices"
	"strings"

	"pairlab/model"
)

// A model's outcome, such as $Decision, is a factor whose value the rules derive.
// It is a row's expected result, unless the user has written another.

func (s *Suite) hasOutcomeFactor() bool {
	return slices.ContainsFunc(s.Model.Factors, func(f model.Factor) bool { return f.Result })
}

// ExpectedOf is a row's expected result: what the user wrote, or else its outcome.
func (s *Suite) ExpectedOf(row int) string {
	if r := s.Rows[row]; !blank(r.Expected) {
		return r.Expected
	}
	return s.outcomeText(s.Rows[row])
}

// outcomeText goes by the cell where that names no value, as after the value was deleted.
func (s *Suite) outcomeText(r Row) string {
	var parts []string
	for f, v := range r.Values {
		switch factor := &s.Model.Factors[f]; {
		case !factor.Result || v == model.Any:
		case v == model.Unknown:
			parts = append(parts, strings.TrimSpace(r.cell(s.factors[f])))
		default:
			parts = append(parts, factor.Values[v].Name)
		}
	}
	return strings.Join(parts, ", ")
}

// expectsOutcome reports whether the row's Expected cell only repeats its outcome.
func (s *Suite) expectsOutcome(r Row) bool { return r.Expected == s.outcomeText(r) }

// withOutcomeExpected writes a row's outcome as its expected result, if the file has a column for that.
func (s *Suite) withOutcomeExpected(r Row) Row {
	c := s.column(expectedRole)
	if text := s.outcomeText(r); text != r.cell(c) && !s.columns[c].Added {
		return s.withText(r, c, text)
	}
	return r
}

// WithOutcomes gives each test the outcome that the rules now derive from its inputs.
// A row whose outcome changes is to retest. One that the rules leave open stays as it is.
// resolve fills in a row's blank outcomes, as engine.Problem.Resolve does.
func (s *Suite) WithOutcomes(resolve func(model.Row) model.Row) *Suite {
	if !s.hasOutcomeFactor() {
		return s
	}
	rows, changed := slices.Clone(s.Rows), false
	for i, r := range s.Rows {
		inputs := slices.Clone(r.Values)
		for f := range inputs {
			if s.Model.Factors[f].Result {
				inputs[f] = model.Any
			}
		}
		if !r.IsTest() || slices.Contains(inputs, model.Unknown) {
			continue
		}
		for f, v := range resolve(inputs) {
			if s.Model.Factors[f].Result && v >= 0 && v != r.Values[f] {
				rows[i], changed = s.WithValue(rows[i], model.FactorID(f), v), true
			}
		}
	}
	if !changed {
		return s
	}
	return s.WithRows(rows)
}
