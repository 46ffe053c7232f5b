package greedy

import (
	"math/bits"
	"slices"

	"pairlab/engine/internal/coverage"
	"pairlab/model"
)

// chooseStems lists the stems of a plain goal: each way to fill `chosen` with factors
// from a place in the order on. The partners are the factors between its last and the own.
func (m *missing) chooseStems(place, from int, chosen []model.FactorID) {
	plan := m.plan
	if len(chosen) == cap(chosen) {
		s := m.addStem(chosen, plan.firstBit[plan.order[from]])
		s.span = (plan.firstBit[m.factor]-1)/64 + 1 - s.low
		return
	}
	for i := from; i < place-1; i++ {
		m.chooseStems(place, i+1, append(chosen, plan.order[i]))
	}
}

// requireAll enters a stem's tuples 64 at a time, but for those with two values that clash. Some others
// may be impossible too, but no valid row can gain from those, so they mislead no choice.
func (m *missing) requireAll(s *stem) {
	m.partners = slices.Grow(m.partners[:0], (len(s.factors)+1)*s.span)
	partners := m.partners[:s.span]
	copy(partners, m.plan.alive[s.low:])
	partners[0] &= ^uint64(0) << (s.first % 64)
	partners[s.span-1] &= ^uint64(0) >> (63 - (m.plan.firstBit[m.factor]-1)%64)
	m.requireSlabs(s, make([]int, 0, model.MaxStrength), 0, partners)
}

// requireSlabs fills the slabs of a stem that begin with the chosen values, given the partners that suit those.
func (m *missing) requireSlabs(s *stem, chosen []int, number int, partners []uint64) {
	plan, f := m.plan, m.factor
	if len(chosen) < len(s.factors) {
		f = s.factors[len(chosen)]
	}
	for v := range plan.sizes[f] {
		bit, next := plan.firstBit[f]+v, number*plan.sizes[f]+v
		suiting := plan.suiting(bit)
		if !plan.alive.Has(bit) || slices.ContainsFunc(chosen, func(other int) bool { return !suiting.Has(other) }) {
			continue
		}
		narrowed := m.partners[(len(chosen)+1)*s.span : cap(m.partners)]
		if f == m.factor {
			narrowed = m.words[s.firstWord+next*s.span:]
		}
		count := 0
		for w, word := range partners {
			narrowed[w] = word & suiting[s.low+w]
			count += bits.OnesCount64(narrowed[w])
		}
		if f == m.factor {
			m.add(s, s.firstSlab+number, count)
		} else {
			m.requireSlabs(s, append(chosen, bit), next, narrowed[:s.span])
		}
	}
}

// findStems groups the scopes. They are in lexicographic order, which taking
// one shared factor out does not disturb, so equal stems are neighbours.
func (m *missing) findStems(scopes []coverage.ScopeID) {
	var others []model.FactorID
	for i, scope := range scopes {
		others = others[:0]
		for _, f := range m.plan.goal.Index.Scope(scope) {
			if f != m.factor {
				others = append(others, f)
			}
		}
		first, count := alwaysBit, 1
		if n := len(others) - 1; n >= 0 {
			first, count, others = m.plan.firstBit[others[n]], m.plan.sizes[others[n]], others[:n]
		}
		if len(m.stems) == 0 || !slices.Equal(m.stems[len(m.stems)-1].factors, others) {
			m.addStem(others, first).scopes = scopes[i:i]
		}
		s := &m.stems[len(m.stems)-1]
		s.scopes = s.scopes[:len(s.scopes)+1]
		s.span = (first+count-1)/64 + 1 - s.low
	}
}

// require copies one scope's required tuples in. The index numbers them as
// (stem values before the factor, own value, stem values after it, partner),
// or as (stem, partner, own value) where the factor is the scope's last.
func (m *missing) require(s *stem, scope coverage.ScopeID) {
	plan := m.plan
	factors := plan.goal.Index.Scope(scope)
	last := len(factors) - 1
	first, partners := alwaysBit, 1
	after, ownStride, partnerStride := 1, 1, m.size
	switch {
	case factors[last] != m.factor:
		first, partners = plan.firstBit[factors[last]], plan.sizes[factors[last]]
		for i := last - 1; factors[i] != m.factor; i-- {
			after *= plan.sizes[factors[i]]
		}
		ownStride, partnerStride = after*partners, 1
	case last > 0:
		first, partners = plan.firstBit[factors[last-1]], plan.sizes[factors[last-1]]
	}
	first -= s.low * 64
	required, start := plan.goal.Required, int(plan.goal.Index.Offset(scope))
	for number := 0; number < s.slabs; start += after * m.size * partners {
		for rest := range after {
			found := 0
			for own := range m.size {
				bit := uint((s.firstWord+(number*m.size+own)*s.span)*64 + first)
				id := uint(start + rest*partners + own*ownStride)
				for range partners {
					wanted := required[id/64] >> (id % 64) & 1
					m.words[bit/64] |= wanted << (bit % 64)
					found += int(wanted)
					bit++
					id += uint(partnerStride)
				}
			}
			m.add(s, s.firstSlab+number, found)
			number++
		}
	}
}
