package shrink

import (
	"context"
	"math/bits"
)

// census finds the losses of a freshly loaded grid without a table. It visits each tuple
// that is one cell short once, not once for each row, and tallies its rows' values 64 at a time.
type census struct {
	*grid
	strength int
	// held has, for each 64 values, a word for each row; columnOf is by value.
	held     []uint64
	columnOf []int32
	// stem is the columns chosen so far, and sharing[i] the rows that hold the values chosen for the first i.
	stem    [maxWidth]int
	sharing [maxWidth][]uint64
}

func takeCensus(ctx context.Context, g *grid, strength int) {
	c := census{grid: g, strength: strength, held: make([]uint64, (g.values+63)/64*g.words*64)}
	for column, size := range g.sizes {
		for range size {
			c.columnOf = append(c.columnOf, int32(column))
		}
	}
	for i := range strength {
		c.sharing[i] = make([]uint64, g.words)
	}
	copy(c.sharing[0], g.standing)
	for r := range g.height {
		for column, v := range g.row(r) {
			value := g.first[column] + int(v)
			c.held[value/64*g.words*64+r] |= 1 << (value % 64)
		}
	}
	c.descend(ctx, 0, 0)
}

// descend lengthens a stem of n cells with each value of the columns from one on.
func (c *census) descend(ctx context.Context, n, from int) {
	if n == c.strength-1 {
		c.creditSingles(c.first[from])
		return
	}
	shared, narrowed := c.sharing[n], c.sharing[n+1]
	for value := c.first[from]; value < c.first[c.width-1] && ctx.Err() == nil; value++ {
		var some uint64
		for w, word := range c.holding[value*c.words:][:c.words] {
			narrowed[w] = shared[w] & word
			some |= narrowed[w]
		}
		if c.work += Work(15 + c.words); some != 0 {
			c.stem[n] = int(c.columnOf[value])
			c.descend(ctx, n+1, c.stem[n]+1)
		}
	}
}

// creditSingles finds the values, from one on, that just one of the stem's rows holds.
func (c *census) creditSingles(from int) {
	rows := c.sharing[c.strength-1]
	for w := from / 64; w*64 < c.values; w++ {
		wanted := ^uint64(0) << max(0, from-w*64) & (^uint64(0) >> max(0, (w+1)*64-c.values))
		once, twice, steps := tally(rows, c.held[w*c.words*64:], ^wanted)
		c.work += Work(16 + 2*steps)
		for single := once &^ twice; single != 0; single &= single - 1 {
			value := w*64 + bits.TrailingZeros64(single)
			loss := c.lossOf(firstInBoth(rows, c.holding[value*c.words:]))
			loss[c.columnOf[value]] += firstWeight
			for _, column := range c.stem[:c.strength-1] {
				loss[column] += firstWeight
			}
			c.work += Work(15 + c.words/2)
		}
	}
}

func firstInBoth(a, b []uint64) int {
	w := 0
	for a[w]&b[w] == 0 {
		w++
	}
	return w*64 + bits.TrailingZeros64(a[w]&b[w])
}
