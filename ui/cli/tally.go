package cli

import (
	"fmt"

	"pairlab/engine/run/harness"
	"pairlab/model"
)

// tally counts a suite's tests by their results.
type tally struct {
	Rows    int `json:"rows"`
	Passed  int `json:"passed"`
	Failed  int `json:"failed"`
	Flaky   int `json:"flaky"`
	NotRun  int `json:"not_run"`
	Skipped int `json:"skipped"`
	Invalid int `json:"invalid_rows"`
}

func tallyOf(tests []harness.Test) tally {
	standings, outcomes := map[harness.Standing]int{}, map[model.Outcome]int{}
	for _, test := range tests {
		if standings[test.Standing]++; test.Standing == harness.Runnable {
			outcomes[test.Outcome]++
		}
	}
	return tally{
		Rows: len(tests) - standings[harness.Note], Skipped: standings[harness.Skipped], Invalid: standings[harness.Invalid],
		Passed: outcomes[model.Passed], Failed: outcomes[model.Failed], Flaky: outcomes[model.Flaky],
		NotRun: outcomes[model.NotRun],
	}
}

// allWell is false where nothing has passed, so that skipping every row fools no CI job.
func (t tally) allWell() bool { return t.Passed > 0 && t.Passed+t.Skipped == t.Rows }

func (t tally) String() string {
	text := fmt.Sprintf("%s: %d passed, %d failed", model.Plural(t.Rows, "row"), t.Passed, t.Failed)
	for _, part := range []struct {
		count int
		words string
	}{{t.Flaky, "flaky"}, {t.NotRun, "not run"}, {t.Skipped, "skipped"}, {t.Invalid, "invalid"}} {
		if part.count > 0 {
			text += fmt.Sprintf(", %d %s", part.count, part.words)
		}
	}
	return text
}
