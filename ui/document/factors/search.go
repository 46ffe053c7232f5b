package factors

import (
	"context"
	"errors"
	"slices"
	"time"

	"pairlab/engine"
	"pairlab/engine/refill"
	"pairlab/model"
	"pairlab/model/suite"
	"pairlab/ui/jobs"
)

// reportInterval spaces the suites that a search shows: nobody reads them faster.
const reportInterval = 50 * time.Millisecond

// searchKey ties a search to the change that asked for it. A save ends it too, so that the rows on screen are those saved.
type searchKey struct {
	problem     *engine.Problem
	turn, saves int
}

func (d *Document) searchKey() searchKey { return searchKey{d.Problem(), d.Turn(), d.files.saves} }

func (d *Document) planSearch(s *jobs.Scheduler) {
	key, now := d.searchKey(), d.Now()
	if key.problem == nil || now.task() == noTask {
		d.figures.search.Run(s, key, nil)
		return
	}
	d.figures.search.Run(s, key, func() jobs.Work {
		d.figures.refusal = nil
		q := &search{doc: d, problem: key.problem, from: d.growable(), task: now.task(), settings: now.settings,
			newOutcomes: now.newOutcomes}
		return q.run
	})
}

// Searching reports whether the engine may still change the rows.
func (d *Document) Searching() bool {
	if search, key := &d.figures.search, d.searchKey(); search.Running(key) || search.Done(key) {
		return search.Running(key)
	}
	return d.Now().task() != noTask && d.Now().computable() && d.compileError() == nil
}

// replacingRows reports whether the engine is about to replace the rows that are not kept.
func (d *Document) replacingRows() bool {
	task := d.Now().task()
	return (task == followModel || task == startAfresh) && d.Searching()
}

// search is one run of the engine on the rows of a state.
type search struct {
	// doc is only for the functions that the job sends back.
	doc         *Document
	problem     *engine.Problem
	from        *suite.Suite
	task        task
	settings    Settings
	newOutcomes func(Row) bool
	// keep and start give the place in from of each row that the engine is given.
	keep, start []int
}

func (q *search) run(ctx context.Context, job *jobs.Job) func() {
	if q.task != fillCells {
		q.newOutcomes = anyRow
	}
	if q.newOutcomes != nil {
		q.from = q.from.WithOutcomes(q.newOutcomes, func(row model.Row) model.Row { return q.problem.Resolve(ctx, row) })
	}
	switch {
	case q.task == fillCells:
		return q.show(q.filled(ctx), nil)
	case q.settings.Orthogonal && q.task != fillGaps:
		array, err := engine.Orthogonal(ctx, q.problem)
		if err == nil {
			return q.show(q.from.Replace(array.Rows), nil)
		}
		job.Send(q.refuse(err)) // and the smallest suite stands in
	}
	return q.generate(ctx, job)
}

func (q *search) refuse(err error) func() { return func() { q.doc.figures.refusal = err } }

func (q *search) options() engine.Options {
	o := engine.Options{Seed: q.settings.Seed}
	for i, r := range q.from.Rows {
		switch {
		case !r.IsTest():
		case q.task >= fillCells || r.Kept():
			q.keep, o.Keep = append(q.keep, i), append(o.Keep, r.Values)
		case q.task == followModel:
			q.start, o.Start = append(q.start, i), append(o.Start, r.Values)
		}
	}
	return o
}

func (q *search) generate(ctx context.Context, job *jobs.Job) func() {
	o := q.options()
	if q.task != fillGaps {
		o.Rows = q.settings.Rows
	}
	var shownAt time.Time
	o.Progress = func(found *engine.Suite) {
		if time.Since(shownAt) >= reportInterval {
			job.Send(q.showFound(ctx, found))
			shownAt = time.Now()
		}
	}
	found, err := q.problem.Generate(ctx, o)
	switch {
	case errors.Is(err, context.Canceled) || ctx.Err() != nil:
		return nil
	case err != nil:
		return q.refuse(err)
	}
	show := q.showFound(ctx, found)
	return func() {
		if show(); len(o.Keep) == 0 && o.Rows == 0 {
			q.doc.figures.searched[q.problem] = len(found.Rows)
		}
	}
}

