package diagnose

import (
	"context"
	"math/rand/v2"
	"slices"

	"pairlab/engine/internal/rules"
	"pairlab/model"
)

const (
	// mostStrayFailures is how many stray failures show that more runs would only chase noise.
	mostStrayFailures = 3
	// rowsToFindAPass is how many different rows are added before "every row fails".
	rowsToFindAPass = 6
	// focusChoices is how many failed rows are compared to pick the easiest to explain.
	focusChoices = 6
)

// inquiry is the results so far and what has been concluded from them.
type inquiry struct {
	model *model.Model
	rows  *rowMaker
	rng   *rand.Rand
	tried evidence
	// causes have stood their challenges, though a later cause can reopen them.
	causes []model.Tuple
	// confirmed remembers the answers of challenge.
	confirmed map[string]bool
	// focus is the failed row whose cause is being sought.
	focus model.Row
	// hopeless has the key of each failed row in which no suspect is left.
	hopeless map[string]bool
	masked   masking

	// isolating is set where the inquiry has rows run, and so can ask for repeats.
	isolating bool
	budget    int
	given     int
	extra     []Trial
}

// step is a row to try.
type step struct {
	row        model.Row
	challenges model.Tuple
}

func newInquiry(ctx context.Context, m *model.Model, set *rules.Set, trials []Trial) *inquiry {
	q := &inquiry{
		model: m, rows: newRowMaker(ctx, m, set), rng: rand.New(rand.NewPCG(1, 1)), given: len(trials),
		tried: evidence{index: map[string]int{}}, hopeless: map[string]bool{}, confirmed: map[string]bool{},
	}
	for number, trial := range trials {
		if trial.Outcome != model.NotRun && q.rows.valid(trial.Row) {
			q.tried.add(number, Trial{q.rows.inputsOf(trial.Row), trial.Outcome}, nil)
		}
	}
	return q
}

// next draws every conclusion that the results allow, and returns the row to
// try next, or nil when no row would add anything.
func (q *inquiry) next() *step {
	q.causes = slices.DeleteFunc(q.causes, q.tried.cleared)
	switch {
	case !q.tried.any(tried.failed), q.isolating && q.tooFlaky():
		return nil
	case !q.tried.any(tried.passed):
		return q.seekPass()
	case q.failuresRunning() >= failuresBeforeAControl, q.relapses() > 0:
		return q.control()
	}
	for q.rows.ctx.Err() == nil {
		q.dropRedundantCauses()
		for _, cause := range q.causes {
			if next := q.challenge(cause); next != nil {
				return next
			}
		}
		unexplained := slices.DeleteFunc(q.tried.failedWithout(q.causes), func(t tried) bool { return q.hopeless[keyOf(t.row)] })
		if len(unexplained) == 0 {
			return q.conclude()
		}
		if next := q.explain(unexplained); next != nil {
			return next
		}
	}
	return nil
}

// conclude returns what is left to try once each failure is explained.
func (q *inquiry) conclude() *step {
	if next := q.unmask(); next != nil {
		return next
	}
	if slices.ContainsFunc(q.causes, func(cause model.Tuple) bool { return !q.controlled(cause) }) {
		return q.control()
	}
	return nil
}

func (q *inquiry) tooFlaky() bool { return q.tried.strayFailures() >= mostStrayFailures }

// seekPass tries rows unlike the failed ones: without a pass there is nothing to compare.
func (q *inquiry) seekPass() *step {
	if len(q.extra) >= rowsToFindAPass {
		return nil
	}
	if row := q.unlike(nil, q.tried.rows, nil); row != nil {
		return &step{row: row}
	}
	return nil
}

// explain returns a step towards the cause of one failure. If it returns nil,
// that failure has got its cause or has been given up.
func (q *inquiry) explain(unexplained []tried) *step {
	focus := q.chooseFocus(unexplained)
	if q.isolating && focus.failures < 2 {
		return &step{row: focus.row} // a failure that does not repeat has no cause to find
	}
	suspects := q.newSearch(focus.row, unexplained).run(likelySizes)
	if len(suspects) == 0 {
		q.hopeless[keyOf(focus.row)] = true
		return nil
	}
	if row := q.split(focus.row, suspects); row != nil {
		return &step{row: row}
	}
	next := q.challenge(suspects[0].tuple)
	if next == nil {
		q.causes = append(q.causes, suspects[0].tuple)
	}
	return next
}

// chooseFocus stays with a row until it is explained. Then it takes the one with
// the likeliest suspect, since a common cause upsets the search for a rare one.
func (q *inquiry) chooseFocus(unexplained []tried) tried {
	if at := slices.IndexFunc(unexplained, func(t tried) bool { return slices.Equal(t.row, q.focus) }); at >= 0 {
		return unexplained[at]
	}
	best, bestOdds := unexplained[0], 0.0
	for _, t := range unexplained[:min(len(unexplained), focusChoices)] {
		if suspects := q.newSearch(t.row, unexplained).run(likelySizes); len(suspects) > 0 && suspects[0].odds > bestOdds {
			best, bestOdds = t, suspects[0].odds
		}
	}
	q.focus = best.row
	return best
}

// dropRedundantCauses drops each cause whose rows all hold another cause.
func (q *inquiry) dropRedundantCauses() {
	for i := 0; i < len(q.causes); i++ {
		if len(q.support(q.causes[i])) == 0 {
			q.causes = slices.Delete(q.causes, i, i+1)
			i--
		}
	}
}

// otherCauses lists the causes but for this tuple.
func (q *inquiry) otherCauses(tuple model.Tuple) []model.Tuple {
	return slices.DeleteFunc(slices.Clone(q.causes), func(cause model.Tuple) bool { return slices.Equal(cause, tuple) })
}

// support lists the failed rows that hold the tuple and no other cause.
func (q *inquiry) support(tuple model.Tuple) []tried {
	return slices.DeleteFunc(q.tried.failedWithout(q.otherCauses(tuple)), func(t tried) bool { return !t.row.Holds(tuple) })
}
