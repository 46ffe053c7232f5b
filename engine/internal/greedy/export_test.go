package greedy

import (
	"context"

	"pairlab/engine/internal/coverage"
)

// NewPlanWithoutSearch is NewPlan with its work for searches used up from the start.
func NewPlanWithoutSearch(ctx context.Context, goal *coverage.Goal) *Plan {
	p := NewPlan(ctx, goal)
	p.searchWork = -1
	return p
}
