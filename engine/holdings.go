package engine

import (
	"context"
	"math/bits"

	"pairlab/engine/internal/coverage"
	"pairlab/model"
)

// holdings is a suite turned on its side: for each value, the set of valid rows
// that hold it. Which rows hold a tuple is then a few ANDs, at any strength.
type holdings struct {
	// inner has each valid row in its goal's terms, and nil for the others.
	inner []model.Row
	// goalOf is each valid row's goal, and ofGoal the rows of each goal.
	goalOf  []int
	ofGoal  []coverage.Bits
	valid   coverage.Bits
	byValue [][]coverage.Bits
}

func (p *Problem) holdingsOf(ctx context.Context, rows []model.Row) (*holdings, error) {
	h := &holdings{inner: make([]model.Row, len(rows)), goalOf: make([]int, len(rows)), valid: coverage.NewBits(len(rows))}
	for range p.Space.Goals {
		h.ofGoal = append(h.ofGoal, coverage.NewBits(len(rows)))
	}
	words := len(h.valid)
	for _, size := range p.Space.Index.Sizes() {
		sets, memory := make([]coverage.Bits, size), make(coverage.Bits, size*words)
		for v := range sets {
			sets[v] = memory[v*words : (v+1)*words]
		}
		h.byValue = append(h.byValue, sets)
	}
	sorter := p.Space.NewSorter(ctx)
	for r, row := range rows {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if !p.fits(row) {
			continue
		}
		if goal, inner, ok := sorter.Import(row); ok {
			h.add(r, goal, inner)
		}
	}
	return h, ctx.Err()
}

func (h *holdings) add(r, goal int, inner model.Row) {
	h.inner[r], h.goalOf[r] = inner, goal
	h.valid.Set(r)
	h.ofGoal[goal].Set(r)
	for f, v := range inner {
		if v >= 0 {
			h.byValue[f][v].Set(r)
		}
	}
}

// word returns the rows that hold a tuple, among one word of a set of rows.
func (h *holdings) word(t model.Tuple, among coverage.Bits, w int) uint64 {
	word := among[w]
	for _, c := range t {
		word &= h.byValue[c.Factor][c.Value][w]
	}
	return word
}

// first returns the first of some rows to hold a tuple, or -1, and whether another does.
func (h *holdings) first(t model.Tuple, among coverage.Bits) (row int, shared bool) {
	row = -1
	for w := range among {
		word := h.word(t, among, w)
		if word == 0 {
			continue
		}
		if row >= 0 {
			return row, true
		}
		if row = w*64 + bits.TrailingZeros64(word); word&(word-1) != 0 {
			return row, true
		}
	}
	return row, false
}
