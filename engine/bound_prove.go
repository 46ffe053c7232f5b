package engine

import "context"

// mostProven is as many tuples as a first suite covers in a few milliseconds.
const mostProven = 200_000

// proveBound gives a small model the stronger proofs, which need a suite to aim at.
func (p *Problem) proveBound(ctx context.Context) Bound {
	if p.Space.Reachable <= mostProven {
		if suite, err := p.Generate(ctx, Options{Effort: Quick}); err == nil {
			return p.StrongBound(ctx, nil, suite.Rows)
		}
	}
	return p.Bound(nil)
}
