package jobs_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"pairlab/ui/jobs"
)

func scheduler(t *testing.T) *jobs.Scheduler {
	s := jobs.New(func(err error) { t.Error(err) })
	t.Cleanup(s.Shutdown)
	return s
}

func settle(t *testing.T, s *jobs.Scheduler) {
	t.Helper()
	if err := s.Settle(t.Context(), func() {}); err != nil {
		t.Fatal(err)
	}
}

func untilCancelled(ctx context.Context) int {
	<-ctx.Done()
	return -1
}

func TestAValueKeepsTheLastAnswerAndDropsALateOne(t *testing.T) {
	s := scheduler(t)
	var square jobs.Value[int, int]
	want := func(n int, compute func(context.Context) int, value int, ready bool) {
		t.Helper()
		if got, isReady := square.Get(s, n, compute); got != value || isReady != ready {
			t.Fatalf("the square of %d is %d, %v; want %d, %v", n, got, isReady, value, ready)
		}
	}
	want(2, func(context.Context) int { return 4 }, 0, false)
	settle(t, s)
	want(2, untilCancelled, 4, true)
	want(3, untilCancelled, 4, false)
	want(2, untilCancelled, 4, true)
	want(4, untilCancelled, 4, false)
	want(5, func(context.Context) int { return 25 }, 4, false)
	settle(t, s)
	want(5, untilCancelled, 25, true)
}

func TestProgressShowsAndAnUnaskedValueStops(t *testing.T) {
	s := scheduler(t)
	var count jobs.Value[string, int]
	ask := func() (int, bool) {
		return count.Stream(s, "rows", func(ctx context.Context, progress func(int)) int {
			progress(7)
			return untilCancelled(ctx)
		})
	}
	ask()
	if err := s.Wait(t.Context()); err != nil {
		t.Fatal(err)
	}
	s.Deliver(func() {})
	if n, ready := ask(); n != 7 || ready {
		t.Fatalf("got %d, %v; want the progress, not ready", n, ready)
	}
	if s.DropUnasked(); !s.Busy() {
		t.Fatal("a value that was asked for was cancelled")
	}
	if s.DropUnasked(); s.Busy() {
		t.Fatal("a value that nobody asks for is still computed")
	}
	if ask(); !s.Busy() {
		t.Fatal("asking again did not start it again")
	}
}

func TestAReportThatOutdatesAJobDropsThatJobsNextReport(t *testing.T) {
	s := scheduler(t)
	var search jobs.Keyed[int]
	state, started := 0, 0
	err := s.Settle(t.Context(), func() {
		search.Run(s, min(state, 1), func() jobs.Work {
			started++
			return func(_ context.Context, job *jobs.Job) func() {
				job.Send(func() { state++ })
				return func() { state += 10 }
			}
		})
	})
	if err != nil || state != 12 || started != 2 || !search.Done(1) {
		t.Fatalf("state %d after %d starts (%v); want 12 after 2", state, started, err)
	}
}

func TestAFailedReplaceKeepsTheOldJobs(t *testing.T) {
	s := scheduler(t)
	idle := func(ctx context.Context, _ *jobs.Job) func() { untilCancelled(ctx); return nil }
	s.Watch("old", idle)
	for _, failure := range []error{errors.New("no such file"), nil} {
		err := s.Replace(func() error { s.Watch("new", idle); return failure })
		if failed := err != nil; s.Running("old") != failed || s.Running("new") == failed {
			t.Fatalf("after %v: old runs %v, new runs %v", err, s.Running("old"), s.Running("new"))
		}
	}
}

func TestAPanicIsReportedOnce(t *testing.T) {
	var failures []string
	s := jobs.New(func(err error) { failures = append(failures, err.Error()) })
	var value jobs.Value[int, int]
	err := s.Settle(t.Context(), func() { value.Get(s, 1, func(context.Context) int { panic("out of fingers") }) })
	if err != nil || len(failures) != 1 || !strings.Contains(failures[0], "out of fingers") {
		t.Fatalf("failures: %q, %v", failures, err)
	}
}
