package factors

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"pairlab/ui/workbench"
	"pairlab/ui/workbench/screentest"
)

// showWide opens 30 factors of one value, of which the last two have another that no row holds.
func showWide(t *testing.T) *screentest.Screen {
	t.Helper()
	var text strings.Builder
	var header []string
	for f := 1; f <= 30; f++ {
		header = append(header, fmt.Sprint("P", f))
		fmt.Fprintf(&text, "P%d: on%s\n", f, map[bool]string{true: ", off"}[f > 28])
	}
	suite := strings.Join(header, "\t") + "\n" + strings.Repeat("on\t", 29) + "on\n"
	files := fstest.MapFS{"m.pict": {Data: []byte(text.String())}, "s.tsv": {Data: []byte(suite)}}
	screen := showSource(t, workbench.Source{FS: files, Paths: []string{"m.pict", "s.tsv"}})
	screen.Resize(140, 40)
	return screen
}

func TestAWideSuiteIsPagedAndSearchedByColumn(t *testing.T) {
	screen := showWide(t)
	screen.Want("ID │P1 │P2", "›│Only")
	screen.Press("shift+right", "shift+right")
	screen.WantNot("ID │P1 │P2")
	screen.Press("/")
	screen.Type("p2")
	screen.Press("enter", "enter")
	screen.Want("P2 of T1")
}

func TestASuiteBesideTheModelIsPointedOut(t *testing.T) {
	showShop(t).WantNot("shop.tsv")
	writeFile(t, "shop.tsv", "Pay\tShip\n")
	showSource(t, workbench.Source{Paths: []string{"shop.pict"}}).Want("those of shop.tsv, open it with o")
}

func TestAStrengthThatIsTooLargeIsRefusedInPlainView(t *testing.T) {
	var text strings.Builder
	for f := range 30 {
		fmt.Fprintf(&text, "P%d: a, b, c, d, e\n", f)
	}
	files := fstest.MapFS{"m.pict": {Data: []byte(text.String())}}
	screen := screentest.StartHurried(t, workbench.Config{Open: Open}, 80, 24, func(s *workbench.Shell) error {
		return s.Load(workbench.Source{FS: files, Paths: []string{"m.pict"}})
	})
	screen.Press("t", "6", "enter")
	screen.Settle()
	screen.Want("out of date", "too many for memory")
	screen.Press("u")
	screen.Want("live")
}

func TestTypingIntoALongModelIsReadInTheBackground(t *testing.T) {
	screen := showText(t, strings.Repeat("# a long comment\n", longText/10)+"A: 1, 2\nB: x, y\n")
	screen.Press("3", "a")
	screen.Type("[C] = 1")
	screen.Want("no factor is named [C]")
	screen.Press("ctrl+u")
	screen.Type("[A] = 1")
	screen.Want("pairs 2/2, 2 impossible")
	screen.Hurried = true
	screen.Press("1", "esc")
	screen.Settle()
	screen.Want("pairs 4/4")
	screen.WantNot("m.pict*")
}

func TestKeysWaitTheirTurnWhileALongModelIsRead(t *testing.T) {
	screen := showText(t, strings.Repeat("# a long comment\n", longText/10)+"A: 1, 2\nB: x, y\nC: p, q\n")
	screen.Hurried = true
	screen.Press("1", "J")
	wantText(t, screen, "A: 1, 2\nB")
	screen.Press("J", "a", "D: 3, 4", "enter", "K", "a", "A: 5", "enter")
	screen.Settle()
	wantText(t, screen, "B: x, y\nC: p, q\nD: 3, 4\nA: 1, 2\n")
	screen.Want("New factor A: 5", "✗")
}
