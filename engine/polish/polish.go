package polish

import (
	"context"
	"slices"

	"pairlab/engine/coverage"
	"pairlab/model"
)

// Suite returns as many rows, valid and covering as much as the given ones. The
// first kept rows stay as they are, where they are. In the others, slack cells
// follow the values' weights, cover tuples of the next strength and even out the
// values; and each row adds as much as it can to those before it.
func Suite(ctx context.Context, m *model.Model, space *coverage.Space, rows []model.Row, kept int) []model.Row {
	sorter := space.NewSorter(ctx)
	entries := make([]entry, len(rows))
	for r, row := range rows {
		goal, inner, ok := sorter.Import(row)
		if !ok {
			return rows // cancelled, since the rows are valid
		}
		entries[r] = entry{inner, goal, r < kept}
	}
	for g, goal := range space.Goals {
		mine := slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return e.goal != g })
		newSlack(ctx, m, goal, mine).spend(ctx)
	}
	polished := slices.Clone(rows[:kept])
	for _, r := range order(ctx, space, entries, kept) {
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
