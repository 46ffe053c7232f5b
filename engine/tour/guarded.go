package tour

import (
	"context"
	"math/rand/v2"
	"slices"

	"pairlab/model/machine"
)

// errand asks for the shortest walks through the runs of a machine with variables that cover some
// items. An item has an edge in each situation that allows it, and any one of them will do. That
// is the generalized rural postman problem, which is NP-hard.
//
// Greedy walks give a first answer. A flow then finds the best way through the edges that they
// chose, and a search through all walks settles the small cases.
type errand struct {
	*runs
	// paths has the shortest way to each node, and holds the cap on a test's length.
	paths *capper
	// gains lists the items of each edge, numbered from 0; -1 for none. A step can show two states.
	gains [][2]int32
	// nearest has, for each item, the edge that the shortest test takes; only has its edge if it has no other, or else -1.
	nearest, only []edge
	random        *rand.Rand
}

const noLimit = 1 << 30

func (c *Coverage) errand(r *runs, maxLength int) *errand {
	m := c.sequences.m
	j := &job{digraph: &r.digraph, needed: make([]bool, len(r.head))}
	for n := range node(len(m.Starts)) {
		j.entries = append(j.entries, n)
	}
	if maxLength == 0 {
		maxLength = noLimit
	}
	er := &errand{runs: r, paths: newCapper(j, maxLength), gains: make([][2]int32, len(r.head)),
		random: rand.New(rand.NewPCG(1, 1))}
	numbers := slices.Repeat([]int32{-1}, c.Items())
	// The nodes are in breadth-first order, so an item's first edge is its nearest.
	gain := func(item Item, e int) int32 {
		switch {
		case item < 0 || !c.isMissing(item):
			return -1
		case numbers[item] < 0:
			numbers[item], er.nearest, er.only = int32(len(er.nearest)), append(er.nearest, edge(e)), append(er.only, edge(e))
		case er.only[numbers[item]] != edge(e):
			er.only[numbers[item]] = -1
		}
		return numbers[item]
	}
	for e, id := range r.by {
		first, second := Item(r.completes[e]), Item(-1)
		if item, stranded := c.strandedItem[id]; stranded {
			first = item
		} else if t := &m.Transitions[id]; c.Level == AllStates {
			if first = Item(t.To); int(r.tail[e]) < len(m.Starts) {
				second = Item(t.From)
			}
		}
		er.gains[e] = [2]int32{gain(first, e), gain(second, e)}
	}
	return er
}

// designGuarded finds tests that the variables allow, and a bound on their steps.
func (c *Coverage) designGuarded(ctx context.Context, maxLength int) (tests []Test, bound int, err error) {
	sure := c.errand(c.reach.sure, maxLength)
	if len(sure.nearest) == 0 {
		return nil, 0, nil
	}
	all := sure
	if c.reach.all != c.reach.sure {
		all = c.errand(c.reach.all, maxLength)
	}
	if bound, err = c.boundGuarded(ctx, all); err != nil {
		return nil, 0, err
	}
	best, err := sure.improve(ctx, bound)
	if err != nil {
		return nil, 0, err
	}
	if steps := sure.paths.length(best...); steps > bound && len(sure.nearest) <= maxSearched {
		shorter, atLeast := sure.search(ctx, steps)
		if shorter != nil {
			best = sure.reroute(ctx, shorter)
		}
		if all != sure {
			_, atLeast = all.search(ctx, sure.paths.length(best...))
		}
		bound = max(bound, atLeast)
	}
	m := c.sequences.m
	for _, w := range best {
		path := make([]machine.TransitionID, len(w.edges))
		for i, e := range w.edges {
			path[i] = sure.by[e]
		}
		tests = append(tests, testOf(m, m.Starts[w.entry], path))
	}
	return tests, bound, ctx.Err()
}

// boundGuarded is the best of three bounds: the farthest item, the flow through
// the edges that have no alternative, and the flow with the guards ignored.
func (c *Coverage) boundGuarded(ctx context.Context, all *errand) (int, error) {
	clear(all.paths.needed)
	for _, e := range all.only {
		if e >= 0 {
			all.paths.needed[e] = true
		}
	}
	forced, err := all.paths.relaxed(ctx)
	unguarded := 0
	for _, p := range c.parts() {
		if err == nil {
			var steps int
			steps, err = p.relaxed(ctx)
			unguarded += steps
		}
	}
	return max(forced, unguarded, all.farthest()), err
}

// farthest is the least cap under which each item can be reached.
func (er *errand) farthest() int { return er.paths.reach(er.nearest[len(er.nearest)-1]) }

const (
	// improveWork is about how many edges the rounds of improve may handle, and mostRounds bounds them on a small graph.
	improveWork = 150_000
	mostRounds  = 24
)

// improve makes greedy walks and reroutes them, afresh and from the best so far, until they meet the bound.
func (er *errand) improve(ctx context.Context, bound int) ([]walk, error) {
	var best []walk
	for round := range min(max(improveWork/len(er.head), 2), mostRounds) {
		walks := best
		if round < 2 || round%3 == 0 {
			var err error
			if walks, err = er.greedy(ctx, round%2 == 1); err != nil {
				return nil, err
			}
		}
		if walks = er.reroute(ctx, walks); best == nil || er.noWorse(walks, best) {
			best = walks
		}
		if er.paths.length(best...) <= bound {
			break
		}
	}
	return best, ctx.Err()
}

func (er *errand) noWorse(a, b []walk) bool {
	steps, other := er.paths.length(a...), er.paths.length(b...)
	return steps < other || steps == other && len(a) <= len(b)
}

// reroute picks one of the walks' edges for each item, and finds the best way through those.
func (er *errand) reroute(ctx context.Context, walks []walk) []walk {
	picked, seen := make([]edge, len(er.nearest)), make([]int, len(er.nearest))
	for _, w := range walks {
		for _, e := range w.edges {
			for _, item := range er.gains[e] {
				if item < 0 {
					continue
				}
				if seen[item]++; er.random.IntN(seen[item]) == 0 {
					picked[item] = e
				}
			}
		}
	}
	clear(er.paths.needed)
	for _, e := range picked {
		er.paths.needed[e] = true
	}
	fresh := er.paths.quickWalks(ctx)
	if fresh != nil && er.paths.limit != noLimit {
		clear(er.paths.taken)
		// Each round gets a share of the capper's work.
		er.paths.work = capWork - capWork/mostRounds
		var err error
		if fresh, err = er.paths.fit(ctx, plan{walks: fresh}); err != nil {
			return walks
		}
	}
	if fresh != nil && er.noWorse(fresh, walks) {
		return fresh
	}
	return walks
}
