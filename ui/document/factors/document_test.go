package factors

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/ui/jobs"
)

const forbidPW4 = `NOT ([Browser] = "Firefox" AND [Locale] = "en" AND [Role] = "viewer")`

func TestRemovingARowShowsItsLostPairs(t *testing.T) {
	d := browsers(t)
	wantCovered(t, d, 3, 4, 8)
	d.ToggleRemoved(3)
	wantCovered(t, d, 2, 9, 12)
	c := d.Coverage(2)
	var lost []string
	for tuple := range c.Tuples("missing", 0) {
		lost = append(lost, fmt.Sprint(c.Model.Brief(tuple), c.WasIn(tuple)))
	}
	equal(t, "lost pairs", lost, []string{"Firefox + en[PW4]", "Firefox + viewer[PW4]", "en + viewer[PW4]"})
	equal(t, "rows shown, saved and needed", []int{len(d.Rows()), len(d.Table().Rows), d.Best()}, []int{4, 3, 4})
	d.Undo()
	wantCovered(t, d, 2, 12, 12)
	equal(t, "dirty", d.Dirty(), false)
}

func TestAForbiddenRowIsFlaggedAndCostsRows(t *testing.T) {
	d := browsers(t)
	apply(t, d, AddRule(forbidPW4))
	wantCovered(t, d, 2, 9, 12)
	if d.Flaw(3) == "" || d.Flaw(2) != "" {
		t.Fatalf("flaws: %q, %q", d.Flaw(2), d.Flaw(3))
	}
	for _, fix := range []func(){d.FillGaps, d.Regenerate} {
		fix()
		wantCovered(t, d, 2, 12, 12)
		kept, extra := d.KeptCost()
		equal(t, "rows, kept rows and their cost", []int{d.Size(), kept, extra}, []int{7, 4, 2})
		equal(t, "the flagged row", lines(d)[4], "PW4|Firefox|en|viewer|edit refused")
	}
	d.StartOver()
	wantCovered(t, d, 2, 12, 12)
	equal(t, "rows from nothing", d.Size(), 4)
}

func TestASuiteEditedByHandGainsNoRowUntilItIsLiveAgain(t *testing.T) {
	d := live(t, browsersText)
	d.ToggleRemoved(0)
	apply(t, d, AddValues(browser, 2, "Safari"))
	wantCovered(t, d, 2, 9, 16)
	equal(t, "by hand", d.ByHand(), true)
	d.ToggleRemoved(0)
	wantCovered(t, d, 2, 16, 16)
	equal(t, "by hand", d.ByHand(), false)
	equal(t, "rows", d.Size(), 6)
}

func TestRegenerateTakesAnotherSeedOnlyWhenLive(t *testing.T) {
	d := browsers(t)
	d.Regenerate()
	equal(t, "seed", d.Settings().Seed, 0)
	d.Regenerate()
	equal(t, "seed", d.Settings().Seed, 1)
}

func TestANewFactorIsFilledInAndMarked(t *testing.T) {
	d := browsers(t)
	apply(t, d, AddFactors(3, "Net: wifi, lte"))
	equal(t, "header", lines(d)[0], "ID|Browser|Locale|Role|Net|Expected")
	equal(t, "rows", d.Size(), 4)
	for _, r := range d.Rows() {
		equal(t, "marks", []bool{r.Filled(userRole), r.Filled(3)}, []bool{false, true})
	}
	d.SetCells([]int{0}, 3, d.Rows()[0].Values[3])
	equal(t, "mark of a confirmed cell", d.Rows()[0].Filled(3), false)
}

func TestADeletedValueKeepsItsTextAndMayComeBack(t *testing.T) {
	d := browsers(t)
	before := lines(d)
	apply(t, d, DeleteValue(browser, 0))
	equal(t, "suite", lines(d), before)
	equal(t, "flaw", d.Flaw(0), `"Chrome" is not a value of Browser; press enter on it to pick one`)
	apply(t, d, AddValues(browser, 1, "chrome"))
	wantCovered(t, d, 2, 12, 12)
}

