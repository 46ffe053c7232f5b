package factors

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pairlab/model"
)

func openWith(t *testing.T, modelText, suiteText string) *Document {
	folder := t.TempDir()
	return open(t, write(t, folder, "m.pict", modelText), write(t, folder, "s.csv", suiteText))
}

func reopen(t *testing.T, d *Document) *Document {
	return open(t, d.ModelFile().Path(), d.SuiteFile().Path())
}

func ids(d *Document) []string { return d.Table().Cells(0) }

func TestRegeneratingKeepsEachRowWithTextOfTheUsers(t *testing.T) {
	for _, own := range [][2]string{{"Notes", "bug 123"}, {"Tester", "ann"}, {"Status", "Draft"}, {"Result", "Blocked"},
		{"Ожидаемый результат", "ок"}} {
		line := "T2,Chrome,ru,viewer," + own[1]
		d := openWith(t, browsersText, "ID,Browser,Locale,Role,"+own[0]+"\nT1,Chrome,ru,viewer,\n"+line+"\n")
		d.Regenerate()
		settle(t, d)
		if saved := save(t, d.SuiteFile()); !strings.Contains(saved, line+"\n") || strings.Contains(saved, "T1,") ||
			d.Size() != 4 {
			t.Errorf("%s:\n%s", own[0], saved)
		}
	}
}

const fourRows = "ID,Browser,Locale,Role,Result\n" +
	"T1,Chrome,ru,viewer,OK\nT2,Chrome,en,editor,OK\nT3,Firefox,ru,editor,OK\nT4,Firefox,en,viewer,NG\n"

func TestAnIDNeverPassesToAnotherTest(t *testing.T) {
	d := openWith(t, browsersText, fourRows)
	d.StartOver()
	settle(t, d)
	equal(t, "from nothing", ids(d), []string{"T5", "T6", "T7", "T8"})

	d = openWith(t, browsersText, fourRows)
	d.ToggleRemoved(3)
	save(t, d.SuiteFile())
	d = reopen(t, d)
	d.AddRow(model.Row{0, 0, 1})
	equal(t, "after the highest was removed and saved", ids(d), []string{"T1", "T2", "T3", "T5"})
	save(t, d.SuiteFile())
	left, _ := os.ReadDir(d.Folder())
	equal(t, "files, once the suite has its highest ID again", len(left), 2)

	d.Undo()
	d.AddRow(model.Row{1, 1, 1})
	equal(t, "after a saved row was undone", ids(d)[3], "T6")
}

func TestResultsOfASuiteWithNoFileHoldTheirIDsToo(t *testing.T) {
	d := live(t, browsersText)
	d.StartOver()
	settle(t, d)
	equal(t, "IDs that nobody knows", ids(d), []string{"T1", "T2", "T3", "T4"})
	d.Mark([]RowKey{d.Rows()[0].Key}, model.Passed)
	d.StartOver()
	settle(t, d)
	equal(t, "IDs after a result", ids(d)[0], "T5")
}

func TestARepairedRowOfASavedSuiteIsAnotherTest(t *testing.T) {
	d := live(t, "A: 1,2,3\nB: 1,2,3\nC: 1,2,3\n")
	must(t, d.SuiteFile().Save(filepath.Join(t.TempDir(), "s.tsv"), false))
	before := lines(d)
	apply(t, d, AddRule("NOT ([A] = 1 AND [B] = 1)"))
	apply(t, d, DeleteValue(2, 0))
	for _, line := range lines(d) {
		id, _, _ := strings.Cut(line, "|")
		if at := slices.IndexFunc(before, func(old string) bool { return strings.HasPrefix(old, id+"|") }); at >= 0 {
			equal(t, "the test "+id, line, before[at])
		}
	}
}

func TestADeletedFactorsColumnStaysBesideResults(t *testing.T) {
	d := openWith(t, browsersText, fourRows)
	apply(t, d, DeleteFactor(browser))
	equal(t, "suite", save(t, d.SuiteFile()), fourRows)
}

func TestAHeadingIsNoTest(t *testing.T) {
	d := openWith(t, browsersText, "ID,Browser,Locale,Role,Actual\nSmoke tests,,,,\nT1,Chrome,ru,viewer,pass\n")
	apply(t, d, AddFactors(3, "Net: wifi"))
	equal(t, "suite", lines(d)[1:], []string{"Smoke tests|||||", "T1|Chrome|ru|viewer|wifi|retest (was pass)"})
	equal(t, "tests", d.Size(), 1)
}

const quotes = "Use: private, taxi\nClaims: 0, 3\n$Outcome: Quote, Refer\n" +
	`IF [Use] = "taxi" THEN [$Outcome] = "Refer" ELSE [$Outcome] = "Quote";`

