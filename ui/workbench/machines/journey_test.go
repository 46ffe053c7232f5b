package machines_test

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"pairlab/model/machine/machinetest"
	"pairlab/model/machine/source"
	"pairlab/model/table"
	"pairlab/ui/workbench"
	"pairlab/ui/workbench/files"
	"pairlab/ui/workbench/machines"
	"pairlab/ui/workbench/screentest"
)

// open shows files in a folder of their own. Names and texts come in turn.
func open(t testing.TB, width, height int, namesAndTexts ...string) *screentest.Screen {
	t.Helper()
	t.Chdir(t.TempDir())
	var paths []string
	for i := 0; i < len(namesAndTexts); i += 2 {
		if err := os.WriteFile(namesAndTexts[i], []byte(namesAndTexts[i+1]), 0o644); err != nil {
			t.Fatal(err)
		}
		paths = append(paths, namesAndTexts[i])
	}
	return screentest.Open(t, machines.Open, width, height, paths...)
}

func sample(t testing.TB, name string) (screen *screentest.Screen, text string) {
	t.Helper()
	if text = machinetest.PlainCounter; name != "counter.mmd" {
		text = machinetest.SampleText(t, name)
	}
	return open(t, 80, 24, name, text), text
}

// enter answers the open prompt afresh.
func enter(s *screentest.Screen, text string) {
	s.Press("ctrl+u")
	s.Type(text)
	s.Press("enter")
}

func wantFile(t *testing.T, path, want string) {
	t.Helper()
	if diff := cmp.Diff(want, machinetest.Text(t, path)); diff != "" {
		t.Errorf("%s:\n%s", path, diff)
	}
}

func TestTheCounterShowsWholeOnASmallScreen(t *testing.T) {
	s, _ := sample(t, "counter.mmd")
	s.Want("live · 1 test, 9 steps (at least 9)", "transitions 6/6", "Given: 1 to 97", "? Zero × reset", "•►│ Zero │",
		"━count [1 to 97]┓", "━reset━")
	s.Press("down", "down")
	s.Want("━━count►", "◄▸reset━", "─count [98]─", "Step 2 Counting –reset→ Zero")
	s.Press("]")
	s.Want("Zero »Counting ?", "▸Zero")
}

func TestRemovingATestShowsWhatGoesMissing(t *testing.T) {
	s, _ := sample(t, "counter.mmd")
	s.Press("M")
	enter(s, "4")
	s.Want("3 tests, 9 steps")
	s.Press("right", "space")
	s.Want("edited by hand", "transitions 4/6", "2 transitions lost", "✗count [1 to 97]", "╌✗count╌", "removed")
	s.Press("space")
	s.Want("live", "transitions 6/6")
	s.Press("space", "f")
	s.Want("edited by hand", "transitions 6/6", "Added 4 steps in 1 test")
	s.Press("u", "u")
	s.Want("live", "3 tests, 9 steps")
	if s.Shell.Mode().Unsaved() {
		t.Error("nothing is left to save")
	}
}

func TestLevelsShowTheirCostBeforeTheyAreChosen(t *testing.T) {
	s, _ := sample(t, "counter.mmd")
	s.Press("t")
	s.Want("1-switch every 2 transitions in a row: 11; 13 steps in 1 test", "23; 35 steps")
	s.Press("down", "enter", "5", "5", "5")
	s.Want("13 steps (at least 13)", "1-switch 11/11", "M²", "Counting 3 2 1")
	s.Press("+", "down", "enter")
	s.Want("4 2-switch sequences", "Counting –count [98]→ Full –reset→ Zero")
	s.Press("esc", "4", "-", "-")
	s.Want("2 steps (at least 2)", "states 3/3")
	s.Press("+", "W")
	s.Want("Why 9 steps", "Full (1 in, 2")
}

func TestTheTableIsEditedInPlaceAndSavedAsOneLine(t *testing.T) {
	s, text := sample(t, "counter.mmd")
	s.Press("5", "5", "right", "I", "s")
	wantFile(t, "counter.mmd", text+"    %% ignore Zero : reset\n")
	s.Press("%")
	s.Want("10 steps", "Every cell is", "reset → Zero ignored")
	s.Press("X", "s")
	wantFile(t, "counter.mmd", text+"    %% never Zero : reset\n")
	s.Press("enter", "ctrl+u")
	s.Type("zero")
	s.Want("transitions 7/7")
	s.Press("enter", "s")
	wantFile(t, "counter.mmd", text+"    Zero --> Zero : reset\n")
	s.Press("d", "s")
	wantFile(t, "counter.mmd", text)
}

func TestAMachineIsBuiltFromNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	s := screentest.Open(t, machines.Open, 80, 24, "door.puml")
	s.Want("door.puml is new", "Press a to add an")
	s.Press("a")
	enter(s, "Shut --> Wide open : push")
	s.Want("1 test, 1 step", "is a dead end")
	s.Paste("Wide_open -> Shut : pull\nShut --> Locked : lock [key]")
	s.Press("1", "end", "$", "home", "e")
	enter(s, "Closed")
	s.Press("1", "a")
	enter(s, "kick")
	s.Press("3", "down", "_", "down", "down", "down", "enter", "s")
	wantFile(t, "door.puml",
		"@startuml\n[*] --> Closed\nClosed --> Wide_open : push\nWide_open --> Closed : pull\nClosed --> Locked : lock [key]\n"+
			"Locked --> [*]\n' event : kick\n' never Closed : pull\n' never Closed : kick\n@enduml\n")
}

func TestACancelledOrRefusedEditLeavesNothing(t *testing.T) {
	s, _ := sample(t, "counter.mmd")
	s.Press("1", "e")
	enter(s, "full")
	s.Want("there is already a state Full")
	s.Press("esc", "2", "a")
	s.Type("Elsewhere")
	s.Want("7/7")
	s.Press("esc", "u")
	s.Want("6/6", "nothing to undo")
}

func TestOpenedTestsFollowRenamesAndAreFlaggedWhenTheyBreak(t *testing.T) {
	const tests = "name\tevents\tOwner\nwrap\tcount, count [98], count\tAnn\n"
	s := open(t, 140, 40, "counter.mmd", machinetest.PlainCounter, "ours.tsv", tests)
	s.Want("edited by hand · 1 test, 3 steps (at least 9)", "✗ Full –reset→ Zero")
	s.Press("1", "1", "e")
	enter(s, "click")
	s.Want("transitions 3/6", "2 Counting click → Full", "Given: 98")
	s.Press("1", "end", "d", "4")
	s.Want("1 invalid test", "step 2: Counting has no transition click [98]")
	s.Press("u", "a")
	enter(s, "click, reset")
	s.Press("s")
	enter(s, "ours.tsv")
	s.Want("ours.tsv was imported")
	wantFile(t, "ours.tsv", tests)
}

func TestTestsInOurOwnFormAreSavedInPlace(t *testing.T) {
	const head = "test,step,from,event,to\r\nA,1,Zero,count,Counting\r\n"
	s := open(t, 80, 24, "counter.mmd", machinetest.PlainCounter, "tests.csv", head+"A,2,Counting,reset,Zero\r\n")
	s.Press("end", "space", "s")
	wantFile(t, "tests.csv", head)
	s.Press("home", "p", "r")
	s.Want("live", "⚑ A 1 step", "transitions 6/6")
}

func TestCompositeStatesAndChoices(t *testing.T) {
	s, text := sample(t, "player.puml")
	s.Press("2", "e")
	s.Want("which arrow of the choice?")
	s.Press("down", "enter")
	enter(s, "Ready --> On : [full]")
	s.Press("s")
	wantFile(t, "player.puml", strings.Replace(text, "[charged]", "[full]", 1))
	s.Press("5", "5", "down", "I")
	s.Want("drawn from the composite state On")
	s.Press("{", "down", "enter")
	s.Want("within On", "transitions 8/8")
}

func TestAForkIsRefusedAndCanBeMadeAChoice(t *testing.T) {
	s := open(t, 80, 24, "m.mmd", "stateDiagram-v2\nstate f <<fork>>\n[*] --> A\nA --> f : go\nf --> A : [x]\nf --> B : [y]\n")
	s.Want("out of date", "line 2: f is a fork", "F fix: choice")
	s.Press("F")
	s.Want("live", "transitions 2/2")
	s.Press("u")
	s.Want("out of date")
}

func TestAWorkbookIsEditedAsAWorkbook(t *testing.T) {
	view, _ := source.ViewNamed("table")
	grid, _ := view.Table(machinetest.Read(t, "counter.mmd", machinetest.PlainCounter), 0)
	data, err := table.Write(grid, table.XLSX)
	if err != nil {
		t.Fatal(err)
	}
	s := open(t, 80, 24, "counter.xlsx", string(data))
	s.Press("3", "I", "s")
	if saved := machinetest.Read(t, "counter.xlsx", machinetest.Text(t, "counter.xlsx")); saved.Review().Count() != 0 ||
		len(saved.Transitions) != 6 {
		t.Errorf("the workbook says %v", saved.Facts())
	}
	s.Press("S", "enter")
	enter(s, "counter.mmd")
	s.Want("a name for another format")
}

