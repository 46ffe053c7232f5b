package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"pairlab/engine"
	"pairlab/engine/diagnose"
	"pairlab/engine/runner"
	"pairlab/model"
)

// Test is one row and its result.
type Test struct {
	ID string
	// Row has its blanks filled. It is nil where Flaw says why it cannot be run.
	Row  model.Row
	Flaw string
	// Outcome is the suite's own until the row is run.
	Outcome model.Outcome
	// Result is nil unless the harness has run the row.
	Result *runner.Result
	// values has the text for each name of the command line.
	values []string
}

// Harness is a suite tied to a command. One goroutine uses it at a time.
type Harness struct {
	// Tests has one for each row of the suite.
	Tests []Test
	// Extra has the runs that Recall and Isolate have added.
	Extra []Test

	problem *engine.Problem
	suite   *model.Suite
	line    *commandLine
	// misleading is set where the extra runs have proved to say nothing about values.
	misleading bool
}

// New prepares the suite's rows for a command whose arguments hold {Factor} placeholders.
func New(ctx context.Context, problem *engine.Problem, suite *model.Suite, command runner.Command) (*Harness, error) {
	line, err := newCommandLine(problem.Model, suite, command)
	if err != nil {
		return nil, err
	}
	audit, err := problem.Audit(ctx, suite.Rows)
	if err != nil {
		return nil, err
	}
	h := &Harness{problem: problem, suite: suite, line: line, Tests: make([]Test, len(suite.Rows))}
	outcomes, _ := suite.Outcomes()
	solver := problem.Rules.NewSession(ctx)
	for i, row := range suite.Rows {
		test := &h.Tests[i]
		test.ID, test.Outcome = suite.ID(i), outcomes[i]
		if fault, invalid := audit.Fault(i); invalid {
			test.Flaw = fault.Text
			continue
		}
		whole := slices.Clone(row)
		solver.Complete(whole, nil)
		for f, factor := range problem.Model.Factors {
			if factor.Result {
				whole[f] = row[f] // a result is derived, never picked
			}
		}
		test.Row = problem.Resolve(ctx, whole)
		test.values = line.suiteValues(test.ID, test.Row, suite.Table.Rows[i])
	}
	return h, ctx.Err()
}

// Command is the call that runs a test.
func (h *Harness) Command(test Test) runner.Command { return h.line.fill(test.values) }

// Call spells a test's command for a shell, with the values that its arguments leave to the environment.
func (h *Harness) Call(test Test) string { return h.line.call(test.values) }

// Notes are what the user should know of the command before it runs.
func (h *Harness) Notes() []string { return h.line.notes() }

// Count is how many of the suite's valid rows have the outcome.
func (h *Harness) Count(outcome model.Outcome) int {
	count := 0
	for _, test := range h.Tests {
		if test.Row != nil && test.Outcome == outcome {
			count++
		}
	}
	return count
}

// Partial reports whether some valid rows have a result and others have none,
// as after a run that was stopped.
func (h *Harness) Partial() bool {
	return h.Count(model.NotRun) > 0 && h.Count(model.Passed)+h.Count(model.Failed)+h.Count(model.Flaky) > 0
}

// Forget clears the outcomes of the valid rows, so that Run runs them all.
func (h *Harness) Forget() {
	for i, test := range h.Tests {
		if test.Row != nil {
			h.Tests[i].Outcome = model.NotRun
		}
	}
}

// Run runs each valid row that has no outcome, and calls done with its position
// as it ends. It stops with an error if the command cannot start or ctx ends.
func (h *Harness) Run(ctx context.Context, jobs int, done func(row int)) error {
	var (
		rows     []int
		commands []runner.Command
	)
	for i, test := range h.Tests {
		if test.Row != nil && test.Outcome == model.NotRun {
			rows, commands = append(rows, i), append(commands, h.Command(test))
		}
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	runner.RunAll(ctx, commands, jobs, func(i int, result runner.Result) {
		if err := h.Tests[rows[i]].take(result); err != nil {
			stop(err)
		} else {
			done(rows[i])
		}
	})
	if errors.Is(context.Cause(ctx), ErrNotStarted) {
		return context.Cause(ctx)
	}
	return ctx.Err()
}

// ErrNotStarted matches the error of a command that could not be started.
var ErrNotStarted = errors.New("the command did not start")

type startError string

func (e startError) Error() string      { return string(e) }
func (startError) Is(target error) bool { return target == ErrNotStarted }

// take records a result, unless it says nothing about the row.
func (t *Test) take(result runner.Result) error {
	switch result.Status {
	case runner.Cancelled:
		return context.Canceled
	case runner.NotStarted:
		return startError(result.Reason)
	case runner.Succeeded:
		t.Outcome = model.Passed
	default:
		t.Outcome = model.Failed
	}
	t.Result = &result
	return nil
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
	var trials []diagnose.Trial
	for _, test := range slices.Concat(h.Tests, h.Extra) {
		trials = append(trials, diagnose.Trial{Row: test.Row, Outcome: test.Outcome})
	}
	if h.line.carried != "" {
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
	report, err := diagnose.Isolate(ctx, h.problem.Model, h.problem.Rules, trials, budget, func(row model.Row) (model.Outcome, error) {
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
	kept, _ := h.suite.Outcomes()
	return kept[trial] != model.Flaky && !slices.ContainsFunc(h.Extra, func(t Test) bool {
		return t.sameRow(h.Tests[trial]) && t.Outcome == kept[trial]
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

// NewRows lists the extra runs but for repeats, and none if they would mislead a later diagnosis.
func (h *Harness) NewRows() []Test {
	if h.misleading {
		return nil
	}
	var fresh []Test
	for _, test := range h.Extra {
		if !slices.ContainsFunc(h.Tests, test.sameRow) && !slices.ContainsFunc(fresh, test.sameRow) {
			fresh = append(fresh, test)
		}
	}
	return fresh
}

// Evidence is a table of what was run but is not in the suite as it was given:
// the extra rows, and the rows whose blanks were filled. It is nil if there is none.
func (h *Harness) Evidence() *model.Table {
	var (
		rows     []model.Row
		outcomes []model.Outcome
	)
	for i, test := range slices.Concat(h.Tests, h.NewRows()) {
		if i >= len(h.Tests) || test.Result != nil && !slices.Equal(test.Row, h.suite.Rows[i]) {
			rows, outcomes = append(rows, test.Row), append(outcomes, test.Outcome)
		}
	}
	if rows == nil {
		return nil
	}
	table := h.problem.Model.Table(rows)
	h.problem.Model.Bind(table).Record(table, outcomes)
	return table
}

// Table is the suite with its results, followed by more rows. A blank is filled
// in each row that was run, so that the table says what was tested.
func (h *Harness) Table(more ...Test) *model.Table {
	tests := slices.Concat(h.Tests, more)
	rows, outcomes := make([]model.Row, len(tests)), make([]model.Outcome, len(tests))
	for i, test := range tests {
		if outcomes[i] = test.Outcome; test.Result != nil || i >= len(h.Tests) {
			rows[i] = test.Row
		}
	}
	table := h.suite.Extend(h.problem.Model, rows)
	columns := h.problem.Model.Bind(table).Columns
	for i, test := range tests {
		switch {
		case test.Result == nil:
		case i < len(h.Tests):
			h.spell(table.Rows[i], columns, test, h.suite.Rows[i])
		default:
			h.spell(table.Rows[i], columns, test, nil)
		}
	}
	h.suite.Record(table, outcomes)
	return table
}
