package suite

import (
	"fmt"

	"pairlab/model"
)

// Progress counts a suite's tests by their results. One that is blocked or to retest is not run.
type Progress struct {
	Passed  int `json:"passed"`
	Failed  int `json:"failed"`
	Flaky   int `json:"flaky"`
	NotRun  int `json:"not_run"`
	Skipped int `json:"skipped"`
	// Retest counts those of NotRun whose result was set aside when their values changed.
	Retest int `json:"to_retest"`
}

// Progress is nil if the suite has no column for results.
func (s *Suite) Progress() *Progress {
	if !s.HasResults() {
		return nil
	}
	counts := s.Tally()
	skipped := s.Count(func(r Row) bool { return r.IsTest() && r.Skipped() })
	return &Progress{
		Passed: counts[model.Passed], Failed: counts[model.Failed], Flaky: counts[model.Flaky],
		NotRun: counts[model.NotRun] - skipped, Skipped: skipped,
		Retest: s.Count(func(r Row) bool { return r.IsTest() && r.AwaitsRetest() }),
	}
}

// String is "3 passed, 1 failed, 2 not run".
func (p *Progress) String() string {
	text := fmt.Sprintf("%d passed, %d failed, %d not run", p.Passed, p.Failed, p.NotRun)
	if p.Retest > 0 {
		text += fmt.Sprintf(" (%d to retest)", p.Retest)
	}
	if p.Skipped > 0 {
		text += fmt.Sprintf(", %d skipped", p.Skipped)
	}
	if p.Flaky > 0 {
		text += fmt.Sprintf(", %d flaky", p.Flaky)
	}
	return text
}
