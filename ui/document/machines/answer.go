package machines

import (
	"context"

	"pairlab/engine/tour"
	"pairlab/model/machine"
	"pairlab/ui/jobs"
)

// Question is all that the tests and their figures depend on. Equal questions have equal answers.
type Question struct {
	Machine *machine.Machine
	Settings
	suite *suite
}

// Answer is the tests and what they cover.
type Answer struct {
	Question
	Tests []Test
	// Levels has the coverage at each level from the states up; Goal is the one asked for.
	Levels tour.Levels
	Goal   *tour.Coverage
	// Tour is what the engine designed; nil for tests that are edited by hand.
	Tour *tour.Tour
	// Conditional counts the transitions that have a condition for the tester.
	Conditional int
	// Failure says why there is no tour, or no coverage.
	Failure error

	review *machine.Review
}

// Test is an entry as it runs on the machine.
type Test struct {
	Entry
	// Run has all the steps, the removed ones too, as far as they can be followed.
	Run tour.Test
	// Stretches are the steps of Run with the repeats folded.
	Stretches []tour.Stretch
	// Fault says why the test counts for nothing.
	Fault *tour.Fault
	// OnlyHere counts what no other test covers.
	OnlyHere int
}

// Counted is the part of the test that counts.
func (t Test) Counted() tour.Test {
	return tour.Test{Start: t.Run.Start, Steps: t.Run.Steps[:min(t.Kept(), len(t.Run.Steps))]}
}

// Question is what the document would ask now.
func (d *Document) Question() Question {
	s := d.Now()
	return Question{s.machine, s.settings, s.suite}
}

// Answer is the latest answer, which may be to an older question.
func (d *Document) Answer() *Answer { return d.answer }

// Current reports whether the latest answer is to the present question.
func (d *Document) Current() bool { return d.answer.Question == d.Question() }

// Plan starts the job that answers the present question, unless that is running or done.
func (d *Document) Plan(s *jobs.Scheduler) {
	question := d.Question()
	d.answering.Run(s, question, func() jobs.Work {
		return func(ctx context.Context, _ *jobs.Job) func() {
			answer := question.Answer(ctx)
			return func() { d.answer = answer }
		}
	})
}

// Answer follows the user's tests, designs the others, and audits all. It may run on any goroutine.
func (q Question) Answer(ctx context.Context) *Answer {
	a := &Answer{Question: q, Conditional: q.Machine.Conditional()}
	if q.Machine.HasMemory() {
		a.review = q.Machine.Review()
	}
	player := tour.NewPlayer(q.Machine)
	for _, e := range q.suite.entries {
		a.Tests = append(a.Tests, play(q.Machine, player, e))
	}
	if len(q.Machine.States) == 0 {
		return a
	}
	if !q.suite.byHand {
		if a.Tour, a.Failure = a.Rest(ctx); a.Failure != nil {
			return a
		}
		for i, s := range worded(q.Machine, a.Tour.Tests, q.suite.entries) {
			run := a.Tour.Tests[i]
			a.Tests = append(a.Tests,
				Test{Entry: Entry{Script: s}, Run: run, Stretches: tour.FoldCycles(q.Machine, run.Fold(q.Machine))})
		}
	}
	if a.Levels, a.Failure = tour.Survey(q.Machine, a.Counted(), q.Level); a.Failure != nil {
		return a
	}
	a.Goal = a.Levels.At(q.Level)
	for i := range a.Tests {
		if t := &a.Tests[i]; t.counts() {
			t.OnlyHere = len(a.Goal.OnlyIn(t.Counted()))
		}
	}
	return a
}

// play follows an entry. A fault among its removed steps does no harm.
func play(m *machine.Machine, player *tour.Player, e Entry) Test {
	t := Test{Entry: e}
	if t.Run, t.Fault = player.Play(e.Script); t.Fault != nil && t.Fault.Step >= e.Kept() && e.Cut > 0 {
		t.Run, t.Fault = player.Play(tour.Script{Name: e.Name, Lines: e.Lines[:e.Kept()]})
	}
	if t.Fault != nil {
		// Where the steps before the fault are unclear too, none is followed.
		t.Run, _ = player.Play(tour.Script{Lines: e.Lines[:t.Fault.Step]})
	}
	t.Stretches = tour.FoldCycles(m, t.Run.Fold(m, e.Kept()), e.Kept())
	return t
}

func (t Test) counts() bool { return t.Fault == nil && !t.Removed() }

// Counted lists the valid tests, without their removed steps.
func (a *Answer) Counted() []tour.Test {
	var tests []tour.Test
	for _, t := range a.Tests {
		if t.counts() {
			tests = append(tests, t.Counted())
		}
	}
	return tests
}

// Invalid counts the tests that cannot be followed.
func (a *Answer) Invalid() int {
	invalid := 0
	for _, t := range a.Tests {
		if t.Fault != nil && !t.Removed() {
			invalid++
		}
	}
	return invalid
}

// Rest designs the tests that cover what these miss. It may run on any goroutine.
func (a *Answer) Rest(ctx context.Context) (*tour.Tour, error) {
	goal := a.Settings.Goal()
	goal.Keep = a.Counted()
	return tour.Design(ctx, a.Machine, goal)
}