func TestRenamesFollowIntoRowsEvenWhileTheTextIsFaulty(t *testing.T) {
	d := browsers(t)
	apply(t, d, AddRule(`[Nothing] = 1`))
	equal(t, "out of date", d.OutOfDate(), true)
	apply(t, d, SetValue(browser, 0, "Chromium"))
	apply(t, d, SetValue(browser, 0, "Edge"))
	apply(t, d, RenameFactor(locale, "Language"))
	apply(t, d, MoveFactor(browser, userRole))
	apply(t, d, DeleteRule(0))
	equal(t, "suite", lines(d)[:2], []string{"ID|Browser|Language|Role|Expected", "PW1|Edge|ru|viewer|edit refused"})
	wantCovered(t, d, 2, 12, 12)
}

func TestAValueTypedOverAnotherInTheTextIsNoRename(t *testing.T) {
	d := browsers(t)
	d.ReplaceText("edit", strings.NewReplacer("Chrome", "Edge", "Role", "Kind", "editor", "writer").Replace(browsersText))
	settle(t, d)
	equal(t, "first row", []string{d.Cell(0, browser), d.Other(0, 0)}, []string{"Chrome", "viewer"})
}

func TestAContradictionLeavesTheSuiteOutOfDate(t *testing.T) {
	d := live(t, browsersText+`[Locale] = "ru";`)
	before := lines(d)
	apply(t, d, AddRule(`[Locale] = "en"`))
	equal(t, "out of date, searching", []bool{d.OutOfDate(), d.Searching()}, []bool{true, false})
	equal(t, "suite", lines(d), before)
	if d.Diagnostics().Err() == nil {
		t.Fatal("the contradiction is not named")
	}
}

func TestADraftIsOneStepOrNone(t *testing.T) {
	d := live(t, browsersText)
	before := lines(d)
	typeRule := func() {
		for i := len("NOT ("); i < len(forbidPW4); i++ {
			must(t, d.Draft(AddRule(forbidPW4[:i+1])))
			settle(t, d)
			equal(t, "out of date at "+forbidPW4[:i+1], d.OutOfDate(), i+1 < len(forbidPW4))
			equal(t, "rows", d.Size(), 4)
		}
	}
	typeRule()
	d.Cancel()
	equal(t, "suite after cancelling", lines(d), before)
	typeRule()
	d.Commit()
	d.Undo()
	settle(t, d)
	equal(t, "text after one undo", d.Source().Text, browsersText)
	equal(t, "suite after one undo", lines(d), before)
}

func TestRowsDoNotJumpWhileANameIsTyped(t *testing.T) {
	d := live(t, browsersText)
	must(t, d.Draft(AddValues(browser, 2, "Saf")))
	settle(t, d)
	want := strings.ReplaceAll(strings.Join(lines(d), "\n"), "Saf", "Safari")
	must(t, d.Draft(AddValues(browser, 2, "Safari")))
	equal(t, "before the engine answers", strings.Join(lines(d), "\n"), want)
	settle(t, d)
	equal(t, "after it", strings.Join(lines(d), "\n"), want)
}

func TestMostRowsStayThroughAModelEdit(t *testing.T) {
	d := live(t, "A: 1,2,3\nB: 1,2,3\nC: 1,2,3\nD: 1,2\n")
	before := lines(d)[1:]
	apply(t, d, AddValues(0, 3, "4"))
	stayed := 0
	for i, line := range before {
		if lines(d)[i+1] == line {
			stayed++
		}
	}
	if d.Size() != 12 || stayed <= len(before)/2 {
		t.Fatalf("%d of %d rows stayed in:\n%s", stayed, len(before), strings.Join(lines(d), "\n"))
	}
}

