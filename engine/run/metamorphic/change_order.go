package metamorphic

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"strconv"

	"pairlab/model"
)

// A fault of order mostly needs two particular rows side by side, which 22 blind
// shuffles of 200 rows bring about one time in five. So the shuffles are of two
// kinds: zigzags, which between them never repeat a pair of neighbours, and
// groupings, which put together the rows that agree in some columns.

const (
	// allOrders is the most rows of which every order is tried.
	allOrders = 4
	// sampledOrders gives a large table as many new orders as one of 4 rows has.
	sampledOrders = 23
	// mostGroupings is enough for every set of 6 columns.
	mostGroupings = 20
)

// permutations lists new orders of a table. With everyPair it goes on until each two rows have been neighbours.
func permutations(t *model.Table, everyPair bool, random *rand.Rand) (all []change) {
	rows := len(t.Rows)
	add := func(order func() []int) {
		all = append(all, change{NoRow, func(_ context.Context, in Input, _ int) (Pair, error) { return reorder(in, order()) }})
	}
	seen := [][]int{upTo(rows)}
	offer := func(order []int) {
		if len(all) < sampledOrders && !slices.ContainsFunc(seen, func(other []int) bool { return slices.Equal(order, other) }) {
			seen = append(seen, order)
			add(func() []int { return order })
		}
	}
	if rows <= allOrders {
		for _, order := range orders(rows) {
			offer(order)
		}
		return all
	}
	reverse, circle, turns, turn := upTo(rows), random.Perm(rows), (rows+1)/2, 0
	slices.Reverse(reverse)
	offer(reverse)
	for ; turns < sampledOrders && turn < turns; turn++ {
		offer(zigzag(circle, turn))
	}
	for _, columns := range groupings(t, random) {
		offer(grouped(t, columns, random))
	}
	for ; len(all) < sampledOrders && turn < turns; turn++ {
		offer(zigzag(circle, turn))
	}
	for len(all) < sampledOrders {
		offer(random.Perm(rows))
	}
	for next := turn; everyPair && next < turns && len(all) < MaxChanges; next++ {
		add(func() []int { return zigzag(circle, next) })
	}
	return all
}

// orders lists each order of n things, the present one first.
func orders(n int) [][]int {
	if n == 0 {
		return [][]int{nil}
	}
	var all [][]int
	for _, order := range orders(n - 1) {
		for at := n - 1; at >= 0; at-- {
			all = append(all, slices.Insert(slices.Clone(order), at, n-1))
		}
	}
	return all
}

// zigzag crosses a circle of rows from side to side. Half a circle of such turns
// makes each two of them neighbours (Walecki's construction).
func zigzag(circle []int, turn int) []int {
	n := len(circle)
	order := make([]int, n)
	for i := range order {
		step := (i + 1) / 2
		if i%2 == 0 {
			step = n - step
		}
		order[i] = circle[(turn+step)%n]
	}
	return order
}

// groupings gives lists of columns to sort by, such that each set of columns starts
// one of them. They are the symmetric chains of those sets, sampled if too many.
func groupings(t *model.Table, random *rand.Rand) (lists [][]int) {
	// A chain stands for the starts of its list that have at least so many columns.
	type chain struct {
		columns []int
		least   int
	}
	chains := []chain{{}}
	for _, column := range random.Perm(len(t.Header)) {
		values := slices.Compact(slices.Sorted(slices.Values(t.Cells(column))))
		if len(values) == 1 || len(values) == len(t.Rows) {
			continue // it makes no two rows more alike than others
		}
		var grown []chain
		for _, c := range chains {
			grown = append(grown, chain{append(slices.Clip(c.columns), column), c.least})
			if len(c.columns) > c.least {
				grown = append(grown, chain{append([]int{column}, c.columns[:len(c.columns)-1]...), c.least + 1})
			}
		}
		random.Shuffle(len(grown), func(i, j int) { grown[i], grown[j] = grown[j], grown[i] })
		chains = grown[:min(len(grown), mostGroupings)]
	}
	for _, c := range chains {
		lists = append(lists, c.columns)
	}
	return lists
}

// grouped shuffles the rows, and then sorts them by the columns.
func grouped(t *model.Table, columns []int, random *rand.Rand) []int {
	order, tie := upTo(len(t.Rows)), random.Perm(len(t.Rows))
	slices.SortFunc(order, func(a, b int) int {
		for _, column := range columns {
			if by := cmp.Compare(t.Rows[a][column], t.Rows[b][column]); by != 0 {
				return by
			}
		}
		return cmp.Compare(tie[a], tie[b])
	})
	return order
}

// reorder puts the rows that an input has left of its case in the order of their origins given.
func reorder(in Input, order []int) (Pair, error) {
	positions := make([]int, 0, in.Rows())
	for _, origin := range order {
		if at, left := slices.BinarySearch(in.Origins, origin); left {
			positions = append(positions, at)
		}
	}
	const mostSpelt = 12
	words := "the rows in another order"
	if len(positions) <= mostSpelt {
		words = "the rows in the order"
		for _, at := range positions {
			words += " " + strconv.Itoa(at+1)
		}
	}
	changed, err := in.pick(positions)
	return Pair{New: changed, Change: words}, err
}
