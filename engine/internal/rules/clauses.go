package rules

import (
	"slices"

	"pairlab/model"
)

// clause holds when one of its literals does. A rule is a few of them.
type clause struct {
	literals []literal
	rule     model.RuleID
	// factors are those that the literals read, through gates too.
	factors []model.FactorID
	// gated says that some literal is a gate.
	gated bool
}

// Clauses of plain atoms are the quickest to check and repair, so OR is
// multiplied out over AND where that stays small. Beyond these limits a rule
// keeps its gates.
const (
	deepestExpansion = 5
	largestProduct   = 64
	largestExpansion = 4096
)

// clausesOf calls emit with each clause of a condition. seen is scratch.
func (c *circuit) clausesOf(condition literal, seen *marks, emit func([]literal)) {
	seen.reset(2 * len(c.nodes))
	var split func(literal)
	split = func(l literal) {
		operands := c.nodes[l.node()].operands
		switch {
		case !seen.add(int(l)):
		case operands != nil && !l.negated():
			for _, operand := range operands {
				split(operand)
			}
		default:
			clauses, small := c.expand(l, deepestExpansion)
			if !small {
				clauses = [][]literal{negations(operands)}
			}
			for _, literals := range clauses {
				if flipped, needed := c.conjoin(negations(literals)); needed {
					emit(negations(flipped))
				}
			}
		}
	}
	split(condition)
}

// expand writes a condition as clauses of atoms, if that takes few.
func (c *circuit) expand(l literal, depth int) (clauses [][]literal, small bool) {
	operands := c.nodes[l.node()].operands
	if operands == nil {
		return [][]literal{{l}}, true
	}
	if depth == 0 {
		return nil, false
	}
	if l.negated() {
		return c.expandOr(negations(operands), depth)
	}
	for _, operand := range operands {
		more, small := c.expand(operand, depth-1)
		clauses = append(clauses, more...)
		if !small || len(clauses) > largestExpansion {
			return nil, false
		}
	}
	return clauses, true
}

func (c *circuit) expandOr(options []literal, depth int) (clauses [][]literal, small bool) {
	clauses = [][]literal{slices.DeleteFunc(slices.Clone(options), c.isGate)}
	for _, option := range options {
		if !c.isGate(option) {
			continue
		}
		more, small := c.expand(option, depth-1)
		if !small || len(clauses) > 1 && len(clauses)*len(more) > largestProduct {
			return nil, false
		}
		var product [][]literal
		for _, left := range clauses {
			for _, right := range more {
				product = append(product, slices.Concat(left, right))
			}
		}
		clauses = product
	}
	return clauses, true
}
