package lesson_test

import (
	"path/filepath"
	"strings"
	"testing"

	"pairlab/ui/workbench"
	"pairlab/ui/workbench/lesson"
	"pairlab/ui/workbench/lesson/lessontest"
	"pairlab/ui/workbench/modes"
	"pairlab/ui/workbench/screentest"
)

func TestAQuestionTakesANumberAndAnswersEachMistake(t *testing.T) {
	s := lessontest.Begin(t, modes.Config(), "everything")
	s.Press("P")
	s.Want("set-ups")
	s.WantNot("24", "30/30")
	s.Press("9", "enter")
	s.Want("Not 9. That is the sum", "1 Factors")
	s.Press("4", "8", "1", "backspace")
	s.Want("Your answer: 48")
	s.Press("enter")
	s.Want("Not 48. There are fewer")
	s.Press("2", "4", "enter")
	s.Want("✓ 24, which is", "▀▀█ █ █", "24 combinations")
	s.Press("4")
	s.Want("4 Suite")
}

func TestAQuestionTakesAChoice(t *testing.T) {
	s := lessontest.Begin(t, modes.Config(), "triples")
	s.Press("2")
	s.Want("No. PW2 has Chrome and en")
	s.Press("7", "4")
	s.Want("✓ No row did")
}

func TestAForbiddenKeyDoesNothingEvenFromThePalette(t *testing.T) {
	s := lessontest.Begin(t, modes.Config(), "audit")
	s.Press("f")
	s.Want("do this step without f", "0 tests")
	s.Command("fill gaps")
	s.Want("0 tests")
}

func TestAGoalNamesTheEffectOfARuleHoweverItIsWritten(t *testing.T) {
	for rule, want := range map[string]string{
		"if OS = Linux then Browser = Chrome":                   "✓ Safari + Linux is impossible now",
		"Browser = Chrome or OS = macOS":                        "✓ Safari + Linux is impossible now",
		"if Browser = Safari then OS = Linux":                   "Safari + Linux is still possible",
		"if Browser = Safari then OS = macOS and Role = viewer": "That excludes more pairs",
	} {
		s := lessontest.Begin(t, modes.Config(), "rules")
		s.Press(";", "down", "down", "down", "down", "enter", "a")
		s.Type(rule)
		s.Press("enter")
		s.Want(want)
	}
}

func TestALessonGoesOnWhereItWasLeftAndIsTickedAtItsEnd(t *testing.T) {
	config := modes.Config()
	config.Progress = filepath.Join(t.TempDir(), "new", "lessons.json")
	first := lessontest.Begin(t, config, "audit")
	first.Press(">", ">", ">", ">", "q")
	s := screentest.Start(t, config, 80, 24, func(shell *workbench.Shell) error { return shell.Load(config.Samples[0].Source) })
	s.Press(":")
	s.Type("tutorial")
	s.Press("enter")
	s.Want("2 Check the suite Go on at step 3 of 7")
	s.Press("down", "enter")
	s.Want("3/7", "pairs 6/12", "You left this lesson here")
	s.Press(";", "down", "down", "down", "down", "enter", "f", ">")
	s.Want("2 ✓ Check the suite", "▸ 3 Why 6")
	if mark := lesson.ReadProgress(config.Progress).Of(first.Lesson); mark != (lesson.Bookmark{Finished: true}) {
		t.Errorf("the progress is %+v", mark)
	}
}

func TestAnExerciseChecksWhatTheModelAllows(t *testing.T) {
	s := lessontest.Begin(t, modes.Config(), "login")
	add := func(text string) {
		s.Press("a")
		s.Type(text)
		s.Press("enter")
	}
	add("device: Tablet, Phone, Desktop")
	s.Want("Your model lacks the factor Email")
	add("E-mail: known, unknown")
	add("Password: right, wrong")
	add("Remember: yes, no, maybe")
	s.Want("The task has no value Remember=maybe")
	s.Press("u")
	add("Remember: no, yes")
	s.Want("✓ Right.")
	s.Press(">", "q")
	s.Want("unsaved changes")
}

// A line of the teacher's table starts with keys, and then has in bold what they bring to the screen.
func TestTheKeysOfTheClassPlan(t *testing.T) {
	tried := 0
	for line := range strings.Lines(manualPage(t, "teaching.md")) {
		keys, shows, isKeys := strings.Cut(strings.TrimPrefix(line, "| "), " | **")
		if !isKeys || !strings.HasPrefix(keys, "`") {
			continue
		}
		config := modes.Config()
		s := screentest.Start(t, config, 80, 24, func(shell *workbench.Shell) error { return shell.Load(config.Samples[1].Source) })
		s.Press(strings.Fields(strings.NewReplacer("`", "", ",", "").Replace(keys))...)
		shows, _, _ = strings.Cut(shows, "**")
		s.Want(shows)
		tried++
	}
	if tried < 7 {
		t.Errorf("only %d lines of keys were found", tried)
	}
}
