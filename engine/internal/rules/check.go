package rules

import (
	"slices"

	"pairlab/model"
)

// Valid reports whether a complete row obeys every rule.
func (s *Session) Valid(row model.Row) bool {
	s.forgetGates()
	for _, id := range s.set.searched {
		if !s.satisfied(id, row) {
			return false
		}
	}
	return !slices.ContainsFunc(s.set.diagrams, func(d *diagram) bool { return !d.accepts(0, 0, row) })
}

// Broken lists in order the rules that a complete row breaks, NegativeLimit first.
func (s *Session) Broken(row model.Row) []model.RuleID {
	s.forgetGates()
	var broken []model.RuleID
	for i := range s.set.clauses {
		if !s.satisfied(int32(i), row) {
			broken = append(broken, s.set.clauses[i].rule)
		}
	}
	return slices.Compact(broken)
}

// Allows reports whether a valid, complete row stays valid with one cell changed.
func (s *Session) Allows(row model.Row, f model.FactorID, v model.ValueID) bool {
	set := s.set
	if set.Free(f) || row[f] == v {
		return true
	}
	if !set.Live(f, v) {
		return false
	}
	for _, list := range [...][]risk{set.entering[set.number(f, v)], set.leaving[set.number(f, row[f])]} {
		s.effort += riskCost * int64(len(list))
		for _, r := range list {
			if !r.averted(row) && !s.satisfiedWith(r.clause, row, f, v) {
				return false
			}
		}
	}
	d := set.diagramOf(f)
	if d == nil && len(set.gatedBy[f]) == 0 {
		return true
	}
	copy(s.work, row)
	s.work[f] = v
	if d != nil {
		s.effort += valueCost * int64(len(d.layers))
		return d.accepts(0, 0, s.work)
	}
	s.forgetGates()
	return s.allSatisfied(set.gatedBy[f], s.work)
}

// forgetGates must be called whenever the row being evaluated changes.
func (s *Session) forgetGates() { s.evaluated.reset(len(s.gateValue)) }

func (s *Session) allSatisfied(risks []risk, row model.Row) bool {
	s.effort += riskCost * int64(len(risks))
	for _, r := range risks {
		if !r.averted(row) && !s.satisfied(r.clause, row) {
			return false
		}
	}
	return true
}

func (s *Session) satisfied(clause int32, row model.Row) bool {
	s.effort += clauseCost
	for _, l := range s.set.clauses[clause].literals {
		if t := s.set.tests[l]; t.mask != 0 {
			if t.mask>>uint(row[t.factor])&1 != 0 {
				return true
			}
		} else if s.holds(l, row) {
			return true
		}
	}
	return false
}

// satisfiedWith evaluates a clause of atoms as if one cell were changed.
func (s *Session) satisfiedWith(clause int32, row model.Row, f model.FactorID, v model.ValueID) bool {
	s.effort += clauseCost
	for _, l := range s.set.clauses[clause].literals {
		cell := v
		if factor := s.set.tests[l].factor; factor != f {
			cell = row[factor]
		}
		if s.set.passes(l, cell) {
			return true
		}
	}
	return false
}

// passes is accepts, by mask where there is one.
func (s *Set) passes(atom literal, v model.ValueID) bool {
	if mask := s.tests[atom].mask; mask != 0 {
		return mask>>uint(v)&1 != 0
	}
	return s.accepts(atom, v)
}

func (s *Session) holds(l literal, row model.Row) bool {
	if f := s.set.tests[l].factor; f != noFactor {
		return s.set.passes(l, row[f])
	}
	gate := l.node()
	if s.evaluated.add(gate) {
		s.effort += gateCost
		s.gateValue[gate] = true
		for _, operand := range s.set.nodes[gate].operands {
			if !s.holds(operand, row) {
				s.gateValue[gate] = false
				break
			}
		}
	}
	return s.gateValue[gate] != l.negated()
}
