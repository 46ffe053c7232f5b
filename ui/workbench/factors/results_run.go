package factors

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"pairlab/engine/diagnose"
	"pairlab/engine/run/harness"
	"pairlab/engine/run/process"
	"pairlab/model"
	"pairlab/model/pict"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/pane"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

const runJob = "run"

// runState is the command that tests a row, and what it has given.
type runState struct {
	line    string
	jobs    int
	timeout time.Duration

	// current is nil unless a run is under way.
	current *suiteRun
	last    finishedRun
	outputs map[factordoc.RowKey]rowOutput
}

// suiteRun is one pass through the suite's rows, and the isolation after it.
type suiteRun struct {
	source *pict.Source
	// rows are as they were at the start, one for each test of the harness.
	rows []factordoc.Row
	// words spells each outcome as the suite does.
	words map[model.Outcome]string
	// outdated are the results to clear once the command proves to start.
	outdated map[factordoc.RowKey]string
	stop     context.CancelFunc
}

// finishedRun keeps the extra rows of an isolation, which do not join the suite.
type finishedRun struct {
	trials  []pane.Trial
	extra   *model.Table
	stopped bool
}

// extraRows count only while the results that they followed up still stand:
// after a fix, they would go on accusing the program.
func (f finishedRun) extraRows(now []pane.Trial) *model.Table {
	outcomes := make(map[factordoc.RowKey]model.Outcome, len(now))
	for _, trial := range now {
		outcomes[trial.Key] = trial.Outcome
	}
	if slices.ContainsFunc(f.trials, func(then pane.Trial) bool { return outcomes[then.Key] != then.Outcome }) {
		return nil
	}
	return f.extra
}

type rowOutput struct {
	id, call string
	result   *process.Result
}

// startRun hands the harness to a job, which alone touches it until it ends.
func (m *Mode) startRun(run *suiteRun, h *harness.Harness) {
	if run.source != m.doc.Source() {
		m.shell.Warn("the model has changed; R starts again")
		return
	}
	cells := m.resultCells()
	run.words, run.outdated = map[model.Outcome]string{}, map[factordoc.RowKey]string{}
	for _, outcome := range []model.Outcome{model.Passed, model.Failed, model.Flaky} {
		run.words[outcome] = outcome.Cell(cells)
	}
	for i, row := range run.rows {
		if h.Tests[i].Outcome != row.Outcome() {
			run.outdated[row.Key] = model.NotRun.Over(row.Result, "")
		}
	}
	progress, jobs := &pane.RunProgress{Rows: h.Count(model.NotRun)}, m.results.runs.jobs
	stopped, stop := context.WithCancel(context.Background())
	run.stop, m.results.runs.current, m.results.suspects.Progress = stop, run, progress
	m.shell.Cancel(diagnoseJob)
	m.shell.Focus(suspectsView)
	m.shell.Start(runJob, func(ctx context.Context, job *workbench.Job) func() {
		defer context.AfterFunc(ctx, stop)()
		var report *diagnose.Report
		err := h.Run(stopped, jobs, func(i int) {
			test, call := h.Tests[i], h.Call(h.Tests[i])
			job.Send(func() { m.rowEnded(run, run.rows[i], test, call) })
		})
		if err == nil {
			report, err = h.Isolate(stopped, diagnose.DefaultBudget, func(test harness.Test) {
				job.Send(func() {
					progress.Extra++
					progress.Note(test.ID, test.Outcome, test.Result.Reason)
				})
			})
		}
		extra := h.Evidence()
		return func() { m.runEnded(run, h, report, extra, err) }
	})
}

func (m *Mode) rowEnded(run *suiteRun, row factordoc.Row, test harness.Test, call string) {
	runs, progress := &m.results.runs, m.results.suspects.Progress
	progress.Ended++
	if test.Outcome == model.Failed {
		progress.Failed++
		progress.Note(row.ID, test.Outcome, test.Result.Reason)
	}
	if len(run.outdated) > 0 {
		m.doc.SetResults(run.outdated)
		run.outdated = nil
	}
	if runs.outputs == nil {
		runs.outputs = map[factordoc.RowKey]rowOutput{}
	}
	runs.outputs[row.Key] = rowOutput{row.ID, call, test.Result}
	m.recordOutcome(run, row, test.Outcome)
}

