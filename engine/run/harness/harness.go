package harness

import (
	"context"
	"errors"
	"slices"

	"pairlab/engine"
	"pairlab/engine/internal/rules"
	"pairlab/engine/run/process"
	"pairlab/model"
	"pairlab/model/suite"
)

// Standing says whether a row of the suite is run, or why not.
type Standing int

// The standings. A Skipped row says so in its Result cell, and a Note is a heading or a removed row.
const (
	Runnable Standing = iota
	Invalid
	Skipped
	Note
)

// Test is one row and its result.
type Test struct {
	ID       string
	Standing Standing
	// Row is nil unless the test is Runnable. In a Harness, its blanks are filled.
	Row model.Row
	// Flaw says why the test is Invalid.
	Flaw string
	// Outcome is the suite's own until the row is run, unless the harness has filled in an input.
	Outcome model.Outcome
	// Result is nil unless the harness has run the row.
	Result *process.Result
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
	suite   *suite.Suite
	line    *commandLine
	// misleading is set where the extra runs have proved to say nothing about values.
	misleading bool
}

// New prepares the suite's rows for a command whose arguments hold {Factor} placeholders.
func New(ctx context.Context, problem *engine.Problem, s *suite.Suite, command process.Command) (*Harness, error) {
	line, err := newCommandLine(s, command)
	if err != nil {
		return nil, err
	}
	tests, err := Triage(ctx, problem, s)
	if err != nil {
		return nil, err
	}
	fillForCoverage(ctx, problem, s, tests)
	solver := problem.Rules.NewSession(ctx)
	for i := range tests {
		if test := &tests[i]; test.Standing == Runnable {
			test.Row = problem.Resolve(ctx, withInputsFilled(problem.Model, solver, test.Row))
			if s.FillsInput(s.Rows[i].Values, test.Row) {
				test.Outcome = model.NotRun
			}
			test.values = line.suiteValues(test.ID, test.Row, i)
		}
	}
	return &Harness{Tests: tests, problem: problem, suite: s, line: line}, ctx.Err()
}

// Triage gives a test for each row of a suite, with its recorded outcome and its blanks still open.
func Triage(ctx context.Context, problem *engine.Problem, s *suite.Suite) ([]Test, error) {
	audit, err := problem.Audit(ctx, s.Values())
	if err != nil {
		return nil, err
	}
	tests, names := make([]Test, len(s.Rows)), s.Names()
	for i, row := range s.Rows {
		test := &tests[i]
		test.ID, test.Outcome = names[i], row.Outcome()
		switch fault, invalid := audit.Fault(i); {
		case !row.IsTest():
			test.Standing = Note
		case row.Skipped():
			test.Standing = Skipped
		case invalid:
			test.Standing, test.Flaw = Invalid, fault.Text
		default:
			test.Row = row.Values
		}
	}
	return tests, nil
}

// fillForCoverage chooses the tests' blank inputs so that they cover many pairs, as generating does.
// Where it cannot, it leaves them blank, and any valid value will do.
func fillForCoverage(ctx context.Context, problem *engine.Problem, s *suite.Suite, tests []Test) {
	var places []int
	var rows []model.Row
	anyFull := make(model.Row, len(s.Model.Factors))
	for at, test := range tests {
		if test.Standing == Runnable {
			places, rows = append(places, at), append(rows, test.Row)
		}
	}
	if !slices.ContainsFunc(rows, func(row model.Row) bool { return s.FillsInput(row, anyFull) }) {
		return
	}
	pairs, err := problem.At(ctx, model.DefaultStrength)
	if err != nil {
		return
	}
	found, err := pairs.Generate(ctx, engine.Options{Effort: engine.Quick, Keep: rows})
	if err != nil {
		return
	}
	for i, origin := range found.Origins {
		if origin.Source == engine.Kept {
			tests[places[origin.Index]].Row = found.Rows[i]
		}
	}
}

// withInputsFilled leaves a blank result blank, since a result is derived and never picked.
func withInputsFilled(m *model.Model, solver *rules.Session, row model.Row) model.Row {
	whole := slices.Clone(row)
	solver.Complete(whole, nil)
	for f, factor := range m.Factors {
		if factor.Result {
			whole[f] = row[f]
		}
	}
	return whole
}

// Command is the call that runs a test.
func (h *Harness) Command(test Test) process.Command { return h.line.fill(test.values) }

// Call spells a test's command for a shell, with the values that its arguments leave to the environment.
func (h *Harness) Call(test Test) string { return h.line.call(test.values) }

// Notes are what the user should know of the command before it runs.
func (h *Harness) Notes() []string { return h.line.notes() }

// Count is how many of the suite's runnable rows have the outcome.
func (h *Harness) Count(outcome model.Outcome) int {
	count := 0
	for _, test := range h.Tests {
		if test.Row != nil && test.Outcome == outcome {
			count++
		}
	}
	return count
}

// Partial reports whether some runnable rows have a result and others have none.
func (h *Harness) Partial() bool {
	return h.Count(model.NotRun) > 0 && h.Count(model.Passed)+h.Count(model.Failed)+h.Count(model.Flaky) > 0
}

// Stopped reports whether the suite's results are those of a run that did not finish.
func (h *Harness) Stopped() bool { return h.Partial() && h.suite.Count(suite.Row.Pending) > 0 }

// Forget clears the outcomes of the runnable rows, so that Run runs them all.
func (h *Harness) Forget() {
	for i, test := range h.Tests {
		if test.Row != nil {
			h.Tests[i].Outcome = model.NotRun
		}
	}
}

// Run runs each runnable row that has no outcome, and calls done with its position
// as it ends. It stops with an error if the command cannot start or ctx ends.
func (h *Harness) Run(ctx context.Context, jobs int, done func(row int)) error {
	var (
		rows     []int
		commands []process.Command
	)
	for i, test := range h.Tests {
		if test.Row != nil && test.Outcome == model.NotRun {
			rows, commands = append(rows, i), append(commands, h.Command(test))
		}
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	process.RunAll(ctx, commands, jobs, func(i int, result process.Result) {
		if err := h.Tests[rows[i]].take(result); err != nil {
			stop(err)
		} else {
			done(rows[i])
		}
	})
	if cause, ok := errors.AsType[startError](context.Cause(ctx)); ok {
		return cause
	}
	return ctx.Err()
}

// startError says why the command could not be started.
type startError string

func (e startError) Error() string { return string(e) }

// take records a result, unless it says nothing about the row.
func (t *Test) take(result process.Result) error {
	switch result.Status {
	case process.Cancelled:
		return context.Canceled
	case process.NotStarted:
		return startError(result.Reason)
	case process.Succeeded:
		t.Outcome = model.Passed
	default:
		t.Outcome = model.Failed
	}
	t.Result = &result
	return nil
}