func TestExports(t *testing.T) {
	s, _ := sample(t, "counter.mmd")
	for name, want := range map[string]string{"tests as csv": "1,9,Full,reset,Zero", "machine as Graphviz": "digraph",
		"state table as markdown": "| Zero ", "report": "<svg"} {
		s.Press("x")
		s.Type(name)
		s.Press("enter")
		path := strings.ReplaceAll(name, " ", "-") + ".out"
		enter(s, path)
		if got := machinetest.Text(t, path); !strings.Contains(got, want) {
			t.Errorf("the %s lacks %q:\n%s", name, want, got)
		}
	}
}

func TestWorkComesBackAfterACrash(t *testing.T) {
	sample(t, "counter.mmd")
	config := workbench.Config{Open: machines.Open, Recovery: t.TempDir()}
	start := func() *screentest.Screen {
		return screentest.Start(t, config, 80, 24, func(shell *workbench.Shell) error {
			defer files.OfferRecovery(shell)
			return shell.Load(workbench.Source{Paths: []string{"counter.mmd"}})
		})
	}
	s := start()
	s.Press("3", "I", "+", "4", "end", "space")
	s.Shell.Close()
	s = start()
	s.Press("r")
	s.Want("counter.mmd*", "edited by hand · 1 test, 12 steps", "1-switch 10/11", "Every cell is")
}

func large() string { return machinetest.Random(rand.New(rand.NewPCG(1, 1)), 200, 1000) }

func TestALargeMachineIsWalkedStateByState(t *testing.T) {
	s := open(t, 100, 40, "large.mmd", large())
	s.Press("5")
	s.Want("around S0]")
	s.Press("right", "right")
	s.Want("around S20]")
	s.Hurried = true
	s.Press("+", "+", "+", "+", "+")
	s.Want("sequences, over the limit of 1,000,000")
}

// BenchmarkKeys is the time from a key to its frame, on 200 states and 1,000 transitions at 2-switch.
func BenchmarkKeys(b *testing.B) {
	for _, view := range []string{"Tests", "Diagram", "Table", "Matrix", "Review"} {
		b.Run(view, func(b *testing.B) {
			s := open(b, 140, 40, "large.mmd", large())
			s.Press("+", "+")
			s.Shell.Focus(view)
			for b.Loop() {
				s.Press("down")
			}
		})
	}
}

func TestTheTableOpensOnTheCellOfTheSelectedStep(t *testing.T) {
	s, _ := sample(t, "counter.mmd")
	s.Press("down", "down", "5", "]")
	s.Want("Counting –reset→ Zero is in 1 test")
}

func TestALongCellLeavesRoomForOtherEvents(t *testing.T) {
	s := open(t, 80, 24, "door.mmd", "stateDiagram-v2\n[*] --> A\nA --> B : lock [the key is in the lock] / click twice\n"+
		"B --> A : open [it has been unlocked before]\nB --> B : kick\n")
	s.Press("5", "]")
	s.Want("State lock open kick", "A –lock [the key is in the lock] / click twice→ B")
}

func TestARemovedStepShowsAsMissingUnderTheCursor(t *testing.T) {
	s, _ := sample(t, "counter.mmd")
	s.Press("end", "space")
	s.Want("╌✗reset╌", "restore steps")
}

func TestAWholeArrowMayFollowTheOfferedState(t *testing.T) {
	const door = "stateDiagram-v2\n[*] --> Closed\nClosed --> Open : push\n"
	for typed, added := range map[string]string{
		"Open --> Closed : pull": "Open --> Closed : pull",
		"Open → Closed : pull":   "Open --> Closed : pull",
		"Open : kick / a->b":     "Closed --> Open : kick / a->b",
	} {
		s := open(t, 80, 24, "door.mmd", door)
		s.Press("2", "a")
		s.Want("New transition Closed -->")
		s.Type(typed)
		s.Press("enter", "s")
		wantFile(t, "door.mmd", door+added+"\n")
	}
}

func TestAnArrowNeverBecomesTheNameOfAState(t *testing.T) {
	counter := machinetest.PlainCounter
	for _, keys := range [][]string{{"1", "a"}, {"1", "e"}, {"2", "e"}, {"3", "enter"}} {
		s := open(t, 80, 24, "counter.mmd", counter)
		s.Press(keys...)
		enter(s, "Zero --> Full --> Zero")
		s.Want("is an arrow; type the name of one state", "enter accept")
	}
}
