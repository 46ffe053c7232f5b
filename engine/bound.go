package engine

import (
	"context"

	"pairlab/engine/internal/bound"
	"pairlab/model"
)

// Bound is a number of rows that every complete suite needs. Its Argument method gives the proof.
type Bound = bound.Bound

// countedBound is the best lower bound that counting gives, for a suite that holds the kept rows.
func (p *Problem) countedBound(kept []model.Row) Bound { return bound.Cheap(p.Space, kept) }

// strongBound spends a fixed amount of work on a bound for a suite that holds the kept rows. It is never
// below countedBound, even when cancelled. best is nil or a complete suite, which can only make the proof end sooner.
func (p *Problem) strongBound(ctx context.Context, kept, best []model.Row) Bound {
	return bound.Strong(ctx, p.Space, kept, best)
}

func (p *Problem) proveBound(ctx context.Context) Bound { return p.strongBound(ctx, nil, nil) }

// lowerBoundBeside is LowerBound for a caller that has a complete suite.
func (p *Problem) lowerBoundBeside(ctx context.Context, best []model.Row) Bound {
	return p.bound.get(ctx, func(ctx context.Context) Bound { return p.strongBound(ctx, nil, best) })
}
