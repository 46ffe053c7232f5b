package lesson_test

import (
	"strings"
	"testing"

	"pairlab/ui/workbench/lesson"
	"pairlab/ui/workbench/lesson/lessontest"
	"pairlab/ui/workbench/modes"
)

func TestAnEnterAfterAChoiceDoesNothing(t *testing.T) {
	s := lessontest.Begin(t, modes.Config(), "triples")
	s.Press("2", "enter")
	s.Want("No. PW2 has Chrome and en")
	s.WantNot("First type your answer")
	s.Press("4", "enter")
	if s.Want("✓ No row did"); s.Shell.InDialog() {
		t.Errorf("enter opened a dialog:\n%s", s.Frame())
	}
	if s.Press("enter"); !s.Shell.InDialog() {
		t.Error("the next enter does not edit the cell")
	}
}

func TestTheBigFigureOfAQuestionIsItsAnswer(t *testing.T) {
	s := beginOwn(t, "## One\nHow many?\nbig: answer cups\nanswer: 7\n")
	player := s.Shell.Guide().(*lesson.Player)
	for _, c := range [][2]string{{"3", "?"}, {"7", "7"}} {
		s.Press(c[0], "enter")
		if got := player.Headline(); got.Figure.Text != c[1] || got.Noun != "cups" {
			t.Errorf("after %s the headline is %+v", c[0], got)
		}
	}
}

func TestEachQuestionGivesItsNumberAndEachSummaryFitsTheList(t *testing.T) {
	lessons, err := lesson.BuiltIn()
	if err != nil {
		t.Fatal(err)
	}
	for _, l := range lessons {
		for _, step := range l.Steps {
			if step.Question && step.Choices == nil && !strings.Contains(step.Done.Source, step.Goals[0].Value) {
				t.Errorf("%s:%d: > does not show the answer %s", l.File, step.Line, step.Goals[0].Value)
			}
		}
	}
	s := lessontest.Begin(t, modes.Config(), "audit")
	s.Press("L")
	for _, l := range lessons[:14] {
		s.Want(l.Summary)
	}
}

func TestASkipPlaysTheStepsBeforeOnlyIfItMust(t *testing.T) {
	const steps = "## One\nRemove a row.\ngoal: rows = 3\npress: space\n## Two\nPin.\ngoal: pinned has Chrome + en\npress: down down p\n"
	s := beginOwn(t, strings.Replace(steps, "pinned has Chrome + en", "rows.pinned = 1", 1))
	s.Press(">", ">")
	opened := s.Shell.Mode()
	if s.Press(">"); s.Shell.Mode() != opened {
		t.Error("the skip opened the files again")
	}
	s.Want("✓ Pin.")

	s = beginOwn(t, steps)
	s.Press(">", ">", "end", ">")
	s.Want("✓ Pin.", "⚑")
	if err := s.Shell.Guide().(*lesson.Player).Faults(); err != nil {
		t.Error(err)
	}
}

func TestTheHomeworkInAnotherOrderAndWording(t *testing.T) {
	s := lessontest.Begin(t, modes.Config(), "homework")
	enter := func(text string, keys ...string) {
		s.Press(keys...)
		s.Type(text)
		s.Press("enter")
	}
	enter("Payment: cash, card", "1", ">", "a")
	s.Want("Press a for the next factor")
	enter("size: Large, Small", "a")
	enter("Delivery: home, pickup", "a")
	s.Want("Delivery needs home, pick-up")
	enter("Delivery: pick-up, home", "enter", "ctrl+u")
	enter("if Payment = cash then Delivery <> home", ">", "a")
	enter(", ~expired", ">", "end", "enter")
	s.Want("Not yet. Add it to Payment")
	enter(", ~expired", "u", "home", "enter")
	s.Want("again: cash + home.")
	enter("Payment = expired", ">", "ctrl+e", "a")
	s.WantNot("Wrong pane")
	enter("refused")
	enter("accepted", ">", "down", "enter")
	s.Want("rows have an expected result now")
}

func TestAHiddenBugShowsEachRowOnASmallProjector(t *testing.T) {
	s := lessontest.Begin(t, modes.Config(), "least")
	s.Press("Q", "P", "B", "down", "enter", "up", "enter", ">")
	s.Want("CAUGHT by", "T1 ", "T6 ", "collapsed modal")
	s.Press("Q")
	s.Want("[Pairs]")
}
