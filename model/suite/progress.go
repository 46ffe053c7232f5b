package suite

import (
	"fmt"

	"pairlab/model"
)

// Progress counts a suite's tests by their results. One that is skipped, blocked or to retest is not run.
type Progress struct {
	Passed int `json:"passed"`
	Failed int `json:"failed"`
	Flaky  int `json:"flaky"`
	NotRun int `json:"not_run"`
}

// Progress is nil if the suite has no column for results.
func (s *Suite) Progress() *Progress {
	if !s.HasResults() {
		return nil
	}
	counts := s.Tally()
	return &Progress{counts[model.Passed], counts[model.Failed], counts[model.Flaky], counts[model.NotRun]}
}

// String is "3 passed, 1 failed, 2 not run".
func (p *Progress) String() string {
	text := fmt.Sprintf("%d passed, %d failed, %d not run", p.Passed, p.Failed, p.NotRun)
	if p.Flaky > 0 {
		text += fmt.Sprintf(", %d flaky", p.Flaky)
	}
	return text
}
