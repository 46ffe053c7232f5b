package bound

import (
	"math/big"
	"slices"

	"pairlab/engine/internal/coverage"
	"pairlab/model"
)

// mostLimits is how many limits are tried, as each takes a pass over the tuples.
const mostLimits = 8

// limit says that no valid row holds more than so many of some values.
type limit struct {
	values []model.Choice
	most   int
}

// limitsOf finds the limits that rules such as AT MOST 3 OF (...) and [A] + [B] + [C] <= 2 set.
func limitsOf(m *model.Model) (limits []limit) {
	var visit func(model.Expr)
	visit = func(e model.Expr) {
		switch e := e.(type) {
		case model.And:
			for _, operand := range e {
				visit(operand)
			}
		case model.Compare:
			if !e.Relation.Accepts(+1) {
				limits = appendLimit(limits, m, model.Arithmetic{Left: e.Left, Operator: model.Subtract, Right: e.Right}, e.Relation)
			}
			if !e.Relation.Accepts(-1) {
				limits = appendLimit(limits, m, model.Arithmetic{Left: e.Right, Operator: model.Subtract, Right: e.Left}, e.Relation)
			}
		}
	}
	for _, rule := range m.Rules {
		if rule.Active() {
			visit(rule.Expr)
		}
	}
	return limits
}

// appendLimit adds the limit that follows from a sum that may not be above 0. It counts
// the values that add more than the least of their factor, and fills the sum with the cheapest of them.
func appendLimit(limits []limit, m *model.Model, sum model.Number, relation model.Relation) []limit {
	total, costs, linear := costsOf(m, sum)
	if !linear {
		return limits
	}
	var found limit
	var steps []*big.Rat
	for f, byValue := range costs {
		if byValue == nil {
			continue
		}
		least, step := slices.MinFunc(byValue, (*big.Rat).Cmp), (*big.Rat)(nil)
		total.Add(total, least)
		for v, cost := range byValue {
			if extra := new(big.Rat).Sub(cost, least); extra.Sign() > 0 {
				found.values = append(found.values, model.Choice{Factor: model.FactorID(f), Value: model.ValueID(v)})
				if step == nil || extra.Cmp(step) < 0 {
					step = extra
				}
			}
		}
		if step != nil {
			steps = append(steps, step)
		}
	}
	slices.SortFunc(steps, (*big.Rat).Cmp)
	for _, step := range steps {
		if sign := total.Add(total, step).Sign(); sign > 0 || sign == 0 && !relation.Accepts(0) {
			return append(limits, found)
		}
		found.most++
	}
	return limits
}

// costsOf writes a sum as a constant and what each value of each factor adds, if it has that form.
func costsOf(m *model.Model, sum model.Number) (constant *big.Rat, costs [][]*big.Rat, linear bool) {
	constant, costs = new(big.Rat), make([][]*big.Rat, len(m.Factors))
	row := model.BlankRow(len(m.Factors))
	add := func(f model.FactorID, part model.Number, scale *big.Rat) bool {
		for v := range m.Factors[f].Values {
			if row[f] = model.ValueID(v); len(costs[f]) == v {
				costs[f] = append(costs[f], new(big.Rat))
			}
			if costs[f][v] = model.Add.Apply(costs[f][v], model.Multiply.Apply(scale, part.Of(row))); costs[f][v] == nil {
				return false
			}
		}
		return !m.Factors[f].Result
	}
	for part, scale := range model.Summands(sum, big.NewRat(1, 1)) {
		switch part := part.(type) {
		case model.Constant:
			constant.Add(constant, model.Multiply.Apply(scale, part.Value))
		case model.Lookup:
			if !add(part.Factor, part, scale) {
				return nil, nil, false
			}
		case model.Count:
			for _, condition := range part {
				if read := model.Mentions(condition); len(read) != 1 || !add(read[0], model.Count{condition}, scale) {
					return nil, nil, false
				}
			}
		default:
			return nil, nil, false
		}
	}
	return constant, costs, true
}

// limited counts, for each value of a limit, the rows that it needs to meet the others (Schönheim 1964).
// A row serves only so many of the values.
func (t task) limited(l limit, shares []share) Bound {
	width, uniform := t.Index.Uniform()
	if l.most == 0 || t.Index.Len() > maxSummedTuples {
		return Bound{}
	}
	first := t.Rules.FirstValues()
	inside, tuples := coverage.NewBits(first[len(first)-1]), make([]int, first[len(first)-1])
	number := func(c model.Choice) int { return first[c.Factor] + int(c.Value) }
	for _, c := range l.values {
		inside.Set(number(c))
	}
	var tuple model.Tuple
	for s := coverage.ScopeID(0); uniform && width <= l.most && int(s) < t.Index.Scopes(); s++ {
		tuple = t.Index.First(s, tuple)
		for id, more := int(t.Index.Offset(s)), true; more; id, more = id+1, t.Index.Next(tuple) {
			if t.Required.Has(id) && !slices.ContainsFunc(tuple, func(c model.Choice) bool { return !inside.Has(number(c)) }) {
				for _, c := range tuple {
					tuples[number(c)]++
				}
			}
		}
	}
	perRow := 1
	for i := 1; i < min(width, l.most+1); i++ {
		perRow = max(1, perRow*(l.most-i)/i)
	}
	bound, total := Bound{Kind: Limit, Points: l.most}, 0
	for _, s := range shares {
		if value := number(s.given[0]); inside.Has(value) {
			part := t.part(s)
			if rows := (tuples[value] + perRow - 1) / perRow; rows > s.rows {
				part = Bound{Rows: rows, Kind: Limit, Given: s.given, Values: tuples[value], Points: perRow}
			}
			bound.Parts, total = append(bound.Parts, part), total+part.Rows
		}
	}
	bound.Rows = (total + l.most - 1) / l.most
	return bound
}
