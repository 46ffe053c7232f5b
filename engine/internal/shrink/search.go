package shrink

import (
	"context"
	"slices"

	"pairlab/engine/internal/algebra"
	"pairlab/engine/internal/coverage"
	"pairlab/engine/internal/greedy"
	"pairlab/engine/internal/subset"
	"pairlab/model"
)

// Job is a suite to make smaller.
type Job struct {
	Goal *coverage.Goal
	Plan *greedy.Plan
	// Rows is a complete suite for the goal. It is not changed.
	Rows []model.Row
	// Pins gives the cells that never change in the first rows, which are never dropped.
	Pins []model.Row
	// Anchors gives, by row, cells that most rows should keep; nil for a row that has none.
	Anchors []model.Row
	// Dense says that the goal has Pairs, and that the rules decide the suite's size more than the factors' sizes do.
	Dense bool
	// Floor is a number of rows that no suite can go below.
	Floor     int
	Seed      uint64
	Searchers int
	// Budget is about how much work each searcher will be given.
	Budget Work
	// Constructions is the effort for each of the few arrays that are searched for as starts.
	Constructions algebra.Effort
}

// pinnedDrafts is the pinned rows, with the cells that may change blank.
func (j *Job) pinnedDrafts() []greedy.Draft {
	drafts := make([]greedy.Draft, len(j.Pins))
	for r, cells := range j.Pins {
		drafts[r] = greedy.Draft{Cells: slices.Clone(cells), Witness: slices.Clone(j.Rows[r])}
	}
	return drafts
}

// Search is a job under way.
//
// A few large factors usually decide a suite's size, and a move among them
// alone is many times cheaper. So the factors are taken in stages, each with
// those of the stage before and some easier ones. The search works on the first
// stage that needs as many rows as the whole suite has. When that stage has
// shrunk, it climbs: package greedy adds the next factors, and they are shrunk in turn.
type Search struct {
	job    Job
	stages []*stage
	at     int
	best   Suite
	// spent is the work of one searcher so far. The others are what it was at the last
	// smaller suite of any stage, at the last climb, and at the end of the first race.
	spent, found, climbed, raced Work
	changeBudget                 int
	// race is run on the first stage.
	race race
}

// New prepares a search. It does none of the work.
func New(ctx context.Context, job Job) *Search {
	s := &Search{job: job, best: Suite{job.Rows, make([]int, len(job.Rows))}}
	for r := range job.Rows {
		s.best.From[r] = r
	}
	s.job.Floor = max(job.Floor, len(job.Pins), 1)
	if len(job.Rows) > s.job.Floor && len(job.Rows) <= maxRows && job.Goal.Index.Width() <= maxWidth {
		s.plan(ctx)
	}
	return s
}

// plan cuts the order into stages: the core, and above it where the factors' sizes step down.
func (s *Search) plan(ctx context.Context) {
	job := &s.job
	order, strength := job.Plan.Order(), job.Goal.Index.Width()
	tracked := order
	if job.Dense {
		tracked = neededFactors(job.Goal.Pairs, order)
	} else if job.Plan.Plain() {
		if kept := distinct(order, job.Rows); len(kept) >= strength {
			tracked = kept
		}
	}
	top := newStage(ctx, job, len(order), tracked, s.best)
	if top == nil {
		return
	}
	s.stages = []*stage{top}
	if !job.Plan.Plain() || job.Dense || job.Anchors != nil || len(tracked) == strength {
		return
	}
	live, core := job.Plan.LiveSizes(), len(tracked)
	for core > strength+1 && slices.Index(order, tracked[core-1]) >= job.Plan.Core() {
		core--
	}
	for width, above := len(tracked)-1, len(tracked); width >= core; width-- {
		stepsDown := live[tracked[width-1]] > live[tracked[width]]
		if width == core || stepsDown && 2*subset.Count(width-1, strength-1) <= subset.Count(above-1, strength-1) {
			s.stages = append(s.stages, newStage(ctx, job, slices.Index(order, tracked[width]), tracked[:width], s.best))
			above = width
		}
	}
	slices.Reverse(s.stages)
	s.race = planRace(s.stages[0])
}

// Best returns the smallest complete suite so far.
func (s *Search) Best() Suite { return s.best }

// Done reports whether there is nothing more to try.
func (s *Search) Done() bool { return len(s.stages) == 0 || len(s.best.Rows) <= s.job.Floor }

// Raise tells the search of a better lower bound.
func (s *Search) Raise(floor int) { s.job.Floor = max(s.job.Floor, floor) }

// Offer gives the search another complete suite, which it takes up if that is the smallest.
func (s *Search) Offer(rows []model.Row) {
	if len(rows) >= len(s.best.Rows) {
		return
	}
	s.best, s.found = Suite{rows, slices.Repeat([]int{-1}, len(rows))}, s.spent
	for _, st := range s.stages {
		if len(rows) < st.size() {
			st.best = s.best
		}
	}
}

// Reach is the fewest rows that any stage has got by with.
func (s *Search) Reach() int {
	if len(s.stages) == 0 {
		return len(s.best.Rows)
	}
	return s.stages[0].size()
}

