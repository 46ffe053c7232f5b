package engine

import (
	"context"

	"pairlab/engine/internal/polish"
	"pairlab/model"
)

// BestFirst orders valid rows without changing them. It lists the places of those after the
// first kept ones, each time the row that covers the most that is new. It takes some milliseconds.
func (p *Problem) BestFirst(ctx context.Context, rows []model.Row, kept int) []int {
	return polish.BestFirst(ctx, p.Space, rows, kept)
}
