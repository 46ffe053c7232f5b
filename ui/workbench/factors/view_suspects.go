package factors

import (
	"context"
	"slices"
	"strconv"

	"pairlab/engine"
	"pairlab/engine/diagnose"
	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/jobs"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

const suspectsTab = "Suspects"

// suspectsView lists the confirmed causes, the suspects, and the temporary rules.
type suspectsView struct {
	widget.List
	*scene
	runner    *runner
	diagnosed jobs.Value[resultsAt, *diagnosis]
	// Diagnosis is nil while no row has failed. It is current unless a newer one is on its way.
	Diagnosis *diagnosis
	current   bool
	Temporary []model.RuleID
}

// resultsAt is what a diagnosis is made from.
type resultsAt struct {
	revision int
	problem  *engine.Problem
	run      *diagnosis
}

func (p *suspectsView) Tab() workbench.View {
	needNext := workbench.Unless(p.nextRow, "there is no row to try next")
	needFinding := workbench.Unless(p.finding, "the cursor is not on a cause or a suspect")
	return workbench.View{
		Name: suspectsTab, Draw: p.Draw, Cursor: p, Text: p.Text,
		Hidden: func() bool { return p.Diagnosis == nil && p.runner.progress == nil && p.Temporary == nil },
		Keys: []workbench.Key{
			{Keys: []string{"m"}, Name: "mark the next row", Footer: true, Disabled: needNext,
				Run:  func() { p.withNextRow(p.askOutcome) },
				Help: "Say whether the proposed row passed or failed. It joins the suite, and the list narrows."},
			{Keys: []string{"a"}, Name: "add the next row", Label: func() string {
				return "add it"
			}, Footer: true, Disabled: needNext,
				Run: func() { p.withNextRow(p.addNextRow) }, Help: "Add the proposed row to the suite, to be tried later."},
			{Keys: []string{"p"}, Name: "pin a regression row", Label: func() string {
				return "pin a row"
			}, Footer: true, Disabled: needFinding, Run: p.pinRegression,
				Help: "Keep a row that fails for this reason alone through every regeneration."},
			{Keys: []string{"d"}, Name: "forbid for now", Label: func() string {
				return "temporary rule"
			}, Footer: true, Disabled: needFinding, Run: p.forbidForNow,
				Help: "Add a temporary rule against these values, and rows for the pairs that their failure hides."},
			{Keys: []string{"d", "delete"}, Name: "lift temporary rule", Footer: true,
				Disabled: workbench.Unless(p.Rule, "the cursor is not on a temporary rule"), Run: p.liftRule,
				Help: "Delete the temporary rule, so that the rows that it forbids count again."},
			{Keys: []string{"enter"}, Name: "go to a failed row", Label: func() string { return "its row" }, Footer: true,
				Disabled: workbench.Unless(p.failedRow, "no row of the suite has failed with this"), Run: p.goToFailedRow,
				Help: "Go to the first row of the suite that failed with these values."},
			{Keys: []string{"w"}, Name: "why this suspect", Label: func() string {
				return "why"
			}, Footer: true, Disabled: needFinding, Run: p.explainFinding,
				Help: "Show the rows that failed with these values, and those that passed without one of them."},
			p.runner.outputKey(p.failedRow),
		},
	}
}

// update keeps the diagnosis up to date, also out of view, since its tab shows only when there is one.
// It runs no command.
func (p *suspectsView) update() {
	p.Temporary, p.current = p.doc.TemporaryRules(), false
	problem, rows, last := p.doc.Problem(), p.doc.Rows(), p.runner.last
	if p.runner.current != nil {
		return
	}
	if problem == nil || !slices.ContainsFunc(rows, func(row factordoc.Row) bool { return row.Result != "" }) {
		p.Diagnosis = nil
		return
	}
	found, current := p.diagnosed.Get(p.shell.Scheduler, resultsAt{p.doc.Revision(), problem, last.diagnosis},
		func(ctx context.Context) *diagnosis {
			return diagnoseResults(ctx, problem, resultsOf(problem.Model, rows), last)
		})
	if !current {
		return
	}
	if found != p.Diagnosis && found == last.diagnosis {
		p.Select(0)
	}
	p.Diagnosis, p.current = found, true
}

// diagnosis is nil unless there is one of the results as they stand.
func (p *suspectsView) diagnosis() *diagnosis {
	if !p.current {
		return nil
	}
	return p.Diagnosis
}

// Light implements lighter.
func (p *suspectsView) Light(spot *spotlight) {
	if finding, ok := p.finding(); ok {
		p.lightHolders(spot, p.doc.Model(), finding.Tuple)
	}
}

// findings has the causes first.
func (p *suspectsView) findings() []diagnose.Finding {
	var findings []diagnose.Finding
	if p.Diagnosis != nil && p.runner.progress == nil {
		findings = slices.Concat(p.Diagnosis.Causes, p.Diagnosis.Suspects)
	}
	p.SetLen(len(findings) + len(p.Temporary))
	return findings
}

// Finding is the cause or suspect under the cursor.
func (p *suspectsView) Finding() (diagnose.Finding, bool) {
	if findings := p.findings(); p.Index() < len(findings) {
		return findings[p.Index()], true
	}
	return diagnose.Finding{}, false
}

// Rule is the temporary rule under the cursor.
func (p *suspectsView) Rule() (model.RuleID, bool) {
	if findings := p.findings(); p.Len() > 0 && p.Index() >= len(findings) {
		return p.Temporary[p.Index()-len(findings)], true
	}
	return 0, false
}

// Text spells an item out for a search.
func (p *suspectsView) Text(index int) string {
	findings := p.findings()
	if index < len(findings) {
		return p.Diagnosis.Model.Describe(findings[index].Tuple)
	}
	return oneLine(p.doc.Source().Model.Rules[p.Temporary[index-len(findings)]].Text)
}

// Draw draws the pane.
func (p *suspectsView) Draw(c widget.Canvas) {
	if p.runner.progress != nil {
		p.runner.progress.draw(c.Inset(1))
		return
	}
	y := 0
	for _, text := range p.heading() {
		for _, line := range widget.WrapTo(text, c.W-2, max(c.H/3, 2)) {
			c.Text(1, y, line)
			y++
		}
	}
	findings := p.findings()
	p.Shy = true
	p.List.Draw(c.Sub(0, y, min(c.W, mostListWidth+mostListWidth/2), c.H-y), p.Len(), func(i int) widget.Item {
		if i < len(findings) {
			return p.item(findings[i], i < len(p.Diagnosis.Causes), c.W-widget.ListMargin)
		}
		return widget.Item{Text: widget.S(theme.Warn, "temporary rule ").Append(widget.HighlightRule(p.Text(i)))}
	})
}

func (p *suspectsView) heading() []widget.Text {
	d := p.Diagnosis
	if d == nil {
		return []widget.Text{
			widget.S(theme.Muted, "Once a row fails, the values that may be the cause show here."),
			widget.Join("; ", widget.KeyHint("m", "marks a row of the suite"), widget.KeyHint("R", "runs them all")),
		}
	}
	tone := theme.Warn
	if d.Verdict == diagnose.Isolated || d.Verdict == diagnose.NoFailures {
		tone = theme.Good
	}
	heading := []widget.Text{widget.S(tone|theme.Bold, d.Summary())}
	if d.Next != nil {
		heading = append(heading, widget.S(theme.Accent|theme.Bold, d.Proposal()+": ").
			Add(theme.Plain, d.Model.Brief(d.Next.Tuple())))
	}
	return heading
}

// item tells a guess from a cause by its glyph and its word, not by colour alone.
func (p *suspectsView) item(f diagnose.Finding, confirmed bool, width int) widget.Item {
	const indent = "  "
	mark, style := widget.S(theme.Warn, theme.GlyphUnknown+" "), theme.Plain
	if confirmed {
		mark, style = widget.S(theme.Bad|theme.Bold, theme.GlyphMissing+" cause "), theme.Bold
	}
	lines := widget.Wrap(mark.Add(style, p.Diagnosis.Model.Describe(f.Tuple)), width-len(indent))
	if len(lines) == 0 {
		return widget.Item{}
	}
	item := widget.Item{Text: lines[0]}
	for _, line := range lines[1:] {
		item.More = append(item.More, widget.Plain(indent).Append(line))
	}
	for _, ids := range []int{3, 1} {
		if note := p.Diagnosis.holders(f, ids); item.Note == nil && item.Text.Width()+widget.Width(note) < width {
			item.Note = widget.S(theme.Muted, note)
		}
	}
	return item
}

func (p *suspectsView) finding() (diagnose.Finding, bool) {
	if p.diagnosis() == nil || p.doc.OutOfDate() {
		return diagnose.Finding{}, false
	}
	return p.Finding()
}

func (p *suspectsView) explainFinding() {
	finding, _ := p.finding()
	p.shell.Explain("Why", p.diagnosis().Why(finding))
}

func (p *suspectsView) nextRow() (model.Row, bool) {
	if d := p.diagnosis(); d != nil && !p.doc.OutOfDate() && p.doc.Problem() != nil {
		return d.Next, d.Next != nil
	}
	return nil, false
}

// withNextRow fills in the proposed row's result factors, and hands it on.
func (p *suspectsView) withNextRow(use func(model.Row)) {
	next, _ := p.nextRow()
	problem := p.doc.Problem()
	p.shell.Start("next row", func(ctx context.Context, _ *workbench.Job) func() {
		row := problem.Resolve(ctx, next)
		return func() {
			if p.doc.Model() == problem.Model {
				use(row)
			}
		}
	})
}

// waiting finds a row in the suite that has these values and no result yet.
func (p *suspectsView) waiting(values model.Row) (int, bool) {
	index := slices.IndexFunc(p.doc.Rows(), func(row factordoc.Row) bool {
		return row.IsTest() && row.Outcome() == model.NotRun && !row.Unreadable() && slices.Equal(row.Values, values)
	})
	return index, index >= 0
}

func (p *suspectsView) addNextRow(values model.Row) {
	index, ok := p.waiting(values)
	if !ok {
		index = p.doc.AddRow(values)
	}
	p.suite.Select(index)
	p.shell.Focus(suiteTab)
	p.shell.Say("Try " + p.doc.Rows()[index].ID + "; then m marks it passed or failed.")
}

func (p *suspectsView) askOutcome(values model.Row) {
	shown := p.doc.Model()
	answer := func(key string, outcome model.Outcome) workbench.Answer {
		return workbench.Answer{Key: key, Name: "it " + outcome.String(), Run: func() {
			if p.doc.Model() != shown {
				return
			}
			index, ok := p.waiting(values)
			if ok {
				p.doc.Mark([]factordoc.RowKey{p.doc.Rows()[index].Key}, outcome)
			} else {
				index = p.doc.AddTried(values, outcome)
			}
			p.suite.Select(index)
			p.Select(0)
		}}
	}
	later := workbench.Answer{Key: "a", Name: "add it to the suite, to see it whole or try it later", Run: func() {
		if p.doc.Model() == shown {
			p.addNextRow(values)
		}
	}}
	p.shell.Confirm("Try this row:\n"+shown.Describe(values.Tuple()), answer("p", model.Passed), answer("f", model.Failed), later)
}

func (p *suspectsView) failedRow() (int, bool) {
	finding, _ := p.finding()
	for _, trial := range finding.Failed {
		if row, ok := p.doc.Find(p.diagnosis().Trials[trial].Key); ok {
			return row, true
		}
	}
	return 0, false
}

func (p *suspectsView) goToFailedRow() {
	row, _ := p.failedRow()
	p.suite.Select(row)
	p.shell.Focus(suiteTab)
}

func (p *suspectsView) pinRegression() {
	finding, _ := p.finding()
	trial := p.diagnosis().Trials[p.diagnosis().Witness(finding)]
	pinned := func(row factordoc.Row) bool { return row.Pinned && !row.Removed && slices.Equal(row.Values, trial.Row) }
	index, inSuite := p.doc.Find(trial.Key)
	if already := slices.IndexFunc(p.doc.Rows(), pinned); already >= 0 {
		index = already
	} else if !inSuite {
		index = p.doc.AddPinned(trial.Row, model.Failed)
	} else if !p.doc.Rows()[index].Pinned {
		p.doc.TogglePinned(index)
	}
	p.suite.Select(index)
	p.shell.Say(p.doc.Rows()[index].ID + " is pinned as the regression row for " + p.doc.Model().Brief(finding.Tuple) + ".")
}

func (p *suspectsView) forbidForNow() {
	finding, _ := p.finding()
	values := p.doc.Model().Brief(finding.Tuple)
	if !p.apply(factordoc.AddTemporaryRule(finding.Tuple)) {
		return
	}
	if p.doc.ByHand() {
		p.doc.FillGaps()
	}
	p.Select(0)
	p.shell.Say("A temporary rule forbids " + values +
		". New rows cover the pairs that it hid.")
}

func (p *suspectsView) liftRule() {
	r, _ := p.Rule()
	if p.apply(factordoc.LiftTemporaryRule(r)) {
		p.shell.Say("The temporary rule is gone, and the rows that it forbade count again.")
	}
}

// Report implements reporter.
func (p *suspectsView) Report(figures workbench.Figures) {
	counts := map[string]int{"rows.passed": 0, "rows.failed": 0, "rows.flaky": 0, "rows.unrun": 0, "rows.pinned": 0,
		"causes": 0, "suspects": 0, "extra": 0}
	names := [...]string{model.NotRun: "rows.unrun", model.Passed: "rows.passed", model.Failed: "rows.failed",
		model.Flaky: "rows.flaky"}
	for _, row := range p.doc.Rows() {
		if !row.IsTest() {
			continue
		}
		counts[names[row.Outcome()]]++
		if row.Pinned {
			counts["rows.pinned"]++
		}
	}
	counts["rules.temporary"] = len(p.Temporary)
	if d := p.diagnosis(); d != nil {
		counts["causes"], counts["suspects"], counts["extra"] = len(d.Causes), len(d.Suspects), len(d.Extra)
	}
	for name, count := range counts {
		figures[name] = strconv.Itoa(count)
	}
}
