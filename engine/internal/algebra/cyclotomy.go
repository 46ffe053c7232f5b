package algebra

import (
	"context"

	"pairlab/model"
)

const (
	// No cyclotomic array has under seven rows for five tuples of a scope.
	leastCyclotomyShare = 1.4
	// maxCyclotomyCheck bounds the words read to check one array: some tens of milliseconds.
	maxCyclotomyCheck = 60_000_000
)

// cyclotomic is the array whose cell (r, c) is the logarithm of c-r in a field,
// modulo v (Colbourn 2010). Whether it covers depends on the field, and is checked.
type cyclotomic struct {
	q, v int
	// shifted repeats the rows with each symbol added, which a further column records.
	shifted bool
	// constants adds a constant row for each symbol.
	constants bool
}

func (a cyclotomic) size() (rows, columns int) {
	rows, columns = a.q, a.q
	if a.shifted {
		rows, columns = a.q*a.v, a.q+1
	}
	if a.constants {
		rows += a.v
	}
	return rows, columns
}

// build also returns one column of each logarithm.
func (a cyclotomic) build() (rows []model.Row, leaders []element) {
	f := newField(a.q)
	powers, logarithm := f.primitivePowers(smallestPrime(a.q)), make([]int, a.q)
	for i, x := range powers {
		logarithm[x] = i
	}
	height, width := a.size()
	return tabulate(height, width, func(r, c int) model.ValueID {
		switch {
		case a.constants && r >= height-a.v:
			return model.ValueID(height - 1 - r)
		case c == a.q:
			return model.ValueID(r / a.q)
		}
		return model.ValueID((logarithm[f.sub(element(c), element(r%a.q))] + r/a.q) % a.v)
	}), powers[:a.v]
}

// cyclotomy adds the smallest such array that covers the shape, if that beats so many rows.
func (c *catalogue) cyclotomy(ctx context.Context, s shape, beat int) {
	if s.t < 3 {
		return
	}
	for q := range fieldOrders(s.k - 1) {
		for _, a := range []cyclotomic{{q, s.v, false, false}, {q, s.v, false, true}, {q, s.v, true, false}, {q, s.v, true, true}} {
			height, width := a.size()
			check := times(times(binomial(width, s.t-2), power(s.v, s.t+1)), height/64+1)
			if q%s.v != 1 || width < s.k || height >= beat || check > maxCyclotomyCheck ||
				float64(height) < leastCyclotomyShare*float64(power(s.v, s.t)) || ctx.Err() != nil {
				continue
			}
			if rows, leaders := a.build(); coversFrom(rows, leaders, s) {
				c.add(shape{s.t, width, s.v}, rows)
				beat = height
			}
		}
	}
}

// coversFrom checks the sets of columns that hold column 0 and one of the leaders.
// The maps of the field that keep the array take every other set to one of these.
func coversFrom(rows []model.Row, leaders []element, s shape) bool {
	width, words := len(rows[0]), len(rows)/64+1
	holders := make([]uint64, width*s.v*words)
	for r, row := range rows {
		for c, symbol := range row {
			holders[(c*s.v+int(symbol))*words+r/64] |= 1 << (r % 64)
		}
	}
	// within holds, for each depth, the rows that have the symbols chosen so far.
	within := make([]uint64, (s.t+1)*words)
	for w := range words {
		within[w] = ^uint64(0)
	}
	var leader int
	var covers func(depth, column int) bool
	covers = func(depth, column int) bool {
		outer, inner := within[depth*words:][:words], within[(depth+1)*words:][:words]
		for symbol := range s.v {
			var some uint64
			for w, word := range holders[(column*s.v+symbol)*words:][:words] {
				inner[w] = outer[w] & word
				some |= inner[w]
			}
			if some == 0 || depth == 0 && !covers(1, leader) {
				return false
			}
			from := column + 1
			if depth == 1 {
				from = 1
			}
			for next := from; next < width && depth > 0 && depth+1 < s.t; next++ {
				if next != leader && !covers(depth+1, next) {
					return false
				}
			}
		}
		return true
	}
	for _, column := range leaders {
		leader = int(column)
		if !covers(0, 0) {
			return false
		}
	}
	return true
}
