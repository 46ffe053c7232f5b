package factors

import (
	"cmp"
	"context"
	"slices"

	"pairlab/engine"
	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
)

// factorSet is three factors, in the model's order.
type factorSet [3]model.FactorID

func setOf(t model.Tuple) factorSet { return factorSet{t[0].Factor, t[1].Factor, t[2].Factor} }

// setTally is how the triples of a set of factors stand.
type setTally struct {
	factorSet
	engine.Tally
	// lost counts the missing triples that a removed row had.
	lost int64
}

// tripleRanking has the sets of three factors with the most gaps first. It ranks them
// as if no row were removed, so that removing one moves no set.
type tripleRanking struct {
	coverage *factordoc.Coverage
	sets     []setTally
	// total sums up all the sets that were ranked, and count says how many there were.
	total engine.Tally
	count int
	// lost has the first of the triples that the removed rows took with them, and lostCount counts them all.
	lost      []model.Tuple
	lostCount int64
	removed   []string
}

// mostRanked is as many sets as anyone would scroll through.
const mostRanked = 1000

// rankTriples visits every three factors, so it belongs in a job. With three marked factors or more,
// it ranks the sets among them; with fewer, the sets that have them all.
func rankTriples(ctx context.Context, c *factordoc.Coverage, marked []model.FactorID) *tripleRanking {
	r := &tripleRanking{coverage: c}
	inputs := engine.Inputs(c.Model)
	if len(marked) >= 3 {
		inputs, marked = marked, nil
	}
	wanted := func(set factorSet) bool {
		return !slices.ContainsFunc(marked, func(f model.FactorID) bool { return !slices.Contains(set[:], f) })
	}
	lost := r.findLost(ctx, func(set factorSet) bool {
		return wanted(set) && !slices.ContainsFunc(set[:], func(f model.FactorID) bool { return !slices.Contains(inputs, f) })
	})
	for i, f := range inputs {
		for j := i + 1; j < len(inputs) && ctx.Err() == nil; j++ {
			for _, h := range inputs[j+1:] {
				if set := (factorSet{f, inputs[j], h}); wanted(set) {
					r.add(setTally{set, c.Among(set[:]...), lost[set]})
				}
			}
		}
	}
	r.trim()
	return r
}

func (r *tripleRanking) findLost(ctx context.Context, wanted func(factorSet) bool) map[factorSet]int64 {
	lost := map[factorSet]int64{}
	var earlier []model.Row
	for _, row := range r.coverage.Rows {
		if !row.Removed || row.Values == nil {
			continue
		}
		for gap := range r.coverage.Gaps(row.Values) {
			if ctx.Err() != nil {
				return lost
			}
			if len(gap) != 3 || !wanted(setOf(gap)) || slices.ContainsFunc(earlier, func(e model.Row) bool { return e.Holds(gap) }) {
				continue
			}
			lost[setOf(gap)]++
			if r.lostCount++; r.lostCount <= mostRanked {
				r.lost = append(r.lost, slices.Clone(gap))
			}
		}
		earlier, r.removed = append(earlier, row.Values), append(r.removed, row.ID)
	}
	return lost
}

func (r *tripleRanking) add(set setTally) {
	if set.Tally == (engine.Tally{}) {
		return
	}
	r.count++
	r.total.Covered += set.Covered
	r.total.Missing += set.Missing
	r.total.Impossible += set.Impossible
	// After a trim, the last of the ranked sets is the one to beat.
	if r.count > 2*mostRanked && set.Missing-set.lost <= r.sets[mostRanked-1].Missing-r.sets[mostRanked-1].lost {
		return
	}
	if r.sets = append(r.sets, set); len(r.sets) == 2*mostRanked {
		r.trim()
	}
}

func (r *tripleRanking) trim() {
	slices.SortStableFunc(r.sets, func(a, b setTally) int { return cmp.Compare(b.Missing-b.lost, a.Missing-a.lost) })
	r.sets = r.sets[:min(len(r.sets), mostRanked)]
}
