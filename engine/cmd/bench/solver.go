package main

import (
	"github.com/go-air/gini"
	"github.com/go-air/gini/logic"
	"github.com/go-air/gini/z"

	"pairlab/model"
)

// solver answers whether a valid row holds a tuple. It is a plain translation of
// the rules for a stock SAT solver, so that it shares no fault with the engine.
type solver struct {
	circuit *logic.C
	// is has a literal for each value of each factor.
	is  [][]z.Lit
	sat *gini.Gini
	// row is scratch.
	row model.Row
}

func newSolver(m *model.Model) *solver {
	s := &solver{circuit: logic.NewC(), sat: gini.New(), row: model.BlankRow(len(m.Factors))}
	var musts []z.Lit
	for _, factor := range m.Factors {
		var values []z.Lit
		earlier := s.circuit.F
		for range factor.Values {
			value := s.circuit.Lit()
			values, musts = append(values, value), append(musts, s.circuit.And(earlier, value).Not())
			earlier = s.circuit.Or(earlier, value)
		}
		s.is = append(s.is, values)
		musts = append(musts, earlier)
	}
	for _, rule := range m.Rules {
		if rule.Active() {
			musts = append(musts, s.translate(rule.Expr))
		}
	}
	s.circuit.ToCnf(s.sat)
	for _, must := range musts {
		s.sat.Add(must)
		s.sat.Add(z.LitNull)
	}
	return s
}

func (s *solver) translate(e model.Expr) z.Lit {
	each := func(operands []model.Expr) (lits []z.Lit) {
		for _, operand := range operands {
			lits = append(lits, s.translate(operand))
		}
		return lits
	}
	switch e := e.(type) {
	case model.Not:
		return s.translate(e.Operand).Not()
	case model.And:
		return s.circuit.Ands(each(e)...)
	case model.Or:
		return s.circuit.Ors(each(e)...)
	}
	return s.enumerate(e, model.Mentions(e), s.row)
}

// enumerate spells a condition out by trying each value of each factor in it.
func (s *solver) enumerate(e model.Expr, factors []model.FactorID, row model.Row) z.Lit {
	if len(factors) == 0 {
		if e.Holds(row) {
			return s.circuit.T
		}
		return s.circuit.F
	}
	holds := s.circuit.F
	for v, is := range s.is[factors[0]] {
		row[factors[0]] = model.ValueID(v)
		holds = s.circuit.Or(holds, s.circuit.And(is, s.enumerate(e, factors[1:], row)))
	}
	return holds
}

func (s *solver) reaches(t model.Tuple) bool {
	for _, c := range t {
		s.sat.Assume(s.is[c.Factor][c.Value])
	}
	return s.sat.Solve() == 1
}

// reachesAny reports whether a valid row holds a tuple and one of some further values.
func (s *solver) reachesAny(t model.Tuple, further []model.Choice) bool {
	asked := s.sat.Lit()
	s.sat.Add(asked.Not())
	for _, c := range further {
		s.sat.Add(s.is[c.Factor][c.Value])
	}
	s.sat.Add(z.LitNull)
	s.sat.Assume(asked)
	reached := s.reaches(t)
	s.sat.Add(asked.Not())
	s.sat.Add(z.LitNull)
	return reached
}
