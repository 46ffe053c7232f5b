package shrink

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"pairlab/engine/internal/rules"
	"pairlab/model"
)

// Suite is a set of complete valid rows. Suites share rows, so none may be changed.
type Suite struct {
	Rows []model.Row
	// From gives each row's position in Job.Rows, or -1 where it was made later.
	From []int
}

// searcher is one walk through suites, always a row or a few short of the last that it completed.
type searcher struct {
	grid
	ledger ledger
	// mover is nil unless the ledger is a pairLedger.
	mover   *pairMover
	job     *Job
	session *rules.Session
	rng     *rand.Rand
	// best is the last complete suite, and improved the work done when it was found.
	best     Suite
	improved Work
	// setup is the work that the last fresh start took.
	setup Work
	// rows is the whole rows, nil once dropped. A row is copied before it changes while best shares it.
	rows   []model.Row
	from   []int
	shared []bool
	// strays counts, for each row, the cells that differ from its anchor; strayed counts the rows that have any.
	strays                []int
	strayed, changeBudget int
	// changed is the step at which each cell last changed.
	changed []int64
	// rowChanged is the same for each row.
	rowChanged []int64
	steps      int64
	// pace picks from paces the weight that a gap gains at each step that brings nothing.
	pace int
	// batch is how many rows the next drop takes out.
	batch int
	scratch
}

// size is the number of rows of the searcher's best suite.
func (s *searcher) size() int {
	if s.best.Rows == nil {
		return math.MaxInt32
	}
	return len(s.best.Rows)
}

// adopt starts the walk afresh from a complete suite.
func (s *searcher) adopt(ctx context.Context, suite Suite) {
	before := s.work
	s.best, s.rows, s.from = suite, slices.Clone(suite.Rows), suite.From
	s.shared = slices.Repeat([]bool{true}, len(s.rows))
	s.load(s.rows)
	s.ledger.open(ctx)
	s.changed, s.rowChanged = make([]int64, len(s.cells)), make([]int64, len(s.rows))
	s.scratch = newScratch(&s.grid)
	s.strays, s.strayed = make([]int, len(s.rows)), 0
	for r, row := range s.rows {
		for f, v := range s.anchor(r) {
			if v >= 0 && row[f] != v {
				s.stray(r, +1)
			}
		}
	}
	s.improved, s.setup, s.batch = s.work, s.work-before, 1
}

// cancelInterval is the work between two looks at the context.
const cancelInterval Work = 100_000

// run searches until it has done so much work in all, or has a suite of `floor` rows.
func (s *searcher) run(ctx context.Context, until Work, floor int) {
	for check := s.work; s.rows != nil && s.work < until && len(s.best.Rows) > floor; {
		if s.work >= check {
			if ctx.Err() != nil {
				return
			}
			check = s.work + cancelInterval
		}
		if len(s.gaps) == 0 {
			s.drop(ctx, floor)
		} else {
			s.step()
		}
		if len(s.gaps) == 0 && s.rows != nil {
			s.record()
		}
	}
}

func (s *searcher) record() {
	count := s.standing.Count()
	s.best = Suite{make([]model.Row, 0, count), make([]int, 0, count)}
	for r := range s.standing.All() {
		s.best.Rows, s.best.From = append(s.best.Rows, s.rows[r]), append(s.best.From, s.from[r])
		s.shared[r] = true
	}
	// Each suite costs a pass over all rows, so a long one loses several at a time while that is the greater part of the work.
	passes := Work(40*len(s.rows) + len(s.cells))
	if s.work-s.improved < 2*passes {
		s.batch = min(2*s.batch, 1+count/256)
	} else {
		s.batch = max(s.batch/2, 1)
	}
	s.work += passes
	s.improved = s.work
}

// drop takes out the rows whose own tuples weigh least. Cancelled halfway, it ends the walk.
func (s *searcher) drop(ctx context.Context, floor int) {
	for _, victim := range s.lightest(min(s.batch, s.size()-floor)) {
		for column := range s.width {
			if ctx.Err() != nil {
				s.rows = nil
				return
			}
			s.set(victim.row, column, model.Any)
		}
		s.rows[victim.row] = nil
		s.standing.Clear(victim.row)
		s.stray(victim.row, -s.strays[victim.row])
	}
}

// lightest returns so many rows that are not pinned, scored by their losses. Of equals it takes the last.
func (s *searcher) lightest(count int) []candidate {
	var rows []candidate
	for r := range s.standing.Skipping(len(s.job.Pins)) {
		next := candidate{row: r}
		for _, loss := range s.lossOf(r) {
			next.score += int64(loss)
		}
		if len(rows) < count || next.score <= rows[count-1].score {
			at, _ := slices.BinarySearchFunc(rows, next, func(a, b candidate) int { return cmp.Compare(a.score, b.score) })
			rows = slices.Insert(rows, at, next)[:min(len(rows)+1, count)]
		}
	}
	return rows
}

func (s *searcher) set(r, column int, v model.ValueID) {
	s.ledger.change(r, column, v)
	s.put(r, column, v)
}

// apply changes some cells of a row, from one valid row to another. All but one
// are blanked first, so that the row never holds a tuple of mixed old and new
// values: it might be impossible, and would then be a gap for ever.
func (s *searcher) apply(r int, changes []model.Choice) {
	cells := s.preview(r, changes)
	open := s.gaps[:0]
	for i := range s.gaps {
		if g := &s.gaps[i]; g.heldBy(s.trial) {
			s.ledger.settle(g)
		} else {
			open = append(open, *g)
		}
	}
	s.work += Work(40 + 4*len(s.gaps))
	s.gaps = open
	for _, c := range cells[1:] {
		s.set(r, int(c.column), model.Any)
	}
	for _, c := range cells {
		s.set(r, int(c.column), c.value)
		s.changed[r*s.width+int(c.column)] = s.steps
	}
	s.rowChanged[r] = s.steps
	s.write(r, changes)
}

// preview leaves in trial what a row's columns would be after some changes, and returns the changed ones.
func (s *searcher) preview(r int, changes []model.Choice) []cell {
	copy(s.trial, s.row(r))
	s.moved = s.moved[:0]
	for _, c := range changes {
		if column := s.of[c.Factor]; column >= 0 && s.trial[column] != c.Value {
			s.trial[column] = c.Value
			s.moved = append(s.moved, cell{uint16(column), c.Value})
		}
	}
	return s.moved
}

func (s *searcher) write(r int, changes []model.Choice) {
	if s.shared[r] {
		s.rows[r], s.shared[r] = slices.Clone(s.rows[r]), false
	}
	row, anchor := s.rows[r], s.anchor(r)
	for _, c := range changes {
		if anchor != nil && row[c.Factor] != c.Value {
			switch anchor[c.Factor] {
			case row[c.Factor]:
				s.stray(r, +1)
			case c.Value:
				s.stray(r, -1)
			}
		}
		row[c.Factor] = c.Value
	}
}

func (s *searcher) anchor(r int) model.Row {
	if from := s.from[r]; from >= 0 && from < len(s.job.Anchors) {
		return s.job.Anchors[from]
	}
	return nil
}

func (s *searcher) stray(r, cells int) {
	s.strayed -= min(s.strays[r], 1)
	s.strays[r] += cells
	s.strayed += min(s.strays[r], 1)
}

// locked returns the cells of a row that may not change now, or nil.
func (s *searcher) locked(r int) model.Row {
	switch {
	case r < len(s.job.Pins):
		return s.job.Pins[r]
	case s.job.Anchors == nil || s.strays[r] > 0 || s.strayed < s.changeBudget:
		return nil
	}
	return s.anchor(r)
}
