package bound

import (
	"context"
	"math/rand/v2"
	"slices"

	"pairlab/engine/internal/coverage"
	"pairlab/engine/internal/greedy"
	"pairlab/engine/internal/shrink"
	"pairlab/model"
)

const (
	// A goal of up to maxReferenceTuples gets a suite of its own, which is shrunk for referenceWork.
	maxReferenceTuples = 300_000
	referenceWork      = 12_000_000
	// maxSampled and maxCellsRead keep the look through that suite to some milliseconds.
	maxSampled, maxCellsRead = 3000, 2_000_000
)

// referenceSuite is a fairly small complete suite that depends on the goal alone; nil if the goal is too large.
func referenceSuite(ctx context.Context, goal *coverage.Goal, floor int) []model.Row {
	if goal.Index.Len() > maxReferenceTuples || goal.Rules.Cost() > maxSearchedCost {
		return nil
	}
	plan, random := greedy.NewPlan(ctx, goal), rand.New(rand.NewPCG(0, 0))
	drafts, err := plan.Grow(ctx, nil, 0, len(plan.Order()), random)
	if err != nil {
		return nil
	}
	rows := plan.Fill(ctx, drafts, nil, random)
	search := shrink.New(ctx, shrink.Job{Goal: goal, Plan: plan, Rows: rows, Floor: floor, Searchers: 1})
	for !search.Done() && search.Spent() < referenceWork && ctx.Err() == nil {
		search.Hurry(ctx)
	}
	return search.Best().Rows
}

// heldOnce samples the required tuples that one row of a suite holds alone. A clique as large
// as that suite has no others. Free factors exclude little, so scopes of those alone are passed over.
func (t task) heldOnce(rows []model.Row, random *rand.Rand) []model.Tuple {
	var sample reservoir
	var held []coverage.TupleID
	var holders []uint8
	stride := t.Index.Scopes()*len(rows)/maxCellsRead + 1
	for next := 0; next < t.Index.Scopes(); next += 1 + random.IntN(2*stride-1) {
		s := coverage.ScopeID(next)
		if !slices.ContainsFunc(t.Index.Scope(s), func(f model.FactorID) bool { return !t.Rules.Free(f) }) && !t.Rules.Unconstrained() {
			continue
		}
		offset := t.Index.Offset(s)
		held, holders = held[:0], append(holders[:0], make([]uint8, t.Index.Offset(s+1)-offset)...)
		for _, row := range rows {
			id := t.Index.In(s, row)
			held, holders[id-offset] = append(held, id), min(holders[id-offset]+1, 2)
		}
		for _, id := range held {
			if holders[id-offset] > 1 || !t.Required.Has(int(id)) {
				continue
			}
			if slot := sample.slot(maxSampled, random); slot != nil {
				*slot = t.Index.Tuple(id, nil)
			}
		}
	}
	return sample.tuples
}
