package factors

import (
	"strings"
	"testing"

	"pairlab/ui/workbench/screentest"
)

func TestARangeOffersItsBoundaries(t *testing.T) {
	const edges = "Age: ~16, 17, 18, 98, 99, ~100"
	for want, keys := range map[string][]string{edges + "\n": {"tab", "enter"}, edges: {"enter", "enter"},
		"Age: 17..99": {"enter", "k"}} {
		screen := showText(t, shop)
		screen.Press("1", "a")
		screen.Type("Age: 17..99")
		screen.Want(edges)
		screen.Press(keys...)
		wantText(t, screen, want)
		screen.Press("u")
		screen.WantNot("Age")
	}
}

func TestExpectedResultsAreTypedAsATable(t *testing.T) {
	screen := showText(t, shop)
	screen.Resize(140, 40)
	screen.Press("ctrl+e", "e", "sent", "enter", "a", "user = guest", "enter", "asked to sign in", "enter")
	screen.Press("a", "pay = cash", "enter", "waits", "enter")
	screen.Want("1 User = guest → asked to sign in", "2 Pay = cash → waits", "otherwise → sent")
	want := func(guestWithCash string) {
		t.Helper()
		doc := modeOf(screen).doc
		for row := range doc.Rows() {
			want := map[string]string{
				"cash guest": guestWithCash, "card guest": "asked to sign in", "cash member": "waits", "card member": "sent",
			}[doc.Cell(row, 0)+" "+doc.Cell(row, 2)]
			if got := doc.Suite().ExpectedOf(row); got != want {
				t.Fatalf("row %d expects %q, want %q:\n%s", row, got, want, screen.Frame())
			}
		}
	}
	want("asked to sign in")
	screen.Press("K")
	want("waits")

	screen.Press("4", "ctrl+a", "m", "esc", "ctrl+e", "end", "e", "ctrl+u", "waits", "enter")
	screen.Want("to retest")
	screen.WantNot("invalid")
}

func TestEachCostIsWhatEnterGives(t *testing.T) {
	screen := showText(t, "A: a1, a2, a3, ~bad\nB: 1, 2, 3\nC: yes, no\nIF [B] > 2 THEN [A] <> \"a1\";\n")
	screen.Resize(120, 36)
	screen.Shell.Focus(costsTab)
	screen.Send(nil)
	screen.Want("A complete suite has 11 rows", "Free to add: a yes/no factor", "without the factor A")
	text := modeOf(screen).doc.Source().Text
	for line := range modeOf(screen).views[costsTab].(*costsView).Len() {
		screen.Press("home")
		for range line {
			screen.Press("down")
		}
		change, promised := screen.Figure("cost.change"), screen.Figure("cost.rows")
		screen.Press("enter")
		if got := screen.Figure("rows"); got != promised || modeOf(screen).doc.Source().Text == text {
			t.Errorf("%s gives %s rows, not %s", change, got, promised)
		}
		screen.Press("u")
		wantText(t, screen, text)
	}
}

func TestChangesAreThoseSinceTheLastSave(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "m.pict", "A: x, y\nB: 1, 2\n")
	writeFile(t, "m.tsv", "ID\tA\tB\tResult\nT1\tx\t1\tpass\nT2\tx\t2\t\nT3\ty\t1\t\nT4\ty\t2\t\n")
	screen := screentest.Open(t, Open, 140, 50, "m.pict", "m.tsv")
	screen.WantNot("Changes")
	screen.Press("enter", "y", "enter", "3", "a", "if A = y then B = 1", "enter", "2", "a", "z", "enter", "5", "[", "z")
	screen.Want("[Changes]", "Values: 1 ", "+ A=z", `+ IF [A] = "y" THEN [B] = 1;`, "Pairs that became impossible: 1",
		"~ T1", "Rows that became invalid: 1", "Rows to retest: 1")
	screen.Press("/", "T4", "enter", "enter")
	wantFigures(t, screen, "cursor=T4")
	screen.Press("s", "5")
	screen.Want("Nothing differs from the saved files")
}

func TestTheCurveAdoptsABudgetAndTheGapsStayInView(t *testing.T) {
	screen := showText(t, "A: 1, 2, 3\nB: 1, 2, 3\nC: 1, 2, 3\n")
	screen.Resize(120, 36)
	screen.Press("5", "]", "]", "]", "home", "right", "right", "right", "enter")
	screen.Want("4 tests", "budget 4", "pairs 12/27", "9 → 4 rows", "15 pairs missing", "[Pairs]")
	screen.Press("2", "a", "4", "enter")
	wantFigures(t, screen, "rows=4", "state=live", "pairs=12/33")
	screen.Press("f")
	wantFigures(t, screen, "rows=12", "pairs=33/33")
	screen.Press("ctrl+t", "many", "enter")
	screen.Want("give a whole number")
	screen.Press("ctrl+u", "6", "enter")
	wantFigures(t, screen, "rows=6", "pairs=18/33")
}

