package lesson_test

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"pairlab/ui/workbench"
	"pairlab/ui/workbench/lesson"
	"pairlab/ui/workbench/modes"
	"pairlab/ui/workbench/screentest"
)

func ownLesson(t *testing.T, steps string) *lesson.Lesson {
	t.Helper()
	l, err := lesson.Parse("own.lesson", "# Own\nopen: browsers.pict\n"+steps, nil)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func beginOwn(t *testing.T, steps string) *screentest.Screen {
	t.Helper()
	l := ownLesson(t, steps)
	return screentest.Start(t, modes.Config(), 80, 24, func(shell *workbench.Shell) error { return lesson.Start(shell, l) })
}

// emptyFolder works in one, and returns a check that it is still empty, or no longer.
func emptyFolder(t *testing.T) func(want bool) {
	if _, err := exec.LookPath("touch"); err != nil {
		t.Skip("touch is not on the PATH")
	}
	t.Chdir(t.TempDir())
	return func(want bool) {
		t.Helper()
		if found, err := os.ReadDir("."); err != nil || (len(found) == 0) != want {
			t.Fatalf("the folder holds %v: %v", found, err)
		}
	}
}

func TestAStrangersHarmlessKeysNeedNoQuestion(t *testing.T) {
	s := beginOwn(t, "## One\nRemove\x1b[2J a row.\ngoal: rows = 3\npress: space\n## Two\nThe end.\n")
	s.Want("Remove␛[2J a row.")
	s.Press(">", ">")
	s.Want("The end.", "3 tests")
	s.Press("<")
	s.Want("1/2", "4 tests")
}

const running = "## One\nRun.\ngoal: rows.passed = 4\npress: R ctrl+u\ntype: touch ran\npress: enter enter\ndone: It ran.\n## Two\nThe end.\n"

func TestOnlyTheUserAgreesToAStrangersProgram(t *testing.T) {
	empty := emptyFolder(t)
	s := beginOwn(t, running)
	s.Press(">")
	s.Want("touch ran", "only you can")
	s.Press(">", "esc")
	s.Want("stopped pressing keys")
	s.Press(">")
	s.Want("The end.")
	empty(true)

	s = beginOwn(t, running)
	s.Press(">", "enter")
	s.Want("It ran.")
	empty(false)
}

func TestARehearsalRunsNoProgramUnlessTrusted(t *testing.T) {
	empty, l := emptyFolder(t), ownLesson(t, running)
	err := lesson.Rehearse(t.Context(), modes.Config(), l, func(_, _ string) {})
	if err == nil || !strings.Contains(err.Error(), "own.lesson:8:") || !strings.Contains(err.Error(), "touch ran") {
		t.Errorf("got %v", err)
	}
	empty(true)
	l.Trusted = true
	if err := lesson.Rehearse(t.Context(), modes.Config(), l, func(_, _ string) {}); err != nil {
		t.Error(err)
	}
	empty(false)
}

// This also catches a key that is added later, and reaches outside.
func TestNoKeyOfALessonActsOutsideIt(t *testing.T) {
	empty := emptyFolder(t)
	t.Setenv("VISUAL", "touch edited")
	groups, keys := beginOwn(t, "## One\nText.\n").Shell.KeyTable()
	for _, group := range groups {
		keys = append(keys, group.Keys...)
	}
	var names []string
	for _, key := range keys {
		names = append(names, key.Keys...)
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		l := ownLesson(t, "## One\nText.\ngoal: rows = 0\npress: space "+name+" enter enter enter\n")
		s := screentest.Start(t, modes.Config(), 30, 10, func(shell *workbench.Shell) error { return lesson.Start(shell, l) })
		s.Press(">")
		empty(true)
		if s.Emitted() != "" || s.Shell.Left() {
			t.Errorf("%s reached the terminal, or quit", name)
		}
	}
	s := beginOwn(t, "## One\nText.\ngoal: rows = 0\npress: :\ntype: edit in\npress: enter\n")
	s.Press(">")
	s.Want("own.lesson:6:1: a lesson may not press :")
}
