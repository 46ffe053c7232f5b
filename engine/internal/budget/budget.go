package budget

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"pairlab/engine/internal/coverage"
	"pairlab/engine/internal/rules"
	"pairlab/model"
)

// Job is a search for a suite that is smaller than a complete one.
type Job struct {
	Model *model.Model
	Space *coverage.Space
	// Pool is a complete suite, which begins with the rows of Kept, filled in.
	Pool []model.Row
	// Kept is rows that come first, and of which only the blanks may change.
	Kept []model.Row
	// Forced is how many of the pool's first rows the search begins with, if that is more than the kept ones.
	Forced int
	// Below, if not nil, is tuples that must all be covered, as the forced rows do.
	Below *coverage.Space
	// Plain makes each tuple worth the same: weights do not count, and no value comes before the tuples.
	Plain bool
	Seed  uint64
	// Effort scales the work, in percent of the usual. If Deadline is set, the search lasts until then instead.
	Effort   int
	Deadline time.Time
}

// worth is the product of the weights of a tuple's values.
func (job *Job) worth(t model.Tuple) uint16 {
	worth := 1
	for _, c := range t {
		if weight := job.Model.Factors[c.Factor].Values[c.Value].Weight; weight > 1 && !job.Plain {
			worth = min(worth*min(weight, math.MaxInt16), math.MaxInt16)
		}
	}
	return uint16(worth)
}

// search is the state of one job.
type search struct {
	*table
	job      *Job
	ctx      context.Context
	random   *rand.Rand
	sessions []*rules.Session
	// rows are counted in the table, and spare ones are not.
	rows, spare []*row
	// work counts the tuples looked at, each about two nanoseconds.
	work    int64
	started time.Time
	// steady says that a cell changes only for a gain.
	steady bool

	tuple         model.Tuple
	changes, undo []model.Choice
}

// newSearch starts with the kept and the forced rows. It returns nil if the context ends.
func newSearch(ctx context.Context, job *Job) *search {
	s := &search{table: newTable(job), job: job, ctx: ctx, random: rand.New(rand.NewPCG(job.Seed, 1)), started: time.Now()}
	for _, goal := range job.Space.Goals {
		s.sessions = append(s.sessions, goal.Rules.NewSession(ctx))
	}
	sorter := job.Space.NewSorter(ctx)
	for i, cells := range job.Pool {
		goal, inner, ok := sorter.Import(cells)
		if !ok || ctx.Err() != nil {
			return nil // the rows are valid, so only a cancelled import fails
		}
		r := &row{cells: inner, goal: goal, tuples: s.tuplesOf(inner)}
		if i < len(job.Kept) {
			r.locked = slices.Clone(inner)
			for f, v := range job.Kept[i] {
				if v < 0 {
					r.locked[f] = model.Any
				}
			}
		}
		if i < max(len(job.Kept), job.Forced) {
			s.take(r)
		} else {
			s.spare = append(s.spare, r)
		}
	}
	return s
}

// Within returns so many rows that cover as much as it can find, the most useful first: every value and outcome, and
// then the tuples, by the weights of their values. If the context ends, it returns the best so far, which may be nil.
//
// The job's forced rows are an earlier suite. They stay in their places and change only for a gain,
// unless other rows are much better. steady reports whether they did.
func Within(ctx context.Context, job Job, rows int) (best []model.Row, steady bool) {
	var earlier *search
	if job.Forced > len(job.Kept) && job.Forced <= rows {
		if earlier = newSearch(ctx, &job); earlier == nil {
			return nil, false
		}
		earlier.steady = true
		earlier.pick(func() bool { return len(earlier.rows) >= rows })
		earlier.anneal(earlier.allowance()/10, earlier.done)
	}
	afresh := job
	afresh.Forced = 0
	s := newSearch(ctx, &afresh)
	if s == nil {
		return nil, false
	}
	s.pick(func() bool { return len(s.rows) >= rows })
	best = s.export(s.anneal(s.allowance(), s.done))
	if earlier == nil || s.muchBetterThan(earlier) {
		return best, false
	}
	return earlier.exportInOrder(), true
}

// done reports whether nothing is left to gain. On a sample, changes for the sake of ordinary tuples would only fit that sample.
func (s *search) done() bool {
	return len(s.missing[essential]) == 0 && (s.sampled || len(s.missing[ordinary]) == 0)
}

// muchBetterThan reports whether a gain justifies replacing the rows that a user has been looking at.
func (s *search) muchBetterThan(other *search) bool {
	missing, otherMissing := len(s.missing[ordinary]), len(other.missing[ordinary])
	return s.score > other.score && (len(s.missing[essential]) < len(other.missing[essential]) || otherMissing > missing+max(3, missing/5))
}

// Reaching returns as few rows as it can find that cover all of job.Below, and so many of the
// space's tuples. It returns nil for a problem too large to search, and if the context ends before it has rows.
func Reaching(ctx context.Context, job Job, tuples int64) []model.Row {
	s := newSearch(ctx, &job)
	if s == nil || s.sampled {
		return nil
	}
	enough := func() bool {
		return len(s.missing[essential]) == 0 && job.Space.Reachable-int64(len(s.missing[ordinary])) >= tuples
	}
	s.pick(enough)
	best, total := s.snapshot(), s.allowance()
	for s.used(0, total) < whole && s.dropLeastUseful() {
		// Most sizes give way at once. One that does not gets all the work that is left.
		if s.anneal(total/64, enough); !enough() {
			s.anneal(total-s.work, enough)
		}
		if enough() {
			best = s.snapshot()
		}
	}
	return s.export(best)
}

// snapshot copies the rows, without their tuples.
func (s *search) snapshot() []row {
	rows := make([]row, len(s.rows))
	for i, r := range s.rows {
		rows[i] = row{cells: slices.Clone(r.cells), goal: r.goal, locked: r.locked}
	}
	return rows
}

// export puts the kept rows first and then the most useful, and leaves out those that add nothing.
func (s *search) export(rows []row) []model.Row {
	for _, r := range s.rows {
		s.remove(r)
	}
	s.rows, s.spare = nil, nil
	for _, r := range rows {
		if r.tuples = s.tuplesOf(r.cells); r.locked != nil {
			s.take(&r)
		} else {
			s.spare = append(s.spare, &r)
		}
	}
	s.pick(func() bool { return !s.sampled && len(s.missing[essential])+len(s.missing[ordinary]) == 0 })
	return s.exportInOrder()
}

func (s *search) exportInOrder() []model.Row {
	exported := make([]model.Row, len(s.rows))
	for i, r := range s.rows {
		exported[i] = s.job.Space.Export(r.cells)
	}
	return exported
}
