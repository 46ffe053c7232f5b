package rules

import (
	"cmp"
	"context"
	"slices"

	"pairlab/model"
)

// easyConflicts is how long a search for one row goes on before diagrams are tried for all rules.
const easyConflicts = 500

// findDeadValues chooses between diagrams and clauses, and finds a valid row and the values that no valid row holds.
func (s *Set) findDeadValues(ctx context.Context, policy diagramPolicy) error {
	if err := s.buildDiagrams(ctx, policy); err != nil {
		return err
	}
	searched := *s.formula
	searched.clauses = make([]clause, len(s.searched))
	for i, id := range s.searched {
		searched.clauses[i] = s.clauses[id]
	}
	s.program = newProgram(&searched, nil)
	search := newSolver(ctx, s.program)
	if policy == forAll {
		return s.probeValues(ctx, search)
	}
	search.maxConflicts = easyConflicts
	if err := s.probeValues(ctx, search); search.err == nil || ctx.Err() != nil {
		return err
	}
	return s.findDeadValues(ctx, forAll)
}

// probeValues finds a first valid row, then one for each value that no row
// so far holds. Each search is steered towards the other such values.
func (s *Set) probeValues(ctx context.Context, search *solver) error {
	s.dead = make([]bool, s.firstValue[len(s.sizes)])
	session := s.NewSession(ctx)
	session.lazy = search
	seen, row, prefer := make([]bool, len(s.dead)), s.Example(), s.Example()
	for component, factors := range s.components {
		if !session.probe(component, nil, prefer, s.example) {
			return cmp.Or(session.Err(), ErrNoRow)
		}
		for _, f := range factors {
			for v := range model.ValueID(s.sizes[f]) {
				if seen[s.number(f, v)] {
					continue
				}
				if !session.probe(component, model.Tuple{{Factor: f, Value: v}}, prefer, row) {
					if err := session.Err(); err != nil {
						return err
					}
					s.dead[s.number(f, v)] = true
					search.addFact(s.is(f, v).not())
					continue
				}
				for _, g := range factors {
					seen[s.number(g, row[g])] = true
					for int(prefer[g]) < s.sizes[g]-1 && seen[s.number(g, prefer[g])] {
						prefer[g]++
					}
				}
			}
		}
	}
	if search.broken {
		return ErrNoRow
	}
	s.program.facts = slices.Clone(search.trail)
	return nil
}

// probe writes into a row valid cells for one component, which hold a tuple.
func (s *Session) probe(component int, t model.Tuple, prefer, row model.Row) bool {
	factors := s.set.components[component]
	d := s.set.diagramOf(factors[0])
	if d == nil {
		defer s.lazy.retract(0)
		return s.assumeTuple(s.lazy, t) && s.lazy.solve(factors, prefer, row)
	}
	for _, f := range factors {
		row[f] = prefer[f]
	}
	write(row, t)
	return s.walkInPlace(d, row, outside(t, nil))
}

// outside tells which factors are neither in a tuple nor filled in a row, which may be nil.
func outside(t model.Tuple, row model.Row) func(model.FactorID) bool {
	return func(f model.FactorID) bool {
		return (row == nil || row[f] < 0) && !slices.ContainsFunc(t, func(c model.Choice) bool { return c.Factor == f })
	}
}
