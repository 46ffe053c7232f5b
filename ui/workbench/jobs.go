package workbench

import (
	"context"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"pairlab/ui/jobs"
)

// Job is the running work that Start and Watch hand to their function.
type Job = jobs.Job

// reportsMsg tells Update that jobs have reported.
type reportsMsg struct{}

// Await waits for a job to report, and returns the message that delivers the report.
func (s *Shell) Await(ctx context.Context) (tea.Msg, error) { return reportsMsg{}, s.Wait(ctx) }

// reportInterval is the least time between two frames that jobs cause.
const reportInterval = 8 * time.Millisecond

// awaitReports is Await as a command. Update gives it again after each delivery.
func (s *Shell) awaitReports() tea.Msg {
	time.Sleep(reportInterval)
	msg, _ := s.Await(context.Background())
	return msg
}

const holdJob = "hold"

// Hold does slow work that the next keys depend on, such as reading a long text
// again. The screen goes on drawing, and the keys wait their turn.
func (s *Shell) Hold(work func() (apply func())) {
	s.Start(holdJob, func(context.Context, *Job) func() { return work() })
}

// release plays the keys that have waited, until one of them holds the rest.
func (s *Shell) release() {
	for len(s.waiting) > 0 && !s.Running(holdJob) {
		key := s.waiting[0]
		s.waiting = s.waiting[1:]
		s.refresh()
		s.press(key)
	}
}
