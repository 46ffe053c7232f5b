package factors

import (
	"context"
	"errors"
	"slices"
	"time"

	"pairlab/engine"
	"pairlab/model"
)

// reportInterval spaces the suites that a search shows: nobody reads them faster.
const reportInterval = 50 * time.Millisecond

func (d *Document) searchInput() input { return input{problem: d.Problem(), turn: d.turn} }

func (d *Document) planSearch() (input, func() work) {
	in, s := d.searchInput(), d.now()
	if in.problem == nil || s.task() == noTask {
		return in, nil
	}
	return in, func() work {
		q := &search{problem: in.problem, from: s.suite, task: s.task(), settings: s.settings, renumber: !d.files.hasSuite()}
		if q.task == fillCells {
			return q.fillCells
		}
		return q.generate
	}
}

// search is one run of the engine on the rows of a state.
type search struct {
	problem  *engine.Problem
	from     *suite
	task     task
	settings Settings
	// renumber allows IDs to begin again, since no file knows the old ones.
	renumber bool
	// keep and start give the place in from of each row that the engine is given.
	keep, start []int
}

func (q *search) options() engine.Options {
	o := engine.Options{Seed: q.settings.Seed}
	for i, r := range q.from.rows {
		switch {
		case r.Removed, q.from.isNote(r):
		case q.task >= fillCells || r.Kept():
			q.keep, o.Keep = append(q.keep, i), append(o.Keep, r.Values)
		case q.task == followModel:
			q.start, o.Start = append(q.start, i), append(o.Start, r.Values)
		}
	}
	return o
}

func (q *search) generate(ctx context.Context, send func(func(*Document))) {
	fail := func(err error) { send(func(d *Document) { d.figures.refused = refusal{d.searchInput(), err} }) }
	if q.settings.Orthogonal && q.task != fillGaps {
		array, err := engine.Orthogonal(ctx, q.problem)
		if err == nil {
			send(q.show(q.from.replacedBy(array.Rows, q.renumber)))
			return
		}
		fail(err) // and the smallest suite stands in
	}
	o := q.options()
	var shownAt time.Time
	o.Progress = func(found *engine.Suite) {
		if time.Since(shownAt) >= reportInterval {
			send(q.show(q.merge(found)))
			shownAt = time.Now()
		}
	}
	found, err := q.problem.Generate(ctx, o)
	switch {
	case errors.Is(err, context.Canceled) || ctx.Err() != nil:
	case err != nil:
		fail(err)
	default:
		send(q.show(q.merge(found)))
		if len(o.Keep) == 0 {
			send(func(d *Document) { d.figures.baseline = baseline{q.problem, len(found.Rows), found.Bound} })
		}
	}
}

// fillCells adds and drops no row.
func (q *search) fillCells(ctx context.Context, send func(func(*Document))) {
	rows := slices.Clone(q.from.rows)
	for i, full := range q.improved(ctx, q.completions(ctx)) {
		if rows[i].incomplete() {
			rows[i] = q.from.completed(rows[i], full, rows[i].awaits)
		}
	}
	send(q.show(q.from.withRows(rows)))
}

// improved chooses the awaited cells again, all together, since completions looks to rows that will not be added.
func (q *search) improved(ctx context.Context, full map[int]model.Row) map[int]model.Row {
	if len(full) < 2 {
		return full
	}
	rows := q.from.values(present)
	var free []engine.Cell
	for at, r := range q.from.rows {
		if full[at] == nil || !r.incomplete() {
			continue
		}
		rows[at] = slices.Clone(r.Values)
		for _, f := range r.filled {
			if r.awaits(f) {
				rows[at][f], free = full[at][f], append(free, engine.Cell{Row: at, Factor: f})
			}
		}
	}
	if better, err := q.problem.Refill(ctx, rows, free); err == nil {
		for at := range full {
			full[at] = better[at]
		}
	}
	return full
}

// completions finds a full row for each valid row that awaits one, by its place.
func (q *search) completions(ctx context.Context) map[int]model.Row {
	full := map[int]model.Row{}
	switch q.from.count(Row.incomplete) {
	case 0:
	case 1:
		at := slices.IndexFunc(q.from.rows, Row.incomplete)
		if audit, err := q.problem.Audit(ctx, q.from.values(present)); err == nil {
			if row, ok := audit.RowFor(ctx, q.from.rows[at].Values.Tuple()); ok {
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
func (q *search) show(s *suite) func(*Document) {
	if f, grouped := s.model.Factor(q.settings.GroupBy); grouped {
		rows := make([]Row, len(s.rows))
		for i, at := range engine.GroupBy(s.values(func(Row) bool { return true }), []model.FactorID{f}) {
			rows[i] = s.rows[at]
		}
		s = s.withRows(rows)
	}
	return func(d *Document) {
		next := *d.now()
		next.suite, next.asked = s, noTask
		if q.task < fillCells {
			next.owed = noTask
		}
		d.history.Replace(&next)
		d.suitesShown++
	}
}
