package factors

import (
	"context"
	"slices"

	"pairlab/engine"
	"pairlab/model"
)

// Job is work for another goroutine. It reports results for Accept, all of
// which must be delivered, in order. It ends early when the context does, or
// when the document no longer needs it.
type Job func(ctx context.Context, report func(Result))

// Result is what a job has found.
type Result struct {
	from  *run
	apply func(*Document)
	last  bool
}

// jobKind names a figure. At most one job of each kind runs at a time.
type jobKind int

const (
	compileJob jobKind = iota
	searchJob
	goalJob
	pairsJob
	triplesJob
	passedJob
	redundantJob
	baselineJob
	checkJob
)

// input is what a job's answer depends on; each kind sets the fields that matter
// to it. While it stays the same, the job is neither cancelled nor run again.
type input struct {
	model    *model.Model
	strength model.Strength
	problem  *engine.Problem
	suite    *suite
	turn     int
}

// work computes away from the document, and sends the changes to make to it.
type work func(ctx context.Context, send func(func(*Document)))

// plan says which input a kind of job should have now, and how to prepare its
// work. With no way to prepare it, a job of that input may go on, but none starts.
type plan func(*Document) (input, func() work)

// plans is in order of urgency.
func plans() []plan {
	return []plan{
		compileJob:   (*Document).planCompile,
		searchJob:    (*Document).planSearch,
		goalJob:      (*Document).planGoal,
		pairsJob:     (*Document).planPairs,
		triplesJob:   (*Document).planTriples,
		passedJob:    (*Document).planPassed,
		redundantJob: (*Document).planRedundant,
		baselineJob:  (*Document).planBaseline,
		checkJob:     (*Document).planCheck,
	}
}

// run is a job that has been handed out.
type run struct {
	kind   jobKind
	input  input
	cancel context.CancelFunc
	done   bool
}

// Jobs cancels the jobs that are out of date, and returns those that must now
// start. Call it after each change and each accepted result.
func (d *Document) Jobs() []Job {
	var jobs []Job
	for i, plan := range plans() {
		kind := jobKind(i)
		in, prepare := plan(d)
		if old := d.jobs[kind]; old != nil {
			if old.input == in {
				continue
			}
			old.cancel()
			delete(d.jobs, kind)
		}
		if prepare != nil {
			jobs = append(jobs, d.start(kind, in, prepare()))
		}
	}
	return jobs
}

func (d *Document) start(kind jobKind, in input, w work) Job {
	needed, cancel := context.WithCancel(context.Background())
	r := &run{kind: kind, input: in, cancel: cancel}
	d.jobs[kind] = r
	return func(ctx context.Context, report func(Result)) {
		defer context.AfterFunc(ctx, cancel)()
		if ctx.Err() == nil && needed.Err() == nil {
			w(needed, func(apply func(*Document)) {
				// What a cancelled computation returns is not to be believed.
				if needed.Err() == nil {
					report(Result{from: r, apply: apply})
				}
			})
		}
		report(Result{from: r, last: true})
	}
}

// Accept takes in a job's result. It drops one that is late, and reports false.
func (d *Document) Accept(r Result) bool {
	if d.jobs[r.from.kind] != r.from {
		return false
	}
	if r.last {
		r.from.done = true
		return true
	}
	if in, _ := plans()[r.from.kind](d); in != r.from.input {
		// The input may come back, as by undo, and must not find this job done.
		r.from.cancel()
		delete(d.jobs, r.from.kind)
		return false
	}
	r.apply(d)
	return true
}

// Settle runs jobs here and now, until none is left or the context ends.
func (d *Document) Settle(ctx context.Context) {
	for jobs := d.Jobs(); len(jobs) > 0 && ctx.Err() == nil; jobs = d.Jobs() {
		for _, job := range jobs {
			job(ctx, func(r Result) { d.Accept(r) })
		}
	}
}

// Busy reports whether some job has yet to end.
func (d *Document) Busy() bool {
	for _, r := range d.jobs {
		if !r.done {
			return true
		}
	}
	return false
}

// Searching reports whether the engine may still change the rows.
func (d *Document) Searching() bool {
	if r := d.jobs[searchJob]; r != nil && r.input == d.searchInput() {
		return !r.done
	}
	return d.now().task() != noTask && d.now().computable() && d.compileError() == nil
}

// replacingRows reports whether the engine is about to replace the rows that carry no work.
func (d *Document) replacingRows() bool {
	return slices.Contains([]task{followModel, startAfresh}, d.now().task()) && d.Searching()
}

// Close cancels all jobs.
func (d *Document) Close() {
	for kind, r := range d.jobs {
		r.cancel()
		delete(d.jobs, kind)
	}
}
