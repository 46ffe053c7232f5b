package workbench

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// Work runs on a goroutine of its own, and must touch nothing that the screen
// does. What it returns, unless nil, runs on the screen's goroutine.
type Work func(ctx context.Context, job *Job) (apply func())

// Job is running work. Whatever it reports after being cancelled is dropped.
type Job struct {
	name    string
	ctx     context.Context
	cancel  context.CancelFunc
	mailbox *mailbox
	// waits marks a job that is idle until something happens.
	waits bool
}

// Send runs apply on the screen's goroutine. Calls keep their order.
func (j *Job) Send(apply func()) { j.mailbox.post(letter{job: j, apply: apply}) }

// Progress is Send for news of which only the latest matters.
func (j *Job) Progress(apply func()) { j.mailbox.post(letter{job: j, apply: apply, perishable: true}) }

// jobTable holds the open mode's jobs by name.
type jobTable map[string]*Job

func (t jobTable) cancelAll() {
	for _, job := range t {
		job.cancel()
	}
	clear(t)
}

// Start runs work in the background, in place of any job of the same name.
func (s *Shell) Start(name string, work Work) { s.launch(name, work, false) }

// Watch is Start for work that mostly waits, such as for a file to change.
func (s *Shell) Watch(name string, work Work) { s.launch(name, work, true) }

// After runs apply after a delay, in place of any timer of the same name.
func (s *Shell) After(name string, delay time.Duration, apply func()) {
	s.Watch(name, func(ctx context.Context, _ *Job) func() {
		select {
		case <-time.After(delay):
		case <-ctx.Done():
		}
		return apply
	})
}

// Cancel ends a job, if it runs.
func (s *Shell) Cancel(name string) {
	if job := s.jobs[name]; job != nil {
		job.cancel()
		delete(s.jobs, name)
	}
}

// Running reports whether a job has yet to deliver its result.
func (s *Shell) Running(name string) bool { return s.jobs[name] != nil }

// Busy reports whether any job that Start began is running.
func (s *Shell) Busy() bool {
	for _, job := range s.jobs {
		if !job.waits {
			return true
		}
	}
	return false
}

func (s *Shell) launch(name string, work Work, waits bool) {
	s.Cancel(name)
	job := &Job{name: name, mailbox: s.mailbox, waits: waits}
	job.ctx, job.cancel = context.WithCancel(context.Background())
	s.jobs[name] = job
	s.workers.Go(func() {
		result := letter{job: job, final: true}
		defer func() {
			if cause := recover(); cause != nil {
				err := fmt.Errorf("a fault in pairlab stopped a background job; your work is safe.\n%v\n\n%s", cause, debug.Stack())
				result.apply = func() { s.Fail(err) }
			}
			job.mailbox.post(result)
		}()
		result.apply = work(job.ctx, job)
	})
}

// closingPatience is how long cancelled jobs get to clean up, as by ending the programs that they started.
const closingPatience = 2 * time.Second

func (s *Shell) awaitWorkers() {
	ended := make(chan struct{})
	go func() {
		s.workers.Wait()
		close(ended)
	}()
	select {
	case <-ended:
	case <-time.After(closingPatience):
	}
}

// mail tells Update that the mailbox has letters.
type mail struct{}

// Await waits for a job to report, and returns the message that delivers the report.
func (s *Shell) Await(ctx context.Context) (tea.Msg, error) {
	select {
	case <-s.mailbox.rung:
		return mail{}, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (s *Shell) deliver() {
	for _, letter := range s.mailbox.take() {
		if letter.job.ctx.Err() != nil {
			continue
		}
		if letter.final {
			s.Cancel(letter.job.name)
		}
		if letter.apply != nil {
			letter.apply()
		}
	}
}

type letter struct {
	job               *Job
	apply             func()
	perishable, final bool
}

// mailbox carries letters from jobs to the screen. Posting never blocks.
type mailbox struct {
	mutex   sync.Mutex
	letters []letter
	rung    chan struct{}
}

func newMailbox() *mailbox { return &mailbox{rung: make(chan struct{}, 1)} }

func (m *mailbox) post(l letter) {
	m.mutex.Lock()
	m.letters = append(slices.DeleteFunc(m.letters, func(old letter) bool {
		return l.perishable && old.perishable && old.job == l.job
	}), l)
	m.mutex.Unlock()
	select {
	case m.rung <- struct{}{}:
	default:
	}
}

func (m *mailbox) take() []letter {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	letters := m.letters
	m.letters = nil
	return letters
}
