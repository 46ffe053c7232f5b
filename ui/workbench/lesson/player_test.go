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
	s.Want("1/7", "✓ One row covers 3 pairs")
	s.WantNot("Mess")
	s.Press(">", ">", ">", ">")
	s.Want("3/7", "12/12 pairs in 4 rows")
}

func TestBackGivesTheStepBeforeAsItBegan(t *testing.T) {
	s := lessontest.Begin(t, modes.Config(), "audit")
	s.Press("<")
	s.Want("this is the first step")
	s.Press(">", ">", ">", ">", "<")
	s.Want("2/7", "A good row repeats no pair", "pairs 3/12")
	s.Solve()
}

func TestHintsComeInTurnAndTextsKeepTheirFigures(t *testing.T) {
	s := lessontest.Begin(t, modes.Config(), "audit")
	s.Press(">", ">", ">", ">", "i")
	s.Want("Hint: Both rows need Firefox")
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
	s.Want("▸ 2 Check the suite")
	s.Press("enter", ">", "q")
	if !s.Shell.Left() {
		t.Errorf("quitting a lesson asked a question:\n%s", s.Frame())
	}
}

func TestOpeningAnotherFileEndsTheLesson(t *testing.T) {
	s := lessontest.Begin(t, modes.Config(), "audit")
	s.Press("O", "down", "enter")
	s.Want("settings.pict")
	s.WantNot("Check the suite")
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
	s.Want("Not yet. That is another row.")
	s.Press("u")
	s.WantNot("Not yet", "Wrong pane", "retry")
	s.Press("U", "A", "enter", "enter", "enter")
	s.WantNot("One row")
	s.Press("<", "d")
	s.Want("1/7", "0 tests")
	s.Solve()
}

func TestAWrongStrengthIsAWrongTurnWithNothingToSave(t *testing.T) {
	s := lessontest.Begin(t, modes.Config(), "everything")
	s.Press(">", ">", "+")
	s.Want("Keep going")
	s.Press("<")
	s.Want("2/9", "6 tests")
	s.WantNot("Keep going")
}

func TestNoStepOpensByScolding(t *testing.T) {
	s := lessontest.Begin(t, modes.Config(), "audit")
	s.Press(">", "space", ">")
	s.Want("2/7")
	s.WantNot("Keep going", "Not yet")
	s.Press("u")
	s.Solve()
}

func TestTheStudentsKeysDoNotGetBetweenThoseOfASkip(t *testing.T) {
	s := lessontest.Begin(t, modes.Config(), "everything")
	s.Press(">", ">", ">", ">", ">", ">")
	s.Hurried = true
	s.Press(">", "+", "d", ">")
	s.Want("4/9", "Once more", "solving…")
	s.Settle()
	s.Want("4/9", "96 tests")
	if err := s.Player.Faults(); err != nil {
		t.Error(err)
	}
}

func TestAGoalIsReachedWhileItsAnswerShows(t *testing.T) {
	s := lessontest.Begin(t, modes.Config(), "triples")
	s.Press("4", ">", "right", "w")
	s.Want("Chrome + en is in PW2", "✓ Each of its three pairs", "> next")
	s.Press(">")
	s.Want("3/6")
	s.WantNot("is in PW2")
}
