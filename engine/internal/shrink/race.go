package shrink

import (
	"cmp"
	"context"
	"slices"
)

// A race runs many searchers, each from a different algebraic array, in heats: after
// each the worse half stops and the rest get twice the work.
//
// An array for somewhat more or fewer values than the factors have is seldom a small suite as
// it is. But the search keeps its structure while it drops rows, and often ends far
// below anything that it reaches from a greedy suite. Which array will do best shows only by trying.
type race struct {
	starts []start
	// entrants is how many take part in a race, and first the work that each gets in the next one's first heat.
	entrants int
	first    Work
	// heat is the work that each gets in the heat under way, and left how much of it is to come: 0 between races.
	heat, left Work
	// run counts the races begun. began and ended are the search's work at the last one's start and finish.
	run          int
	began, ended Work
	budget       Work
}

const (
	mostEntrants = 8
	raceShare    = 0.4
	// All entrants run at one pace, so that the arrays alone decide.
	racePace = 0
	// A first heat lasts this many steps for each cell of the suite, and is not worth running on fewer than the least.
	heatSteps, leastHeatSteps = 12, 2
)

// planRace fits a first race into its share of the job's budget, or returns one without entrants.
func planRace(st *stage) race {
	budget := Work(raceShare * float64(st.job.Budget))
	sweep := Work(st.size()*len(st.columns.sizes)) * st.stepCost
	for entrants := mostEntrants; entrants >= 2; entrants /= 2 {
		if most := budget / raceCost(entrants, st.job.Searchers); most >= leastHeatSteps*sweep {
			return race{budget: st.job.Budget, entrants: entrants, first: min(most, heatSteps*sweep)}
		}
	}
	return race{}
}

// raceCost is the work of a race, in first heats.
func raceCost(entrants, searchers int) Work {
	heats := 1
	for left := entrants; left > searchers; left /= 2 {
		heats++
	}
	return Work(heats * max(entrants/searchers, 1))
}

// due reports whether to begin a race: once the search has had the time to end an easy job, and again
// whenever it has gone on for as long as the last race took, if the budget has room for it. A pending climb goes first, unless
// it is costly and the first race is likely to make it needless.
func (r *race) due(spent, idle, pending Work) bool {
	if r.run == 0 {
		return r.entrants > 0 && (pending == 0 || pending > 2*r.first) && (idle >= r.first/2 || spent >= 2*r.first)
	}
	took := r.ended - r.began
	return pending == 0 && spent-r.ended >= took && 2*idle >= took && spent+2*took <= r.budget
}

// begin replaces a stage's team with the entrants, and returns the work that it took.
func (r *race) begin(ctx context.Context, st *stage) Work {
	if r.run == 0 {
		if r.starts = findStarts(ctx, st); len(r.starts) == 0 {
			r.entrants = 0
			return 0
		}
	}
	entrants := min(r.entrants, 2*len(r.starts))
	st.team = make([]*searcher, max(entrants, st.job.Searchers))
	r.run++
	r.heat, r.left, r.first = r.first, r.first, r.first*3/2
	return st.each(ctx, func(i int, s *searcher) {
		drafts := st.job.pinnedDrafts()
		s.pace = racePace
		// The last entrant starts from nothing, and each array goes in as it is just once.
		if turn := (r.run-1)*(len(st.team)-1) + i; i < len(st.team)-1 {
			array := r.starts[turn%len(r.starts)].place(st.columns, s.rng, turn >= len(r.starts))
			drafts = append(drafts, st.job.Plan.Admit(ctx, array)...)
		}
		st.enter(ctx, s, drafts, 0, nil)
	})
}

// advance runs the heat on for about so much work, and returns how much it was.
func (r *race) advance(ctx context.Context, st *stage, length Work, floor int) Work {
	length = min(r.left, max(length*Work(st.job.Searchers)/Work(len(st.team)), 1))
	spent := st.each(ctx, func(_ int, s *searcher) { s.run(ctx, s.work+length, floor) })
	if r.left -= length; r.left == 0 && len(st.team) > st.job.Searchers {
		keepBest(st, max(len(st.team)/2, st.job.Searchers))
		r.heat *= 2
		r.left = r.heat
	}
	return spent
}

// stop ends the race at once.
func (r *race) stop(st *stage) {
	keepBest(st, st.job.Searchers)
	r.left = 0
}

func keepBest(st *stage, count int) {
	slices.SortStableFunc(st.team, func(a, b *searcher) int {
		return cmp.Or(a.size()-b.size(), cmp.Compare(a.improved, b.improved))
	})
	st.team = slices.Clone(st.team[:count])
}
