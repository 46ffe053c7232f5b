package suite

import (
	"slices"
	"strings"

	"pairlab/model"
)

// A model's outcome, such as $Decision, is a factor whose value the rules derive.
// It is a row's expected result, unless the user has written another.

// HasOutcomes reports whether the model has such a factor.
func (s *Suite) HasOutcomes() bool {
	return slices.ContainsFunc(s.Model.Factors, model.Factor.IsOutcome)
}

// ExpectedOf is a row's expected result: what the user wrote, or else its outcome.
func (s *Suite) ExpectedOf(row int) string {
	if r := s.Rows[row]; !blank(r.Expected) {
		return r.Expected
	}
	return s.outcomeText(s.Rows[row])
}

// ExpectsOnlyOutcomes reports whether each expected result is the row's outcome, so that a new row has one too.
func (s *Suite) ExpectsOnlyOutcomes() bool {
	return s.HasOutcomes() && s.Count(func(r Row) bool { return !blank(r.Expected) && !s.expectsOutcome(r) }) == 0
}

// OutcomeText is the expected result that a row's values give.
func (s *Suite) OutcomeText(values model.Row) string { return s.outcomeText(Row{Values: values}) }

// outcomeText goes by the cell where that names no value, as after the value was deleted.
func (s *Suite) outcomeText(r Row) string {
	var parts []string
	for f, v := range r.Values {
		switch factor := &s.Model.Factors[f]; {
		case !factor.IsOutcome() || v == model.Any:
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

// WithOutcomes gives the included tests the outcome that the rules now derive from their inputs.
// A row whose outcome changes is to retest. One that the rules leave open stays as it is.
// resolve fills in a row's blank outcomes, as engine.Problem.Resolve does.
func (s *Suite) WithOutcomes(include func(Row) bool, resolve func(model.Row) model.Row) *Suite {
	if !s.HasOutcomes() {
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
		if !r.IsTest() || !include(r) || slices.Contains(inputs, model.Unknown) {
			continue
		}
		for f, v := range resolve(inputs) {
			if s.Model.Factors[f].IsOutcome() && v >= 0 && v != r.Values[f] {
				rows[i], changed = s.WithValue(rows[i], model.FactorID(f), v), true
			}
		}
	}
	if !changed {
		return s
	}
	return s.WithRows(rows)
}
