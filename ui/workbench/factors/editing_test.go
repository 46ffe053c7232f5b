package factors

import (
	"strings"
	"testing"

	"pairlab/ui/workbench/screentest"
)

const shop = `# kept as it is
Pay: card, cash
Ship: post, pick-up
User: guest, member
IF [Pay] = "cash" THEN [Ship] = "pick-up";
`

func wantText(t *testing.T, screen *screentest.Screen, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if text := modeOf(screen).doc.Source().Text; !strings.Contains(text, part) {
			t.Fatalf("the model lacks %q:\n%s", part, text)
		}
	}
}

func TestAModelFromNothingFollowsEachKeystroke(t *testing.T) {
	screen := showText(t, "")
	screen.Want("a adds a factor")
	screen.Paste("Browser: Chrome, Firefox\r\nLocale: ru, en\r\n")
	screen.Press("enter", "a")
	screen.Type("Role: viewer, editor, admin")
	screen.Want("6 tests", "(the minimum)", "pairs 16/16")
	screen.Press("esc")
	screen.Want("4 tests", "pairs 4/4")
	screen.Press("u")
	screen.Want("a adds a factor")
}

func TestTypingIsCalmAndOnlyEnterPutsATypoIntoTheModel(t *testing.T) {
	screen := showText(t, shop)
	screen.Press("3", "a")
	screen.Type(`IF [Us`)
	screen.Want("live", "▸[User]", "T1")
	screen.WantNot("✗", "error")
	screen.Press("tab")
	screen.Type(` = "gest" THEN [Pay] = "card"`)
	screen.Want("live", `ctrl+t take "guest"`)
	screen.Press("enter")
	screen.Want("1 error", `F fix: "guest"`)
	screen.Press("F")
	screen.Want("live", "2 impossible")
}

func TestAFaultyModelOpensAtItsFirstError(t *testing.T) {
	screen := showText(t, shop+"IF [Usr] = \"guest\" THEN [Pay] = \"card\";\n[Pay] <> \"crad\";\n")
	screen.Want("2 errors", "┏━ 3 Constraints", "Usr")
	screen.Press("!", "down", "enter", "F", "F")
	screen.Want("live")
}

func TestRenamesFollowIntoRulesAndRows(t *testing.T) {
	screen := showText(t, shop)
	screen.Press("space", "1", "e", "ment", "enter", "2", "down", "e", "ctrl+u", "coins", "enter")
	wantText(t, screen, "# kept as it is\nPayment: card, coins\n", `IF [Payment] = "coins" THEN`)
	screen.WantNot("cash", "invalid")
}

func TestADeleteNamesTheRulesItTouches(t *testing.T) {
	screen := showText(t, shop)
	screen.Press("1", "d")
	screen.Want("Deleting Pay changes 1 rule", `IF [Pay] = "cash"`)
	screen.Press("d")
	screen.Want("pairs 4/4", "1 off")
}

func TestReordering(t *testing.T) {
	screen := showText(t, shop)
	screen.Press("1", "J", "J", "J", "2", "J")
	wantText(t, screen, "User: guest, member\nPay: cash, card\n")
}

func TestAliasesNegativesWeightsOrdersAndResults(t *testing.T) {
	screen := showText(t, shop)
	screen.Press("2", "e")
	screen.Type(" | visa (3)")
	screen.Press("enter", "a", "void", "enter", "~", "z")
	screen.Want("card | visa (3)", "~void")
	screen.Press("esc", "1", "@", "3", "enter", "end")
	screen.Command("result factor")
	screen.Want("@3", "result 2")
	wantText(t, screen, "Pay @ 3: card | visa (3), cash, ~void")
}

func TestRaisingTheStrengthAmongMarkedFactors(t *testing.T) {
	screen := showText(t, "A: 0, 1\nB: 0, 1\nC: 0, 1\nD: 0, 1\nE: 0, 1\n")
	screen.Press("1", "*", "down", "*", "down", "*", "+")
	screen.Want("Raise the strength only among A, B, C?")
	screen.Press("3")
	screen.Want("8 tests", "(the minimum)", "@ 3")
	screen.Press("u")
	screen.Want("6 tests")
}