// Spent is the work that each searcher has done.
func (s *Search) Spent() Work { return s.spent }

// Found is the work that each searcher had done when a stage last got smaller.
func (s *Search) Found() Work { return s.found }

// Idle is the work since then, or since the end of the first race if that is later.
func (s *Search) Idle() Work { return s.spent - max(s.found, s.raced) }

// Rounds start short, so that a small job ends soon, and grow until meeting between them costs nothing.
const (
	shortestRound Work = 100_000
	longestRound  Work = 10_000_000
)

// Round searches for a short while.
func (s *Search) Round(ctx context.Context) {
	s.work(ctx)
	st := s.stages[s.at]
	switch {
	case s.race.left > 0:
	case s.at == 0 && st.size() > s.job.Floor && s.race.due(s.spent, st.idle, s.Pending()):
		size := st.size()
		s.race.began = s.spent
		s.account(ctx, s.race.begin(ctx, st), size)
	case s.at == len(s.stages)-1:
		s.at = slices.IndexFunc(s.stages, func(lower *stage) bool { return lower.size() >= st.size() })
	case st.size() >= len(s.best.Rows):
	case st.size() <= s.target() || st.idle >= s.climbCost() && s.spent-s.climbed >= s.spent/4:
		s.climb(ctx)
	}
}

// Pending is the work it would take to turn what a lower stage has gained into a whole suite; 0 if nothing.
func (s *Search) Pending() Work {
	if s.Done() || s.at == len(s.stages)-1 || s.stages[s.at].size() >= len(s.best.Rows) {
		return 0
	}
	return s.climbCost()
}

// Hurry is a Round that climbs without waiting for the stage to stall.
func (s *Search) Hurry(ctx context.Context) {
	if s.race.left > 0 {
		s.race.stop(s.stages[0])
	}
	if st := s.stages[s.at]; s.Pending() > 0 && (s.at == 0 || st.idle > 0 || st.size() <= s.target()) {
		s.climb(ctx)
	} else {
		s.work(ctx)
	}
}

// target is the size at which the present stage has done its part.
func (s *Search) target() int {
	if s.at == 0 {
		return s.job.Floor
	}
	return max(s.job.Floor, min(s.stages[s.at-1].size(), len(s.best.Rows)-1))
}

func (s *Search) work(ctx context.Context) {
	st := s.stages[s.at]
	length := min(max(s.spent/16, shortestRound), longestRound)
	size := st.size()
	if s.race.left > 0 {
		s.account(ctx, s.race.advance(ctx, st, length, s.job.Floor), size)
		if st.size() <= s.job.Floor {
			s.race.stop(st)
		}
		if s.race.ended, st.idle = s.spent, 0; s.race.run == 1 {
			s.raced = s.spent
		}
		return
	}
	s.account(ctx, st.round(ctx, length, s.target(), s.changeBudget), size)
	if s.job.Anchors != nil && st.idle > 0 && s.changeBudget < (len(s.best.Rows)-len(s.job.Pins))/3 {
		s.changeBudget++
	}
}

// account books the work of the present stage, which had so many rows before it.
func (s *Search) account(ctx context.Context, spent Work, size int) {
	s.spent += spent
	st := s.stages[s.at]
	if ctx.Err() != nil && st.size() >= size {
		return
	}
	if st.size() < size {
		s.found = s.spent
	}
	for _, lower := range s.stages[:s.at] {
		if st.size() < lower.size() {
			lower.best = st.best
		}
	}
	s.best = s.stages[len(s.stages)-1].best
}

// climbCost is the work of adding the later factors, and of dropping the rows that this adds
// as far as the budget goes: where that is costly, the first stage makes better use of the time.
func (s *Search) climbCost() Work {
	var growing, dropping Work
	for _, st := range s.stages[s.at+1:] {
		growing += st.growCost(len(s.best.Rows))
		dropping += 20 * Work(len(s.best.Rows)) * st.stepCost
	}
	return shortestRound + growing + min(growing+dropping, s.job.Budget/5)
}

// climb carries the present stage's best suite up to the next. Half of a team
// that is already at work there stays on its own course.
func (s *Search) climb(ctx context.Context) {
	lower, upper := s.stages[s.at], s.stages[s.at+1]
	s.at++
	size := upper.size()
	spent := upper.each(ctx, func(i int, searcher *searcher) {
		if i%2 == 1 && searcher.rows != nil {
			return
		}
		upper.enter(ctx, searcher, s.drafts(lower), lower.factors, lower.best.From)
	})
	upper.idle = 0
	s.account(ctx, spent, size)
	s.climbed, s.found = s.spent, s.spent
}

// drafts is a stage's best suite with the later factors blank again, pinned cells aside.
func (s *Search) drafts(st *stage) []greedy.Draft {
	drafts := make([]greedy.Draft, st.size())
	for r, row := range st.best.Rows {
		cells := model.BlankRow(len(row))
		if r < len(s.job.Pins) {
			copy(cells, s.job.Pins[r])
		}
		for _, f := range s.job.Plan.Order()[:st.factors] {
			cells[f] = row[f]
		}
		drafts[r] = greedy.Draft{Cells: cells, Witness: slices.Clone(row)}
	}
	return drafts
}
