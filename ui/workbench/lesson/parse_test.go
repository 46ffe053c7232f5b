package lesson

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"pairlab/model"
	"pairlab/samples"
	"pairlab/ui/workbench"
)

const teaLesson = `# Tea
A short one
open: tea.pict

// not shown
## Pour
Press ` + "`space`" + `:
it *spills {rows}* rows.

Note: {{Tea}} is no figure.
look: Suite, Pairs
goal: pairs.missing >= 1
hint: The long key,
  at the bottom.
press: down space
type: green
done: Gone.

-- tea.pict --
Tea: green, black
`

func TestALessonIsReadHoweverItWasSaved(t *testing.T) {
	for name, text := range map[string]string{
		"clean": teaLesson, "CRLF": strings.ReplaceAll(teaLesson, "\n", "\r\n"), "no last newline": strings.TrimSpace(teaLesson),
		"capitals": strings.NewReplacer("goal: pairs", "Goal : Pairs", "down space", "Down  SPACE", "{rows}", "{Rows}").Replace(teaLesson),
	} {
		l, err := Parse("tea.lesson", text, nil)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		step := l.Steps[0]
		content, _ := fs.ReadFile(l.Files, step.Open[0])
		got := []any{l.Title, l.Summary, step.Title, step.Look, step.Goals, step.Solution, step.Hints[0].Source,
			step.Text.render(workbench.Figures{"rows": "4"}).String(), string(content)}
		want := []any{"Tea", "A short one", "Pour", []string{"Suite", "Pairs"}, []Goal{{"pairs.missing", ">=", "1", 12}},
			[]Action{{Key: "down", Line: 15}, {Key: "space", Line: 15}, {Text: "green", Line: 16}}, "The long key, at the bottom.",
			"Press space: it spills 4 rows.\nNote: {Tea} is no figure.", "Tea: green, black\n"}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestEachMistakeHasItsLineAndARemedy(t *testing.T) {
	for _, c := range []struct{ old, slip, want string }{
		{"# Tea\n", "\n", "t:1:1: the lesson has no title; start it"},
		{"open: tea.pict", "", "t:1:1: the lesson opens nothing"},
		{"open: tea.pict", "open: tee.pict", `t:3:1: there is no file "tee.pict"`},
		{"open: tea.pict", "open: ../tea.pict", `t:3:1: "../tea.pict" is not in the lesson's folder`},
		{"## Pour", "# Pour", "t:6:1: the lesson has a title already"},
		{"// not shown", "goal: rows = 1", "t:5:1: goal: stands before the first step"},
		{"goal:", "gaol:", `t:12:1: "gaol:" is not a line that a step can have; did you mean "goal:"?`},
		{">= 1", "is one", "t:12:1: cannot read the goal"},
		{">= 1", "= 1 and rows = 2", "t:12:1: this line has several goals"},
		{"goal: pairs.missing >= 1", "", "t:6:1: this step has a solution, a mistake or a done text, but no goal"},
		{"  at the", "at the", "t:14:1: this line follows a hint"},
		{"down space", "down spacebar", `t:15:1: there is no key "spacebar"`},
		{"type: green", "type:", "t:16:1: nothing follows type:"},
		{"hint:", "clue:", `t:13:1: "clue:" is not a line that a step can have; a step takes`},
		{"hint:", "answr:", `did you mean "answer:"?`},
		{"hint:", "answer: 3\nhint:", "t:13:1: a step with an answer takes no goal"},
		{"hint:", "choice: Yes\nhint:", "has choices, but no answer"},
		{"hint:", "wrong: 3\nhint:", "t:13:1: cannot read this mistake"},
		{"hint:", "forbid: f Q\nhint:", "t:13:1: Q cannot be forbidden"},
		{"hint:", "check: right.pict\nhint:", `t:13:1: there is no file "right.pict"`},
		{"hint:", "check: browsers.tsv\nhint:", "t:13:1: line 1 of browsers.tsv: "},
		{"Gone.", "Gone\xff", "t:17:"},
		{"Note:", strings.Repeat("word\n", 2000), "this text is too long"},
		{"Note:", strings.Repeat("\n", maxSize), "at most 256 KB"},
	} {
		_, err := Parse("t", strings.Replace(teaLesson, c.old, c.slip, 1), nil)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %.30q: %v; want %q", c.slip, err, c.want)
		}
	}
}

func TestAFileIsLookedForInsideThenBesideThenAmongTheSamples(t *testing.T) {
	const text = "# T\nopen: a.pict, settings.pict, browsers.pict\n## S\nText\n-- a.pict --\ninside"
	l, err := Parse("t", text, fstest.MapFS{"a.pict": {Data: []byte("beside")}, "settings.pict": {Data: []byte("beside")}}.ReadFile)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"a.pict": "inside", "settings.pict": "beside", "browsers.pict": "Firefox"} {
		if got, _ := fs.ReadFile(l.Files, name); !strings.Contains(string(got), want) {
			t.Errorf("%s holds %q, want %q", name, got, want)
		}
	}
}

