package lesson_test

import (
	"testing"

	"pairlab/ui/workbench"
	"pairlab/ui/workbench/lesson/lessontest"
	"pairlab/ui/workbench/modes"
	"pairlab/ui/workbench/screentest"
)

func TestSkipSolvesAStepWhateverTheStudentHasDone(t *testing.T) {
	s := lessontest.Begin(t, modes.Config(), "audit")
	s.Press("1", "a")
	s.Type("Mess: a, b")
	s.Press("enter", ">", "d")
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

func TestNoKeyIsPressedOnceTheLessonHasEnded(t *testing.T) {
	s := beginOwn(t, "## One\nText.\ngoal: rows = 3\npress: B down enter enter Q space\n")
	s.Press(">")
	s.Want("Hide a bug", "live", "4 tests")
}

func TestAWrongTurnIsNamedAndCanBeRetried(t *testing.T) {
	s := lessontest.Begin(t, modes.Config(), "audit")
	s.Press("2")
	s.Want("Wrong pane. This step is done in Suite", "< retry")
	s.Press("<", "A", "down", "enter", "enter", "enter")
	s.Want("Not there yet")
	s.Press("u")
	s.WantNot("Not there yet", "Wrong pane", "retry")
	s.Press("U", "A", "enter", "enter", "enter")
	s.WantNot("One row")
	s.Press("<", "d")
	s.Want("1/6", "0 tests")
	s.Solve()
}

func TestAWrongStrengthIsAWrongTurnWithNothingToSave(t *testing.T) {
	s := lessontest.Begin(t, modes.Config(), "everything")
	s.Press(">", "+")
	s.Want("Not there yet")
	s.Press("<")
	s.Want("2/8", "6 tests")
	s.WantNot("Not there yet")
}

func TestAStrayEditOnAFinishedPageIsNamedOnTheNext(t *testing.T) {
	s := lessontest.Begin(t, modes.Config(), "audit")
	s.Press(">", "space", ">")
	s.Want("2/6", "Not there yet")
	s.Press("u")
	s.Solve()
}

func TestTheStudentsKeysDoNotGetBetweenThoseOfASkip(t *testing.T) {
	s := lessontest.Begin(t, modes.Config(), "everything")
	s.Press(">", ">", ">", ">", ">")
	s.Hurried = true
	s.Press(">", "+", "d", ">")
	s.Want("4/8", "Once more", "solving…")
	s.Settle()
	s.Want("4/8", "96 tests")
	if err := s.Player.Faults(); err != nil {
		t.Error(err)
	}
}

func TestAGoalIsReachedWhileItsAnswerShows(t *testing.T) {
	s := lessontest.Begin(t, modes.Config(), "triples")
	s.Press(">", "down", "w")
	s.Want("Each of its parts is covered", "✓ Chrome met en", "> next")
	s.Press(">")
	s.Want("3/6")
	s.WantNot("Its parts")
}
