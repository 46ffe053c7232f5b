package engine

import (
	"context"
	"runtime"
	"time"

	"pairlab/engine/internal/algebra"
	"pairlab/engine/internal/shrink"
)

// clock measures a search that is limited by time. Its zero value sets no limit.
type clock struct{ deadline time.Time }

func startClock(limit time.Duration) clock {
	if limit <= 0 {
		return clock{}
	}
	return clock{time.Now().Add(limit)}
}

// allowance is how long one search may go on: a span of time, or else amounts of work.
type allowance struct {
	start, deadline time.Time
	// total is all the work, and patience how much of it may pass without a smaller suite.
	total, patience shrink.Work
	searchers       int
	constructions   algebra.Effort
}

const (
	second shrink.Work = 1_000_000_000
	// A normal search may take baseWork. Beyond that it grows with tuples times rows,
	// as the cost of any generator does, up to mostWork.
	baseWork = second / 2
	mostWork = second * 2
	// It ends early after a stall of patiencePerTuple for each tuple, so that small models end at once.
	patiencePerTuple = second / 50_000
	leastPatience    = second / 100
	// proofStall is how long a search must stall before the bound is worked out, which takes longer under dense rules.
	proofStall, denseProofStall = second / 200, second / 20
	deepFactor                  = 20
	// The size of a team is fixed, since the result depends on it. Under a time limit there is one searcher to a core.
	normalSearchers = 2
	deepSearchers   = 4
	mostSearchers   = 16
)

// allowance gives a part its work, or its share of the time with so many parts still to go.
func (g *generation) allowance(p *part, parts int) allowance {
	if !g.clock.deadline.IsZero() {
		a := allowance{start: time.Now(), searchers: min(max(runtime.GOMAXPROCS(0), normalSearchers), mostSearchers)}
		left := g.clock.deadline.Sub(a.start) / time.Duration(parts)
		a.deadline, a.total, a.constructions = a.start.Add(left), shrink.Work(left), algebra.Normal
		if left >= 20*time.Second {
			a.constructions = algebra.Deep
		}
		return a
	}
	tuples := shrink.Work(p.goal.Count)
	total := min(max(tuples*shrink.Work(len(p.rows))*3/2, baseWork), mostWork) / shrink.Work(len(g.parts))
	patience := min(max(tuples*patiencePerTuple, leastPatience), total*2/3)
	if g.options.Effort == Deep {
		return allowance{total: deepFactor * total, patience: deepFactor * patience, searchers: deepSearchers, constructions: algebra.Deep}
	}
	return allowance{total: total, patience: patience, searchers: normalSearchers, constructions: algebra.Normal}
}

// lasts reports whether the allowance has more left than it takes to carry a gain up to the whole suite.
func (a allowance) lasts(s *shrink.Search) bool {
	return a.used(s, min(2*s.Pending(), a.total*3/4)) < 1
}

// used is the share of the allowance that will be gone after some further work.
func (a allowance) used(s *shrink.Search, further shrink.Work) float64 {
	if a.deadline.IsZero() {
		// A search that was long in finding its last suite is given as long again for the next.
		patience := max(a.patience, s.Found())
		return max(float64(s.Spent()+further)/float64(a.total), float64(s.Idle())/float64(patience))
	}
	elapsed := float64(time.Since(a.start))
	if s.Spent() > 0 {
		elapsed *= 1 + float64(further)/float64(s.Spent())
	}
	return elapsed / float64(max(a.deadline.Sub(a.start), 1))
}

// limit keeps a construction to a quarter of the time that is left, so that
// on a slow machine it cannot cost the search what that has gained.
func (a allowance) limit(method construction) construction {
	if a.deadline.IsZero() {
		return method
	}
	return func(ctx context.Context, r algebra.Request) (algebra.Array, bool) {
		ctx, cancel := context.WithTimeout(ctx, time.Until(a.deadline)/4)
		defer cancel()
		return method(ctx, r)
	}
}

// improve searches for a smaller suite, with so many parts, itself included, still to go.
func (p *part) improve(ctx context.Context, parts int) {
	if len(p.given) == p.pinned {
		p.search(ctx, p.allowance(p, parts))
		return
	}
	p.search(ctx, p.allowance(p, 2*parts))
	if !worthReplacing(len(p.rows), p.floor()) {
		return
	}
	fresh := *p
	fresh.given, fresh.rows, fresh.hidden = p.given[:p.pinned], nil, true
	if fresh.begin(ctx) != nil {
		return
	}
	if fresh.search(ctx, p.allowance(p, parts)); worthReplacing(len(p.rows), len(fresh.rows)) {
		p.given, p.rows, p.from = fresh.given, fresh.rows, fresh.from
		p.report()
	}
}

// worthReplacing reports whether a saving justifies replacing all the rows that a user has been looking at.
func worthReplacing(rows, fewer int) bool { return rows-fewer >= max(2, (rows+5)/6) }

