package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"pairlab/engine/run/harness"
	"pairlab/engine/run/process"
	"pairlab/model"
	"pairlab/ui/report/junit"
)

func (r runOutcome) writeJUnit(cmd *cobra.Command, to *output, name string) error {
	suite := junit.Suite{Name: name}
	for _, test := range r.Tests {
		if test.Standing != harness.Note {
			suite.Cases = append(suite.Cases, r.junitCase(test))
		}
	}
	data, err := junit.Marshal(suite)
	if err != nil {
		return err
	}
	return to.writeBytes(cmd, data)
}

func (r runOutcome) junitCase(test harness.Test) junit.Case {
	switch test.Standing {
	case harness.Skipped:
		return junit.Case{Name: test.ID, Status: junit.Skipped, Message: "marked to be skipped"}
	case harness.Invalid:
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
		if result.Status == process.TimedOut || result.Status == process.Crashed {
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
