package greedy

import (
	"context"
	"iter"
	"math/bits"
	"slices"

	"pairlab/engine/internal/coverage"
	"pairlab/model"
)

// missing holds the uncovered tuples that end in one factor. A tuple is split
// in three: the factor's own value, one partner value, and the stem, which is
// the rest (nothing at strength 2). Each stem and own value has a bitset of
// partners, to be ANDed with the bitset of a row's values.
type missing struct {
	plan   *Plan
	factor model.FactorID
	size   int
	stems  []stem
	// factors backs each stem's list.
	factors []model.FactorID
	words   []uint64
	// counts says how many tuples are left in each slab, which is one choice of values for a stem.
	counts []int32
	// open lists the stems that may have tuples left.
	open []*stem
	// partners is scratch for requireAll.
	partners []uint64
	// touched lists the slabs that the row last given to visit can still gain from.
	touched []slab
}

// stem is a run of scopes that differ only in the partner factor.
type stem struct {
	factors []model.FactorID
	scopes  []coverage.ScopeID
	// The partners lie in span words of a row's bitset, from bit first, which is in word low.
	first, low, span     int
	firstWord, firstSlab int
	slabs, left          int
}

type slab struct {
	stem         *stem
	number, word int
}

// reset fills the set with the tuples that the factor at a place in the order completes.
func (m *missing) reset(ctx context.Context, place int) error {
	m.factor = m.plan.order[place]
	m.size = m.plan.sizes[m.factor]
	m.stems, m.factors = m.stems[:0], m.factors[:0]
	if m.plan.Plain() {
		m.chooseStems(place, 0, make([]model.FactorID, 0, m.plan.goal.Index.Width()-2))
	} else {
		m.findStems(m.plan.closed[place])
	}
	words, slabs := 0, 0
	for i := range m.stems {
		s := &m.stems[i]
		s.firstWord, s.firstSlab = words, slabs
		words += s.slabs * m.size * s.span
		slabs += s.slabs
	}
	m.words = append(m.words[:0], make([]uint64, words)...)
	m.counts = append(m.counts[:0], make([]int32, slabs)...)
	m.open = m.open[:0]
	for i := range m.stems {
		if err := ctx.Err(); err != nil {
			return err
		}
		if m.open = append(m.open, &m.stems[i]); m.plan.Plain() {
			m.requireAll(&m.stems[i])
		}
		for _, scope := range m.stems[i].scopes {
			m.require(&m.stems[i], scope)
		}
	}
	return nil
}

// addStem appends a stem whose partners begin at a bit of a row's bitset.
func (m *missing) addStem(factors []model.FactorID, first int) *stem {
	m.factors = append(m.factors, factors...)
	s := stem{factors: m.factors[len(m.factors)-len(factors):], first: first, low: first / 64, slabs: 1}
	for _, f := range factors {
		s.slabs *= m.plan.sizes[f]
	}
	m.stems = append(m.stems, s)
	return &m.stems[len(m.stems)-1]
}

// add counts further tuples into a slab, or out of it.
func (m *missing) add(s *stem, slab, tuples int) {
	m.counts[slab] += int32(tuples)
	s.left += tuples
}

// visit finds the slabs of a row, for the calls of gains and cover that follow.
func (m *missing) visit(row model.Row) {
	open, sizes := m.open[:0], m.plan.sizes
	touched, n := slices.Grow(m.touched[:0], len(m.open))[:len(m.open)], 0
	for _, s := range m.open {
		if s.left == 0 {
			continue
		}
		open = append(open, s)
		number, blank := 0, model.ValueID(0)
		for _, f := range s.factors {
			number = number*sizes[f] + int(row[f])
			blank |= row[f]
		}
		if blank >= 0 {
			// Counting without a branch lets many of these far-flung reads run at once.
			touched[n] = slab{s, s.firstSlab + number, s.firstWord + number*m.size*s.span}
			n += int(uint32(-m.counts[s.firstSlab+number]) >> 31)
		}
	}
	m.open, m.touched = open, touched[:n]
}

// gains counts, for each value of the factor, the missing tuples it would add to the visited row.
func (m *missing) gains(held []uint64, into []int) {
	clear(into)
	for _, slab := range m.touched {
		words, s := m.words[slab.word:], slab.stem
		for i, partners := range held[s.low : s.low+s.span] {
			for v := range into {
				into[v] += bits.OnesCount64(words[v*s.span+i] & partners)
			}
		}
	}
}

// cover takes out the tuples that the visited row holds with a value of the factor.
func (m *missing) cover(held []uint64, v model.ValueID) {
	for _, slab := range m.touched {
		s := slab.stem
		words, covered := m.words[slab.word+int(v)*s.span:], 0
		for i, partners := range held[s.low : s.low+s.span] {
			covered += bits.OnesCount64(words[i] & partners)
			words[i] &^= partners
		}
		m.add(s, slab.number, -covered)
	}
}

// spot is where one missing tuple is kept.
type spot struct {
	stem            *stem
	number, partner int32
	own             model.ValueID
}

// spots yields the places of the missing tuples, stem by stem.
func (m *missing) spots() iter.Seq[spot] {
	return func(yield func(spot) bool) {
		for _, s := range m.open {
			for number := range s.slabs {
				if m.counts[s.firstSlab+number] == 0 {
					continue
				}
				for w, word := range m.words[s.firstWord+number*m.size*s.span:][:m.size*s.span] {
					for ; word != 0; word &= word - 1 {
						partner := (s.low+w%s.span)*64 + bits.TrailingZeros64(word)
						if !yield(spot{s, int32(number), int32(partner), model.ValueID(w / s.span)}) {
							return
						}
					}
				}
			}
		}
	}
}

// tuples yields the reachable tuples at some spots in a buffer that it reuses.
func (m *missing) tuples(spots iter.Seq[spot]) iter.Seq[model.Tuple] {
	return func(yield func(model.Tuple) bool) {
		var tuple model.Tuple
		for at := range spots {
			tuple = m.spell(tuple[:0], at.stem, int(at.number), at.own, int(at.partner))
			if m.reachable(tuple) && !yield(tuple) {
				return
			}
		}
	}
}

func (m *missing) spell(tuple model.Tuple, s *stem, number int, own model.ValueID, partner int) model.Tuple {
	for _, f := range slices.Backward(s.factors) {
		size := m.plan.sizes[f]
		tuple = append(tuple, model.Choice{Factor: f, Value: model.ValueID(number % size)})
		number /= size
	}
	if partner != alwaysBit {
		tuple = append(tuple, m.plan.choices[partner])
	}
	tuple = append(tuple, model.Choice{Factor: m.factor, Value: own})
	slices.SortFunc(tuple, func(a, b model.Choice) int { return int(a.Factor - b.Factor) })
	return tuple
}

// reachable weeds out the impossible tuples, which requireAll lets in.
func (m *missing) reachable(t model.Tuple) bool {
	goal := m.plan.goal
	if !m.plan.Plain() || goal.Count == goal.Index.Len() {
		return true
	}
	id, _ := goal.Index.ID(t)
	return goal.Required.Has(int(id))
}
