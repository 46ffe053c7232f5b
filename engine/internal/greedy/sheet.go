package greedy

import (
	"context"
	"slices"

	"pairlab/engine/internal/coverage"
	"pairlab/engine/internal/rules"
	"pairlab/model"
)

// Draft is a row in the making.
type Draft struct {
	// Cells holds the values that are settled, and model.Any elsewhere.
	Cells model.Row
	// Witness is a complete valid row that agrees with Cells: the proof that they can be completed.
	Witness model.Row
}

// sheet is the drafts, indexed both ways: values by row and rows by value.
type sheet struct {
	plan    *Plan
	session *rules.Session
	example model.Row
	drafts  []Draft
	held    []coverage.Bits
	// blank gives rows by factor. holding and closed give them by value: those that hold
	// it, and those with a blank that the rules are known to keep it out of.
	blank, holding, closed []coverage.Bits
	// allClosed lists, by row, the blanks for which closed has had every value since the row last changed.
	allClosed [][]model.FactorID
	changes   []model.Choice
}

func newSheet(ctx context.Context, p *Plan) sheet {
	return sheet{
		plan: p, session: p.goal.Rules.NewSession(ctx), example: p.goal.Rules.Example(),
		blank:   make([]coverage.Bits, len(p.sizes)),
		holding: make([]coverage.Bits, len(p.choices)), closed: make([]coverage.Bits, len(p.choices)),
	}
}

// add appends a draft, which the sheet now owns.
func (s *sheet) add(d Draft) int {
	r := len(s.drafts)
	if r%64 == 0 {
		for _, sets := range [...][]coverage.Bits{s.blank, s.holding, s.closed} {
			for i := range sets {
				sets[i] = append(sets[i], 0)
			}
		}
	}
	s.drafts, s.allClosed = append(s.drafts, d), append(s.allClosed, nil)
	s.held = append(s.held, coverage.NewBits(len(s.plan.choices)))
	s.held[r].Set(alwaysBit)
	for f, v := range d.Cells {
		if v < 0 {
			s.blank[f].Set(r)
		} else {
			s.index(r, model.Choice{Factor: model.FactorID(f), Value: v})
		}
	}
	return r
}

func (s *sheet) addBlank() int {
	return s.add(Draft{Cells: model.BlankRow(len(s.example)), Witness: slices.Clone(s.example)})
}

// write puts a tuple into a row's blanks, if the row can still be completed afterwards.
func (s *sheet) write(r int, t model.Tuple) bool {
	if !s.session.Extend(s.drafts[r].Cells, s.drafts[r].Witness, t) {
		s.noteClosed(r, t)
		return false
	}
	for _, c := range t {
		s.index(r, c)
	}
	return true
}

// try is write for a tuple that can go elsewhere. Once the rules have proved
// costly, it passes over a row that only a search could fit the tuple into.
func (s *sheet) try(r int, t model.Tuple) bool {
	if d := s.drafts[r]; s.searchesUsedUp() && !d.Witness.Holds(t) {
		if !s.repair(d, t) {
			s.noteClosed(r, t)
			return false
		}
		for _, c := range s.changes {
			d.Witness[c.Factor] = c.Value
		}
	}
	return s.write(r, t)
}

// searchesUsedUp reports whether the sheet has used up the work that it may spend on searches.
func (s *sheet) searchesUsedUp() bool { return s.session.Work() > s.plan.searchWork }

// repair puts in s.changes what a draft's witness needs in order to hold a tuple.
func (s *sheet) repair(d Draft, t model.Tuple) (repaired bool) {
	if s.searchesUsedUp() {
		s.changes, repaired = s.session.RepairNearby(d.Witness, t, d.Cells, s.changes)
	} else {
		s.changes, repaired = s.session.Repair(d.Witness, t, d.Cells, s.changes)
	}
	return repaired
}

// noteClosed looks for a value that alone keeps a tuple out of a row. Without
// that, a row that a sum or a count has filled would be tried for every tuple.
func (s *sheet) noteClosed(r int, t model.Tuple) {
	d := s.drafts[r]
	for i, c := range t {
		if d.Cells[c.Factor] < 0 && s.closeAll(r, c.Factor) {
			continue
		}
		if open := len(t) > 1 && (d.Witness[c.Factor] == c.Value || s.repair(d, t[i:i+1])); !open {
			s.closed[s.plan.bit(c)].Set(r)
		}
	}
}

// closeAll notes all the values that a blank cannot take, where the rules can tell them at once.
func (s *sheet) closeAll(r int, f model.FactorID) bool {
	if slices.Contains(s.allClosed[r], f) {
		return true
	}
	closed := s.closed[s.plan.firstBit[f]:]
	known := s.session.Excluded(s.drafts[r].Cells, s.drafts[r].Witness, f, func(v model.ValueID) { closed[v].Set(r) })
	if known {
		s.allClosed[r] = append(s.allClosed[r], f)
	}
	return known
}

func (s *sheet) index(r int, c model.Choice) {
	s.held[r].Set(s.plan.bit(c))
	s.holding[s.plan.bit(c)].Set(r)
	s.blank[c.Factor].Clear(r)
	s.allClosed[r] = s.allClosed[r][:0]
}

// roomFor returns, in into's memory, a range of words of the rows that hold a tuple or have blanks for the rest of it.
func (s *sheet) roomFor(t model.Tuple, from, to int, into []uint64) []uint64 {
	into = slices.Grow(into[:0], to-from)[:to-from]
	for i, c := range t {
		holding, closed := s.holding[s.plan.bit(c)][from:][:len(into)], s.closed[s.plan.bit(c)][from:][:len(into)]
		all := uint64(int64(i-1) >> 63) // the first cell finds into unwritten
		for w, blank := range s.blank[c.Factor][from:][:len(into)] {
			into[w] = (into[w] | all) & (holding[w] | blank&^closed[w])
		}
	}
	return into
}

// holds reports whether one of 64 rows holds a tuple.
func (s *sheet) holds(word int, t model.Tuple) bool {
	rows := ^uint64(0)
	for _, c := range t {
		rows &= s.holding[s.plan.bit(c)][word]
	}
	return rows != 0
}
