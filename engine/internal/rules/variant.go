package rules

import (
	"slices"

	"pairlab/engine/internal/partition"
	"pairlab/model"
)

// negatives returns the condition on how many of a row's inputs are negative.
func (c *circuit) negatives(m *model.Model, wanted Negatives) literal {
	none, atMostOne := always, always
	for f, factor := range slices.Backward(m.Factors) {
		var values []model.ValueID
		for v, value := range factor.Values {
			if value.Negative && !factor.Result {
				values = append(values, model.ValueID(v))
			}
		}
		if negative := c.in(model.FactorID(f), values); negative != never {
			atMostOne = c.and(c.or(negative.not(), none), atMostOne)
			none = c.and(negative.not(), none)
		}
	}
	switch wanted {
	case NoNegative:
		return none
	case OneNegative:
		return c.and(atMostOne, none.not())
	}
	return atMostOne
}

// showResults replaces the rules that read result factors. The inputs must
// still allow some result, and each result's cell says which they force.
func (c *restrictor) showResults(m *model.Model, required []requirement) []requirement {
	var seen marks
	var kept []requirement
	linked := partition.New[model.FactorID](len(m.Factors))
	reads := make([][]model.FactorID, len(required))
	for i, r := range required {
		reads[i] = slices.DeleteFunc(c.support(&seen, r.condition), func(f model.FactorID) bool { return !m.Factors[f].Result })
		linked.Join(reads[i]...)
		if len(reads[i]) == 0 {
			kept = append(kept, r)
		}
	}
	for f := range m.Factors {
		result := model.FactorID(f)
		if !m.Factors[f].Result {
			continue
		}
		var conditions []literal
		for i, r := range required {
			if len(reads[i]) > 0 && linked.Root(reads[i][0]) == linked.Root(result) {
				conditions = append(conditions, r.condition)
			}
		}
		allowed := c.and(conditions...)
		for _, other := range c.support(&seen, allowed) {
			if other != result && m.Factors[other].Result {
				allowed = c.or(c.cases(allowed, other)...)
			}
		}
		kept = append(kept, requirement{c.shown(result, c.cases(allowed, result)), implicit})
	}
	return kept
}

// cases restricts a condition to each of a result factor's own values.
func (c *restrictor) cases(condition literal, result model.FactorID) []literal {
	cases := make([]literal, c.sizes[result]-1)
	for v := range cases {
		cases[v] = c.given(condition, model.Choice{Factor: result, Value: model.ValueID(v)})
	}
	return cases
}

// shown says that some value is allowed, and that the cell holds one exactly when no other is.
func (c *circuit) shown(result model.FactorID, allowed []literal) literal {
	noneAfter := slices.Repeat([]literal{always}, len(allowed)+1)
	for v, l := range slices.Backward(allowed) {
		noneAfter[v] = c.and(l.not(), noneAfter[v+1])
	}
	conditions, noneBefore := []literal{noneAfter[0].not()}, always
	for v, l := range allowed {
		cell, forced := c.is(result, model.ValueID(v)), c.and(noneBefore, l, noneAfter[v+1])
		conditions = append(conditions, c.or(cell.not(), forced), c.or(cell, forced.not()))
		noneBefore = c.and(noneBefore, l.not())
	}
	return c.and(conditions...)
}
