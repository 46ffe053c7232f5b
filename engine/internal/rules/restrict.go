package rules

import (
	"slices"

	"pairlab/model"
)

// restrictor simplifies conditions under choices. It remembers which factors
// each gate reads, so that it passes over those that a choice does not touch.
type restrictor struct {
	*circuit
	supports map[int][]model.FactorID
	// effort counts the operands and factors looked at.
	effort int
}

func newRestrictor(c *circuit) *restrictor {
	return &restrictor{circuit: c, supports: map[int][]model.FactorID{}}
}

// reads lists in order the factors below a literal. They must not be changed.
func (r *restrictor) reads(l literal) []model.FactorID {
	factors, known := r.supports[l.node()]
	if known {
		return factors
	}
	if f := r.factorOf(l); f != noFactor {
		factors = append(factors, f)
	}
	for _, operand := range r.nodes[l.node()].operands {
		factors = append(factors, r.reads(operand)...)
	}
	r.effort += len(factors)
	slices.Sort(factors)
	factors = slices.Clone(slices.Compact(factors))
	r.supports[l.node()] = factors
	return factors
}

// given returns what is left of a condition once a choice is made.
func (r *restrictor) given(condition literal, choice model.Choice) literal {
	return r.restrict(condition, choice, map[int]literal{})
}

func (r *restrictor) restrict(l literal, choice model.Choice, done map[int]literal) literal {
	r.effort++
	switch f := r.factorOf(l); {
	case f == choice.Factor && r.accepts(l, choice.Value):
		return always
	case f == choice.Factor:
		return never
	case !r.isGate(l):
		return l
	}
	if _, touched := slices.BinarySearch(r.reads(l), choice.Factor); !touched {
		return l
	}
	rest, known := done[l.node()]
	if !known {
		var operands []literal
		for _, operand := range r.nodes[l.node()].operands {
			if left := r.restrict(operand, choice, done); left != always {
				operands = append(operands, left)
				if left == never {
					break
				}
			}
		}
		rest = r.and(operands...)
		done[l.node()] = rest
	}
	return rest ^ l&1
}

// pivot picks an eligible factor to branch on: the one that most atoms read, in the
// highest layer of gates that has any. That follows a decision diagram's order.
func (r *restrictor) pivot(gate literal, eligible func(model.FactorID) bool) model.FactorID {
	best, uses := r.factorOf(gate), map[model.FactorID]int{}
	for layer := []literal{gate}; best == noFactor; {
		var below []literal
		for _, l := range layer {
			below = append(below, r.nodes[l.node()].operands...)
		}
		for _, l := range below {
			if f := r.factorOf(l); f != noFactor && eligible(f) {
				uses[f]++
				if uses[f] > uses[best] {
					best = f
				}
			}
		}
		r.effort += len(below)
		slices.Sort(below)
		layer = slices.Compact(below)
	}
	return best
}

// allOf is the condition that all the clauses hold.
func (r *restrictor) allOf(clauses []clause) literal {
	conditions := make([]literal, len(clauses))
	for i, c := range clauses {
		conditions[i] = r.or(c.literals...)
	}
	return r.and(conditions...)
}
