package factors

import "testing"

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