func TestTheEncodingHoldsForTheLessonAndTheFilesBesideIt(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"t.lesson":    "# T\nopen: inside.pict, beside.pict\n## S\nText\n-- inside.pict --\nDrink: caf\xe9\n",
		"beside.pict": "Drink: caf\xe9\n",
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	l, err := Find("t.lesson", "windows-1252")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range l.Steps[0].Open {
		if got, _ := fs.ReadFile(l.Files, name); string(got) != "Drink: café\n" {
			t.Errorf("%s holds %q", name, got)
		}
	}
}

func TestGoals(t *testing.T) {
	figures := workbench.Figures{"rows": "1,200", "best": "1200", "share": "62.5%", "state": "held", "pairs": "9/12",
		"impossible": "Safari + Linux; Edge + iOS", "negatives": ""}
	for text, want := range map[string]bool{
		"rows = 1200": true, "rows == {best}": true, "rows > 999": true, "rows<999": false, "rows >= {best}": true, "rows != 1200": false,
		"share <= 62.5": true, "pairs = 9/12": true, "pairs > 1": false, `state = "Held"`: true, "state has el": true,
		"state lacks el":                        false,
		"impossible = iOS + Edge; linux+safari": true, "impossible = Safari + Linux": false, "negatives = none": true,
		"absent != 1": false, "absent lacks x": false, "rows != {absent}": false,
	} {
		if goal, ok := parseGoal(text, 1); !ok || goal.holds(figures) != want {
			t.Errorf("%s: read %t, holds %t; want %t", text, ok, goal.holds(figures), want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(teaLesson)
	shipped, _ := fs.ReadFile(samples.FS, "lessons/06-expected.lesson")
	f.Add(string(shipped))
	f.Fuzz(func(t *testing.T, text string) {
		l, err := Parse("t", text, nil)
		if faults, placed := errors.AsType[model.Diagnostics](err); placed {
			for _, fault := range faults {
				if fault.Span.Line < 1 || fault.Remedy == "" {
					t.Errorf("no line or no remedy: %v", fault)
				}
			}
		}
		if err != nil {
			return
		}
		for i, step := range l.Steps {
			for _, name := range l.Steps[l.opening(i)].Open {
				if _, err := fs.ReadFile(l.Files, name); err != nil {
					t.Errorf("the lesson was accepted, but: %v", err)
				}
			}
			figures := workbench.Figures{}
			for _, name := range step.Text.figures() {
				figures[name] = "7"
			}
			if shown := step.Text.render(figures).String(); strings.Count(shown, "…") > strings.Count(step.Text.Source, "…") {
				t.Errorf("a figure of %q is not filled in: %q", step.Text.Source, shown)
			}
		}
	})
}
