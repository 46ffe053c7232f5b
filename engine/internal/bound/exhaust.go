package bound

import (
	"context"
	"slices"

	"pairlab/engine/internal/coverage"
	"pairlab/model"
)

const (
	// Beyond so many tuples or rows, no proof ends within its work.
	maxProofTuples, maxProofRows = 3000, 128
	// hardFriends is with how many pairs of a clique a pair may fit in a row, and still count as hard.
	hardFriends = 3
	// A proof gets proofWork, some milliseconds. That for a product line, where most pairs
	// follow from others and a proof is much more often found, gets productLineProofWork.
	proofWork, productLineProofWork = 15_000_000, 500_000_000
)

// exhaust raises a bound for as long as a search shows that no suite of that size exists.
func (t task) exhaust(ctx context.Context, known Bound, clique []model.Tuple) Bound {
	tuples, allowed := t.fewTuples(), int64(proofWork)
	dense := t.Pairs != nil && t.Pairs.Dense()
	if tuples == nil && dense && len(clique) < maxProofRows {
		tuples = t.hardBeside(ctx, clique)
	}
	if tuples == nil {
		return Bound{}
	}
	if dense || t.Count > maxProofTuples/2 && 3*len(tuples) < t.Count {
		allowed = productLineProofWork
	}
	if len(clique) == 0 {
		scope, _ := t.largestScope()
		clique = t.tuplesOf(scope)
	}
	rows := known.Rows
	// The tuples of a clique need a row each, and it does not matter which.
	for ; rows < min(t.enough, maxProofRows) && int64(200*rows*(len(tuples)+t.Rules.Cost())) < allowed; rows++ {
		refuted, work := t.Rules.Refute(ctx, rows, clique, tuples, allowed)
		if allowed -= work; !refuted {
			break
		}
	}
	return Bound{Rows: rows, Kind: Exhaustive}
}

// hardBeside samples the pairs that few rows can take, once each of a clique has a row.
func (t task) hardBeside(ctx context.Context, clique []model.Tuple) []model.Tuple {
	return t.newCliqueSearch(ctx).scan(wholeShares(clique), hardFriends, maxProofTuples/2)
}

// fewTuples lists required tuples that bring all the others with them; nil if there are too many.
func (t task) fewTuples() (tuples []model.Tuple) {
	if t.Pairs == nil {
		if t.Count > maxProofTuples {
			return nil
		}
		return slices.Collect(t.Index.Spell(t.Required.All()))
	}
	for a, partners := range t.Pairs.Needed() {
		for b := partners.From(a); b >= 0; b = partners.From(b + 1) {
			if pair := t.Pairs.Tuple(coverage.Pair{int32(a), int32(b)}); t.requires(pair) {
				tuples = append(tuples, pair)
			}
			if len(tuples) > maxProofTuples {
				return nil
			}
		}
	}
	return tuples
}
