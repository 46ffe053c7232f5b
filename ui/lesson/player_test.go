package lesson_test

import (
	"os"
	"path/filepath"
	"testing"

	"pairlab/ui/lesson"
	"pairlab/ui/lesson/lessontest"
	"pairlab/ui/workbench"
	"pairlab/ui/workbench/modes"
	"pairlab/ui/workbench/screentest"
)

func TestSkipSolvesAStepWhateverTheStudentHasDone(t *testing.T) {
	s := lessontest.Begin(t, modes.Config(), "audit")
	s.Press("1", "a")
	s.Type("Mess: a, b")
	s.Press("enter", ">")
	s.Want("1/6", "✓ One row, 3 pairs")
	s.WantNot("Mess")
	s.Press(">", ">", ">", ">")
	s.Want("3/6", "12/12 in 4 rows")
}

func TestBackGivesTheStepBeforeAsItBegan(t *testing.T) {
	s := lessontest.Begin(t, modes.Config(), "audit")
	s.Press("<")
	s.Want("this is the first step")
	s.Press(">", ">", ">", ">", "<")
	s.Want("2/6", "A good row repeats no pair", "pairs 3/12")
	s.Solve()
}

func TestHintsComeInTurnAndTextsKeepTheirFigures(t *testing.T) {
	s := lessontest.Begin(t, modes.Config(), "audit")
	s.Press(">", ">", ">", ">", "i")
	s.Want("Hint: Both need Firefox")
	s.Press("i", "A", "down", "enter", "enter", "down", "enter")
	s.Want("Hint: Firefox + ru + editor", "Cover the last 6 pairs", "pairs 9/12")
}

func TestTheKeyOffersLessonsAndTheLastStepTheNext(t *testing.T) {
	config := modes.Config()
	s := screentest.Start(t, config, 80, 24, func(shell *workbench.Shell) error { return shell.Load(config.Samples[0].Source) })
	s.Press("space", "L", "enter")
	s.Want("browsers.pict has unsaved changes")
	s.Press("d")
	s.Want("Why not test everything · 1/")
	for range 30 {
		if !s.Shell.InDialog() {
			s.Press(">")
		}
	}
	s.Want("▸ 2 Audit, don't trust")
	s.Press("enter", ">", "q")
	if !s.Shell.Left() {
		t.Errorf("quitting a lesson asked a question:\n%s", s.Frame())
	}
}

func TestOpeningAnotherFileEndsTheLesson(t *testing.T) {
	s := lessontest.Begin(t, modes.Config(), "audit")
	s.Press("O", "down", "enter")
	s.Want("settings.pict")
	s.WantNot("Audit, don't trust")
}

func TestAStrangersKeysArePressedOnlyWithConsent(t *testing.T) {
	path := filepath.Join(t.TempDir(), "own.lesson")
	const text = "# Own\nopen: browsers.pict\n## One\nRemove\x1b[2J a row.\ngoal: rows = 3\npress: space\n## Two\nThe end.\n"
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	s := lessontest.Begin(t, modes.Config(), path)
	s.Want("Remove␛[2J a row.")
	s.Press(">", "n")
	s.Want("The end.", "4 rows")
	s.Press("<", ">", "y")
	s.Want("1/2", "3 rows")
}

func TestNoKeyIsPressedOnceTheLessonHasEnded(t *testing.T) {
	const text = "# Own\nopen: browsers.pict\n## One\nText.\ngoal: rows = 3\npress: B down enter enter Q space\n"
	l, err := lesson.Parse("own.lesson", text, nil)
	if err != nil {
		t.Fatal(err)
	}
	s := screentest.Start(t, modes.Config(), 80, 24, func(shell *workbench.Shell) error { return lesson.Start(shell, l) })
	s.Press(">", "y")
	s.Want("Hide a bug", "live · 4 rows")
}