func (q *search) showFound(ctx context.Context, found *engine.Suite) func() {
	s := q.merge(found)
	// A fresh suite is in the best order already, and a grouping or a heading asks for another.
	if q.task != followModel || q.settings.GroupBy != "" || s.Size() != len(s.Rows) {
		return q.show(s, nil)
	}
	var rows []model.Row
	for i, origin := range found.Origins {
		if origin.Source == engine.Kept {
			rows = append(rows, found.Rows[i])
		}
	}
	kept, others := len(rows), slices.DeleteFunc(slices.Clone(s.Rows), Row.Kept)
	for _, r := range others {
		rows = append(rows, r.Values)
	}
	ranks := map[RowKey]int{}
	for rank, at := range q.problem.BestFirst(ctx, rows, kept) {
		ranks[others[at-kept].Key] = rank + 1
	}
	return q.show(s, ranks)
}

// merge lays the engine's suite over the rows that it started from. Those that
// are left stay in place, and new rows go below them.
func (q *search) merge(found *engine.Suite) *suite.Suite {
	rows, repaired, stays := slices.Clone(q.from.Rows), map[int]model.Row{}, map[RowKey]bool{}
	var fresh []model.Row
	for i, origin := range found.Origins {
		switch origin.Source {
		case engine.Kept:
			at := q.keep[origin.Index]
			rows[at] = q.from.Completed(rows[at], found.Rows[i])
		case engine.Started:
			at := q.start[origin.Index]
			repaired[at], stays[rows[at].Key] = found.Rows[i], true
		default:
			fresh = append(fresh, found.Rows[i])
		}
	}
	switch s := q.from.WithRows(rows); q.task {
	case startAfresh:
		return s.Replace(fresh)
	case fillGaps:
		return s.Append(fresh)
	default:
		return s.Repair(repaired).Only(func(r Row) bool { return stays[r.Key] || r.Kept() }).Append(fresh).Renumbered()
	}
}

// filled fills the cells that await it. It adds and drops no row.
func (q *search) filled(ctx context.Context) *suite.Suite {
	rows := slices.Clone(q.from.Rows)
	for at, full := range q.improved(ctx, q.completions(ctx)) {
		awaited := slices.Clone(rows[at].Values)
		for f := range awaited {
			if rows[at].Awaits(model.FactorID(f)) {
				awaited[f] = full[f]
			}
		}
		rows[at] = q.from.Completed(rows[at], awaited)
	}
	return q.from.WithRows(rows)
}

// improved chooses the awaited cells again, all together, since completions counts on rows that will not be added.
func (q *search) improved(ctx context.Context, full map[int]model.Row) map[int]model.Row {
	if len(full) < 2 {
		return full
	}
	rows := q.from.Values()
	var free []refill.Cell
	for at, r := range q.from.Rows {
		if full[at] == nil || !r.Incomplete() {
			continue
		}
		rows[at] = slices.Clone(r.Values)
		for i := range r.Values {
			if f := model.FactorID(i); r.Awaits(f) {
				rows[at][f], free = full[at][f], append(free, refill.Cell{Row: at, Factor: f})
			}
		}
	}
	if better, err := refill.Cells(ctx, q.problem, rows, free); err == nil {
		for at := range full {
			full[at] = better[at]
		}
	}
	return full
}

// completions finds a full row for each valid row that awaits one, by its place.
func (q *search) completions(ctx context.Context) map[int]model.Row {
	full := map[int]model.Row{}
	switch q.from.Count(Row.Incomplete) {
	case 0:
	case 1:
		at := slices.IndexFunc(q.from.Rows, Row.Incomplete)
		if audit, err := q.problem.Audit(ctx, q.from.Values()); err == nil {
			if row, ok := audit.RowFor(ctx, q.from.Rows[at].Values.Tuple()); ok {
				full[at] = row
			}
		}
	default:
		o := q.options()
		o.Effort = engine.Quick
		if found, err := q.problem.Generate(ctx, o); err == nil {
			for i, origin := range found.Origins {
				if origin.Source == engine.Kept {
					full[q.keep[origin.Index]] = found.Rows[i]
				}
			}
		}
	}
	return full
}

// show groups the rows, and returns the change that puts them on screen. That
// is no undo step of its own: it belongs to the change that asked for it.
func (q *search) show(s *suite.Suite, ranks map[RowKey]int) func() {
	if f, grouped := s.Model.Factor(q.settings.GroupBy); grouped {
		s = s.InOrder(engine.GroupBy(s.ValuesOf(anyRow), []model.FactorID{f}))
	}
	return func() {
		next := *q.doc.Now()
		next.suite, next.handTask, next.newOutcomes = s, noTask, nil
		if q.task < fillCells {
			next.liveTask, next.ranks = noTask, ranks
		}
		q.doc.Amend(&next)
	}
}
