package engine

import (
	"context"
	"math"
	"slices"
	"sort"
	"time"

	"pairlab/engine/internal/budget"
	"pairlab/model"
)

// budgetEfforts is the work of a search within a budget, in percent of the normal.
var budgetEfforts = [...]int{Normal: 100, Quick: 10, Deep: 2000}

// newBudget starts a job from a first complete suite, whose kept rows and bound the result shares.
func (p *Problem) newBudget(ctx context.Context, o Options) (budget.Job, *Suite, error) {
	job := budget.Job{Model: p.Model, Space: p.Space, Seed: o.Seed, Effort: budgetEfforts[o.Effort]}
	if o.Time > 0 {
		job.Effort, job.Deadline = budgetEfforts[Normal], time.Now().Add(o.Time)
	}
	first, err := p.cover(ctx, Options{Effort: Quick, Seed: o.Seed, Keep: o.Keep, Start: o.Start})
	if err != nil {
		return job, nil, err
	}
	job.Pool = first.Rows
	for _, origin := range first.Origins {
		if origin.Source != Generated {
			job.Forced++
		}
		if origin.Source == Kept {
			job.Kept = append(job.Kept, o.Keep[origin.Index])
		}
	}
	return job, first, nil
}

// withinRows finds the best suite of at most Options.Rows rows, or of the kept rows if they are more.
func (p *Problem) withinRows(ctx context.Context, o Options) (*Suite, error) {
	job, first, err := p.newBudget(ctx, o)
	if err != nil {
		return nil, err
	}
	rows, whole := max(o.Rows, len(job.Kept)), o
	whole.Progress = func(s *Suite) {
		if o.Progress != nil && len(s.Rows) <= rows {
			o.Progress(s)
		}
	}
	if len(first.Rows) > rows {
		whole.Time /= 2
	}
	if o.Effort != Quick {
		first.Bound = p.LowerBound(ctx)
	}
	// The search for a complete suite seldom takes off more than a third.
	if len(first.Rows) <= rows || o.Effort != Quick && rows >= first.Bound.Rows && 3*rows >= 2*len(first.Rows) {
		if suite, err := p.complete(ctx, whole); err == nil && len(suite.Rows) <= rows {
			return suite, nil
		} else if err == nil && len(o.Start) == 0 {
			job.Pool = suite.Rows
		}
	}
	best, steady := budget.Within(ctx, job, rows)
	if best == nil {
		best = job.Pool[:min(rows, len(job.Pool))]
	} else if !steady {
		first.Origins = first.Origins[:len(job.Kept)]
	}
	return p.partSuite(ctx, o, first, best)
}

// reachingShare finds the smallest suite that covers Options.Coverage of the tuples, and all of the strength below.
func (p *Problem) reachingShare(ctx context.Context, o Options) (*Suite, error) {
	o.Start = nil
	job, first, err := p.newBudget(ctx, o)
	if err != nil {
		return nil, err
	}
	if width := model.Strength(p.Space.Index.Width()); p.Strength > 1 || p.Strength == model.Exhaustive && width > 1 {
		below, err := p.below(ctx)
		if err != nil {
			return nil, err
		}
		base, err := below.cover(ctx, Options{Effort: o.Effort, Time: o.Time / 4, Seed: o.Seed, Keep: o.Keep})
		if err != nil {
			return nil, err
		}
		job.Below, job.Forced = below.Space, len(base.Rows)
		job.Pool = slices.Concat(base.Rows, first.Rows)
	}
	// A share such as 0.8 is a little off as a binary fraction, which must not cost a tuple.
	const slack = 1 - 1e-12
	wanted := int64(math.Ceil(o.Coverage * slack * float64(p.Space.Reachable)))
	job.Plain = true
	best := budget.Reaching(ctx, job, wanted)
	if best == nil {
		if best, err = p.firstReaching(ctx, job, wanted); err != nil {
			return nil, err
		}
	}
	if o.Effort != Quick {
		first.Bound = p.LowerBound(ctx)
	}
	// Near the whole, the search for a complete suite may do better.
	if o.Effort != Quick && len(best) > first.Bound.Rows && o.Time == 0 {
		whole := o
		whole.Progress = nil
		if suite, err := p.complete(ctx, whole); err == nil && len(suite.Rows) <= len(best) {
			return suite, nil
		}
	}
	return p.partSuite(ctx, o, first, best)
}

// below is the problem of one strength less, with the model's own sub-models and orders lowered too.
func (p *Problem) below(ctx context.Context) (*Problem, error) {
	t := p.Strength - 1
	if p.Strength == model.Exhaustive {
		t = 2
	}
	lower := *p.Model
	lower.Factors, lower.Groups = slices.Clone(lower.Factors), slices.Clone(lower.Groups)
	for f := range lower.Factors {
		lower.Factors[f].Order = min(lower.Factors[f].Order, t)
	}
	for g := range lower.Groups {
		lower.Groups[g].Strength = min(lower.Groups[g].Strength, t)
	}
	return CompileLenient(ctx, &lower, min(t, model.Strength(len(Inputs(p.Model))-1)))
}

// firstReaching takes as many of the pool's first rows as cover so many tuples, where a search would be too large.
func (p *Problem) firstReaching(ctx context.Context, job budget.Job, wanted int64) ([]model.Row, error) {
	audit, err := p.Audit(ctx, job.Pool)
	if err != nil {
		return nil, err
	}
	curve := audit.Curve()
	rows := 1 + sort.Search(len(curve), func(r int) bool { return curve[r] >= wanted })
	return job.Pool[:max(rows, job.Forced, len(job.Kept))], nil
}

// partSuite makes a suite of rows that begin as those of the first complete suite do, and counts what they miss.
func (p *Problem) partSuite(ctx context.Context, o Options, first *Suite, rows []model.Row) (*Suite, error) {
	audit, err := p.Audit(context.WithoutCancel(ctx), rows)
	if err != nil {
		return nil, err
	}
	build := func() *Suite {
		s := &Suite{Rows: cloneRows(rows), Origins: make([]Origin, len(rows)), Rejected: slices.Clone(first.Rejected), Bound: first.Bound}
		copy(s.Origins, first.Origins)
		s.Missing = audit.Missing
		return s
	}
	o.report(build)
	return build(), nil
}
