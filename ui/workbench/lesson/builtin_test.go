package lesson_test

import (
	"slices"
	"strings"
	"testing"

	"pairlab/ui/workbench/lesson"
	"pairlab/ui/workbench/lesson/lessontest"
	"pairlab/ui/workbench/modes"
)

// The texts are those with figures in them, whose values are known from counting by hand.
var lessonFigures = map[string][]string{
	"everything": {"24, which is", "24 tests", "48 tests", "96 tests", "From 96 tests down to 7", "6 rows cover 30/30 pairs",
		"77% on average", "54.5%"},
	"audit": {"8 combinations and 12 pairs", "6/12", "12/12 pairs in 4 rows", "9/12: 3 pairs went with it", "PW4 took 3 pairs",
		"12/12 again"},
	"least": {"6 rows cover all 30 pairs", "no suite has fewer than 6", "9 rows, as you said", "108, and still 9 rows"},
	"triples": {"only 4/8", "Chrome + en is in PW2", "Chrome + viewer is in PW1", "en + viewer is in PW4", "Triples 5/8",
		"162 combinations"},
	"rules": {"Only 9/12", "Still 9/12", "6 rows: each lost pair", "4 rows cover 12/12", "the total: 11/11",
		"Safari + touch impossible", "17/17 pairs, and 4 impossible", "20/20, and 1 impossible"},
	"expected":   {"Coverage is 12/12", "Only 7/11", "4 rows cover 12/12 pairs, and your row"},
	"orthogonal": {"18 rows instead of 9", "9 sentences, but only 6 different", "9 different sentences", "16 different sentences"},
	"limits":     {"all 27 combinations"},
	"homework":   {"4 rows cover all 12 pairs", "All 7 rows have an expected result"},
	"login":      {"of 24 combinations"},
	"hotel":      {"Only 12 of the 27 combinations are valid"},
}

func TestEachLessonIsPlayedToItsEnd(t *testing.T) {
	for name, texts := range lessonFigures {
		t.Run(name, func(t *testing.T) { lessontest.Play(t, modes.Config(), name).Saw(texts...) })
	}
}

// These lessons start a program many times, so only their rehearsals play them.
var rehearsedFigures = map[string][]string{
	"isolate": {"passed rows cover only 9/12", "These 3 pairs", "3 rows failed", "two bugs", "only 69/91 pairs", "3 new rows"},
	"relations": {"oracle", "metamorphic", "3 relations hold in", "the same 3 rows", "constant survives", "penalty went from 5 to 0",
		"showed in 200 rows", "3 are left", "not exercised"},
}

// A rehearsal also looks for what each step points at, on a small screen and under P.
func TestEachLessonAndExerciseRehearses(t *testing.T) {
	lessons, err := lesson.BuiltIn()
	if err != nil {
		t.Fatal(err)
	}
	exercises := 0
	for _, l := range lessons {
		var pages strings.Builder
		if err := lesson.Rehearse(t.Context(), modes.Config(), l, func(_, text string) { pages.WriteString(text + "\n") }); err != nil {
			t.Error(err)
		}
		for _, text := range rehearsedFigures[l.Name] {
			if !strings.Contains(pages.String(), text) {
				t.Errorf("%s never says %q", l.File, text)
			}
		}
		if l.Exercise {
			exercises++
		} else if !slices.ContainsFunc(l.Steps, func(s lesson.Step) bool { return s.See != nil }) {
			t.Errorf("%s does not say what it points at", l.File)
		}
		if text := strings.ReplaceAll(pages.String(), "-switch", ""); strings.Contains(strings.ToLower(text), "switch") {
			t.Errorf("%s says switch, which the lessons keep for N-switch coverage", l.File)
		}
	}
	if exercises < 6 {
		t.Errorf("%d exercises", exercises)
	}
}

// A teacher who presses only > is never asked a question, and sees each goal reached.
func TestOneKeyPlaysALessonAsADemonstration(t *testing.T) {
	for _, name := range []string{"everything", "rules", "homework", "checkout"} {
		s := lessontest.Begin(t, modes.Config(), name)
		for index, step := range s.Lesson.Steps {
			if step.Goals != nil || step.Check != "" {
				s.Press(">")
			}
			if at, reached := s.Player.Place(); at != index || !reached || s.Player.Faults() != nil {
				t.Fatalf("%s, step %d: %v\n%s", name, index+1, s.Player.Faults(), s.Frame())
			}
			s.Press(">")
		}
		s.Want("Lessons and exercises")
	}
}
