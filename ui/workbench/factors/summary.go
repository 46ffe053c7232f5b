package factors

import (
	"context"
	"math/big"

	"pairlab/engine"
	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/jobs"
)

// liveSummary keeps the engine's summary of the suite up to date. Until a new one is ready, the last one stands.
type liveSummary struct {
	now engine.Summary
	// proved says that the bound is of the model as it stands.
	proved bool

	// The combinations are counted apart, since they are known long before the search ends.
	combinations jobs.Value[*engine.Problem, combinations]
	whole        jobs.Value[*factordoc.Coverage, engine.Summary]
}

// combinations counts all rows, and those that the rules allow.
type combinations struct{ all, valid *big.Int }

func (l *liveSummary) observe(s *scene) {
	problem, goal := s.doc.Problem(), s.settled(s.doc.Strength())
	l.proved = false
	if problem == nil {
		if !s.doc.Busy() {
			l.now = engine.Summary{}
		}
		return
	}
	if goal != nil && !s.doc.Searching() {
		rows := s.doc.Rows()
		l.whole.Get(s.shell.Scheduler, goal, func(ctx context.Context) engine.Summary {
			var kept []model.Row
			for _, row := range rows {
				if row.Kept() && !row.Removed {
					kept = append(kept, row.Values)
				}
			}
			summary, _ := goal.Summary(ctx, kept) // it fails only when cancelled
			return summary
		})
	}
	if of, summary, known := l.whole.Last(); known && of.Problem == problem {
		l.now, l.proved = summary, true
		return
	}
	l.now.Bound, l.now.FewestWithKept = engine.Bound{}, 0
	if counted, ready := l.combinations.Get(s.shell.Scheduler, problem, func(ctx context.Context) combinations {
		all, valid := problem.Combinations(ctx)
		return combinations{all, valid}
	}); ready {
		l.now.Combinations, l.now.Valid = counted.all, counted.valid
	}
}

// bound is the fewest rows that a suite could have, and whether a suite that small is known. It is 0 until it is proved.
func (s *scene) bound() (rows int, minimum bool) {
	if !s.summary.proved || s.doc.Best() == 0 {
		return 0, false
	}
	rows = s.summary.now.Bound.Rows
	return rows, s.doc.Best() <= rows
}
