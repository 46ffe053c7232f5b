// Package lessontest plays lessons by keys, as a student would. Only tests import it.
package lessontest

import (
	"cmp"
	"strings"
	"testing"

	"pairlab/ui/workbench"
	"pairlab/ui/workbench/lesson"
	"pairlab/ui/workbench/screentest"
)

// Student is at a terminal of 80x24 that shows a lesson.
type Student struct {
	*screentest.Screen
	Lesson *lesson.Lesson
	Player *lesson.Player
	// Read is all the frames that the student has stopped at.
	Read string

	t      testing.TB
	boxTop int
}

// Begin opens a lesson, given as `pairlab learn` takes it.
func Begin(t testing.TB, config workbench.Config, name string) *Student {
	t.Helper()
	l, err := lesson.Find(name, "")
	if err != nil {
		t.Fatal(err)
	}
	screen := screentest.Start(t, config, 80, 24, func(shell *workbench.Shell) error { return lesson.Start(shell, l) })
	return &Student{Screen: screen, Lesson: l, Player: screen.Shell.Guide().(*lesson.Player), t: t}
}

// Play plays a lesson to its end by the keys of its solutions. It fails if a goal holds before
// the student has acted or not after, if a figure or view is unknown, or if a text does not fit or moves the box.
// With -v it prints each frame.
func Play(t testing.TB, config workbench.Config, name string) *Student {
	t.Helper()
	s := Begin(t, config, name)
	for i := range s.Lesson.Steps {
		if i > 0 {
			s.Press(">")
		}
		s.Solve()
	}
	return s
}

// Solve reads the step on show and its hints, and presses the keys of its solution.
func (s *Student) Solve() {
	s.t.Helper()
	index, _ := s.Player.Place()
	step := s.Lesson.Steps[index]
	task := step.Goals != nil || step.Check != ""
	if s.read(!task); !task {
		return
	}
	for range step.Hints {
		s.Press("i")
		s.read(false)
	}
	switch {
	case step.Question:
		s.Type(s.Player.RightAnswer())
		if step.Choices == nil {
			s.Press("enter")
		}
	case step.Solution == nil:
		s.Press(">")
	}
	for _, action := range step.Solution {
		if action.Key != "" {
			s.Press(action.Key)
		} else {
			s.Type(action.Text)
		}
		s.WantNot("Wrong pane")
	}
	if s.Shell.InDialog() {
		s.keep()
		s.Press("esc")
	}
	s.read(true)
}

func (s *Student) keep() {
	s.t.Log("\n" + s.Frame())
	s.Read += s.Frame() + "\n"
}

func (s *Student) read(wantReached bool) {
	s.t.Helper()
	s.keep()
	if err := s.Player.Faults(); err != nil {
		s.t.Fatal(err)
	}
	index, reached := s.Player.Place()
	if step := s.Lesson.Steps[index]; reached != wantReached {
		s.t.Fatalf("%s:%d: the goals %v are reached: %t, want %t; the figures are %v",
			s.Lesson.File, step.Line, step.Goals, reached, wantReached, s.Shell.Mode().Figures())
	}
	text := s.Player.Text().String()
	if !strings.Contains(unwrap(s.Frame()), unwrap(text)) {
		s.t.Fatalf("the screen does not show all of %q", text)
	}
	s.Want(s.Player.Title())
	s.WantNot("Keep going", "Not yet", "Wrong pane")
	above, _, _ := strings.Cut(s.Frame(), s.Player.Title())
	top := strings.Count(above, "\n")
	if s.boxTop = cmp.Or(s.boxTop, top); top != s.boxTop {
		s.t.Fatalf("the lesson's box has moved from line %d:\n%s", s.boxTop, s.Frame())
	}
}

// Saw fails unless each text was on screen at some stop, however it was wrapped.
func (s *Student) Saw(texts ...string) {
	s.t.Helper()
	for _, text := range texts {
		if !strings.Contains(unwrap(s.Read), unwrap(text)) {
			s.t.Errorf("the lesson never showed %q", text)
		}
	}
}

func unwrap(text string) string {
	return strings.NewReplacer(" ", "", "\n", "", "│", "", "┃", "").Replace(text)
}