// search shrinks the part's suite until it is a minimum or the allowance is used.
func (p *part) search(ctx context.Context, a allowance) {
	if !a.deadline.IsZero() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, a.deadline)
		defer cancel()
	}
	if p.dense() && len(p.given) == p.pinned {
		p.coverAgain(ctx, a)
	}
	if len(p.rows) <= p.floor() || ctx.Err() != nil {
		return
	}
	cells := p.givenCells()
	job := shrink.Job{
		Goal: p.goal, Plan: p.plan, Dense: p.dense(), Rows: p.rows, Pins: cells[:p.pinned],
		Floor: p.floor(), Seed: p.rng.Uint64(), Searchers: a.searchers, Budget: a.total, Constructions: algebra.Brief,
	}
	if a.constructions == algebra.Deep {
		job.Constructions = algebra.Normal
	}
	if len(cells) > p.pinned {
		job.Anchors = cells
	}
	search := shrink.New(ctx, job)
	// Constructions are searched for early where they are likely to win, and else after the first race.
	share := 0.5
	if p.alike() {
		share = 0.1
	}
	for !search.Done() && ctx.Err() == nil && a.used(search, 0) < share && a.lasts(search) {
		search.Round(ctx)
		p.follow(ctx, search)
	}
	for _, method := range p.promising(ctx, a, search.Reach()) {
		if rows := p.construct(ctx, a.limit(method), a.constructions, search.Reach()); rows != nil {
			if len(rows) < len(p.rows) {
				a.patience = min(a.patience, a.total/8) // a winning construction gives way soon or never
			}
			search.Offer(rows)
			p.follow(ctx, search)
		}
	}
	p.pursue(ctx, search, a)
}

// coverAgain builds the suite anew for as long as that pays, each time with the hardest pairs
// first: the clique of the bound, and those that one row of the last suite held alone.
func (p *part) coverAgain(ctx context.Context, a allowance) {
	// A long suite is long because of a clique, which is worth finding first.
	const rarePerRow, longSuite = 5, 100
	pairs, last := p.goal.Pairs, p.rows
	for round, spent := 0, shrink.Work(0); len(p.rows) > p.floor() && (round < 2 || spent < a.total/8); round++ {
		rare, work := pairs.Rare(last, rarePerRow)
		cover, ok := pairs.Cover(ctx, p.givenCells(), append(pairs.Numbers(p.bound.Tuples), rare...), p.rng.Uint64())
		if !ok || round > 0 && len(cover.Rows) >= len(p.rows) {
			return
		}
		if last, spent = cover.Rows, spent+shrink.Work(work+cover.Work); len(last) < len(p.rows) {
			if p.take(last); !p.hidden {
				p.report()
			}
		}
		if len(p.rows) > longSuite {
			p.prove(ctx)
		}
	}
}

// alike reports whether all factors are about as large as those that decide the suite's size.
func (p *part) alike() bool {
	order, live := p.plan.Order(), p.plan.LiveSizes()
	return 5*live[order[len(order)-1]] >= 4*live[order[p.goal.Index.Width()-1]]
}

// promising lists the constructions that deserve a search of their own, now that the largest
// factors fit in so many rows. For mixed sizes the race has made the most of them,
// unless a closed form is still ahead, or the strength is high and there is time.
func (p *part) promising(ctx context.Context, a allowance, rows int) []construction {
	order, live, strength := p.plan.Order(), p.plan.LiveSizes(), p.goal.Index.Width()
	largest := 1
	for _, f := range order[:strength] {
		largest *= live[f]
	}
	if p.dense() || !p.goal.Rules.Unconstrained() && 4*p.floor() > 5*largest {
		return nil // the rules, not the sizes, decide
	}
	var methods []construction
	if _, ahead := algebra.Construct(ctx, p.request(algebra.Instant, rows+1)); ahead || p.alike() {
		methods = append(methods, algebra.Construct)
	}
	if _, ahead := algebra.Foundation(ctx, p.request(algebra.Instant, rows+1)); ahead || strength > 3 && a.total > mostWork/2 {
		methods = append(methods, algebra.Foundation)
	}
	return methods
}

// pursue searches until the allowance is used, leaving no gain of a lower stage behind.
func (p *part) pursue(ctx context.Context, search *shrink.Search, a allowance) {
	for !search.Done() && ctx.Err() == nil {
		switch {
		case a.lasts(search):
			search.Round(ctx)
		case search.Pending() > 0:
			search.Hurry(ctx)
		default:
			return
		}
		p.follow(ctx, search)
	}
}

// follow takes the search's best suite, and reports it, if it is smaller. In a stall it looks for a better bound.
func (p *part) follow(ctx context.Context, search *shrink.Search) {
	if best := search.Best(); len(best.Rows) < len(p.rows) {
		if p.rows, p.from = best.Rows, best.From; !p.hidden {
			p.report()
		}
	}
	if stall := search.Spent() - search.Found(); stall > denseProofStall || stall > proofStall && !p.dense() {
		p.prove(ctx)
		search.Raise(p.floor())
	}
}
