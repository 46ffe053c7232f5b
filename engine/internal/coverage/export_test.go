package coverage

import (
	"context"

	"pairlab/engine/internal/rules"
	"pairlab/model"
)

// ReachableByRepairing is a prover's test of a tuple once it may keep no more witnesses.
func ReachableByRepairing(ctx context.Context, set *rules.Set) func(model.Tuple) bool {
	p := newProver(ctx, set)
	p.enough = 0
	return p.reachable
}
