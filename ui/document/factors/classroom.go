package factors

import (
	"context"
	"slices"

	"pairlab/model"
)

// AdoptDesign goes live at a strength, or with the orthogonal array, as one undo step. It takes
// the engine's rows for that if they are known, and no row that carries work has to be fitted in.
func (d *Document) AdoptDesign(t model.Strength, orthogonal bool, rows []model.Row) {
	next := d.now().regenerated()
	next.settings.Strength, next.settings.Orthogonal = t, orthogonal
	if rows != nil && next.suite.count(presentKept) == 0 && next.settings.GroupBy == "" {
		next.suite, next.owed = next.suite.replacedBy(rows, !d.files.hasSuite()), noTask
	}
	d.do("adopt a line of the comparison", next)
}

// Prefix is the coverage of the first rows alone. It may run on any goroutine.
func (c *Coverage) Prefix(ctx context.Context, rows int) (*Coverage, error) {
	audit, err := c.Problem.Audit(ctx, slices.Clip(c.Audit.Rows[:rows]))
	if err != nil {
		return nil, err
	}
	prefix := &Coverage{Audit: audit, Model: c.Model, Rows: c.Rows[:rows], Current: true, places: map[RowKey]int{}}
	for i, r := range prefix.Rows {
		prefix.places[r.Key] = i
	}
	return prefix, nil
}
