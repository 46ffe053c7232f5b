package factors

import (
	"os"
	"strconv"
	"testing"
	"testing/fstest"

	"pairlab/ui/workbench"
	"pairlab/ui/workbench/screentest"
)

func TestTheFirstScreenHasItsExpectedResultsWhole(t *testing.T) {
	screen := showBrowsers(t)
	screen.Want("PW1 [Chrome ] ru viewer 3 edit refused", "e expected", "THEN Role = viewer")
	screen.Press("end", "space")
	screen.Want("removed edit refused")
}

func TestAnExpectedResultShowsBesideManyFactors(t *testing.T) {
	screen := showWide(t)
	screen.Press("e", "order placed", "enter")
	screen.Want("Only│Expected", "435│order placed")
	screen.Resize(80, 24)
	screen.Want("T1 expects: order placed")
}

func TestADeletedValueIsReplacedInAllItsRowsOrTheyAreDropped(t *testing.T) {
	screen := showBrowsers(t)
	screen.Press("2", "a", "Edge", "enter", "up", "d", "4")
	screen.Want("2 invalid rows (D removes)")
	screen.Press("D")
	screen.Want("This removes 2 kept rows")
	screen.Press("y")
	screen.Want("2 tests", "✗ PW3", "✗ PW4")
	screen.WantNot("invalid rows (")
	screen.Press("u", "end", "enter", "Edge", "enter")
	screen.Want(`"Firefox", in 2 rows, is not a value`)
	screen.Press("a")
	screen.Want("pairs 12/12", "PW3 Edge")
	screen.Press("u", "enter", "Edge", "enter", "o")
	screen.Want("1 invalid row")
}

func TestAFactorRenamedInAnotherProgramKeepsItsCells(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "m.pict", "A: x, y\nB: 1, 2\n")
	writeFile(t, "m.tsv", "A\tB\tResult\ny\t2\tfail\ny\t1\tpass\n")
	screen := screentest.Open(t, Open, 80, 24, "m.pict", "m.tsv")
	writeFile(t, "m.pict", "# renamed\nAxis: x, y\nB: 1, 2\n")
	screen.Until(func() bool { return screen.Shows("Axis") })
	screen.Press("s")
	if saved, _ := os.ReadFile("m.tsv"); string(saved) != "Axis\tB\tResult\ny\t2\tfail\ny\t1\tpass\n" {
		t.Errorf("the suite is saved as\n%s", saved)
	}
}

func TestIDsRunInTurnUntilOneIsReferredTo(t *testing.T) {
	screen := showText(t, "A: a, b, c\nB: x, y, z\n")
	screen.Press("2", "d")
	for i, row := range modeOf(screen).doc.Rows() {
		if row.ID != "T"+strconv.Itoa(i+1) {
			t.Fatalf("row %d is called %s", i+1, row.ID)
		}
	}
	screen.Press("u", "4", "end", "p", "2", "d")
	screen.Want("T9")
}

func TestATypedNameReplacesTheSuggestionAndGetsItsExtension(t *testing.T) {
	t.Chdir(t.TempDir())
	screen := showText(t, shop)
	screen.Press("s")
	screen.Type("shop")
	screen.Press("enter")
	screen.Want("Saved shop.pict; S saves the suite too")
	screen.Press("x", "xlsx", "enter", "week 1", "enter")
	screen.Want("to week 1.xlsx")
}

func TestTheEncodingHoldsForALessonsFilesAndForThoseOpenedLater(t *testing.T) {
	const cyrillic = "A: \xe4\xe0, \xed\xe5\xf2\n"
	t.Chdir(t.TempDir())
	writeFile(t, "other.pict", cyrillic+"Later: 1, 2\n")
	screen := screentest.Start(t, workbench.Config{Open: Open, Encoding: "windows-1251"}, 80, 24, func(s *workbench.Shell) error {
		return s.Load(workbench.Source{FS: fstest.MapFS{"m.pict": {Data: []byte(cyrillic)}}, Paths: []string{"m.pict"},
			Encoding: s.Encoding()})
	})
	screen.Want("нет")
	screen.Press("o", "other", "enter")
	screen.Want("нет", "Later")
}

func TestANewFactorsCellsCoverAllThatTheyCan(t *testing.T) {
	screen := showBrowsers(t)
	screen.Press("1", "a", "Theme: light, dark, auto", "enter")
	screen.Want("edited by hand", "4 tests", "pairs 23/30")
}

func TestAFactorRenamedWhileTheSuiteWasClosedIsAskedAbout(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "m.pict", "Axis: x, y\nB: 1, 2\nNew: yes, no\n")
	writeFile(t, "m.tsv", "A\tB\tAutomated\ny\t2\tyes\n")
	screen := screentest.Open(t, Open, 80, 24, "m.pict", "m.tsv")
	screen.Want("no column Axis, but its column A holds")
	screen.Press("y")
	screen.Want("no column New")
	screen.Press("n", "s")
	screen.Want("pairs 1/12")
	if saved, _ := os.ReadFile("m.tsv"); string(saved) != "Axis\tB\tAutomated\ny\t2\tyes\n" {
		t.Errorf("the suite is saved as\n%s", saved)
	}
}
