package engine

import (
	"context"

	"pairlab/engine/internal/polish"
	"pairlab/model"
)

// Polish improves a suite of valid rows at no cost in rows or coverage: it follows
// weights, covers more tuples of the next strength, evens out the values, and puts
// first the rows that cover most. The first kept rows neither change nor move.
func (p *Problem) Polish(ctx context.Context, rows []model.Row, kept int) []model.Row {
	return polish.Suite(ctx, p.Model, p.Space, rows, kept)
}

// GroupBy returns the positions of the rows in an order in which the factors,
// the costliest first, change as seldom as they can.
func GroupBy(rows []model.Row, factors []model.FactorID) []int {
	return polish.GroupBy(rows, factors)
}
