package diagnose

import (
	"context"

	"pairlab/engine/internal/rules"
	"pairlab/model"
)

// Trial is a row and what happened to it. One that was not run, or whose row is
// nil or invalid, is ignored but keeps its number.
type Trial struct {
	Row     model.Row
	Outcome model.Outcome
}

// Diagnose reports what recorded results show. The set is the model's compiled rules.
func Diagnose(ctx context.Context, m *model.Model, set *rules.Set, trials []Trial) (*Report, error) {
	q := newInquiry(ctx, m, set, trials)
	report := q.report(q.next())
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return report, nil
}

// DefaultBudget is enough extra runs for several causes among 100 factors.
const DefaultBudget = 200

// Try runs one valid row, whose result factors are blank.
type Try func(model.Row) (model.Outcome, error)

// Isolate tries up to budget extra rows, until each failure has a confirmed
// cause. When try fails or ctx ends, it returns the error and the report so far.
func Isolate(ctx context.Context, m *model.Model, set *rules.Set, trials []Trial, budget int, try Try) (*Report, error) {
	// A cancelled solver says that no row exists, which would pass for a proof.
	q := newInquiry(context.WithoutCancel(ctx), m, set, trials)
	q.isolating, q.budget = true, budget
	for {
		next := q.next()
		if next == nil || len(q.extra) >= budget {
			return q.report(next), nil
		}
		if err := ctx.Err(); err != nil {
			return q.report(next), err
		}
		outcome, err := try(next.row)
		if err != nil {
			return q.report(next), err
		}
		trial := Trial{next.row, outcome}
		q.tried.add(len(trials)+len(q.extra), trial, next.challenges)
		q.extra = append(q.extra, trial)
	}
}
