package factors

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"pairlab/ui/workbench/screentest"
)

func wantFigures(t *testing.T, screen *screentest.Screen, pairs ...string) {
	t.Helper()
	for _, pair := range pairs {
		if name, want, _ := strings.Cut(pair, "="); screen.Figure(name) != want {
			t.Fatalf("%s is %q, want %s:\n%s", name, screen.Figure(name), want, screen.Frame())
		}
	}
}

func TestMarkingRowsNarrowsTheSuspects(t *testing.T) {
	screen := showBrowsers(t)
	screen.Press("m", "down", "m", "down", "m")
	screen.Want("pairs 12/12", "passed rows cover 9/12")
	screen.Press("down", "m", "m")
	screen.Want("3 suspects, not confirmed", "? Browser=Firefox, Locale=en PW4", "try next: Firefox + en + editor")
	screen.Press("5", "w")
	screen.Want("only a guess", "Firefox passed in PW3")
	screen.Press("esc", "m", "p")
	screen.Want("2 suspects", "PW5")
	screen.Press("u", "a", "m", "m")
	screen.Want("1 cause confirmed", "cause Browser=Firefox, Locale=en PW4, PW5")
	screen.Press("m", "up", "m")
	screen.Want("Once a row fails")
	wantFigures(t, screen, "rows.passed=3", "rows.failed=0", "rows.unrun=2")
}

func openSuite(t *testing.T, suite string) *screentest.Screen {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"m.pict": "A: 1, 2\nB: 1, 2\n", "s.csv": suite} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return screentest.Open(t, Open, 80, 24, "m.pict", "s.csv")
}

func TestAHeadingIsNoRow(t *testing.T) {
	wantFigures(t, openSuite(t, "ID,A,B\nSmoke tests,,\nT1,1,1\nT2,2,2\n"), "rows=2")
}

func TestMarksKeepTheFilesWordsAndSpareProse(t *testing.T) {
	screen := openSuite(t, "A,B,Result\n1,1,OK\n1,2,skip: no licence\n2,1,ask Kim\n")
	screen.Press("down", "m", "m", "down", "m")
	screen.Want("neither a pass nor a failure")
	screen.Press("s")
	if saved, _ := os.ReadFile("s.csv"); string(saved) != "A,B,Result\n1,1,OK\n1,2,NG (was skip: no licence)\n2,1,ask Kim\n" {
		t.Errorf("saved %q", saved)
	}
}

func TestARunIsolatesAndOneKeyPinsOrForbids(t *testing.T) {
	screen := showSample(t, "printer.pict", "printer.tsv")
	model := modeOf(screen).doc.Source().Text
	screen.Press("R", "enter")
	screen.Want("T1 runs as:", "pairlab sample printer A4 single", "run 9 rows")
	wantFigures(t, screen, "rows.unrun=9")
	screen.Press("enter")
	screen.Want("2 causes confirmed", "▸ ✗ cause Paper=A5, Sides=duplex")
	wantFigures(t, screen, "rows=9", "rows.failed=3")
	screen.Press("ctrl+l")
	screen.Want("exit status 1", "no page came out")
	screen.Press("esc", "p", "p")
	wantFigures(t, screen, "rows=9", "rows.pinned=1", "causes=2")

	screen.Press("d")
	wantFigures(t, screen, "rules.temporary=1", "causes=1", "pairs.missing=0", "pairs.invalid=2")
	screen.Press("end", "d")
	wantFigures(t, screen, "rules.temporary=0", "causes=2", "pairs.invalid=0")
	if got := modeOf(screen).doc.Source().Text; strings.TrimSpace(got) != strings.TrimSpace(model) {
		t.Errorf("lifting the rule left:\n%s", got)
	}

	// Once a failed row passes, the extra rows of the old run prove nothing.
	screen.Press("home", "enter", "m", "m")
	wantFigures(t, screen, "causes=0")
}

func TestOneUndoTakesBackARun(t *testing.T) {
	screen := showSample(t, "printer.pict", "printer.tsv")
	screen.Press("R", "enter", "enter", "u")
	wantFigures(t, screen, "rows.unrun=9", "causes=0")
	screen.Press("U")
	wantFigures(t, screen, "rows.unrun=0", "causes=2")
}

func typeCommand(t *testing.T, screen *screentest.Screen, line string) {
	t.Helper()
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the commands under test need sh")
	}
	screen.Press("R", "ctrl+u")
	screen.Paste(line)
	screen.Press("enter")
}

func TestNothingRunsUnasked(t *testing.T) {
	screen := openSuite(t, "A,B,Result,Command\n1,1,fail,touch ran\n1,2,pass,touch ran\n")
	typeCommand(t, screen, "touch ran{A}")
	screen.Want("touch ran1")
	screen.Press("esc")
	if ran, _ := filepath.Glob("ran*"); ran != nil {
		t.Errorf("%v was made", ran)
	}
}

