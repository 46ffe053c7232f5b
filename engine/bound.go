package engine

import (
	"context"

	"pairlab/engine/internal/bound"
	"pairlab/model"
)

// Bound is a number of rows that every complete suite needs. Its Explain method gives the argument.
type Bound = bound.Bound

// Bound is the best lower bound that counting gives, for a suite that holds the kept rows.
func (p *Problem) Bound(kept []model.Row) Bound { return bound.Cheap(p.Space, kept) }

// StrongBound spends a fixed amount of work, some tens of milliseconds, on a proof
// that best is the smallest suite. It is never below Bound, even when cancelled.
func (p *Problem) StrongBound(ctx context.Context, kept, best []model.Row) Bound {
	return bound.Strong(ctx, p.Space, kept, best)
}
