package rules

import (
	"cmp"
	"context"
	"slices"

	"pairlab/model"
)

const (
	// A refutation sorts its nodes by activity after every sortInterval conflicts, and restarts after restartInterval.
	sortInterval, restartInterval = 8, 128
	// conflictCost is the price of learning from a conflict, for each literal of the clause.
	conflictCost = 60
)

// Refute tries to show that so many valid rows cannot hold all of some tuples, if the first rows each
// hold one of placed. It gives up, and reports false, after about so much work. It returns the work done.
func (s *Set) Refute(ctx context.Context, rows int, placed, tuples []model.Tuple, allowed int64) (refuted bool, work int64) {
	p, nodes := s.widestProgram().repeated(rows), literal(2*len(s.nodes))
	in := func(r int, c model.Choice) literal { return literal(r)*nodes + s.is(c.Factor, c.Value) }
	for r, tuple := range placed {
		for _, c := range tuple {
			p.require(in(r, c))
		}
	}
	// What the placed tuples settle needs no node.
	known := newSolver(ctx, p)
	var open, holders []literal
	for _, tuple := range tuples {
		holders = holders[:0]
		for r := 0; r < rows && !slices.Contains(holders, always); r++ {
			open = open[:0]
			for _, c := range tuple {
				if l := in(r, c); !known.isTrue[l] {
					open = append(open, l)
				}
			}
			if !slices.ContainsFunc(open, known.isFalse) {
				holders = append(holders, p.allOf(open))
			}
		}
		if !slices.Contains(holders, always) {
			p.require(holders...)
		}
	}
	search := newSolver(ctx, p)
	search.effort += int64(100 * len(p.implied))
	return search.refute(allowed), search.effort
}

// repeated is a program for so many rows side by side.
func (p *program) repeated(rows int) *program {
	all := &program{formula: &formula{circuit: &circuit{}}}
	for r := range rows {
		shift, factors := literal(r*len(p.implied)), model.FactorID(r*len(p.sizes))
		shifted := func(into, literals []literal) []literal {
			for _, l := range literals {
				into = append(into, l+shift)
			}
			return into
		}
		all.sizes, all.first, all.facts = append(all.sizes, p.sizes...), shifted(all.first, p.first), shifted(all.facts, p.facts)
		for l, implied := range p.implied {
			all.implied, all.valueOf = append(all.implied, shifted(nil, implied)), append(all.valueOf, noFactor)
			if f := p.valueOf[l]; f != noFactor {
				all.valueOf[len(all.valueOf)-1] = f + factors
			}
		}
		for at := 0; at < len(p.long); at += 1 + int(p.long[at]) {
			all.long = shifted(append(all.long, p.long[at]), p.long[at+1:][:p.long[at]])
		}
	}
	return all
}

// allOf returns a literal that is true exactly when all of some are.
func (p *program) allOf(literals []literal) literal {
	switch len(literals) {
	case 0:
		return always
	case 1:
		return literals[0]
	}
	all := literal(len(p.implied))
	p.implied, p.valueOf = append(p.implied, nil, nil), append(p.valueOf, noFactor, noFactor)
	p.equate(all, literals)
	return all
}

// refute searches until the clauses contradict each other. It decides the nodes that the
// last conflicts involved most, each the way that it last was.
func (s *solver) refute(allowed int64) bool {
	s.age()
	phase := make([]literal, len(s.origins))
	for node := range phase {
		phase[node] = literal(2 * node).not()
	}
	for cursor, sorted, restarted := 0, 0, 0; !s.broken && s.effort < allowed; {
		if !s.propagate() {
			for _, l := range s.trail {
				phase[l.node()] = l
			}
			s.learn()
			s.effort, cursor = s.effort+int64(len(s.trail))+conflictCost*int64(len(s.learnt)+8), 0
			continue
		}
		if s.conflicts-restarted >= restartInterval {
			if s.backtrack(0); s.ctx.Err() != nil {
				return false
			}
			restarted = s.conflicts
		}
		if s.conflicts-sorted >= sortInterval {
			slices.SortFunc(s.involved, func(a, b literal) int {
				return cmp.Or(cmp.Compare(s.activity[b.node()], s.activity[a.node()]), int(a-b))
			})
			sorted, s.effort = s.conflicts, s.effort+25*int64(len(s.involved))
		}
		for ; ; cursor++ {
			node := cursor - len(s.involved)
			if node < 0 {
				node = s.involved[cursor].node()
			} else if node == len(phase) {
				return false // there is such a suite
			}
			if l := phase[node]; !s.isTrue[l] && !s.isFalse(l) {
				s.decide(l)
				break
			}
			s.effort += 2
		}
	}
	return s.broken
}