func TestABadCommandCostsNoResult(t *testing.T) {
	screen := openSuite(t, "A,B,Result\n1,1,fail\n1,2,pass\n")
	typeCommand(t, screen, "test {AA}")
	screen.Want("the nearest is {A}")
	screen.Press("esc")
	typeCommand(t, screen, "no-such-program")
	screen.Press("enter")
	screen.Want("command not found")
	wantFigures(t, screen, "rows.failed=1", "rows.passed=1")
}

func TestOutputStaysText(t *testing.T) {
	screen := openSuite(t, "A,B\n1,1\n")
	typeCommand(t, screen, `printf '\033[31mred\033]0;title\007\ttab\a'`)
	screen.Press("enter", "4", "ctrl+l")
	if screen.Want("red tab"); strings.ContainsAny(screen.Styled(), "\a\t") {
		t.Errorf("control characters reach the terminal: %q", screen.Styled())
	}
}

func startHangingRun(t *testing.T) *screentest.Screen {
	t.Helper()
	screen := openSuite(t, "A,B\n1,1\n1,2\n2,1\n2,2\n")
	typeCommand(t, screen, `sh -c 'test {A} = 1 || test -e fixed || sleep 600'`)
	screen.Hurried = true
	screen.Press("enter")
	screen.Until(func() bool { return screen.Figure("rows.passed") == "2" })
	screen.Want("2/4 rows", "R stop the run", "✓ T2")
	return screen
}

func TestRowsTurnAsTheyEndAndAStoppedRunGoesOn(t *testing.T) {
	screen := startHangingRun(t)
	screen.Hurried = false
	screen.Press("R")
	screen.Want("Stopped at 2 passed, 0 failed")
	if err := os.WriteFile("fixed", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	screen.Press("R", "enter", "j", "ctrl+u", "0", "enter")
	screen.Want("above 0")
	screen.Press("ctrl+u", "2", "enter")
	screen.Want("run the 2 rows with no result", "rows at once: 2")
	screen.Press("enter")
	wantFigures(t, screen, "rows.passed=4")
}

func TestEditingTheModelStopsARun(t *testing.T) {
	screen := startHangingRun(t)
	screen.Press("1", "d")
	screen.Settle()
	screen.Want("the run was stopped")
	wantFigures(t, screen, "rows.passed=2")
}

func TestAStoppedIsolationGoesOnFromItsExtraRows(t *testing.T) {
	screen := openSuite(t, "A,B\n1,1\n2,2\n")
	typeCommand(t, screen, `sh -c 'echo {A}{B} >> calls; test "{ID}" != "extra 3" || test -e fixed || sleep 600; test {A}{B} != 22'`)
	screen.Hurried = true
	screen.Press("enter")
	screen.Until(func() bool { return screen.Shows("isolating: 2 extra runs") })
	screen.Want("✗ T2 exit status 1", "✓ extra 2")
	screen.Hurried = false
	screen.Press("R")
	screen.Want("not confirmed")
	if err := os.WriteFile("fixed", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	screen.Press("R", "enter")
	screen.Want("go on isolating")
	screen.Press("enter")
	screen.Want("cause A=2, B=2")
	if calls, _ := os.ReadFile("calls"); strings.Count(string(calls), "11") != 1 {
		t.Errorf("the passed row was run again:\n%s", calls)
	}
}

func TestResultsSurviveHastyKeys(t *testing.T) {
	t.Setenv("PATH", "") // whatever gets typed, only the built-in sample can run
	moves := [][]string{
		{"4", "m"}, {"4", "down", "m", "m"}, {"5", "m", "f"}, {"5", "m", "p"}, {"a"}, {"p"}, {"d"}, {"w"}, {"ctrl+l"}, {"enter"},
		{"down"}, {"end"}, {"u"}, {"U"}, {"r"}, {"4", "space"}, {"2", "d"}, {"R"}, {"R", "enter", "enter"},
	}
	for seed := range uint64(2) {
		rng := rand.New(rand.NewPCG(seed, 6))
		screen := showSample(t, "printer.pict", "printer.tsv")
		screen.Press("R", "enter", "enter")
		for range 50 {
			screen.Hurried = rng.IntN(3) == 0
			screen.Resize(1+rng.IntN(120), 1+rng.IntN(40))
			screen.Shell.Focus(suspectsTab)
			screen.Press(moves[rng.IntN(len(moves))]...)
			screen.Press("esc")
		}
		screen.Settle()
		if d := modeOf(screen).suspects.diagnosis(); d != nil && d.Model != modeOf(screen).doc.Model() {
			t.Errorf("seed %d: the diagnosis is of an earlier model", seed)
		}
	}
}
