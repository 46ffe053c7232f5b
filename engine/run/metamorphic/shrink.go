package metamorphic

import (
	"context"
	"errors"
	"math/bits"
	"slices"

	"pairlab/model"
	"pairlab/model/relation"
)

const (
	// shrinkBudget is the most smaller inputs tried for one failure.
	shrinkBudget = 1000
	// allSubsets is the most rows of which every subset is tried.
	allSubsets = 6
	// smallEnough is so few rows that shrinking a further case is not worth its runs.
	smallEnough = 3
)

// illustrate gives a result the smallest counterexample that the suspects shrink to.
func (r *run) illustrate(ctx context.Context, result *Result, suspects []trial) {
	var winner *shrinker
	for _, t := range suspects {
		s := &shrinker{run: r, trial: t, best: r.try(ctx, t, t.origin.Input, repeatOld), budget: shrinkBudget}
		if s.shrink(ctx); winner == nil || s.best.Old.Rows() < winner.best.Old.Rows() {
			winner = s
		}
		if winner.best.Old.Rows() <= smallEnough || winner.best.outcome == erred {
			break
		}
	}
	found := winner.best
	if found.outcome == violated {
		// A program that wavers must not be taken for one that breaks the relation.
		if found = r.try(ctx, winner.trial, found.Old, repeatBoth); found.outcome == erred {
			result.Errors, result.Failed = result.Errors+result.Failed, 0
		}
	}
	result.Example = r.example(winner.trial, found)
}

// shrinker looks for a smaller input on which a trial ends as it did.
type shrinker struct {
	*run
	trial  trial
	best   finding
	budget int
}

func (s *shrinker) shrink(ctx context.Context) {
	// An anchor's expected output belongs to its whole case.
	if s.trial.check.IsAnchor() || errors.Is(s.best.err, errTimeout) || errors.Is(s.best.err, errUnstable) {
		return
	}
	s.dropChunks(ctx)
	s.trySubsets(ctx)
	s.simplifySettings(ctx)
}

// adopt makes an input the best so far, if the trial still fails on it in the same way.
func (s *shrinker) adopt(ctx context.Context, in Input) bool {
	s.budget--
	f := s.try(ctx, s.trial, in, repeatNone)
	if errors.Is(f.err, errTimeout) {
		s.budget -= shrinkBudget / mostTimeouts
	}
	if f.outcome != s.best.outcome || f.err != nil && f.err.Error() != s.best.err.Error() {
		return false
	}
	s.best = f
	return true
}

func (s *shrinker) spent(ctx context.Context) bool { return s.budget <= 0 || ctx.Err() != nil }

func (s *shrinker) keep(ctx context.Context, positions []int) bool {
	if len(positions) == 0 || s.spent(ctx) {
		return false
	}
	in, err := s.best.Old.pick(positions)
	return err == nil && s.adopt(ctx, in)
}

// dropChunks drops halves, then quarters and so on, and at last single rows until none can go.
// It spares the row that the change is about.
func (s *shrinker) dropChunks(ctx context.Context) {
	for size := s.best.Old.Rows() / 2; size > 0; {
		before := s.best.Old.Rows()
		for start := 0; start < s.best.Old.Rows() && !s.spent(ctx); {
			rows := s.best.Old.Rows()
			rest := slices.DeleteFunc(upTo(rows), func(at int) bool { return at >= start && at < start+size && at != s.best.Row })
			if len(rest) == rows || !s.keep(ctx, rest) {
				start += size
			}
		}
		if size > 1 || s.best.Old.Rows() == before {
			size = min(size/2, max(s.best.Old.Rows()/2, 1))
		}
	}
}

// trySubsets finds what single drops cannot: rows that can only go together.
func (s *shrinker) trySubsets(ctx context.Context) {
	rows := s.best.Old.Rows()
	for size := 1; size < rows-1 && rows <= allSubsets; size++ {
		for set := range uint(1) << rows {
			if bits.OnesCount(set) == size &&
				s.keep(ctx, slices.DeleteFunc(upTo(rows), func(at int) bool { return set>>at&1 == 0 })) {
				return
			}
		}
	}
}

// simplifySettings moves each factor that the change leaves alone to its first
// value, so that the values which remain are those that matter.
func (s *shrinker) simplifySettings(ctx context.Context) {
	d := s.trial.origin.domain
	if d == nil || d.ofColumns {
		return
	}
	for _, name := range d.names {
		changed := slices.ContainsFunc(s.trial.check.Change.Names, func(w relation.Word) bool {
			return model.Fold(w.Text) == model.Fold(name)
		})
		in := s.best.Old.with(name, d.values(name)[0])
		if !changed && !s.spent(ctx) && !slices.Equal(in.Settings, s.best.Old.Settings) &&
			d.allows(ctx, in.settingNames(), in.settingValues()) {
			s.adopt(ctx, in)
		}
	}
}
