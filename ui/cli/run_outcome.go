package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"pairlab/engine/diagnose"
	"pairlab/engine/harness"
	"pairlab/engine/runner"
	"pairlab/model"
	"pairlab/ui/junit"
)

// runOutcome is a run that has ended or was stopped.
type runOutcome struct {
	*harness.Harness
	model *model.Model
	// report is nil if the run ended before its last row.
	report  *diagnose.Report
	stopped bool
}

func (r runOutcome) allWell() bool { return r.Count(model.Passed) == len(r.Tests) }

// rowsToAdd keeps the extra rows of a stopped isolation, and after them the row
// that was to be next, so that a second call finds something left to do.
func (r runOutcome) rowsToAdd(keepExtra bool) []harness.Test {
	switch {
	case r.stopped && r.report != nil && r.report.Next != nil:
		return append(r.NewRows(), harness.Test{Row: r.report.Next})
	case keepExtra:
		return r.NewRows()
	}
	return nil
}

func (r runOutcome) findings() findings {
	return findings{r.model, r.report, len(r.Tests), func(trial int) string { return r.Trial(trial).ID }}
}

func (r runOutcome) tally() tally {
	outcomes := make([]model.Outcome, 0, len(r.Tests))
	for _, test := range r.Tests {
		if test.Row != nil {
			outcomes = append(outcomes, test.Outcome)
		}
	}
	return tallyOf(outcomes, len(r.Tests))
}

func (r runOutcome) print(out io.Writer) {
	fmt.Fprintln(out, r.tally())
	if r.report != nil && r.report.Verdict != diagnose.NoFailures {
		r.findings().print(out)
	}
	if r.contradictsEarlierRun() {
		fmt.Fprintln(out, "a result that was kept from before no longer holds; if the program has changed since, --all runs every row again")
	}
}

func (r runOutcome) contradictsEarlierRun() bool {
	return r.report != nil && slices.ContainsFunc(r.report.Flaky, r.Overturned)
}

type runJSON struct {
	tally
	Stopped bool `json:"stopped"`
	findingsJSON
	ExtraRuns int        `json:"extra_runs"`
	Results   []testJSON `json:"results"`
	Extra     []testJSON `json:"extra"`
}

type testJSON struct {
	ID      string            `json:"id"`
	Values  map[string]string `json:"values"`
	Result  string            `json:"result"`
	Reason  string            `json:"reason,omitempty"`
	Command []string          `json:"command,omitempty"`
	Seconds float64           `json:"seconds,omitempty"`
	Stdout  string            `json:"stdout,omitempty"`
	Stderr  string            `json:"stderr,omitempty"`
	Cut     bool              `json:"output_cut,omitempty"`
}

func (r runOutcome) toJSON() runJSON {
	return runJSON{r.tally(), r.stopped, r.findings().toJSON(), len(r.Extra), r.testsJSON(r.Tests), r.testsJSON(r.Extra)}
}

func (r runOutcome) testsJSON(tests []harness.Test) []testJSON {
	list := make([]testJSON, len(tests))
	for i, test := range tests {
		t := testJSON{ID: test.ID, Values: valuesByFactor(r.model, test.Row.Tuple()), Result: test.Outcome.String()}
		if test.Flaw != "" {
			t.Result, t.Reason = "invalid", test.Flaw
		}
		if result := test.Result; result != nil {
			t.Reason, t.Command, t.Seconds = result.Reason, r.Command(test).Args, result.Elapsed.Seconds()
			t.Stdout, t.Stderr, t.Cut = result.Stdout.Text, result.Stderr.Text, result.Stdout.Cut || result.Stderr.Cut
		}
		list[i] = t
	}
	return list
}

func (r runOutcome) writeJUnit(cmd *cobra.Command, to *output, name string) error {
	suite := junit.Suite{Name: name}
	for _, test := range r.Tests {
		suite.Cases = append(suite.Cases, r.junitCase(test))
	}
	data, err := junit.Marshal(suite)
	if err != nil {
		return err
	}
	return to.writeBytes(cmd, data)
}

func (r runOutcome) junitCase(test harness.Test) junit.Case {
	if test.Flaw != "" {
		return junit.Case{Name: test.ID, Status: junit.Errored, Message: "not run: " + test.Flaw}
	}
	c := junit.Case{Name: test.ID + ": " + r.model.Describe(test.Row.Tuple()), Message: test.Outcome.String()}
	switch test.Outcome {
	case model.NotRun:
		c.Status = junit.Skipped
	case model.Failed, model.Flaky:
		c.Status, c.Detail = junit.Failed, strings.Join(slices.Insert(r.causesIn(test.Row), 0, r.Call(test)), "\n")
	}
	if result := test.Result; result != nil {
		c.Message += ": " + result.Reason
		c.Elapsed, c.Stdout, c.Stderr = result.Elapsed, result.Stdout.Text, result.Stderr.Text
		if result.Status == runner.TimedOut || result.Status == runner.Crashed {
			c.Status = junit.Errored
		}
	}
	return c
}

func (r runOutcome) causesIn(row model.Row) []string {
	var lines []string
	for i := 0; r.report != nil && i < len(r.report.Causes); i++ {
		if cause := r.report.Causes[i].Tuple; row.Holds(cause) {
			lines = append(lines, "cause: "+r.model.Describe(cause))
		}
	}
	return lines
}
