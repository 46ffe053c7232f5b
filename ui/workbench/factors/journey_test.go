package factors

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pairlab/samples"
	"pairlab/ui/workbench"
	"pairlab/ui/workbench/screentest"
)

func showSource(t testing.TB, source workbench.Source) *screentest.Screen {
	t.Helper()
	return screentest.Start(t, workbench.Config{Open: Open}, 80, 24, func(s *workbench.Shell) error { return s.Load(source) })
}

func showSample(t testing.TB, names ...string) *screentest.Screen {
	t.Helper()
	source := workbench.Source{FS: samples.FS}
	for _, name := range names {
		source.Paths = append(source.Paths, "models/"+name)
	}
	return showSource(t, source)
}

func showBrowsers(t testing.TB) *screentest.Screen {
	t.Helper()
	return showSample(t, "browsers.pict", "browsers.tsv")
}

func showText(t testing.TB, text string) *screentest.Screen {
	t.Helper()
	return showSource(t, workbench.Source{FS: fstest.MapFS{"m.pict": {Data: []byte(text)}}, Paths: []string{"m.pict"}})
}

func modeOf(screen *screentest.Screen) *Mode { return screen.Shell.Mode().(*Mode) }

// litRows lists the IDs of the rows that answer the cursor.
func litRows(screen *screentest.Screen) []string {
	var ids []string
	for _, row := range modeOf(screen).doc.Rows() {
		if screen.Shows("» " + row.ID + " ") {
			ids = append(ids, row.ID)
		}
	}
	return ids
}

func TestAuditNamesTheRowOfEachPair(t *testing.T) {
	screen := showBrowsers(t)
	screen.Press("5", "]", "]", "z")
	screen.Want("12/12 pairs", "Chrome + ru PW1", "Firefox + en PW4", "Chrome + editor PW2", "ru + editor PW3")
}

func TestARuleFlagsAKeptRowAndTheDenominatorStays(t *testing.T) {
	screen := showBrowsers(t)
	screen.Press("3", "a")
	screen.Type(`NOT ([Browser] = "Firefox" AND [Locale] = "en" AND [Role] = "viewer")`)
	screen.Press("enter", "4", "end")
	screen.Want("pairs 9/12, 0 impossible, 1 invalid row", "! PW4", "PW4 is invalid")
	screen.Press("f")
	screen.Want("pairs 12/12", "7 tests", "2 more rows")
	screen.Press("0", "y")
	screen.Want("live", "4 tests", "(the minimum)", "pairs 12/12")
}

func TestAnImpliedExclusionIsExplainedAndItsRulesAreLit(t *testing.T) {
	screen := showSample(t, "implied.pict")
	screen.Want("live", "7 tests", "pairs 17/17, 4 impossible")
	screen.Press("5", "v", "/")
	screen.Type("safari touch")
	screen.Press("enter", "w")
	screen.Want("Why Safari + touch is impossible")
	if lit := strings.Count(screen.Frame(), "│» IF"); lit != 2 {
		t.Errorf("%d rules are lit, want both:\n%s", lit, screen.Frame())
	}
}

func TestChineseNamesAtEachStrength(t *testing.T) {
	screen := showSample(t, "screens.pict")
	screen.Want("9 tests", "(the minimum)")
	screen.Press("+")
	screen.Want("27 tests", "strength 3", "triples 27/27")
	screen.Press("+")
	screen.Want("27 tests", "strength max")
	screen.Press("t", "1", "enter")
	screen.Want("3 tests", "values 9/9")
}

func TestPanesAnswerEachOther(t *testing.T) {
	screen := showBrowsers(t)
	screen.Press("2", "down")
	if lit := litRows(screen); !slices.Equal(lit, []string{"PW3", "PW4"}) {
		t.Errorf("Firefox lights %v", lit)
	}
	screen.Press("5", "down")
	if lit := litRows(screen); !slices.Equal(lit, []string{"PW2"}) {
		t.Errorf("Chrome + en lights %v:\n%s", lit, screen.Frame())
	}
	screen.Want("Factors: PW2")
	screen = showSample(t, "implied.pict")
	screen.Press("3")
	screen.Want("This rule excludes 3 pairs", "Safari + touch")
	screen.Press("space")
	screen.Want("1 off", "1 impossible", "3 pairs became possible")
}

func TestTheSuiteIsLiveUntilItIsEditedByHand(t *testing.T) {
	screen := showText(t, "A: a1, a2\nB: b1, b2\n")
	screen.Press("space")
	screen.Want("edited by hand", "f fill gaps")
	screen.Press("space")
	screen.Want("live")
	screen.Press("space", "2", "a", "a3", "enter")
	screen.Want("edited by hand", "3 tests", "pairs 3/6")
	screen.Press("f")
	screen.Want("edited by hand", "6 tests", "pairs 6/6")
	screen.Press("r")
	screen.Want("live", "6 tests")
}

func TestTheProjectorShowsTwoPanesAndLargeDigits(t *testing.T) {
	screen := showBrowsers(t)
	screen.Press("P", "end", "space")
	screen.Want("█▀█ █ ▀█ ▀▀█", "pairs 9/12", "en ▇▇▇▇▇▇ ✗", "PW4 took 3 pairs")
	screen.WantNot("Constraints")
}

func TestOrthogonalArraysAndTheNearest(t *testing.T) {
	screen := showSample(t, "screens.pict")
	screen.Press("=")
	screen.Want("Orthogonal array L9", "[Balance]")
	screen = showSample(t, "implied.pict")
	screen.Press("=")
	screen.Want("orthogonal array", "rule")
	screen.WantNot("· orthogonal")
}
