package polish

import (
	"context"
	"math/rand/v2"
	"slices"

	"pairlab/engine/internal/coverage"
)

// maxOrderCells is how many tuples of rows are looked at, in some milliseconds.
// A larger suite is ordered by a sample of its scopes.
const maxOrderCells = 600_000

// holdings links the rows with the required tuples that they hold, numbered afresh.
type holdings struct {
	// tuples has, for each row and sampled scope, the tuple held, or -1.
	tuples [][]int32
	// The holders of a tuple form a chain of cells, row*width+scope, that ends in -1.
	first, next []int32
	width       int
	// gain is, for each row, how many of its tuples no chosen row holds.
	gain []int
}

// order lists the rows after the kept ones, each time the one that adds most.
func order(ctx context.Context, space *coverage.Space, entries []entry, kept int) []int {
	h := newHoldings(ctx, space, entries)
	for r := 0; r < kept && ctx.Err() == nil; r++ {
		h.choose(r)
	}
	// Gains only fall, so a row is filed under the last one seen, and refiled when that is out of date.
	byGain := make([][]int, h.width+1)
	for r := kept; r < len(entries); r++ {
		byGain[h.gain[r]] = append(byGain[h.gain[r]], r)
	}
	var sequence []int
	for gain := h.width; gain >= 0; gain-- {
		for _, r := range byGain[gain] {
			if ctx.Err() != nil {
				return nil
			}
			if now := h.gain[r]; now < gain {
				byGain[now] = append(byGain[now], r)
				continue
			}
			h.choose(r)
			sequence = append(sequence, r)
		}
	}
	return sequence
}

func newHoldings(ctx context.Context, space *coverage.Space, entries []entry) *holdings {
	index, random := space.Index, rand.New(rand.NewPCG(0, 0))
	h := &holdings{width: min(index.Scopes(), maxOrderCells/(len(entries)+1)+1), gain: make([]int, len(entries))}
	h.next = make([]int32, len(entries)*h.width)
	h.tuples = slices.Collect(slices.Chunk(make([]int32, len(h.next)), h.width))
	for column := 0; column < h.width && ctx.Err() == nil; column++ {
		from, to := column*index.Scopes()/h.width, (column+1)*index.Scopes()/h.width
		scope := coverage.ScopeID(from + random.IntN(to-from))
		shift := int32(len(h.first)) - int32(index.Offset(scope))
		for range index.Offset(scope+1) - index.Offset(scope) {
			h.first = append(h.first, -1)
		}
		for r, e := range entries {
			h.tuples[r][column] = -1
			if id := index.In(scope, e.row); id >= 0 && space.Goals[e.goal].Required.Has(int(id)) {
				tuple, cell := int32(id)+shift, r*h.width+column
				h.tuples[r][column], h.next[cell], h.first[tuple] = tuple, h.first[tuple], int32(cell)
				h.gain[r]++
			}
		}
	}
	return h
}

func (h *holdings) choose(r int) {
	for _, tuple := range h.tuples[r] {
		if tuple < 0 {
			continue
		}
		for cell := h.first[tuple]; cell >= 0; cell = h.next[cell] {
			h.gain[cell/int32(h.width)]--
		}
		h.first[tuple] = -1
	}
}
