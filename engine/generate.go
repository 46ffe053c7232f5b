package engine

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"pairlab/model"
)

// Grace is how long after Options.Time a search may go on while it has no suite to give.
const Grace = 3 * time.Second

// ErrOutOfTime says that Options.Time and Grace passed before there was a suite.
var ErrOutOfTime = errors.New("the time ran out before the first suite was ready")

// Generate returns as small a complete suite as it finds with the given effort, or the best one within
// Options.Rows or Options.Coverage. The same options give the same suite on any number of cores, unless Time is set.
//
// If the context ends after the first suite, Generate returns the best so far and no error.
func (p *Problem) Generate(ctx context.Context, o Options) (*Suite, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	if o.Time > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, o.Time+Grace, ErrOutOfTime)
		defer cancel()
	}
	shared := p.shareRows(ctx, &o)
	finish, report := p.finisher(o, shared), o.Progress
	if report != nil {
		o.Progress = func(s *Suite) { report(finish(s)) }
	}
	build := p.complete
	switch {
	case o.Orthogonal:
		build = p.balanced
	case o.Rows > 0:
		build = p.withinRows
	case o.Coverage > 0 && o.Coverage < 1:
		build = p.reachingShare
	}
	suite, err := build(ctx, o)
	if errors.Is(err, context.DeadlineExceeded) {
		err = context.Cause(ctx)
	}
	if err != nil {
		return nil, err
	}
	return finish(suite), nil
}

func (o Options) check() error {
	switch {
	case o.Rows < 0:
		return fmt.Errorf("%d is not a number of rows; give 1 or more, or 0 for a complete suite", o.Rows)
	case !(o.Coverage >= 0 && o.Coverage <= 1):
		return fmt.Errorf("%v is not a share of coverage; give one from 0 to 1", o.Coverage)
	case o.Rows > 0 && o.Coverage > 0:
		return errors.New("ask for a number of rows or for a share of coverage, not for both")
	case o.Orthogonal && (o.Rows > 0 || o.Coverage > 0):
		return errors.New("an orthogonal array has a size of its own; ask for the limit or for the array, not for both")
	}
	return nil
}

// finisher returns the last steps that each suite of one search takes.
func (p *Problem) finisher(o Options, shared *sharing) func(*Suite) *Suite {
	renamed := p.shuffledValues(o)
	return func(s *Suite) *Suite {
		for f, values := range renamed {
			for _, row := range s.Rows {
				row[f] = values[row[f]]
			}
		}
		shared.restore(s)
		s.group(o.GroupBy)
		return s
	}
}

// valueKind is what tells values apart, beside the rules.
type valueKind struct {
	negative bool
	weight   int
}

// shuffledValues makes a seed give another suite even where a formula gives the rows. For each factor that no rule
// reads, it swaps values that are alike in their weights and marks, which changes neither validity nor coverage.
func (p *Problem) shuffledValues(o Options) map[model.FactorID][]model.ValueID {
	if o.Seed == 0 || len(o.Keep)+len(o.Start) > 0 {
		return nil
	}
	read := make([]bool, len(p.Model.Factors))
	for _, rule := range p.Model.Rules {
		if rule.Active() {
			for _, f := range model.Mentions(rule.Expr) {
				read[f] = true
			}
		}
	}
	random, renamed := rand.New(rand.NewPCG(o.Seed, 0)), map[model.FactorID][]model.ValueID{}
	for _, f := range slices.DeleteFunc(Inputs(p.Model), func(f model.FactorID) bool { return read[f] }) {
		values := p.Model.Factors[f].Values
		renamed[f] = make([]model.ValueID, len(values))
		alike := map[valueKind][]int{}
		for v, value := range values {
			kind := valueKind{value.Negative, max(value.Weight, 1)}
			alike[kind] = append(alike[kind], v)
			other := alike[kind][random.IntN(len(alike[kind]))]
			renamed[f][v] = renamed[f][other]
			renamed[f][other] = model.ValueID(v)
		}
	}
	return renamed
}