// recordOutcome passes over a row that has been edited since it was run.
func (m *Mode) recordOutcome(run *suiteRun, row factordoc.Row, outcome model.Outcome) {
	index, ok := m.doc.Find(row.Key)
	if !ok || !slices.Equal(m.doc.Rows()[index].Values, row.Values) {
		return
	}
	m.doc.SetResults(map[factordoc.RowKey]string{row.Key: outcome.Over(row.Result, run.words[outcome])})
}

func (m *Mode) stopRun() { m.results.runs.current.stop() }

// abandonRun ends a run whose model has been edited, and so no longer describes its rows.
func (m *Mode) abandonRun() {
	m.shell.Cancel(runJob)
	m.clearRun()
	m.shell.Warn("the run was stopped, since the model has changed; R goes on from there")
}

func (m *Mode) clearRun() {
	r := &m.results
	r.runs.current.stop()
	r.runs.current, r.suspects.Progress, r.seen, r.diagnosed = nil, nil, resultsSeen{}, resultInput{}
}

func (m *Mode) runEnded(run *suiteRun, h *harness.Harness, report *diagnose.Report, extra *model.Table, err error) {
	m.clearRun()
	if report != nil {
		m.takeIsolation(run, h, report, extra)
	}
	switch counts := fmt.Sprintf("%d passed, %d failed", h.Count(model.Passed), h.Count(model.Failed)); {
	case errors.Is(err, context.Canceled):
		m.shell.Say("Stopped at " + counts + "; R goes on from there.")
	case err != nil:
		m.shell.Fail(err)
	case report.Verdict == diagnose.NoFailures:
		m.shell.Say(counts + ".")
	default:
		m.shell.Say(counts + "; " + report.Summary() + ".")
	}
}

// takeIsolation shows the run's own report, unless rows have been changed meanwhile.
func (m *Mode) takeIsolation(run *suiteRun, h *harness.Harness, report *diagnose.Report, extra *model.Table) {
	d := &pane.Diagnosis{Report: report, Model: m.doc.Model()}
	ran := resultInput{model: d.Model}
	for i, test := range slices.Concat(h.Tests, h.Extra) {
		trial := pane.Trial{Trial: diagnose.Trial{Row: test.Row, Outcome: test.Outcome}}
		if i < len(run.rows) {
			row := run.rows[i]
			trial.Key, trial.ID = row.Key, row.ID
			if test.Outcome == model.Flaky {
				m.recordOutcome(run, row, model.Flaky)
			}
			if test.Outcome != model.NotRun {
				ran.trials = append(ran.trials, pane.Trial{Trial: diagnose.Trial{Row: row.Values, Outcome: test.Outcome}, Key: row.Key, ID: row.ID})
			}
		}
		d.Trials = append(d.Trials, trial)
	}
	r := &m.results
	r.runs.last, r.diagnosed, r.suspects.Diagnosis = finishedRun{ran.trials, extra, report.Verdict == diagnose.Open}, ran, d
	r.suspects.Select(0)
}

func (m *Mode) outputKey() workbench.Key {
	return workbench.Key{
		Keys: []string{"V"}, Name: "view output", Footer: true, Disabled: workbench.Unless(m.outputUnderCursor, "this row has not been run here; R runs the suite"),
		Run: m.showOutput, Help: "Show the command that ran the row, and what it printed.",
	}
}

func (m *Mode) outputUnderCursor() (rowOutput, bool) {
	index, ok := m.suite.Row()
	if m.shell.Focused() == suspectsView {
		index, ok = m.failedRow()
	}
	if !ok {
		return rowOutput{}, false
	}
	output, ok := m.results.runs.outputs[m.doc.Rows()[index].Key]
	return output, ok
}

func (m *Mode) showOutput() {
	output, _ := m.outputUnderCursor()
	result, tone := output.result, theme.Bad
	if result.Status == process.Succeeded {
		tone = theme.Good
	}
	text := widget.S(theme.Bold, output.call+"\n").Add(tone, result.Reason).Add(theme.Muted, " · "+result.Elapsed.Round(time.Millisecond).String())
	for _, stream := range []struct{ name, text string }{{"stdout", result.Stdout.Text}, {"stderr", result.Stderr.Text}} {
		if printed := strings.TrimRight(widget.Unstyled(stream.text), "\n"); printed != "" {
			text = text.Add(theme.Muted|theme.Underline, "\n\n"+stream.name).Add(theme.Plain, "\n"+printed)
		}
	}
	m.shell.Show("Output of "+output.id, text)
}
