package polish

import (
	"context"
	"slices"

	"pairlab/engine/internal/coverage"
	"pairlab/model"
)

// Suite returns as many rows, valid and covering as much as the given ones. The
// first kept rows stay as they are, where they are. In the others, slack cells
// follow the values' weights, cover tuples of the next strength and even out the
// values; and each row adds as much as it can to those before it. Cancelled, it returns the given rows.
func Suite(ctx context.Context, m *model.Model, space *coverage.Space, rows []model.Row, kept int) []model.Row {
	sorter := space.NewSorter(ctx)
	entries := make([]entry, len(rows))
	for r, row := range rows {
		goal, inner, ok := sorter.Import(row)
		if !ok || ctx.Err() != nil {
			return rows // the rows are valid, so only a cancelled import fails
		}
		entries[r] = entry{inner, goal, r < kept}
	}
	for g, goal := range space.Goals {
		mine := slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return e.goal != g })
		newSlack(ctx, m, goal, mine).spend(ctx)
	}
	sequence := order(ctx, space, entries, kept)
	if ctx.Err() != nil {
		return rows
	}
	polished := slices.Clone(rows[:kept])
	for _, r := range sequence {
		polished = append(polished, space.Export(entries[r].row))
	}
	return polished
}

// entry is a row in the terms of the goal that it serves.
type entry struct {
	row  model.Row
	goal int
	kept bool
}
