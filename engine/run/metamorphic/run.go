package metamorphic

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"sync"

	"golang.org/x/sync/errgroup"

	"pairlab/engine/run/process"
	"pairlab/model"
	"pairlab/model/relation"
)

// Options steer a run. The zero value runs everything, on every core.
type Options struct {
	// Jobs is the most programs that run at once.
	Jobs int
	// Only, if set, names the checks and mutants to run. With mutants alone, every check is run.
	Only []string
	// Progress hears of each run's end, on any goroutine but never on two at once.
	Progress func(Progress)
	// Execute stands in for starting a process.
	Execute func(process.Command, context.Context) process.Result
}

// Progress is how far a run has come.
type Progress struct {
	Runs int
	// Done counts the verdicts reached, of Total.
	Done, Total int
}

// run is the state of one Plan.Run.
type run struct {
	*Plan
	Options
	abort context.CancelCauseFunc
	// slots holds a folder for each job that is not running.
	slots     chan string
	outputs   spool
	results   memo[runKey, result]
	stable    memo[fingerprint, *answer]
	sightings relation.Sightings

	counting sync.Mutex
	progress Progress
	repeats  int
}

// Run checks the program, and then, unless it failed, the mutants. Its error is
// that of a program that cannot start, as model.Diagnostics, a temporary file's, or the context's.
func (p *Plan) Run(ctx context.Context, o Options) (*Report, error) {
	checks, mutants, err := p.choose(o.Only)
	if err != nil {
		return nil, err
	}
	return p.perform(ctx, o, func(ctx context.Context, r *run, report *Report) {
		r.progress.Total = len(checks) * (1 + len(mutants))
		report.Results = r.table(ctx, []*program{p.program}, checks)[0]
		report.Mutants = make([]MutantResult, len(mutants))
		for i, mutant := range mutants {
			report.Mutants[i] = MutantResult{Mutant: p.File.Mutants[slices.Index(p.mutants, mutant)]}
		}
		report.Warnings = slices.Concat(p.Warnings, r.sightings.Warnings())
		if !report.ProgramFails() {
			for i, results := range r.table(ctx, mutants, checks) {
				report.Mutants[i].Results = results
			}
		}
	})
}

func (p *Plan) perform(ctx context.Context, o Options, work func(context.Context, *run, *Report)) (*Report, error) {
	if o.Jobs < 1 {
		o.Jobs = runtime.NumCPU()
	}
	if o.Execute == nil {
		o.Execute = process.Command.Run
	}
	scratch, err := os.MkdirTemp("", "pairlab-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	if scratch, err = filepath.Abs(scratch); err != nil {
		return nil, err
	}
	r := &run{Plan: p, Options: o, outputs: spool{folder: scratch}, slots: make(chan string, o.Jobs)}
	for job := range o.Jobs {
		folder := filepath.Join(scratch, strconv.Itoa(job))
		if err := os.Mkdir(folder, 0o700); err != nil {
			return nil, err
		}
		r.slots <- folder
	}
	running, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	r.abort = abort
	report := &Report{Plan: p, Warnings: p.Warnings}
	work(running, r, report)
	if err := cmp.Or(ctx.Err(), context.Cause(running)); err != nil {
		return nil, err
	}
	report.Runs, report.Repeats = r.progress.Runs, r.repeats
	return report, nil
}

func (p *Plan) choose(only []string) (checks []*relation.Check, mutants []*program, err error) {
	if len(only) == 0 {
		return p.File.Checks, p.mutants, nil
	}
	var names []string
	for _, check := range p.File.Checks {
		if names = append(names, check.Name); relation.Index(only, check.Name) >= 0 {
			checks = append(checks, check)
		}
	}
	for _, m := range p.mutants {
		if names = append(names, m.mutant); relation.Index(only, m.mutant) >= 0 {
			mutants = append(mutants, m)
		}
	}
	for _, name := range only {
		if relation.Index(names, name) < 0 {
			return nil, nil, fmt.Errorf("no anchor, relation or mutant that is turned on is named %s; %s", name,
				relation.Alternatives(name, names))
		}
	}
	if checks == nil {
		checks = p.File.Checks
	}
	return checks, mutants, nil
}

