package rules

import (
	"slices"

	"pairlab/model"
)

// risk is a clause that a change of some cell can break. It carries one of the
// clause's atoms on another factor, which mostly spares a look at the clause.
type risk struct {
	mask   uint64
	factor model.FactorID
	clause int32
}

// averted reports whether the atom alone satisfies the clause.
func (r risk) averted(row model.Row) bool { return r.mask>>uint(row[r.factor])&1 != 0 }

// atRisk lists the clauses of atoms that can break when a cell changes from an old value to a live one.
func (s *Set) atRisk(c model.Choice, old model.ValueID) [2][]risk {
	return [...][]risk{s.entering[s.number(c.Factor, c.Value)], s.leaving[s.number(c.Factor, old)]}
}

// indexClauses lists the risks. It leaves out the clauses that no row of live
// values breaks, which in a feature model are many.
func (s *Set) indexClauses() {
	values := s.firstValue[len(s.sizes)]
	s.entering, s.leaving = make([][]risk, values), make([][]risk, values)
	s.gatedBy = make([][]risk, len(s.sizes))
	live := s.liveMasks()
	certain := func(l literal) bool { t := s.tests[l]; return t.mask != 0 && live[t.factor]&^t.mask == 0 }
	for _, i := range s.searched {
		c := s.clauses[i]
		if slices.ContainsFunc(c.literals, certain) {
			continue
		}
		if c.gated {
			for _, f := range c.factors {
				s.gatedBy[f] = append(s.gatedBy[f], risk{clause: i})
			}
			continue
		}
		first, second := s.likeliest(c.literals, live, noFactor), test{}
		if first.mask != 0 {
			second = s.likeliest(c.literals, live, first.factor)
		}
		for _, l := range c.literals {
			lists, atom, other := s.leaving, s.nodes[l.node()], first
			if l.negated() {
				lists = s.entering
			}
			if atom.factor == first.factor {
				other = second
			}
			for _, v := range atom.values {
				n := s.number(atom.factor, v)
				lists[n] = append(lists[n], risk{other.mask, other.factor, i})
			}
		}
	}
}

func (s *Set) liveMasks() []uint64 {
	live := make([]uint64, len(s.sizes))
	for f, size := range s.sizes {
		for v := range model.ValueID(min(size, maskBits)) {
			if s.Live(model.FactorID(f), v) {
				live[f] |= 1 << v
			}
		}
	}
	return live
}

// likeliest picks an atom, not on one factor, that a valid row passes: if it can,
// one that the example passes. Its mask is 0 if there is none.
func (s *Set) likeliest(atoms []literal, live []uint64, not model.FactorID) (best test) {
	for _, l := range atoms {
		t := s.tests[l]
		if t.factor == not || t.mask&live[t.factor] == 0 {
			continue
		}
		best = t
		if s.passes(l, s.example[t.factor]) {
			break
		}
	}
	return best
}
