package polish

import (
	"context"

	"pairlab/engine/internal/coverage"
	"pairlab/model"
)

// BestFirst lists the places of the rows after the first kept ones, each time the row
// that adds most to those before it. It gives nil if a row is invalid, or the context ends.
func BestFirst(ctx context.Context, space *coverage.Space, rows []model.Row, kept int) []int {
	sorter, entries := space.NewSorter(ctx), make([]entry, len(rows))
	for r, row := range rows {
		goal, inner, ok := sorter.Import(row)
		if !ok {
			return nil
		}
		entries[r] = entry{inner, goal, r < kept}
	}
	return order(ctx, space, entries, kept)
}
