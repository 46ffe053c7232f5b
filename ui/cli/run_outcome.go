package cli

import (
	"fmt"
	"io"
	"slices"

	"pairlab/engine/diagnose"
	"pairlab/engine/run/harness"
	"pairlab/model"
)

// runOutcome is a run that has ended or was stopped.
type runOutcome struct {
	*harness.Harness
	model *model.Model
	// report is nil if the run ended before its last row.
	report  *diagnose.Report
	stopped bool
}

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

func (r runOutcome) print(out io.Writer) {
	fmt.Fprintln(out, tallyOf(r.Tests))
	if r.report != nil && r.report.Verdict != diagnose.NoFailures {
		r.findings().print(out)
	}
	if r.contradictsEarlierRun() {
		fmt.Fprintln(out, "a result that was kept from before is no longer true; "+
			"if the program has changed since, --all runs every row again")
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
	return runJSON{tallyOf(r.Tests), r.stopped, r.findings().toJSON(), len(r.Extra), r.testsJSON(r.Tests), r.testsJSON(r.Extra)}
}

func (r runOutcome) testsJSON(tests []harness.Test) []testJSON {
	list := make([]testJSON, 0, len(tests))
	for _, test := range tests {
		t := testJSON{ID: test.ID, Values: valuesByFactor(r.model, test.Row.Tuple()), Result: test.Outcome.String()}
		switch test.Standing {
		case harness.Note:
			continue
		case harness.Skipped:
			t.Result = "skipped"
		case harness.Invalid:
			t.Result, t.Reason = "invalid", test.Flaw
		}
		if result := test.Result; result != nil {
			t.Reason, t.Command, t.Seconds = result.Reason, r.Command(test).Args, result.Elapsed.Seconds()
			t.Stdout, t.Stderr, t.Cut = result.Stdout.Text, result.Stderr.Text, result.Stdout.Cut || result.Stderr.Cut
		}
		list = append(list, t)
	}
	return list
}