func TestAChangedOutcomeUpdatesTheRowsAndMarksThemToRetest(t *testing.T) {
	d := openWith(t, quotes, "ID,Use,Claims,$Outcome,Expected,Result\n"+
		"T1,private,0,Quote,Quote,pass\nT2,private,3,Quote,Quote,pass\nT3,taxi,0,Refer,a person calls,pass\n")
	apply(t, d, ReplaceRule(0, `IF [Claims] = 3 THEN [$Outcome] = "Refer" ELSE [$Outcome] = "Quote"`))
	equal(t, "suite", lines(d)[1:], []string{
		"T1|private|0|Quote|Quote|pass", "T2|private|3|Refer|Refer|retest (was pass)",
		"T3|taxi|0|Quote|a person calls|retest (was pass)",
	})
	equal(t, "invalid rows", len(d.Invalid()), 0)
	d.SetCells([]int{0}, 1, 1)
	settle(t, d)
	equal(t, "after another input", lines(d)[1], "T1|private|3|Refer|Refer|retest (was pass)")
}

func TestTheOutcomeIsTheExpectedResultButKeepsNoRow(t *testing.T) {
	d := live(t, quotes)
	for i, r := range d.Rows() {
		equal(t, "expected", d.Suite().ExpectedOf(i), map[string]string{"private": "Quote", "taxi": "Refer"}[d.Cell(i, 0)])
		equal(t, "kept", r.Kept(), false)
	}
}

func TestAfterLiveEditsASavedSuiteHasItsBestRowsFirst(t *testing.T) {
	d := live(t, "A: 1,2\nB: 1,2\nC: 1,2\nD: 1,2\nE: 1,2,3\nF: 1,2,3\nG: 1,2,3\n")
	for f := range model.FactorID(4) {
		apply(t, d, AddValues(f, 2, fmt.Sprint("new", f)))
	}
	d.TogglePinned(5)
	pinned, covered := d.Rows()[5], func() []int64 { settle(t, d); return d.Coverage(pairs).Curve() }
	before := covered()
	must(t, d.SuiteFile().Save(filepath.Join(t.TempDir(), "s.tsv"), false))
	after := covered()
	equal(t, "first row, total, dirty", []any{d.Rows()[0].ID, after[len(after)-1], d.SuiteFile().Dirty()},
		[]any{pinned.ID, before[len(before)-1], false})
	for i := 3; i < len(after); i++ {
		if after[i]-after[i-1] > after[i-1]-after[i-2] {
			t.Fatalf("row %d adds more than the one before it: %v", i+1, after)
		}
	}
	if half := len(after) / 2; after[half] <= before[half] {
		t.Fatalf("the first half covers %d pairs, and covered %d", after[half], before[half])
	}
}

func TestABudgetHoldsThroughEditsAndKeptRowsComeFirst(t *testing.T) {
	d := live(t, "A: 1,2,3\nB: 1,2,3\nC: 1,2,3\n")
	d.TogglePinned(8)
	pinned := d.Rows()[8].Key
	d.SetBudget(5)
	wantCovered(t, d, pairs, 15, 27)
	equal(t, "rows, the first, and a complete suite", []any{d.Size(), d.Rows()[0].Key, d.Best()}, []any{5, pinned, 9})
	apply(t, d, AddFactors(3, "D: 1,2,3"))
	wantCovered(t, d, pairs, 30, 54)
	equal(t, "rows after an edit", []any{d.Size(), d.ByHand()}, []any{5, false})
	d.SetBudget(0)
	wantCovered(t, d, pairs, 54, 54)
}

func TestNegativesOnceIsKeptInTheModel(t *testing.T) {
	d := live(t, "A: 1,2,~0\nB: 1,2,3\n")
	equal(t, "rows", d.Size(), 9)
	apply(t, d, SetNegativesOnce(true))
	equal(t, "rows", d.Size(), 7)
	equal(t, "rows of the same text", live(t, d.Source().Text).Size(), 7)
}

func TestEditingSubModels(t *testing.T) {
	const factors = "A: 1,2\nB: 1,2\nC: 1,2\nD: 1,2\n"
	d := live(t, factors)
	apply(t, d, SetGroup(0, "{ A, B, C } @ 3"))
	equal(t, "rows for the triples of three", d.Size(), 8)
	apply(t, d, RenameFactor(0, "Z"))
	equal(t, "the sub-model follows a rename", strings.Contains(d.Source().Text, "{ Z, B, C } @ 3"), true)
	apply(t, d, SetGroup(0, "{ Z, B, C, D } @ 4"))
	equal(t, "rows for all four", d.Size(), 16)
	apply(t, d, DeleteFactor(3))
	equal(t, "rows once one of them is gone", []any{d.Size(), d.OutOfDate()}, []any{8, false})
	apply(t, d, DeleteGroup(0))
	equal(t, "rows with no sub-model", d.Size(), 4)
	for range 5 {
		d.Undo()
	}
	equal(t, "text after undo", d.Source().Text, factors)
}

func TestARecoveryCopyOfTheFirstReleaseOpens(t *testing.T) {
	d := New()
	must(t, d.Restore([]byte(read(t, "testdata/recovery-v1.json"))))
	settle(t, d)
	equal(t, "suite", lines(d), []string{
		"ID|Browser|Locale|Role|Net|Result|Notes", "T2|Chrome|en|editor|lte|retest (was NG)|",
		"T3|Firefox|ru|editor|wifi|retest (was OK)|", "T4|Firefox|en|viewer|lte|retest (was NG)|bug 123",
	})
	equal(t, "name, removed, filled, dirty", []any{d.Name(), d.Rows()[0].Removed, d.Rows()[1].Filled(3), d.Dirty()},
		[]any{"browsers.pict", true, true, true})
}
