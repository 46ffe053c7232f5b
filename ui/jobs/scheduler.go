package jobs

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"time"
)

// Work runs on a goroutine of its own, and must touch nothing that the owner may
// change. What it returns, unless nil, runs on the owner's goroutine.
type Work func(ctx context.Context, job *Job) (apply func())

// Job is running work.
type Job struct {
	// id is the job's name, or the Keyed that it belongs to.
	id        any
	scheduler *Scheduler
	cancel    context.CancelFunc
	// waits marks a job that is idle until something happens.
	waits bool
	// onDemand marks a job that runs only while somebody asks for its value.
	onDemand, asked bool
	done            bool
}

// Send runs apply on the owner's goroutine. Calls keep their order.
func (j *Job) Send(apply func()) { j.scheduler.post(report{job: j, apply: apply}) }

// Progress is Send for news of which only the latest matters.
func (j *Job) Progress(apply func()) { j.scheduler.post(report{job: j, apply: apply, droppable: true}) }

func (j *Job) running() bool { return j != nil && j.scheduler.running[j.id] == j }

type report struct {
	job              *Job
	apply            func()
	droppable, final bool
}

// Scheduler runs jobs and delivers their reports.
type Scheduler struct {
	running map[any]*Job
	workers sync.WaitGroup
	fail    func(error)

	mutex    sync.Mutex
	reports  []report
	notified chan struct{}
}

// New returns a scheduler. A job that panics is reported to fail, on the owner's goroutine.
func New(fail func(error)) *Scheduler {
	return &Scheduler{running: map[any]*Job{}, fail: fail, notified: make(chan struct{}, 1)}
}

// Start runs work in the background, in place of any job of the same name.
func (s *Scheduler) Start(name string, work Work) { s.launch(name, work) }

// Watch is Start for work that mostly waits, such as for a file to change. It does not count as busy.
func (s *Scheduler) Watch(name string, work Work) { s.launch(name, work).waits = true }

// After runs apply after a delay, in place of any timer of the same name.
func (s *Scheduler) After(name string, delay time.Duration, apply func()) {
	s.Watch(name, func(ctx context.Context, _ *Job) func() {
		select {
		case <-time.After(delay):
		case <-ctx.Done():
		}
		return apply
	})
}

// Cancel ends the job of a name, if it runs.
func (s *Scheduler) Cancel(name string) { s.stop(name) }

// Running reports whether the job of a name has yet to deliver its result.
func (s *Scheduler) Running(name string) bool { return s.running[name] != nil }

// Busy reports whether any job is at work. Timers and watchers are not.
func (s *Scheduler) Busy() bool {
	for _, job := range s.running {
		if !job.waits {
			return true
		}
	}
	return false
}

func (s *Scheduler) stop(id any) {
	if job := s.running[id]; job != nil {
		job.cancel()
		delete(s.running, id)
	}
}

func (s *Scheduler) launch(id any, work Work) *Job {
	s.stop(id)
	ctx, cancel := context.WithCancel(context.Background())
	job := &Job{id: id, scheduler: s, cancel: cancel}
	s.running[id] = job
	s.workers.Go(func() {
		result := report{job: job, final: true}
		defer func() {
			if cause := recover(); cause != nil {
				err := fmt.Errorf("a bug in pairlab stopped a background job; your work is safe.\n%v\n\n%s", cause, debug.Stack())
				result.apply = func() { s.fail(err) }
			}
			s.post(result)
		}()
		result.apply = work(ctx, job)
	})
	return job
}

// post never blocks.
func (s *Scheduler) post(r report) {
	s.mutex.Lock()
	s.reports = append(slices.DeleteFunc(s.reports, func(old report) bool {
		return r.droppable && old.droppable && old.job == r.job
	}), r)
	s.mutex.Unlock()
	select {
	case s.notified <- struct{}{}:
	default:
	}
}

// Wait returns when there are reports to deliver. Any goroutine may call it.
func (s *Scheduler) Wait(ctx context.Context) error {
	select {
	case <-s.notified:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Deliver applies the reports that have arrived. It calls plan after each, so that the
// owner can cancel the jobs which that report made out of date before theirs are applied.
func (s *Scheduler) Deliver(plan func()) {
	s.mutex.Lock()
	reports := s.reports
	s.reports = nil
	s.mutex.Unlock()
	for _, r := range reports {
		if !r.job.running() {
			continue
		}
		if r.final {
			r.job.done = true
			s.stop(r.job.id)
		}
		if r.apply != nil {
			r.apply()
		}
		plan()
	}
}

// Settle calls plan and delivers reports until no job is at work. It is for an owner with no screen.
func (s *Scheduler) Settle(ctx context.Context, plan func()) error {
	for plan(); s.Busy(); s.Deliver(plan) {
		if err := s.Wait(ctx); err != nil {
			return err
		}
	}
	return nil
}

// DropUnasked cancels the job of each Value that nobody has asked for since the last call.
func (s *Scheduler) DropUnasked() {
	for id, job := range s.running {
		if job.onDemand && !job.asked {
			s.stop(id)
		}
		job.asked = false
	}
}

// Replace ends all jobs in favour of those that open starts. If open fails, it is the other way round.
func (s *Scheduler) Replace(open func() error) error {
	ended := s.running
	s.running = map[any]*Job{}
	err := open()
	if err != nil {
		ended, s.running = s.running, ended
	}
	for _, job := range ended {
		job.cancel()
	}
	return err
}

// closingTime is how long cancelled jobs get to clean up, as by ending the programs that they started.
const closingTime = 2 * time.Second

// Shutdown cancels all jobs, and waits a moment for them to end.
func (s *Scheduler) Shutdown() {
	for id := range s.running {
		s.stop(id)
	}
	ended := make(chan struct{})
	go func() {
		s.workers.Wait()
		close(ended)
	}()
	select {
	case <-ended:
	case <-time.After(closingTime):
	}
}