func TestLateResultsAreDropped(t *testing.T) {
	d := live(t, browsersText)
	s := jobs.New(func(err error) { t.Error(err) })
	defer s.Shutdown()
	must(t, d.SetStrength(3))
	d.Plan(s)
	for d.Problem() == nil {
		must(t, s.Wait(t.Context()))
		s.Deliver(func() {})
	}
	d.Plan(s)
	must(t, s.Wait(t.Context())) // the search has rows to show
	d.ToggleRemoved(0)
	must(t, s.Settle(t.Context(), func() { d.Plan(s) }))
	equal(t, "rows", len(d.Rows()), 4)
	d.Undo()
	wantCovered(t, d, 3, 8, 8)
}

func TestAddingARowForATriple(t *testing.T) {
	d := browsers(t)
	at := d.AddRowFor(model.Tuple{{Factor: browser, Value: 0}, {Factor: locale, Value: 1}, {Factor: userRole, Value: 0}})
	wantCovered(t, d, 3, 5, 8)
	equal(t, "row", lines(d)[at+1], "PW5|Chrome|en|viewer|")
	equal(t, "redundant", len(d.Redundant()), 1)
	d.SetRemoved("drop", d.Redundant(), true)
	wantCovered(t, d, 3, 4, 8)
}

func TestTheEngineCompletesARowForAPair(t *testing.T) {
	d := browsers(t)
	d.ToggleRemoved(3)
	d.AddRowFor(model.Tuple{{Factor: browser, Value: 1}, {Factor: locale, Value: 1}})
	wantCovered(t, d, 2, 12, 12)
}

func TestResultsOfARunAreOneStep(t *testing.T) {
	d := browsers(t)
	for i, outcome := range []model.Outcome{model.Passed, model.Failed} {
		d.Record(map[RowKey]model.Outcome{d.Rows()[i].Key: outcome})
	}
	settle(t, d)
	equal(t, "pairs passed", d.Passed().Covered, 3)
	d.Undo()
	equal(t, "dirty", d.Dirty(), false)
}

func TestGroupingOrdersLiveAndEditedRows(t *testing.T) {
	for _, d := range []*Document{browsers(t), live(t, browsersText)} {
		d.SetGroupBy("Role")
		apply(t, d, RenameFactor(userRole, "Kind"))
		equal(t, "runs of one value", len(slices.Compact(d.Table().Cells(3))), 2)
		equal(t, "factor", d.Settings().GroupBy, "Kind")
	}
}

func TestTheSmallestSuiteStandsInForAnOrthogonalArray(t *testing.T) {
	d := live(t, "A: 1,2\nB: 1,2\nC: 1,2\nD: 1,2\n")
	d.SetOrthogonal(true)
	wantCovered(t, d, 2, 24, 24)
	equal(t, "rows", d.Size(), 8)
	apply(t, d, AddRule("[A] = 1 OR [B] = 1"))
	wantCovered(t, d, 2, 23, 23)
	if d.Failure() == nil {
		t.Fatal("no reason is given")
	}
}

func TestAModelGrowsFromNothingAndShrinksBack(t *testing.T) {
	d := New()
	equal(t, "out of date, dirty", []bool{d.OutOfDate(), d.Dirty()}, []bool{false, false})
	apply(t, d, AddFactors(0, "ID: a, b, c"))
	equal(t, "header", lines(d)[0], "Test ID|ID")
	equal(t, "rows", d.Size(), 3)
	apply(t, d, DeleteFactor(0))
	equal(t, "suite", lines(d), []string{"ID"})
}

func TestTooManyTriplesAreSampled(t *testing.T) {
	var text strings.Builder
	for f := range 400 {
		fmt.Fprintf(&text, "F%d: a, b\n", f)
	}
	d := FromText("wide.pict", text.String(), &model.Table{Header: []string{"F0", "F1"}, Rows: [][]string{{"a", "b"}}})
	problem, err := engine.Compile(t.Context(), d.Model(), pairs)
	must(t, err)
	c := audit(t.Context(), auditKey{problem, d.Suite()}, triples, d.Values())
	if c == nil || c.Audit != nil || c.Estimate.Samples == 0 {
		t.Fatalf("coverage: %+v", c)
	}
}
