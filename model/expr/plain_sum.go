package expr

import (
	"math/big"
	"slices"

	"pairlab/model"
)

// sum is a number that Plain can bound: one summand, or two halves.
type sum struct {
	// totals lists what it can come to, rising.
	totals []*big.Rat
	// first and second are the halves; a summand has atMost and defined instead.
	first, second *sum
	atMost        func(*big.Rat) model.Expr
	defined       model.Expr
}

// rank counts the totals that are at most, or strictly below, a bound.
func (s *sum) rank(bound *big.Rat, strict bool) int {
	rank, found := slices.BinarySearchFunc(s.totals, bound, (*big.Rat).Cmp)
	if found && !strict {
		rank++
	}
	return rank
}

// upTo says that a sum comes to one of its lowest totals, so many of them.
func (p *planner) upTo(s *sum, rank int) model.Expr {
	const stepsPerTerm = 10
	switch {
	case rank == 0 || p.exhausted(stepsPerTerm):
		return model.Or{}
	case rank == len(s.totals):
		return model.And{}
	case s.atMost != nil:
		return s.atMost(s.totals[rank-1])
	}
	var clauses []model.Expr
	room, rest := len(s.second.totals), new(big.Rat)
	for i, total := range s.first.totals {
		if left := s.second.rank(rest.Sub(s.totals[rank-1], total), false); left < room && !p.exhausted(1) {
			room = left
			clauses = append(clauses, anyOf(p.upTo(s.first, i), p.upTo(s.second, room)))
		}
	}
	return allOf(clauses...)
}

func (p *planner) join(summands []*sum) *sum {
	if len(summands) == 1 {
		return summands[0]
	}
	half := len(summands) / 2
	s := &sum{first: p.join(summands[:half]), second: p.join(summands[half:])}
	if p.exhausted(len(s.first.totals) * len(s.second.totals)) {
		return s
	}
	for _, a := range s.first.totals {
		for _, b := range s.second.totals {
			s.totals = append(s.totals, new(big.Rat).Add(a, b))
		}
	}
	s.totals = distinct(s.totals)
	return s
}

func distinct(numbers []*big.Rat) []*big.Rat {
	slices.SortFunc(numbers, (*big.Rat).Cmp)
	return slices.CompactFunc(numbers, func(a, b *big.Rat) bool { return a.Cmp(b) == 0 })
}

// summands splits scale * n into the smallest parts that add up to it.
func (p *planner) summands(n model.Number, scale *big.Rat) (parts []*sum) {
	for part, scale := range model.Summands(n, scale) {
		conditions, isCount := part.(model.Count)
		if isCount {
			part = model.Constant{Value: new(big.Rat)} // so that a count of nothing has a part too
		}
		parts = append(parts, p.tabulated(part, scale))
		for _, condition := range conditions {
			parts = append(parts, p.counted(condition, scale))
		}
	}
	return parts
}

// counted is the summand that is scale where a condition holds, and else zero.
func (p *planner) counted(condition model.Expr, scale *big.Rat) *sum {
	return &sum{
		totals:  distinct([]*big.Rat{new(big.Rat), scale}),
		atMost:  func(*big.Rat) model.Expr { return p.restate(condition, scale.Sign() < 0) },
		defined: model.And{},
	}
}

// tabulated is a summand worked out for each combination of its factors' values.
func (p *planner) tabulated(n model.Number, scale *big.Rat) *sum {
	factors := model.Mentions(model.Compare{Left: n, Right: n})
	s := &sum{defined: model.Or{}}
	// Each combination costs a calculation over all the factors.
	work := len(factors)
	for _, f := range factors {
		work = min(work*len(p.model.Factors[f].Values), plainBudget+1)
	}
	if p.exhausted(work) {
		return s
	}
	s.defined = p.where(factors, func() bool {
		value := model.Multiply.Apply(n.Of(p.row), scale)
		if value != nil {
			s.totals = append(s.totals, value)
		}
		return value != nil
	})
	s.totals = distinct(s.totals)
	s.atMost = func(bound *big.Rat) model.Expr {
		if p.exhausted(work) {
			return model.Or{}
		}
		return p.where(factors, func() bool {
			value := model.Multiply.Apply(n.Of(p.row), scale)
			return value != nil && value.Cmp(bound) <= 0
		})
	}
	return s
}

// where describes the combinations of some factors for which a test of p.row passes.
func (p *planner) where(factors []model.FactorID, passes func() bool) model.Expr {
	if len(factors) == 0 {
		if passes() {
			return model.And{}
		}
		return model.Or{}
	}
	f := factors[0]
	size := len(p.model.Factors[f].Values)
	var possible []model.ValueID
	var clauses []model.Expr
	for v := model.ValueID(0); int(v) < size; v++ {
		p.row[f] = v
		rest := p.where(factors[1:], passes)
		if none, ok := rest.(model.Or); !ok || len(none) > 0 {
			possible = append(possible, v)
			clauses = append(clauses, anyOf(model.Not{Operand: model.In{Factor: f, Values: []model.ValueID{v}}}, rest))
		}
	}
	switch len(possible) {
	case 0:
		return model.Or{}
	case size:
		return allOf(clauses...)
	}
	return allOf(model.In{Factor: f, Values: possible}, allOf(clauses...))
}
