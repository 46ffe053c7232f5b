package factors

import (
	"os"
	"testing"

	"pairlab/ui/workbench/screentest"
)

const triedSuite = "A,B,Result\n1,1,OK\n1,2,OK\n2,1,OK\n2,2,NG: bug 7\n"

func TestANewFactorSetsResultsAside(t *testing.T) {
	screen := openSuite(t, triedSuite)
	screen.Want("passed rows cover 3/4", "Suspect")
	screen.Press("1", "a")
	screen.Paste("C: x, y")
	screen.Press("enter", "esc")
	screen.Want("4 rows to retest")
	wantFigures(t, screen, "passed=", "rows.passed=0", "suspects=0", "causes=0")
	screen.Press("u")
	wantFigures(t, screen, "passed=3/4", "rows.failed=1")
	screen.Press("U", "s")

	screen = screentest.Open(t, Open, 140, 40, "m.pict", "s.csv")
	screen.Press("r")
	screen.Want("4 rows to retest", "retest (was OK)", "retest (was NG")
	screen.Press("m")
	screen.Want("passed rows cover 3/12", "3 rows to retest")
	screen.Press("m")
	if got := modeOf(screen).doc.Rows()[0].Result; got != "NG" {
		t.Errorf("the mark is %q, not in the file's words", got)
	}
}

func TestFillingABlankSetsOnlyThatResultAside(t *testing.T) {
	screen := openSuite(t, "A,B,Result\n1,1,pass\n2,,pass\n")
	screen.Press("f")
	wantFigures(t, screen, "passed=1/4", "goal=4/4")
}

func TestEditingACellSetsItsResultAside(t *testing.T) {
	screen := openSuite(t, triedSuite)
	screen.Press("enter", "enter")
	wantFigures(t, screen, "passed=3/4")
	screen.Press("enter", "down", "enter")
	screen.Want("a result counts only for the values that were run")
	screen.Press("s")
	wantFigures(t, screen, "passed=2/4")
	if saved, _ := os.ReadFile("s.csv"); string(saved) != "A,B,Result\n2,1,retest (was OK)\n1,2,OK\n2,1,OK\n2,2,NG: bug 7\n" {
		t.Errorf("saved %q", saved)
	}
}

func TestOnlyTheUserKnowsWhetherAnUnknownValueWasRun(t *testing.T) {
	screen := openSuite(t, "A,B,Result\none,1,pass\none,2,pass\n")
	screen.Press("enter", "enter", "a")
	wantFigures(t, screen, "goal=2/4", "rows.passed=0")
	screen.Press("u", "enter", "enter", "k")
	wantFigures(t, screen, "goal=2/4", "passed=2/4")
}

func TestARunDoesNotLendAResultToTheValuesThatItFillsIn(t *testing.T) {
	screen := openSuite(t, "A,B,Result\n1,1,fail\n2,,pass\n")
	typeCommand(t, screen, "test {A} = 2")
	screen.Want("run the 1 row with no result")
}

func TestALiveSuiteKeepsTheRowsThatAwaitARetest(t *testing.T) {
	screen := showBrowsers(t)
	screen.Press("0", "y", "m", "1", "a")
	screen.Paste("Theme: light, dark")
	screen.Press("enter", "4", "r")
	screen.Want("live", "1 row to retest")
	screen.WantNot("passed rows cover")
}

func TestARowToRetestShowsWithoutItsResultColumn(t *testing.T) {
	screen := showBrowsers(t)
	screen.Press("m", "down", "p", "m", "up", "1", "a")
	screen.Paste("Theme: light, dark")
	screen.Press("enter", "4")
	screen.Want("↻ PW1", "↻⚑PW2")
	screen.WantNot("↻ PW3")
	screen.Press("down")
	screen.Want("PW2 has changed since it was run: retest (was pass)")
	screen.Press("m")
	screen.Want("↻ PW1", "✓⚑PW2")
}
