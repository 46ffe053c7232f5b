package lesson_test

import (
	"os"
	"strings"
	"testing"

	"pairlab/ui/document/recovery"
	"pairlab/ui/workbench/lesson/lessontest"
	"pairlab/ui/workbench/modes"
	"pairlab/ui/workbench/screentest"
)

func addFactor(s *screentest.Screen) {
	s.Press("1", "a")
	s.Type("Mine: a, b")
	s.Press("enter")
}

func TestEachWayOutAsksAboutTheStudentsOwnEdits(t *testing.T) {
	for _, keys := range []string{">", "<", "q", "L enter", "O enter"} {
		s := lessontest.Begin(t, modes.Config(), "least")
		s.Solve()
		if keys == "<" {
			s.Press(">")
		}
		addFactor(s.Screen)
		s.Press(strings.Fields(keys)...)
		s.Want("discard them")
		s.Press("esc")
		s.Want("Mine", "Why 6 is the minimum")
	}
}

func TestReachingAGoalDoesNotMakeEarlierEditsTheLessons(t *testing.T) {
	s := lessontest.Begin(t, modes.Config(), "triples")
	s.Press(">", "e", "ctrl+u")
	s.Type("my own note")
	s.Press("enter", ">", "right", "w", "esc", "q")
	s.Want("✓", "discard them")
}

func TestWhatAStudentTypesForATeachersGoalIsKept(t *testing.T) {
	t.Chdir(t.TempDir())
	s := beginOwn(
		t,
		"## One\nAdd any factor.\nlook: Factors\ngoal: factors = 4\npress: a\ntype: Any: x, y\npress: enter\n## Two\nopen: settings.pict\nThe end.\n",
	)
	addFactor(s)
	s.Press(">", "s", "enter")
	s.Want("The end.")
	if saved, err := os.ReadFile("browsers.pict"); !strings.Contains(string(saved), "Mine") {
		t.Errorf("saved %q: %v", saved, err)
	}
}

func TestAKilledLessonLeavesNothingToRecover(t *testing.T) {
	for _, own := range []bool{false, true} {
		config := modes.Config()
		config.Recovery = t.TempDir()
		s := lessontest.Begin(t, config, "audit")
		s.Solve()
		if own {
			addFactor(s.Screen)
		}
		s.Shell.Close()
		if got := len(recovery.Orphans(config.Recovery)); got != 0 {
			t.Errorf("with own work %t there are %d copies", own, got)
		}
	}
}

func TestAKilledExerciseLeavesTheStudentsModel(t *testing.T) {
	config := modes.Config()
	config.Recovery = t.TempDir()
	s := lessontest.Begin(t, config, "login")
	addFactor(s.Screen)
	s.Shell.Close()
	if got := len(recovery.Orphans(config.Recovery)); got != 1 {
		t.Errorf("there are %d copies", got)
	}
}
