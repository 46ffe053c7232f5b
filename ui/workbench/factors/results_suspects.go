package factors

import (
	"context"
	"slices"

	"pairlab/engine/diagnose"
	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/workbench"
)

func (m *Mode) resultViews() workbench.Pane {
	view := &m.results.suspects
	needNext := workbench.Unless(m.nextRow, "there is no row to try next")
	needFinding := workbench.Unless(m.finding, "the cursor is on no cause or suspect")
	return workbench.Pane{{
		Name: suspectsView, Draw: view.Draw, Cursor: view, Text: view.Text,
		Hidden: func() bool { return view.Diagnosis == nil && view.Progress == nil && view.Temporary == nil },
		Keys: []workbench.Key{
			{Keys: []string{"m"}, Name: "mark the next row", Footer: true, Disabled: needNext, Run: func() { m.withNextRow(m.askOutcome) },
				Help: "Say whether the proposed row passed or failed. It joins the suite, and the list narrows."},
			{Keys: []string{"a"}, Name: "add the next row", Label: func() string { return "add it" }, Footer: true, Disabled: needNext,
				Run: func() { m.withNextRow(m.addNextRow) }, Help: "Add the proposed row to the suite, to be tried later."},
			{Keys: []string{"p"}, Name: "pin a regression row", Label: func() string { return "pin a row" }, Footer: true, Disabled: needFinding, Run: m.pinRegression,
				Help: "Keep a row that fails for this reason alone through every regeneration."},
			{Keys: []string{"d"}, Name: "forbid for now", Label: func() string { return "temporary rule" }, Footer: true, Disabled: needFinding, Run: m.forbidForNow,
				Help: "Add a temporary rule against these values, and rows for the pairs that their failure has masked."},
			{Keys: []string{"d", "delete"}, Name: "lift temporary rule", Footer: true, Disabled: workbench.Unless(view.Rule, "the cursor is on no temporary rule"), Run: m.liftRule,
				Help: "Delete the temporary rule, so that the rows that it has set aside count again."},
			{Keys: []string{"enter"}, Name: "go to a failed row", Label: func() string { return "its row" }, Footer: true,
				Disabled: workbench.Unless(m.failedRow, "no row of the suite has failed with this"), Run: m.goToFailedRow,
				Help: "Go to the first row of the suite that failed with these values."},
			{Keys: []string{"w"}, Name: "why this suspect", Label: func() string { return "why" }, Footer: true, Disabled: needFinding, Run: m.explainFinding,
				Help: "Show the rows that failed with these values, and those that passed without one of them."},
			m.outputKey(),
		},
	}}
}

func (m *Mode) finding() (diagnose.Finding, bool) {
	if m.diagnosis() == nil || m.doc.Stale() {
		return diagnose.Finding{}, false
	}
	return m.results.suspects.Finding()
}

func (m *Mode) suspectUnderCursor() (model.Tuple, bool) {
	if m.shell.Focused() != suspectsView {
		return nil, false
	}
	finding, ok := m.finding()
	return finding.Tuple, ok
}

func (m *Mode) explainFinding() {
	finding, _ := m.finding()
	m.shell.Explain("Why", m.diagnosis().Why(finding))
}

func (m *Mode) nextRow() (model.Row, bool) {
	if d := m.diagnosis(); d != nil && !m.doc.Stale() && m.doc.Problem() != nil {
		return d.Next, d.Next != nil
	}
	return nil, false
}

// withNextRow fills in the proposed row's result factors, and hands it on.
func (m *Mode) withNextRow(use func(model.Row)) {
	next, _ := m.nextRow()
	problem := m.doc.Problem()
	m.shell.Start("next row", func(ctx context.Context, _ *workbench.Job) func() {
		row := problem.Resolve(ctx, next)
		return func() {
			if m.doc.Model() == problem.Model {
				use(row)
			}
		}
	})
}

// waiting finds a row in the suite that has these values and no result yet.
func (m *Mode) waiting(values model.Row) (int, bool) {
	index := slices.IndexFunc(m.doc.Rows(), func(row factordoc.Row) bool {
		return !row.Removed && row.Outcome() == model.NotRun && unreadableResult(row) == "" && slices.Equal(row.Values, values)
	})
	return index, index >= 0
}

func (m *Mode) addNextRow(values model.Row) {
	index, ok := m.waiting(values)
	if !ok {
		index = m.doc.AddRow(values)
	}
	m.suite.Select(index)
	m.shell.Focus(suiteView)
	m.shell.Say("Try " + m.doc.Rows()[index].ID + "; then m marks it passed or failed.")
}

func (m *Mode) askOutcome(values model.Row) {
	shown := m.doc.Model()
	answer := func(key string, outcome model.Outcome) workbench.Answer {
		return workbench.Answer{Key: key, Name: "it " + outcome.String(), Run: func() {
			if m.doc.Model() != shown {
				return
			}
			index, ok := m.waiting(values)
			if ok {
				m.setOutcome(index, outcome)
			} else {
				index = m.doc.AddTried(values, outcome.Cell(m.resultCells()))
			}
			m.suite.Select(index)
			m.results.suspects.Select(0)
		}}
	}
	later := workbench.Answer{Key: "a", Name: "add it to the suite, to see it whole or try it later", Run: func() {
		if m.doc.Model() == shown {
			m.addNextRow(values)
		}
	}}
	m.shell.Confirm("Try this row:\n"+shown.Describe(values.Tuple()), answer("p", model.Passed), answer("f", model.Failed), later)
}

func (m *Mode) failedRow() (int, bool) {
	finding, _ := m.finding()
	for _, trial := range finding.Failed {
		if row, ok := m.doc.Find(m.diagnosis().Trials[trial].Key); ok {
			return row, true
		}
	}
	return 0, false
}

func (m *Mode) goToFailedRow() {
	row, _ := m.failedRow()
	m.suite.Select(row)
	m.shell.Focus(suiteView)
}

func (m *Mode) pinRegression() {
	finding, _ := m.finding()
	trial := m.diagnosis().Trials[m.diagnosis().Witness(finding)]
	pinned := func(row factordoc.Row) bool { return row.Pinned && !row.Removed && slices.Equal(row.Values, trial.Row) }
	index, inSuite := m.doc.Find(trial.Key)
	if already := slices.IndexFunc(m.doc.Rows(), pinned); already >= 0 {
		index = already
	} else if !inSuite {
		index = m.doc.AddPinned(trial.Row, model.Failed.Cell(m.resultCells()))
	} else if !m.doc.Rows()[index].Pinned {
		m.doc.TogglePinned(index)
	}
	m.suite.Select(index)
	m.shell.Say(m.doc.Rows()[index].ID + " is pinned as the regression row for " + m.doc.Model().Brief(finding.Tuple) + ".")
}

func (m *Mode) forbidForNow() {
	finding, _ := m.finding()
	values := m.doc.Model().Brief(finding.Tuple)
	if !m.apply(factordoc.AddTemporaryRule(finding.Tuple)) {
		return
	}
	if m.doc.Held() {
		m.doc.FillGaps()
	}
	m.results.suspects.Select(0)
	m.shell.Say("A temporary rule forbids " + values + ". New rows take over the pairs that its failure has masked; mark or run them.")
}

func (m *Mode) liftRule() {
	r, _ := m.results.suspects.Rule()
	if m.apply(factordoc.LiftTemporaryRule(r)) {
		m.shell.Say("The temporary rule is gone, and the rows that it set aside count again.")
	}
}
