package rules

import (
	"context"
	"slices"

	"pairlab/model"
)

// Set is a model's rules, compiled. At least one row obeys them.
type Set struct {
	*formula
	program *program
	// tests has a quick form of each literal.
	tests      []test
	firstValue []int
	// entering and leaving list, by value number, the clauses of atoms that a
	// cell can break by taking that value and by giving it up.
	entering, leaving [][]risk
	// gatedBy lists, by factor, the clauses with gates that read it.
	gatedBy [][]risk
	dead    []bool
	example model.Row

	// A component's rules are either in a diagram, or among the searched clauses, which alone are in the program.
	diagrams        []*diagram
	diagramByFactor []*diagram
	searched        []int32
	// stepsTried is, by component, the most steps that were given to a diagram.
	stepsTried []int
	// hard lists the factors of the components that needed a diagram, and are too large for one.
	hard []model.FactorID
}

// test is an atom as a mask of the values it accepts. The mask is 0 for a
// gate, and for a factor with more values than a mask has bits.
type test struct {
	mask   uint64
	factor model.FactorID
}

const maskBits = 64

func newSet(ctx context.Context, f *formula, policy diagramPolicy) (*Set, error) {
	s := &Set{formula: f, firstValue: make([]int, len(f.sizes)+1), example: make(model.Row, len(f.sizes))}
	for factor, size := range f.sizes {
		s.firstValue[factor+1] = s.firstValue[factor] + size
	}
	s.diagramByFactor, s.stepsTried = make([]*diagram, len(f.sizes)), make([]int, len(f.components))
	s.buildTests()
	if err := s.findDeadValues(ctx, policy); err != nil {
		return nil, err
	}
	s.indexClauses()
	return s, nil
}

func (s *Set) number(f model.FactorID, v model.ValueID) int { return s.firstValue[f] + int(v) }

func (s *Set) buildTests() {
	s.tests = make([]test, 2*len(s.nodes))
	for i, n := range s.nodes {
		var mask, rest uint64
		if n.factor != noFactor && s.sizes[n.factor] <= maskBits {
			for _, v := range n.values {
				mask |= 1 << v
			}
			rest = ^mask
		}
		s.tests[2*i], s.tests[2*i+1] = test{mask, n.factor}, test{rest, n.factor}
	}
}

// Sizes gives the number of values of each factor. It must not be changed.
func (s *Set) Sizes() []int { return s.sizes }

// FirstValues numbers the values of all factors in one sequence: value v of factor f is
// first[f]+v, and the last entry is their count. It must not be changed.
func (s *Set) FirstValues() (first []int) { return s.firstValue }

// Free reports whether no rule restricts the factor.
func (s *Set) Free(f model.FactorID) bool { return s.componentOf[f] < 0 }

// Unconstrained reports whether every row is valid.
func (s *Set) Unconstrained() bool { return len(s.clauses) == 0 }

// Cost is the size of the compiled rules, which the time to find a row follows.
func (s *Set) Cost() int {
	cost := len(s.program.long)
	for _, implied := range s.program.implied {
		cost += 1 + len(implied)
	}
	return cost
}

// Components lists the groups of factors that rules connect, without the free
// factors. A row is valid exactly when its part in each group is.
func (s *Set) Components() [][]model.FactorID { return s.components }

// ComponentOf is a factor's position in Components, or -1 if it is free.
func (s *Set) ComponentOf(f model.FactorID) int { return s.componentOf[f] }

// Live reports whether some valid row holds the value.
func (s *Set) Live(f model.FactorID, v model.ValueID) bool { return !s.dead[s.number(f, v)] }

// Example returns a new copy of one valid row.
func (s *Set) Example() model.Row { return slices.Clone(s.example) }
