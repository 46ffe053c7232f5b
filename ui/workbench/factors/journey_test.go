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

func TestRemovingARowNamesTheLostPairsAndUndoBringsThemBack(t *testing.T) {
	for _, size := range [][2]int{{80, 24}, {200, 60}} {
		screen := showBrowsers(t)
		screen.Resize(size[0], size[1])
		screen.Want("1 Factors", "2 Values: Browser", "3 Constraints", "4 Suite", "5 [Pairs]")
		screen.Want("held · 4 rows (minimum 4)", "pairs 12/12, 0 impossible", "triples 4/8")
		screen.Press("end")
		screen.Want("Only PW4 covers 3 pairs", "◆")
		screen.Press("space")
		screen.Want("3 rows (minimum 4)", "pairs 9/12", "triples 3/8", "✗ PW4", "removed", "space restore row", "f fill gaps", "3 pairs missing",
			"✗ Firefox + en was in PW4", "✗ Firefox + viewer was in PW4", "✗ en + viewer was in PW4", "u undo")
		screen.Press("u")
		screen.Want("pairs 12/12")
		screen.WantNot("was in PW4")
	}
}

func TestAuditNamesTheRowOfEachPair(t *testing.T) {
	screen := showBrowsers(t)
	screen.Press("5", "]", "]", "z")
	screen.Want("12/12 pairs", "Chrome + ru PW1", "Firefox + en PW4", "Chrome + editor PW2", "ru + editor PW3")
}

func TestEnterOnAMissingTripleAddsItsRow(t *testing.T) {
	screen := showBrowsers(t)
	screen.Press("5", "5", "/")
	screen.Type("chrome =en viewer")
	screen.Press("enter", "w")
	screen.Want("Why Chrome + en + viewer is missing", "Chrome + en is in PW2", "Chrome + viewer is in PW1", "en + viewer is in PW4")
	screen.Press("esc", "enter")
	screen.Want("triples 5/8", "PW5 Chrome en viewer")
}

func TestARuleFlagsAKeptRowAndTheDenominatorStays(t *testing.T) {
	screen := showBrowsers(t)
	screen.Press("3", "a")
	screen.Type(`NOT ([Browser] = "Firefox" AND [Locale] = "en" AND [Role] = "viewer")`)
	screen.Press("enter", "4", "end")
	screen.Want("pairs 9/12, 0 impossible, 1 invalid row", "! PW4", "PW4 counts for nothing")
	screen.Press("f")
	screen.Want("pairs 12/12", "7 rows (minimum 4)", "2 extra rows")
	screen.Press("0")
	screen.Want("live · 4 rows (minimum 4)", "pairs 12/12")
}

func TestSettingsFiguresAndTheTriplesOfMarkedFactors(t *testing.T) {
	screen := showSample(t, "settings.pict", "settings.tsv")
	screen.Want("6 rows (minimum 6)", "pairs 30/30", "triples 24/44")
	for _, name := range []string{"theme", "lang", "sidebar"} {
		screen.Press("1", "/", name, "enter", "*")
	}
	screen.Press("]")
	screen.Want("6/8 triples", "light + en + collapsed", "dark + ru + expanded")
	screen.Press("W")
	screen.Want("theme", "tips", "no fewer than 6 rows")
}

func TestAnImpliedExclusionIsExplainedAndItsRulesAreLit(t *testing.T) {
	screen := showSample(t, "implied.pict")
	screen.Want("live · 7 rows", "pairs 17/17, 4 impossible")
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
	screen.Want("9 rows (minimum 9)")
	screen.Press("+")
	screen.Want("27 rows (minimum 27)", "strength 3", "triples 27/27")
	screen.Press("+")
	screen.Want("27 rows", "strength max")
	screen.Press("t", "1", "enter")
	screen.Want("3 rows (minimum 3)", "values 9/9")
}

func TestPanesAnswerEachOther(t *testing.T) {
	screen := showBrowsers(t)
	screen.Press("2", "down")
	if lit := litRows(screen); !slices.Equal(lit, []string{"PW3", "PW4"}) {
		t.Errorf("Firefox lights %v", lit)
	}
	screen.Press("5", "right")
	if lit := litRows(screen); !slices.Equal(lit, []string{"PW2"}) {
		t.Errorf("Chrome + en lights %v:\n%s", lit, screen.Frame())
	}
	screen = showSample(t, "implied.pict")
	screen.Press("3")
	screen.Want("This rule excludes 3 pairs", "Safari + touch")
	screen.Press("space")
	screen.Want("1 off", "1 impossible", "With it there were 7 rows and 4 impossible pairs")
}

func TestTheSuiteIsLiveUntilTheUsersHandHoldsIt(t *testing.T) {
	screen := showText(t, "A: a1, a2\nB: b1, b2\n")
	screen.Press("space")
	screen.Want("held", "f fills, r regenerates")
	screen.Press("space")
	screen.Want("live")
	screen.Press("space", "2", "a", "a3", "enter")
	screen.Want("held · 3 rows", "pairs 3/6")
	screen.Press("f")
	screen.Want("held · 6 rows", "pairs 6/6")
	screen.Press("r")
	screen.Want("live · 6 rows")
}

func TestAHeatMapCellOpensIntoItsValues(t *testing.T) {
	var text strings.Builder
	for _, name := range strings.Fields("A B C D E F G H I J K L") {
		text.WriteString(name + ": " + name + "x, " + name + "y, " + name + "z\n")
	}
	screen := showText(t, text.String())
	screen.Press("5", "home", "shift+left", "right")
	screen.Want("A × C: 9 covered, 0 missing", "enter open cell")
	screen.Press("enter", "down")
	screen.Want("Cx Cy Cz", "A=Ay, C=Cx is in")
	screen.Press("esc")
	screen.Want("A × C")
}

func TestTheProjectorShowsTwoPanesAndLargeDigits(t *testing.T) {
	screen := showBrowsers(t)
	screen.Press("P", "end", "space")
	screen.Want("█▀█ █ ▀█ ▀▀█", "pairs 9/12", "✗✗✗", "was in PW4")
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
