package factors

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"pairlab/engine"
	"pairlab/engine/diagnose"
	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/pane"
	"pairlab/ui/workbench"
)

const (
	suspectsView = "Suspects"
	diagnoseJob  = "diagnose"
)

// resultState is what the suite's results show, and the runs that gave them.
type resultState struct {
	suspects pane.Suspects
	runs     runState

	// seen is the document as it was last looked at; diagnosed, what the diagnosis is of.
	seen      resultsSeen
	diagnosed resultInput
}

type resultsSeen struct {
	revision int
	problem  *engine.Problem
}

// resultInput is all that a diagnosis depends on.
type resultInput struct {
	model  *model.Model
	trials []pane.Trial
}

func (in resultInput) equal(other resultInput) bool {
	return in.model == other.model && slices.EqualFunc(in.trials, other.trials, func(a, b pane.Trial) bool {
		return a.Key == b.Key && a.ID == b.ID && a.Outcome == b.Outcome && slices.Equal(a.Row, b.Row)
	})
}

func (m *Mode) rowResultKeys() []workbench.Key {
	return []workbench.Key{
		{Keys: []string{"m"}, Name: "mark result", Label: m.markLabel, Footer: true, Disabled: m.needMarkableRow, Run: m.markRow,
			Help: "Mark the row passed; once more, failed; once more, not run."},
		m.outputKey(),
	}
}

func (m *Mode) needMarkableRow() string {
	index, ok := m.suite.Row()
	if !ok {
		return m.needRow()
	}
	if row := m.doc.Rows()[index]; row.Removed {
		return row.ID + " is removed; space restores it"
	}
	return unreadableResult(m.doc.Rows()[index])
}

// unreadableResult objects to a Result cell whose text would be lost under a mark.
func unreadableResult(row factordoc.Row) string {
	if _, known := model.ParseOutcome(row.Result); known || row.Removed {
		return ""
	}
	return fmt.Sprintf("the result of %s, %q, is neither a pass nor a failure; enter on that cell retypes it", row.ID, row.Result)
}

func (m *Mode) nextMark() (row int, mark model.Outcome) {
	row, ok := m.suite.Row()
	if !ok {
		return 0, model.Passed
	}
	after := map[model.Outcome]model.Outcome{model.NotRun: model.Passed, model.Passed: model.Failed}
	return row, after[m.doc.Rows()[row].Outcome()]
}

func (m *Mode) markLabel() string {
	_, mark := m.nextMark()
	return "mark " + mark.String()
}

func (m *Mode) markRow() {
	row, mark := m.nextMark()
	m.setOutcome(row, mark)
	if mark == model.Failed {
		m.shell.Reveal(suspectsView)
	}
}

func (m *Mode) setOutcome(row int, outcome model.Outcome) {
	m.doc.SetResult(row, outcome.Over(m.doc.Rows()[row].Result, outcome.Cell(m.resultCells())))
}

// resultCells gives the words that the suite uses for its results.
func (m *Mode) resultCells() []string {
	cells := make([]string, len(m.doc.Rows()))
	for i, row := range m.doc.Rows() {
		cells[i], _ = model.BeforeRetest(row.Result)
	}
	return cells
}

func (m *Mode) resultInput() resultInput {
	in := resultInput{model: m.doc.Model()}
	for _, row := range m.doc.Rows() {
		if outcome := row.Outcome(); outcome != model.NotRun && !row.Removed {
			in.trials = append(in.trials, pane.Trial{Trial: diagnose.Trial{Row: row.Values, Outcome: outcome}, Key: row.Key, ID: row.ID})
		}
	}
	return in
}

// observeResults keeps the diagnosis up to date. It runs no command.
func (m *Mode) observeResults() {
	r, now := &m.results, resultsSeen{m.doc.Revision(), m.doc.Problem()}
	if r.seen == now {
		return
	}
	r.seen, r.suspects.Temporary = now, m.doc.TemporaryRules()
	if run := r.runs.current; run != nil {
		if run.source == m.doc.Source() {
			return
		}
		m.abandonRun()
	}
	if in := m.resultInput(); !in.equal(r.diagnosed) {
		m.diagnose(in)
	}
}

func (m *Mode) diagnose(in resultInput) {
	r, problem := &m.results, m.doc.Problem()
	m.shell.Cancel(diagnoseJob)
	r.diagnosed = resultInput{}
	failed := slices.ContainsFunc(in.trials, func(t pane.Trial) bool { return t.Outcome != model.Passed })
	extra := r.runs.last.extraRows(in.trials)
	if problem == nil || !failed && extra == nil {
		r.suspects.Diagnosis = nil
		return
	}
	r.diagnosed = in
	m.shell.Start(diagnoseJob, func(ctx context.Context, _ *workbench.Job) func() {
		d := &pane.Diagnosis{Model: in.model, Trials: slices.Clone(in.trials)}
		for _, trial := range readTrials(in.model, extra) {
			d.Trials = append(d.Trials, pane.Trial{Trial: trial})
		}
		trials := make([]diagnose.Trial, len(d.Trials))
		for i, trial := range d.Trials {
			trials[i] = trial.Trial
		}
		var err error
		if d.Report, err = diagnose.Diagnose(ctx, in.model, problem.Rules, trials); err != nil {
			return nil
		}
		return func() { r.suspects.Diagnosis = d }
	})
}

// readTrials goes by names, so that a run's extra rows outlast edits of the model.
func readTrials(of *model.Model, table *model.Table) []diagnose.Trial {
	if table == nil {
		return nil
	}
	suite := of.Bind(table)
	outcomes, _ := suite.Outcomes()
	trials := make([]diagnose.Trial, len(outcomes))
	for i, outcome := range outcomes {
		trials[i] = diagnose.Trial{Row: suite.Rows[i], Outcome: outcome}
	}
	return trials
}

// diagnosis is nil unless there is one of the results as they stand.
func (m *Mode) diagnosis() *pane.Diagnosis {
	if m.shell.Running(diagnoseJob) || m.results.runs.current != nil {
		return nil
	}
	return m.results.suspects.Diagnosis
}

func (m *Mode) resultFigures(figures workbench.Figures) {
	counts := map[string]int{"rows.passed": 0, "rows.failed": 0, "rows.flaky": 0, "rows.unrun": 0, "rows.pinned": 0, "causes": 0, "suspects": 0, "extra": 0}
	names := [...]string{model.NotRun: "rows.unrun", model.Passed: "rows.passed", model.Failed: "rows.failed", model.Flaky: "rows.flaky"}
	for _, row := range m.doc.Rows() {
		if row.Removed {
			continue
		}
		counts[names[row.Outcome()]]++
		if row.Pinned {
			counts["rows.pinned"]++
		}
	}
	counts["rules.temporary"] = len(m.results.suspects.Temporary)
	if d := m.diagnosis(); d != nil {
		counts["causes"], counts["suspects"], counts["extra"] = len(d.Causes), len(d.Suspects), len(d.Extra)
	}
	for name, count := range counts {
		figures[name] = strconv.Itoa(count)
	}
}
