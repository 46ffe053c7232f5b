package factors

import (
	"strings"
	"testing"
)

func TestEnterOnAMissingTripleAddsItsRow(t *testing.T) {
	screen := showBrowsers(t)
	screen.Press("5", "5", "/")
	screen.Type("chrome =en viewer")
	screen.Press("enter", "w")
	screen.Want("Why Chrome + en + viewer is missing", "Chrome + en is in PW2", "Chrome + viewer is in PW1", "en + viewer is in PW4")
	screen.Press("esc", "enter")
	screen.Want("triples 5/8", "PW5 Chrome en viewer")
}

func TestSettingsFiguresAndTheTriplesOfMarkedFactors(t *testing.T) {
	screen := showSample(t, "settings.pict", "settings.tsv")
	screen.Want("6 tests", "(the minimum)", "pairs 30/30", "triples 24/44")
	for _, name := range []string{"theme", "lang", "sidebar"} {
		screen.Press("1", "/", name, "enter", "*")
	}
	screen.Press("]")
	screen.Want("6/8 triples", "light + en + collapsed", "dark + ru + expanded")
	screen.Press("W")
	screen.Want("theme", "tips", "fewer than 6 rows")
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

func TestRemovingARowNamesTheLostPairsAndUndoBringsThemBack(t *testing.T) {
	for _, size := range [][2]int{{80, 24}, {200, 60}} {
		screen := showBrowsers(t)
		screen.Resize(size[0], size[1])
		screen.Want("1 Factors", "2 Values: Browser", "3 Constraints", "4 Suite", "5 [Pairs]")
		screen.Want("held", "4 tests", "(the minimum)", "pairs 12/12, 0 impossible", "triples 4/8")
		screen.Press("end")
		screen.Want("PW4 alone covers 3 pairs", "◆")
		screen.Press("space")
		screen.Want("3 tests", "pairs 9/12", "triples 3/8", "✗ PW4", "removed", "space restore row", "f fill gaps", "3 pairs missing",
			"✗ Firefox + en was in PW4", "✗ Firefox + viewer was in PW4", "✗ en + viewer was in PW4", "u undo")
		screen.Press("u")
		screen.Want("pairs 12/12")
		screen.WantNot("was in PW4")
	}
}

func TestALargeModelShowsWhereItsGapsAre(t *testing.T) {
	screen := showWide(t)
	screen.Want("59 pairs missing", "on ✗2", "P29 P30 P1 P2", "P29 ✗3 ✗1 ✗1")
	screen.Press("1", "end")
	screen.Want("P30 on, off ✗31", "off ✗30 0 rows")
}

func TestTheOverviewFitsAWholeModelAndLeadsToItsWorstCell(t *testing.T) {
	showBrowsers(t).WantNot("Overview")
	screen := showWide(t)
	screen.Resize(80, 24)
	screen.Press("5", "]")
	screen.Want("[Overview]", "● ● ● ● ● ● ● ● ✗")
	screen.Press("end", "shift+right", "shift+right")
	screen.Want("5 missing, 0 impossible in P28 to P30 × P28 to P30")
	screen.Press("enter")
	screen.Want("[Pairs]", "P29=on, P30=on is in T1")
}
