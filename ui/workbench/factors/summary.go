package factors

import (
	"context"
	"math/big"

	"pairlab/engine"
	"pairlab/ui/jobs"
)

// liveSummary is the summary that the header shows. The combinations are counted apart, since they are known
// long before the search ends. Until they are, the last count stands, so that the header keeps still while the user types.
type liveSummary struct {
	now engine.Summary
	// proved says that now has the bound and the combinations of the model as it stands.
	proved       bool
	combinations jobs.Value[*engine.Problem, *big.Int]
}

func (l *liveSummary) observe(s *scene) {
	problem := s.doc.Problem()
	if _, l.proved = s.doc.Bound(); l.proved {
		summary, _ := s.doc.Summary()
		l.now = *summary
		return
	}
	l.now = engine.Summary{Valid: l.now.Valid}
	if problem == nil {
		if !s.doc.Busy() {
			l.now.Valid = nil
		}
		return
	}
	if valid, ready := l.combinations.Get(s.shell.Scheduler, problem, func(ctx context.Context) *big.Int {
		_, valid := problem.Combinations(ctx)
		return valid
	}); ready {
		l.now.Valid = valid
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
