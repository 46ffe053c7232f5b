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
	groups := [][]model.Tuple{tuples}
	for pass := 0; pass < 100 && (pass < 3 || work < packWork); pass++ {
		var spent int
		groups, spent = firstFit(slices.Concat(groups...), s)
		if work += spent; pass%2 == 0 {
			slices.Reverse(groups)
		} else {
			random.Shuffle(len(groups), func(i, j int) { groups[i], groups[j] = groups[j], groups[i] })
		}
	}
	return rowsOf(groups, s.k), work
}

// firstFit puts each tuple into the first group with which it agrees.
func firstFit(tuples []model.Tuple, s shape) (groups [][]model.Tuple, work int) {
	// closed has, for each value, the groups that have another in its column.
	words := len(tuples)/64 + 1
	closed := make([]uint64, s.k*s.v*words)
	for _, tuple := range tuples {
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
	return groups, work
}

func rowsOf(groups [][]model.Tuple, columns int) (rows []model.Row) {
	for _, group := range groups {
		rows = append(rows, slices.Concat(group...).Row(columns))
	}
	return rows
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

// longArray is the number of rows from which the search that shrinks suites gets nowhere, or does not start.
const longArray = 40_000

// packedFusion blanks the spare symbols of a long orthogonal array, and packs its rows: those with
// the most blanks hold only a tuple or two each, and fit into the blanks of others.
func (c *catalogue) packedFusion(s shape, beat int, random *rand.Rand) {
	q, near := nearField(s.v)
	array := bush(shape{s.t, s.k, q})
	if !near || q == s.v || array.rows < longArray || array.rows > 8*longArray || power(s.v, s.t) >= beat {
		return
	}
	var tuples []model.Tuple
	for _, row := range array.build() {
		spare := func(c model.Choice) bool { return int(c.Value) >= s.v }
		if tuple := slices.DeleteFunc(row[:s.k].Tuple(), spare); len(tuple) >= s.t {
			tuples = append(tuples, tuple)
		}
	}
	random.Shuffle(len(tuples), func(i, j int) { tuples[i], tuples[j] = tuples[j], tuples[i] })
	slices.SortStableFunc(tuples, func(a, b model.Tuple) int { return len(b) - len(a) })
	// A full row has room for no other.
	full := slices.IndexFunc(tuples, func(t model.Tuple) bool { return len(t) < s.k })
	groups, _ := firstFit(tuples[full:], s)
	rows := rowsOf(groups, s.k)
	for _, tuple := range tuples[:full] {
		rows = append(rows, tuple.Row(s.k))
	}
	c.add(s, rows)
}
