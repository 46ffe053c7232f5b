package factors

import (
	"cmp"
	"slices"
	"testing"
	"testing/fstest"

	"pairlab/model"
	"pairlab/ui/workbench"
	"pairlab/ui/workbench/screentest"
)

const trip = `# Trips

# How the guest travels.
Mode: train, plane, own car
Class: first, second
Bags: 0, 1, 2

# -----
# Cars have no classes.
IF [Mode] = "own car" THEN [Class] = "second";
IF [Mode] = "plane" THEN [Bags] < 2;
`

func showTrip(t *testing.T) *screentest.Screen {
	t.Helper()
	screen := showText(t, trip)
	screen.Resize(140, 40)
	return screen
}

// shownRows lists one factor's cells in the order on screen.
func shownRows(screen *screentest.Screen, f model.FactorID) (cells []string) {
	m := modeOf(screen)
	for shown := range m.suite.order.len() {
		cells = append(cells, m.doc.Cell(m.suite.order.at(shown), f))
	}
	return cells
}

func TestCommentsShowBesideTheirFactorsAndRules(t *testing.T) {
	screen := showTrip(t)
	screen.Want("IF Mode = own car", "# Cars have no classes.")
	screen.WantNot("-----")
	screen.Press("1")
	screen.Want("Mode train, plane, own car", "# How the guest travels.")
	screen.WantNot("Trips")
	screen = showText(t, shop)
	screen.Press("1")
	screen.WantNot("kept as it is")
}

func TestAFilterNarrowsRulesAndRowsAndChangesNoFigure(t *testing.T) {
	screen := showTrip(t)
	saved := modeOf(screen).doc.Suite()
	screen.Press("&", "bags = 0", "enter")
	screen.Want("3 with Bags = 0", "Constraints: Bags", "IF Mode = plane", "pairs 19/19")
	screen.WantNot("IF Mode = own car")
	if got := shownRows(screen, 2); !slices.Equal(got, []string{"0", "0", "0"}) || modeOf(screen).doc.Suite() != saved {
		t.Errorf("the rows on screen are %q", got)
	}
	screen.Press("5", "]", "]")
	screen.Want("[Audit: Bags = 0]", "plane + Bags=0")
	screen.WantNot("train + first")
	screen.Press("3", "d")
	wantText(t, screen, `"own car" THEN`)
	screen.Want("No rule names Bags")
	screen.Press("esc")
	screen.Want("IF Mode = own car")
}

func TestSortingChangesOnlyTheViewAndEditsMoveNoRow(t *testing.T) {
	screen := showTrip(t)
	saved := modeOf(screen).doc.Suite()
	screen.Press("right", "right", "#", "#")
	screen.Want("by Bags ↓")
	sorted := shownRows(screen, 2)
	if !slices.IsSortedFunc(sorted, func(a, b string) int { return cmp.Compare(b, a) }) || modeOf(screen).doc.Suite() != saved {
		t.Fatalf("the rows on screen are %q", sorted)
	}
	screen.Press("enter", "0", "enter")
	if got := shownRows(screen, 2); got[0] != "0" || !slices.Equal(got[1:], sorted[1:]) {
		t.Errorf("after an edit of the first row, the rows are %q", got)
	}
}

func TestKeysActOnAllSelectedRowsAsOneStep(t *testing.T) {
	screen := showTrip(t)
	screen.Press("J", "J")
	screen.Want("3 rows selected", "remove 3 rows")
	screen.Press("p", "m")
	wantFigures(t, screen, "rows.pinned=3", "rows.passed=3")
	screen.Press("space")
	screen.Want("8 → 5 rows")
	screen.Press("u", "right", "enter", "second", "enter")
	if got := shownRows(screen, 1)[:3]; slices.Contains(got, "first") {
		t.Errorf("the selected rows have %q", got)
	}
	screen.Press("esc", "&", "mode train", "enter", "ctrl+a", "space", "esc", "esc")
	wantFigures(t, screen, "rows=5")
}

func TestEachEditSaysWhatItDid(t *testing.T) {
	screen := showText(t, "A: a1, a2\nB: b1, b2\nC: c1, c2\n")
	screen.Resize(140, 40)
	screen.Press("space")
	screen.Want("T1 took 3 pairs with it")
	screen.Press("u")
	screen.Want("T1 brought back 3 pairs")
	screen.Press("3", "a")
	screen.Type("if A = a1 then B = b1")
	screen.Want("4 → 5 rows · 1 pair became impossible")
	screen.Press("esc")
	screen.WantNot("→")
	screen.Press("2", "a", "a3", "enter")
	screen.Want("4 → 6 rows · 4 more pairs to cover")
	screen.Press("e", "ctrl+u", "third", "enter")
	screen.Want("no row had to change")
}

func TestAChangedCellIsMarkedForAMoment(t *testing.T) {
	screen := showBrowsers(t)
	m := modeOf(screen)
	marked := func() (cells []string) {
		for row := range m.doc.Rows() {
			for f := range m.doc.Model().Factors {
				if text := m.cellValue(row, model.FactorID(f), 20); text[0].Style.Ground() != 0 {
					cells = append(cells, m.doc.Rows()[row].ID+" "+text.String())
				}
			}
		}
		return cells
	}
	screen.Press("enter", "Firefox", "enter")
	screen.Want("1 row changed")
	if got := marked(); !slices.Equal(got, []string{"PW1 Firefox"}) {
		t.Errorf("the marked cells are %q", got)
	}
	screen.Until(func() bool { return marked() == nil })
}

func TestAHalfTypedFactorIsNoError(t *testing.T) {
	screen := showTrip(t)
	screen.Press("1", "a")
	for _, key := range "Meal: fish, ~ (2" {
		screen.Type(string(key))
		screen.Want("live", "Name: value, value")
	}
}

func TestAContradictionShowsInThePromptUntilEnter(t *testing.T) {
	screen := showText(t, "A: x, y\nB: 1, 2\n[A] = \"x\";\n")
	screen.Press("3", "a")
	screen.Type("A = y")
	screen.Want("live", "✗ ")
	screen.WantNot("out of date")
	screen.Press("enter")
	screen.Want("out of date")
}

func TestARowWithANegativeValueIsNotShownForAPairThatItDoesNotCover(t *testing.T) {
	screen := showSource(t, workbench.Source{Paths: []string{"m.pict", "m.tsv"}, FS: fstest.MapFS{
		"m.pict": {Data: []byte("A: x\nB: 1\nC: c, ~bad\n")},
		"m.tsv":  {Data: []byte("ID\tA\tB\tC\nT1\tx\t1\t~bad\nT2\tx\t1\tc\n")},
	}})
	screen.Press("down", "space", "5")
	screen.Want("Factors: T2 ✗")
	if lit := litRows(screen); lit != nil {
		t.Errorf("the missing pair lights %v", lit)
	}
}