func TestEachNegativeValueCanBeTestedOnce(t *testing.T) {
	screen := showText(t, "A: 1, 2, ~0\nB: 1, 2, 3, ~9\n")
	wantFigures(t, screen, "rows=11")
	screen.Press("ctrl+o")
	screen.Want("negatives once", "11 → 8 rows")
	wantText(t, screen, "/negatives:once")
	screen.Press("ctrl+o")
	wantFigures(t, screen, "rows=11")
}

func TestTheCostsCursorStartsAtTheTopAndUndoBringsItBack(t *testing.T) {
	screen := showText(t, "A: a1, a2, a3, ~bad\nB: 1, 2, 3\nC: yes, no\n")
	screen.Resize(120, 36)
	screen.Shell.Focus(costsTab)
	screen.Press("down", "down")
	tried := screen.Figure("cost.change")
	screen.Press("enter")
	if got, top := screen.Figure("cost.change"), screen.Figure("cost.top"); got != top {
		t.Errorf("after the change, the cursor is on %q, not on %q", got, top)
	}
	screen.Press("u")
	if got := screen.Figure("cost.change"); got != tried {
		t.Errorf("after u, the cursor is on %q, not on %q", got, tried)
	}
}

func TestABudgetIsNeverHiddenOrMisstated(t *testing.T) {
	const values = ": 1, 2, 3, 4, 5, 6, 7\n"
	screen := showText(t, strings.Join([]string{"A", "B", "C", "D", "E", "F", "G", "H: 1, 2, ~0\n"}, values))
	screen.Resize(80, 24)
	screen.Press("ctrl+o", "ctrl+t", "5", "enter")
	screen.Want("5 tests", "budget 5", "negatives once", "at most 5 rows")
	screen.Press("ctrl+a", "m", "esc", "ctrl+t", "ctrl+u", "3", "enter")
	screen.Want("5 tests", "5 kept rows stay")
}

func TestACostUnderABudgetSaysWhyTheSizeStays(t *testing.T) {
	screen := showText(t, "A: 1, 2, 3, 4\nB: 1, 2, 3\nC: yes, no\n")
	screen.Resize(120, 36)
	screen.Press("ctrl+t", "4", "enter")
	screen.Shell.Focus(costsTab)
	screen.Press("home", "enter")
	screen.Want("4 tests", "A complete suite now has 6 rows; your budget stays")
}

func TestANarrowTableOfExpectedResultsShowsEverythingWhole(t *testing.T) {
	screen := showText(t, `Claims in last 5 years: 0, 1, 3
Vehicle use: Social domestic and pleasure, Hire and reward
Overnight parking: Locked garage, Private driveway
$Outcome: Quote, Refer to underwriter
IF [Claims in last 5 years] = 3 THEN [$Outcome] = "Refer to underwriter";
`)
	screen.Resize(80, 24)
	screen.Press("ctrl+e")
	screen.Want("The first true line decides", "1 Claims in last 5 years = 3", "→ Refer to underwriter", "│$Outco")
}

func TestRetypingAnOutcomeAsksForARetestAndLeavesNoWarning(t *testing.T) {
	for _, keys := range [][]string{{}, {"down"}, {"4", "end", "space", "ctrl+e"}} {
		screen := showText(t, "A: x, y\nB: 1, 2\n$R: ok, no\nIF [A] = \"x\" THEN [$R] = \"ok\" ELSE [$R] = \"no\";\n")
		screen.Resize(140, 40)
		screen.Press("4", "ctrl+a", "m", "esc", "ctrl+e")
		screen.Press(keys...)
		screen.Press("e", "ctrl+u", "new", "enter")
		screen.Want("to retest", ", 0 impossible")
		screen.WantNot("invalid", "warning")
		doc := modeOf(screen).doc
		for i, row := range doc.Rows() {
			if isNew := doc.Suite().ExpectedOf(i) == "new"; !row.Removed && isNew != strings.HasPrefix(row.Result, "retest") {
				t.Errorf("%s expects %q, and its result is %q", row.ID, doc.Suite().ExpectedOf(i), row.Result)
			}
		}
	}
}

func TestAConditionIsNotOfferedTheWordsOfARule(t *testing.T) {
	screen := showText(t, shop)
	screen.Press("ctrl+e", "a", "x", "ctrl+u", "enter")
	screen.Want("type a condition")
	screen.WantNot("▸IF")
}
