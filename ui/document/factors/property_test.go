package factors

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pairlab/engine"
	"pairlab/engine/enginetest"
	"pairlab/model"
)

// view is what a user sees of a document.
type view struct {
	Text        string
	Settings    Settings
	ByHand      bool
	Rows, Saved []string
}

func viewOf(d *Document) view {
	v := view{Text: d.Source().Text, Settings: d.Settings(), ByHand: d.ByHand(), Saved: lines(d)}
	for _, r := range d.Rows() {
		v.Rows = append(v.Rows, fmt.Sprint(r.ID, r.Values, r.Incomplete(), r.Removed, r.Pinned, r.Expected, r.Result))
	}
	return v
}

// monkey makes random changes.
type monkey struct {
	*rand.Rand
	d *Document
}

func (k monkey) name() string { return fmt.Sprintf("n%d", k.IntN(12)) }

func (k monkey) choice(m *model.Model) (model.FactorID, model.ValueID) {
	f := k.IntN(len(m.Factors))
	return model.FactorID(f), model.ValueID(k.IntN(len(m.Factors[f].Values)))
}

func (k monkey) edit(m *model.Model) Edit {
	if len(m.Factors) < 2 {
		return AddFactors(0, k.name()+": a, b")
	}
	f, v := k.choice(m)
	g, w := k.choice(m)
	edits := []Edit{
		RenameFactor(f, k.name()), MoveFactor(f, g), DeleteFactor(f), AddFactors(f, k.name()+": a, b"),
		AddValues(f, v, k.name()), SetValue(f, v, k.name()), SetValue(f, v, k.name()+" | "+k.name()), MoveValue(f, v, 0),
		DeleteValue(f, v),
		AddRule(fmt.Sprintf("IF [%s] = %q THEN [%s] <> %q", m.Factors[f].Name, m.Label(f, v), m.Factors[g].Name, m.Label(g, w))),
	}
	if n := len(m.Rules); n > 0 {
		r := model.RuleID(k.IntN(n))
		edits = append(edits, DeleteRule(r), DeleteRule(model.RuleID(n-1)), SwitchRule(r, m.Rules[r].Off), ReplaceRule(r, "IF ["))
	}
	return edits[k.IntN(len(edits))]
}

// editModel types a draft, and keeps it or not. A refused edit changes nothing.
func (k monkey) editModel(t *testing.T) {
	m := k.d.Source().Model
	for range 1 + k.IntN(2) {
		_ = k.d.Draft(k.edit(m))
		settle(t, k.d)
	}
	if k.IntN(5) == 0 {
		k.d.Cancel()
	}
	k.d.Commit()
}

func (k monkey) editSuite() {
	d := k.d
	changes := []func(){
		d.Regenerate, d.Regenerate, d.FillGaps, d.StartOver, func() { d.SetRemoved("drop", d.Redundant(), true) },
		func() { _ = d.SetStrength(model.Strength(1 + k.IntN(3))) },
	}
	if len(d.Rows()) > 0 && len(d.Model().Factors) > 0 {
		row := k.IntN(len(d.Rows()))
		f, v := k.choice(d.Model())
		changes = append(changes,
			func() { d.ToggleRemoved(row) }, func() { d.TogglePinned(row) }, func() { d.SetExpected(row, k.name()) },
			func() { d.SetCells([]int{row}, f, v-1) }, func() { d.AddRowFor(model.Tuple{{Factor: f, Value: v}}) })
	}
	changes[k.IntN(len(changes))]()
}

func TestRandomEditsKeepTheRulesOfTheWorkbench(t *testing.T) {
	for seed := range uint64(30) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			d := live(t, "# kept\n"+browsersText)
			if seed%2 == 0 {
				d = browsers(t)
			}
			views := play(t, monkey{rand.New(rand.NewPCG(seed, 0)), d})
			for _, want := range slices.Backward(views[:len(views)-1]) {
				d.Undo()
				settle(t, d)
				equal(t, "after undo", viewOf(d), want)
			}
			_, more := d.Undo()
			equal(t, "more to undo, or to save", []bool{more, d.Dirty()}, []bool{false, false})
			for _, want := range views[1:] {
				d.Redo()
				equal(t, "after redo", viewOf(d), want)
			}
		})
	}
}

// play returns the first view, and that after each undo step.
func play(t *testing.T, k monkey) []view {
	d := k.d
	views := []view{viewOf(d)}
	for range 25 {
		before := d.Now()
		if k.IntN(2) == 0 {
			k.editSuite()
			settle(t, d)
		} else {
			k.editModel(t)
			settle(t, d)
			checkRowsSurvive(t, before, d)
		}
		if d.Now() != before {
			views = append(views, viewOf(d))
		}
		checkFigures(t, d)
		checkSnapshot(t, d)
		equal(t, "the comment", strings.HasPrefix(d.Source().Text, strings.SplitAfter(views[0].Text, "\n")[0]), true)
	}
	return views
}

func checkRowsSurvive(t *testing.T, before *state, d *Document) {
	for _, was := range before.suite.Rows {
		if at, found := d.Find(was.Key); (was.Kept() || before.byHand()) &&
			(!found || d.Rows()[at].ID != was.ID || d.Rows()[at].Expected != was.Expected) {
			t.Fatalf("%s was lost from %v", was.ID, viewOf(d))
		}
	}
	if before.byHand() {
		equal(t, "rows of a suite edited by hand", len(d.Rows()), len(before.suite.Rows))
	}
}

// checkFigures audits what would be saved, as the audit command would.
func checkFigures(t *testing.T, d *Document) {
	if d.OutOfDate() || len(d.Model().Factors) == 0 {
		return
	}
	problem, err := engine.Compile(t.Context(), d.Source().Model, d.Settings().Strength)
	must(t, err)
	rows := d.Source().Model.Bind(d.Table()).Rows
	fresh, err := problem.Audit(t.Context(), rows)
	must(t, err)
	c := d.Coverage(d.Strength())
	equal(t, fmt.Sprint("figures of ", viewOf(d)),
		[]int64{c.Covered, c.Missing, c.Impossible, int64(len(c.Invalid))},
		[]int64{fresh.Covered, fresh.Missing, fresh.Impossible, int64(len(fresh.Invalid))})
	ids := map[string]bool{}
	var valid []model.Row
	for i, r := range d.Rows() {
		if ids[r.ID] || (!d.ByHand() && !r.Kept() && d.Flaw(i) != "") {
			t.Fatalf("%s is there twice, or is the engine's and invalid, in %v", r.ID, viewOf(d))
		}
		if ids[r.ID] = true; d.Flaw(i) == "" {
			valid = append(valid, r.Values)
		}
	}
	if !d.ByHand() {
		must(t, enginetest.CheckSuite(d.Model(), d.Strength(), valid))
	}
}

func checkSnapshot(t *testing.T, d *Document) {
	data, err := d.Snapshot()()
	must(t, err)
	again := New()
	must(t, again.Restore(data))
	equal(t, "recovered text", again.Source().Text, d.Source().Text)
	equal(t, "recovered suite", lines(again), lines(d))
}
