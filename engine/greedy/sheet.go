package greedy

import (
	"slices"

	"pairlab/engine/coverage"
	"pairlab/engine/rules"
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
	blocks  []block
	changes []model.Choice
}

// block indexes 64 rows, one to a bit.
type block struct {
	holding []uint64 // by value
	blank   []uint64 // by factor
	// closed marks, by value, blanks that the rules are known to keep it out of.
	closed []uint64
}

// add appends a draft, which the sheet now owns.
func (s *sheet) add(d Draft) int {
	r := len(s.drafts)
	if r%64 == 0 {
		s.blocks = append(s.blocks, block{make([]uint64, len(s.plan.choices)), make([]uint64, len(d.Cells)), make([]uint64, len(s.plan.choices))})
	}
	s.drafts = append(s.drafts, d)
	s.held = append(s.held, coverage.NewBits(len(s.plan.choices)))
	s.held[r].Set(alwaysBit)
	for f, v := range d.Cells {
		if v < 0 {
			s.blocks[r/64].blank[f] |= 1 << (r % 64)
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

// noteClosed looks for a value that alone keeps a tuple out of a row. Without
// that, a row that a sum or a count has filled would be tried for every tuple.
func (s *sheet) noteClosed(r int, t model.Tuple) {
	d := s.drafts[r]
	for i, c := range t {
		open := false
		if len(t) > 1 {
			if open = d.Witness[c.Factor] == c.Value; !open {
				s.changes, open = s.session.Mend(d.Witness, t[i:i+1], d.Cells, s.changes)
			}
		}
		if !open {
			s.blocks[r/64].closed[s.plan.firstBit[c.Factor]+int(c.Value)] |= 1 << (r % 64)
		}
	}
}

func (s *sheet) index(r int, c model.Choice) {
	bit := s.plan.firstBit[c.Factor] + int(c.Value)
	s.held[r].Set(bit)
	s.blocks[r/64].holding[bit] |= 1 << (r % 64)
	s.blocks[r/64].blank[c.Factor] &^= 1 << (r % 64)
}

// match returns the rows of a block that hold a tuple, and those that have room for it.
func (s *sheet) match(b int, t model.Tuple) (hold, fit uint64) {
	hold, fit = ^uint64(0), ^uint64(0)
	for _, c := range t {
		bit := s.plan.firstBit[c.Factor] + int(c.Value)
		holding := s.blocks[b].holding[bit]
		hold &= holding
		fit &= holding | s.blocks[b].blank[c.Factor]&^s.blocks[b].closed[bit]
	}
	return hold, fit
}