func TestAFactorThatAppliesOnlyUnderACondition(t *testing.T) {
	screen := showText(t, shop)
	screen.Press("1", "end", "c")
	screen.Type(`[Pay] = "card"`)
	screen.Press("enter")
	screen.Want("conditional 3", `only when [Pay] =`, "n/a")
	screen.Press("c", "ctrl+u", "enter")
	screen.WantNot("n/a")
}

func TestADeadValueIsMarkedAndExplained(t *testing.T) {
	screen := showText(t, shop+"[Ship] = \"post\";\n")
	screen.Press("2", "down")
	screen.Want("cash ! 0 rows")
	screen.Press("w")
	screen.Want("Why Pay=cash is in no row", `» [Ship] = "post";`)
}

func TestRowsAreBuiltEditedPinnedAndKept(t *testing.T) {
	screen := showText(t, shop)
	screen.Command("clear the suite")
	screen.Press("A", "enter", "enter", "mem", "enter")
	screen.Want("pairs 3/11", "member")
	screen.Press("right", "enter", "down", "enter", "p", "e", "paid", "enter")
	screen.Command("rename row")
	screen.Press("ctrl+u", "RISK", "enter", "r")
	screen.Resize(120, 30)
	screen.Want("live", "pairs 11/11", "⚑ RISK card [pick-up] member", "paid")
}

func TestRedundantRowsAreShownAndDropped(t *testing.T) {
	screen := showBrowsers(t)
	screen.Press("a")
	screen.Want("1 redundant row")
	screen.Press("D")
	screen.Want("4 tests", "pairs 12/12", "✗ PW5")
}

func TestGroupingOrdersTheRows(t *testing.T) {
	screen := showSample(t, "ci.pict")
	screen.Press("1", "end", "b")
	changes, rows := 0, modeOf(screen).doc.Rows()
	for i := range rows[1:] {
		if last := len(rows[i].Values) - 1; rows[i].Values[last] != rows[i+1].Values[last] {
			changes++
		}
	}
	if changes != 2 {
		t.Errorf("three databases are set up with %d changes", changes)
	}
}

func TestEscapeSequencesInAModelStayText(t *testing.T) {
	screen := showText(t, "A\x1b[2J: \x1b]0;x\a, 👩‍💻\nБ: один, 二\n")
	screen.Want("A␛[2J", "👩‍💻", "один")
}

func TestARuleIsTypedWithoutBracketsAndQuotes(t *testing.T) {
	screen := showText(t, shop)
	screen.Press("3", "a")
	screen.Type("if User = gest then Ship = p")
	screen.Want(`ctrl+t take "guest"`, `▸"post" "pick-up"`)
	screen.Press("tab", "ctrl+t", "enter")
	screen.Want("live")
	wantText(t, screen, `IF [User] = "guest" THEN [Ship] = "post";`)
}

func TestMistakesInAFactorsLine(t *testing.T) {
	screen := showText(t, shop)
	screen.Press("1", "a", "Gift yes, no", "enter")
	screen.Want("New factor", "a colon and the values must follow")
	screen.Press("ctrl+u", "Gift: yes, no, ", "enter")
	wantText(t, screen, "Gift: yes, no\n")
}

func TestCellsFromASpreadsheetBecomeFactors(t *testing.T) {
	for key, cells := range map[string]string{"r": "OS\tCPU\nLinux\tARM\nmacOS\n", "c": "OS\tLinux\tmacOS\nCPU\tARM\n"} {
		screen := showText(t, "")
		screen.Paste(cells)
		screen.Want(": OS, CPU")
		screen.Press(key, "enter")
		wantText(t, screen, "Linux, macOS\nCPU: ARM\n")
	}
}

func TestPastedRulesNeedNoSemicolons(t *testing.T) {
	screen := openSuite(t, "A,B\n1,1\n")
	screen.Press("3")
	screen.Paste("if A = 1 then B = 1\nif A = 2 then B = 2\n")
	screen.Press("enter")
	wantFigures(t, screen, "rules=2", "pairs=1/2", "state=held")
}

func TestAnOutOfDateSuiteIsNeitherExportedNorCopied(t *testing.T) {
	for _, keys := range [][]string{{"y"}, {"x", "enter"}} {
		screen := openSuite(t, "A,B\n1,1\n")
		screen.Press("3")
		screen.Paste("[A] = ")
		screen.Press("enter")
		screen.Want("out of date")
		screen.Press(keys...)
		screen.Want("the model has an error; ! lists it")
		screen.WantNot("Copied", "Export the")
	}
}
