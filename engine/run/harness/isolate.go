package harness

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"pairlab/engine/diagnose"
	"pairlab/model"
)

// Trials gives tests in the terms of package diagnose.
func Trials(tests []Test) []diagnose.Trial {
	trials := make([]diagnose.Trial, len(tests))
	for i, test := range tests {
		trials[i] = diagnose.Trial{Row: test.Row, Outcome: test.Outcome}
	}
	return trials
}

// Recall takes up the extra rows of an earlier run, so that Isolate goes on from them.
func (h *Harness) Recall(trials []diagnose.Trial) {
	for _, trial := range trials {
		if !slices.Contains(trial.Row, model.Unknown) {
			h.Extra = append(h.Extra, Test{ID: h.nextExtraID(), Row: trial.Row, Outcome: trial.Outcome})
		}
	}
}

func (h *Harness) nextExtraID() string { return fmt.Sprintf("extra %d", len(h.Extra)+1) }

// Isolate runs up to budget extra rows to find the cause of each failure, and
// calls done after each. Its report numbers the Tests and then the Extra runs.
// If it is stopped, it returns the report so far beside the error.
func (h *Harness) Isolate(ctx context.Context, budget int, done func(Test)) (*diagnose.Report, error) {
	trials := Trials(slices.Concat(h.Tests, h.Extra))
	if h.line.ownColumn != "" {
		return diagnose.Diagnose(context.WithoutCancel(ctx), h.problem.Model, h.problem.Rules, trials)
	}
	run := func(test Test) (model.Outcome, error) {
		if err := test.take(h.Command(test).Run(ctx)); err != nil {
			return model.NotRun, err
		}
		h.Extra = append(h.Extra, test)
		done(test)
		return test.Outcome, nil
	}
	report, err := diagnose.Isolate(ctx, h.problem.Model, h.problem.Rules, trials, budget,
		func(row model.Row) (model.Outcome, error) {
			return run(h.extraTest(ctx, row))
		})
	err = cmp.Or(err, h.checkAliases(ctx, report, budget, run))
	h.misleading = report.Broke || report.Verdict == diagnose.AliasesDiffer
	for _, trial := range report.Flaky {
		h.Trial(trial).Outcome = model.Flaky
	}
	return report, err
}

// Overturned reports whether a flaky trial had its result from the suite, and only the opposite one since.
func (h *Harness) Overturned(trial int) bool {
	if trial >= len(h.Tests) || h.Tests[trial].Result != nil {
		return false
	}
	kept := h.suite.Rows[trial].Outcome()
	return kept != model.Flaky && !slices.ContainsFunc(h.Extra, func(t Test) bool {
		return t.sameRow(h.Tests[trial]) && t.Outcome == kept
	})
}

// Trial is the test that a report's number stands for.
func (h *Harness) Trial(number int) *Test {
	if number < len(h.Tests) {
		return &h.Tests[number]
	}
	return &h.Extra[number-len(h.Tests)]
}

// extraTest spells each value as the failed rows did, so that a repeat is the very same call.
func (h *Harness) extraTest(ctx context.Context, inputs model.Row) Test {
	test := Test{ID: h.nextExtraID(), Row: h.problem.Resolve(context.WithoutCancel(ctx), inputs)}
	test.values = h.line.values(test.ID, test.Row)
	if same := slices.IndexFunc(h.Tests, test.sameRow); same >= 0 {
		copy(test.values, h.Tests[same].values[:len(test.Row)])
		return test
	}
	for _, failed := range slices.Backward(h.Tests) {
		for f := 0; failed.Outcome == model.Failed && f < len(failed.Row); f++ {
			if failed.Row[f] == test.Row[f] {
				test.values[f] = failed.values[f]
			}
		}
	}
	return test
}

func (t Test) sameRow(other Test) bool { return slices.Equal(t.Row, other.Row) }
