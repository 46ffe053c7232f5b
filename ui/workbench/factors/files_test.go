package factors

import (
	"os"
	"strings"
	"testing"

	"pairlab/ui/workbench"
	"pairlab/ui/workbench/screentest"
)

const shopModel = "# a shop\r\nPay:   card, cash\r\nShip: post, van\r\n"

func writeFile(t testing.TB, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func wantInFile(t *testing.T, path string, wants ...string) {
	t.Helper()
	got, err := os.ReadFile(path)
	for _, want := range wants {
		if err != nil || !strings.Contains(string(got), want) {
			t.Fatalf("%s lacks %q (%v):\n%s", path, want, err, got)
		}
	}
}

// showShop opens shop.pict in a folder of its own.
func showShop(t *testing.T) *screentest.Screen {
	t.Helper()
	t.Chdir(t.TempDir())
	writeFile(t, "shop.pict", shopModel)
	return showSource(t, workbench.Source{Paths: []string{"shop.pict"}})
}

func enter(screen *screentest.Screen, text string) {
	screen.Press("ctrl+u")
	screen.Paste(text)
	screen.Press("enter")
}

func TestSavingWritesTheEditedLineAndTheSuiteThatHasWork(t *testing.T) {
	screen := showShop(t)
	screen.Press("e")
	enter(screen, "paid")
	screen.Press("1", "a")
	enter(screen, "Gift: yes, no")
	screen.Press("s")
	screen.Want("Save the suite as", "shop.tsv")
	screen.Press("enter")
	screen.Want("Saved shop.pict and shop.tsv")
	wantInFile(t, "shop.pict", shopModel+"Gift: yes, no\r\n")
	wantInFile(t, "shop.tsv", "ID\tPay\tShip\tGift\tExpected\n", "\tpaid\n")
}

func TestExportsReportAndClipboard(t *testing.T) {
	screen := showShop(t)
	screen.Press("x")
	enter(screen, "markdown")
	screen.Press("enter")
	wantInFile(t, "shop.md", "| Pay", "| card")
	screen.Press("H", "enter")
	screen.Want("Exported the report to shop.html")
	wantInFile(t, "shop.html", "4/4")
	screen.Press("x")
	enter(screen, "plain")
	screen.Press("enter")
	wantInFile(t, "shop-export.pict", "Ship: post, van")
}

func TestATemplateIsPreviewedAndExported(t *testing.T) {
	screen := showShop(t)
	screen.Resize(80, 40)
	screen.WantNot("Texts")
	screen.Press("T")
	screen.Type("By {p")
	screen.Press("tab")
	screen.Want("By card", "4 texts, 2 distinct", "Pay: ", "card ×2")
	screen.Type(" and {Shp}")
	screen.Want("the nearest is {Ship}")
	enter(screen, "{Pay}/{Ship}")
	screen.Want("4 texts, 4 distinct")
	screen.Press("x")
	enter(screen, "texts")
	screen.Press("enter")
	wantInFile(t, "shop.txt", "cash/van\n")
}

func TestATableOpensAsASuiteAsValueListsOrAlone(t *testing.T) {
	for answer, wants := range map[string][]string{
		"s": {"shop.pict", "edited by hand", "2 tests", "pairs 1/4", "1 invalid row"},
		"v": {"t.pict", "live", "4 tests", "value lists"},
		"o": {"t.csv", "edited by hand", "2 tests", "pairs 2/4", "taken from the columns"},
	} {
		screen := showShop(t)
		writeFile(t, "t.csv", "ship;PAY\npost;card\nbike;cash\n")
		screen.Press("o")
		enter(screen, "t.csv")
		screen.Press(answer)
		screen.Want(wants...)
	}
}

func TestAnACTSModelIsSavedAsPICT(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "a.txt", "[System]\nName: a\n\n[Parameter]\nP (enum): x, y\nQ (boolean): true, false\n")
	screen := showSource(t, workbench.Source{Paths: []string{"a.txt"}})
	screen.Want("is an ACTS model")
	screen.Press("s", "enter")
	wantInFile(t, "a.pict", "x, y")
}

func TestANewModelStartsAtItsFirstFactor(t *testing.T) {
	screen := showShop(t)
	screen.Press("ctrl+n", "a")
	enter(screen, "A: 1, 2, 3")
	screen.Want("untitled.pict*", "3 tests")
}

func TestAWholeModelCanBePastedIntoANewOne(t *testing.T) {
	screen := showShop(t)
	screen.Press("ctrl+n")
	screen.Paste("# mine\nA: 1, 2\nB: x, y\n\nIF [A] = 1 THEN [B] = \"x\";\n")
	screen.Want("pairs 3/3, 1 impossible")
}

func TestFactorsNamedLikeOurColumnsSurviveSaving(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "m.pict", "id: x, y\nExpected: 1, 2\n")
	screen := showSource(t, workbench.Source{Paths: []string{"m.pict"}})
	screen.Press("e")
	enter(screen, "fine")
	screen.Press("s", "enter")
	screen = showSource(t, workbench.Source{Paths: []string{"m.pict", "m.tsv"}})
	screen.Resize(140, 40)
	screen.Want("pairs 4/4", "T4", "fine")
}

func TestFillingLeavesAHeadingAlone(t *testing.T) {
	showShop(t)
	writeFile(t, "s.tsv", "ID\tPay\tShip\nT1\tcard\tpost\nAbroad\t\t\nT2\tcash\tvan\n")
	screen := showSource(t, workbench.Source{Paths: []string{"shop.pict", "s.tsv"}})
	screen.Press("f", "s")
	screen.Want("pairs 4/4")
	wantInFile(t, "s.tsv", "Abroad\t\t\n", "T4\t")
}
