package lesson_test

import (
	"testing"

	"pairlab/ui/workbench/lesson/lessontest"
	"pairlab/ui/workbench/modes"
)

// The texts are those with figures in them, whose values are known from counting by hand.
var pairwiseLessons = map[string][]string{
	"everything": {"There are 24", "24 tests", "48 tests", "96 tests", "From 96 tests to 7", "6 rows, 30/30 pairs", "54.5%"},
	"audit":      {"8 combinations and 12 pairs", "6/12", "12/12 in 4 rows", "9/12: 3 pairs went with it", "Firefox + en was in PW4", "12/12 again"},
	"least":      {"6 rows cover all 30 pairs", "theme has 2 values and tips has 3", "no suite has fewer than 6", "9 rows: three themes", "tripled to 108, and the suite has 9 rows"},
	"triples":    {"only 4/8", "Chrome + en is in PW2", "Chrome + viewer is in PW1", "en + viewer is in PW4", "Triples 5/8", "162 combinations"},
	"rules":      {"fallen to 9/12", "Still 9/12", "6 rows: each lost pair", "4 rows and 12/12", "17/17, and 4 impossible", "20/20, and 1 impossible"},
	"expected":   {"Coverage is 12/12", "fallen to 7/11", "4 rows, 12/12, and yours"},
	"orthogonal": {"18 rows instead of 9, though still far from all 54", "9 texts, but only 6 different", "9 different texts", "Book a {Room} in {City}"},
	"limits":     {"all 27 combinations", "4 rows cover 12/12"},
}

func TestEachLessonIsPlayedToItsEnd(t *testing.T) {
	for name, texts := range pairwiseLessons {
		t.Run(name, func(t *testing.T) { lessontest.Play(t, modes.Config(), name).Saw(texts...) })
	}
}

// A teacher who presses only > is never asked a question, and sees each goal reached.
func TestOneKeyPlaysALessonAsADemonstration(t *testing.T) {
	for _, name := range []string{"everything", "audit", "rules", "expected", "orthogonal", "limits"} {
		s := lessontest.Begin(t, modes.Config(), name)
		for index, step := range s.Lesson.Steps {
			if step.Goals != nil {
				s.Press(">")
			}
			if at, reached := s.Player.Place(); at != index || !reached || s.Player.Faults() != nil {
				t.Fatalf("%s, step %d: %v\n%s", name, index+1, s.Player.Faults(), s.Frame())
			}
			s.Press(">")
		}
		s.Want("A lesson file")
	}
}