func (r *run) count(a attempt) {
	r.advance(func() {
		if r.progress.Runs++; a == secondRun {
			r.repeats++
		}
	})
}

func (r *run) advance(step func()) {
	r.counting.Lock()
	defer r.counting.Unlock()
	if step(); r.Progress != nil {
		r.Progress(r.progress)
	}
}

// each does n pieces of work, as many at once as there are jobs, until the context ends.
func (r *run) each(ctx context.Context, n int, work func(i int)) {
	var group errgroup.Group
	group.SetLimit(r.Jobs)
	for i := 0; i < n && ctx.Err() == nil; i++ {
		group.Go(func() error { work(i); return nil })
	}
	_ = group.Wait() // no piece has an error
}

// table puts each program through each check.
func (r *run) table(ctx context.Context, programs []*program, checks []*relation.Check) [][]Result {
	results := make([]Result, len(programs)*len(checks))
	r.each(ctx, len(results), func(i int) {
		check := checks[i%len(checks)]
		results[i] = r.examine(ctx, check, r.trials(programs[i/len(checks)], check))
		r.advance(func() { r.progress.Done++ })
	})
	return slices.Collect(slices.Chunk(results, len(checks)))
}

func (r *run) trials(p *program, check *relation.Check) (trials []trial) {
	needs := check.Inputs()
	for _, family := range r.Families {
		lacks := slices.ContainsFunc(needs, func(name relation.Word) bool { return !family.Cases[0].has(name.Text) })
		if lacks || check.IsAnchor() && model.Fold(family.Name) != model.Fold(check.Name) {
			continue
		}
		for _, c := range family.Cases {
			trials = append(trials, r.trialsOn(c, p, check)...)
		}
	}
	return trials
}

func (r *run) trialsOn(c *Case, p *program, check *relation.Check) (trials []trial) {
	for _, change := range r.changes(check, c) {
		trials = append(trials, trial{p, check, c, change})
	}
	return trials
}

const (
	// mostTimeouts is where a check gives up on a program that hangs.
	mostTimeouts = 3
	// firstBatch is small so that it gives up soon; each further batch is twice the last.
	firstBatch = 4
)

func (r *run) examine(ctx context.Context, check *relation.Check, trials []trial) Result {
	result := Result{Check: check}
	outcomes, hung := make([]outcome, len(trials)), make([]bool, len(trials))
	done, timeouts := 0, 0
	for done < len(trials) && timeouts < mostTimeouts && ctx.Err() == nil {
		end := min(2*done+firstBatch, len(trials))
		r.each(ctx, end-done, func(i int) {
			t := trials[done+i]
			f := r.try(ctx, t, t.origin.Input, repeatOld)
			outcomes[done+i], hung[done+i] = f.outcome, errors.Is(f.err, errTimeout)
		})
		for ; done < end; done++ {
			if result.add(outcomes[done]); hung[done] {
				timeouts++
			}
		}
	}
	result.Abandoned = len(trials) - done
	for _, o := range []outcome{violated, erred} {
		if suspects := smallest(trials, outcomes[:done], o); suspects != nil && ctx.Err() == nil {
			r.illustrate(ctx, &result, suspects)
			break
		}
	}
	return result
}

// smallest picks a trial with the outcome from each of the few smallest cases that have one.
func smallest(trials []trial, outcomes []outcome, wanted outcome) (picked []trial) {
	const few = 3
	for i, o := range outcomes {
		if o == wanted && (picked == nil || picked[len(picked)-1].origin != trials[i].origin) {
			picked = append(picked, trials[i])
		}
	}
	slices.SortStableFunc(picked, func(a, b trial) int { return cmp.Compare(a.origin.Rows(), b.origin.Rows()) })
	return picked[:min(len(picked), few)]
}
