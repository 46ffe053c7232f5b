package coverage

import (
	"math/bits"
	"slices"

	"pairlab/model"
)

// Rare lists needed pairs that just one row of a complete suite holds: up to so many for each row, the strictest that
// it has. Each row's first comes before any row's second, and later rows come first. It also returns its work.
func (p *Pairs) Rare(rows []model.Row, perRow int) (rare []Pair, work int64) {
	held := NewMatrix(len(rows), len(p.Values))
	holders := Transposed(len(rows), len(p.Values), func(r int, into Bits) {
		p.Held(rows[r], held[r])
		copy(into, held[r])
	})
	work = int64(3 * len(rows) * len(p.Values))
	byRow, hungry := make([][]Pair, len(rows)), FullBits(len(rows))
	once, twice, done, asking := NewBits(len(p.Values)), NewBits(len(p.Values)), NewBits(len(p.Values)), NewBits(len(rows))
	for _, a := range p.strictest {
		done.Set(int(a))
		if asking.SetToBoth(holders[a], hungry); asking.From(0) < 0 {
			continue
		}
		clear(once)
		for w, needed := range p.Needed()[a] {
			twice[w] = ^needed | done[w]
		}
		for r := range holders[a].All() {
			work += int64(10 + len(once))
			if Tally(held[r], once, twice) {
				break
			}
		}
		once.Remove(twice)
		for r := range asking.All() {
			for range (perRow + 1) / 2 {
				b := p.strictestOf(once, held[r], &work)
				if b < 0 {
					break
				}
				once.Clear(int(b))
				if byRow[r] = append(byRow[r], Pair{a, b}); len(byRow[r]) >= perRow {
					hungry.Clear(r)
				}
			}
		}
	}
	for i := range perRow {
		for _, pairs := range slices.Backward(byRow) {
			if i < len(pairs) {
				rare = append(rare, pairs[i])
			}
		}
	}
	return rare, work
}

// Tally counts one more set into the members seen at least once and at least twice. It reports whether all are now seen twice.
func Tally(set, once, twice Bits) bool {
	all, once, twice := ^uint64(0), once[:len(set)], twice[:len(set)]
	for w, word := range set {
		twice[w] |= once[w] & word
		once[w] |= word
		all &= twice[w]
	}
	return all == ^uint64(0)
}

// strictestOf picks, of the values in both of two sets, the one that rules out the most; -1 if there is none.
func (p *Pairs) strictestOf(one, other Bits, work *int64) int32 {
	best, steps := int32(-1), len(one)
	for w, word := range one {
		for word &= other[w]; word != 0; word &= word - 1 {
			if b := int32(w*64 + bits.TrailingZeros64(word)); best < 0 || p.rank[b] < p.rank[best] {
				best = b
			}
			steps += 2
		}
	}
	*work += int64(steps)
	return best
}
