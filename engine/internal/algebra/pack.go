package algebra

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"pairlab/model"
)

// packWork is some milliseconds.
const packWork = 3_000_000

// pack puts tuples into few partial rows, each into the first that has room. It then does so again
// and again with the tuples of each row kept together, which never takes more rows (Culberson 1992).
func pack(tuples []model.Tuple, s shape, random *rand.Rand) (rows []model.Row, work int) {
	if len(tuples) == 0 {
		return nil, 0
	}
	random.Shuffle(len(tuples), func(i, j int) { tuples[i], tuples[j] = tuples[j], tuples[i] })
	groups, words := [][]model.Tuple{tuples}, len(tuples)/64+1
	for pass := 0; pass < 100 && (pass < 3 || work < packWork); pass++ {
		// closed has, for each value, the rows that have another in its column.
		closed, before := make([]uint64, s.k*s.v*words), groups
		groups = nil
		for _, tuple := range slices.Concat(before...) {
			r := firstOpen(closed, tuple, s.v, words)
			if r == len(groups) {
				groups = append(groups, nil)
			}
			groups[r] = append(groups[r], tuple)
			for _, c := range tuple {
				for symbol := range s.v {
					if symbol != int(c.Value) {
						closed[(int(c.Factor)*s.v+symbol)*words+r/64] |= 1 << (r % 64)
					}
				}
			}
			work += 10 + s.t*(s.v+r/64)/2
		}
		if words = len(groups)/64 + 1; pass%2 == 0 {
			slices.Reverse(groups)
		} else {
			random.Shuffle(len(groups), func(i, j int) { groups[i], groups[j] = groups[j], groups[i] })
		}
	}
	for _, group := range groups {
		rows = append(rows, model.Tuple(slices.Concat(group...)).Row(s.k))
	}
	return rows, work
}

func firstOpen(closed []uint64, tuple model.Tuple, v, words int) int {
	for w := 0; ; w++ {
		var taken uint64
		for _, c := range tuple {
			taken |= closed[(int(c.Factor)*v+int(c.Value))*words+w]
		}
		if taken != ^uint64(0) {
			return w*64 + bits.TrailingZeros64(^taken)
		}
	}
}
