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
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

const runJob = "run"

// runner runs the suite's rows through a command, and keeps what that has given.
type runner struct {
	*scene
	line    string
	jobs    int
	timeout time.Duration

	// current and progress are nil unless a run is under way.
	current  *suiteRun
	progress *runProgress
	last     finishedRun
	outputs  map[factordoc.RowKey]rowOutput
}

func newRunner(s *scene) *runner { return &runner{scene: s, jobs: 1, timeout: process.DefaultTimeout} }

// Observe ends a run whose model has been edited, and so no longer describes its rows.
func (r *runner) Observe() {
	if r.current != nil && r.current.source != r.doc.Source() {
		r.shell.Cancel(runJob)
		r.clearRun()
		r.shell.Warn("the run was stopped, since the model has changed; R goes on from there")
	}
}

func (r *runner) clearRun() {
	r.current.stop()
	r.current, r.progress = nil, nil
}

// suiteRun is one pass through the suite's rows, and the isolation after it.
type suiteRun struct {
	source *pict.Source
	// rows are as they were at the start, one for each test of the harness.
	rows []factordoc.Row
	// outdated are the results to clear once the command proves to start.
	outdated map[factordoc.RowKey]model.Outcome
	stop     context.CancelFunc
}

// finishedRun keeps the extra rows of an isolation, which do not join the suite.
type finishedRun struct {
	resultInput
	diagnosis *diagnosis
	extra     *model.Table
	stopped   bool
}

// extraRows count only while the results that they followed up still stand:
// after a fix, they would go on accusing the program.
func (f finishedRun) extraRows(now []trialRow) *model.Table {
	outcomes := make(map[factordoc.RowKey]model.Outcome, len(now))
	for _, trial := range now {
		outcomes[trial.Key] = trial.Outcome
	}
	if slices.ContainsFunc(f.trials, func(then trialRow) bool { return outcomes[then.Key] != then.Outcome }) {
		return nil
	}
	return f.extra
}

type rowOutput struct {
	id, call string
	result   *process.Result
}

// startRun hands the harness to a job, which alone touches it until it ends.
func (r *runner) startRun(run *suiteRun, h *harness.Harness) {
	if run.source != r.doc.Source() {
		r.shell.Warn("the model has changed; R starts again")
		return
	}
	run.outdated = map[factordoc.RowKey]model.Outcome{}
	for i, row := range run.rows {
		if h.Tests[i].Outcome != row.Outcome() {
			run.outdated[row.Key] = model.NotRun
		}
	}
	progress, jobs := &runProgress{Rows: h.Count(model.NotRun)}, r.jobs
	stopped, stop := context.WithCancel(context.Background())
	run.stop, r.current, r.progress = stop, run, progress
	r.shell.Focus(suspectsTab)
	r.shell.Start(runJob, func(ctx context.Context, job *workbench.Job) func() {
		defer context.AfterFunc(ctx, stop)()
		var report *diagnose.Report
		err := h.Run(stopped, jobs, func(i int) {
			test, call := h.Tests[i], h.Call(h.Tests[i])
			job.Send(func() { r.rowEnded(run, run.rows[i], test, call) })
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
		return func() { r.runEnded(run, h, report, extra, err) }
	})
}

func (r *runner) rowEnded(run *suiteRun, row factordoc.Row, test harness.Test, call string) {
	progress := r.progress
	progress.Ended++
	if test.Outcome == model.Failed {
		progress.Failed++
		progress.Note(row.ID, test.Outcome, test.Result.Reason)
	}
	if len(run.outdated) > 0 {
		r.doc.Record(run.outdated)
		run.outdated = nil
	}
	if r.outputs == nil {
		r.outputs = map[factordoc.RowKey]rowOutput{}
	}
	r.outputs[row.Key] = rowOutput{row.ID, call, test.Result}
	r.recordOutcome(row, test.Outcome)
}

// recordOutcome passes over a row that has been edited since it was run.
func (r *runner) recordOutcome(row factordoc.Row, outcome model.Outcome) {
	index, ok := r.doc.Find(row.Key)
	if !ok || !slices.Equal(r.doc.Rows()[index].Values, row.Values) {
		return
	}
	r.doc.Record(map[factordoc.RowKey]model.Outcome{row.Key: outcome})
}

func (r *runner) stopRun() { r.current.stop() }

func (r *runner) runEnded(run *suiteRun, h *harness.Harness, report *diagnose.Report, extra *model.Table, err error) {
	r.clearRun()
	if report != nil {
		r.takeIsolation(run, h, report, extra)
	}
	switch counts := fmt.Sprintf("%d passed, %d failed", h.Count(model.Passed), h.Count(model.Failed)); {
	case errors.Is(err, context.Canceled):
		r.shell.Say("Stopped at " + counts + "; R goes on from there.")
	case err != nil:
		r.shell.Fail(err)
	case report.Verdict == diagnose.NoFailures:
		r.shell.Say(counts + ".")
	default:
		r.shell.Say(counts + "; " + report.Summary() + ".")
	}
}

// takeIsolation shows the run's own report, unless rows have been changed meanwhile.
func (r *runner) takeIsolation(run *suiteRun, h *harness.Harness, report *diagnose.Report, extra *model.Table) {
	d := &diagnosis{Report: report, Model: r.doc.Model()}
	ran := resultInput{model: d.Model}
	for i, test := range slices.Concat(h.Tests, h.Extra) {
		trial := trialRow{Trial: diagnose.Trial{Row: test.Row, Outcome: test.Outcome}}
		if i < len(run.rows) {
			row := run.rows[i]
			trial.Key, trial.ID = row.Key, row.ID
			if test.Outcome == model.Flaky {
				r.recordOutcome(row, model.Flaky)
			}
			if test.Outcome != model.NotRun && row.IsTest() {
				ran.trials = append(ran.trials,
					trialRow{Trial: diagnose.Trial{Row: row.Values, Outcome: test.Outcome}, Key: row.Key, ID: row.ID})
			}
		}
		d.Trials = append(d.Trials, trial)
	}
	r.last = finishedRun{ran, d, extra, report.Verdict == diagnose.Open}
}

func (r *runner) showOutput(output rowOutput) {
	result, tone := output.result, theme.Bad
	if result.Status == process.Succeeded {
		tone = theme.Good
	}
	text := widget.S(theme.Bold, output.call+"\n").Add(tone, result.Reason).
		Add(theme.Muted, " · "+result.Elapsed.Round(time.Millisecond).String())
	for _, stream := range []struct{ name, text string }{{"stdout", result.Stdout.Text}, {"stderr", result.Stderr.Text}} {
		if printed := strings.TrimRight(widget.Unstyled(stream.text), "\n"); printed != "" {
			text = text.Add(theme.Muted|theme.Underline, "\n\n"+stream.name).Add(theme.Plain, "\n"+printed)
		}
	}
	r.shell.Show("Output of "+output.id, text)
}

// outputKey shows the output of the row that a view has under its cursor.
func (r *runner) outputKey(row func() (int, bool)) workbench.Key {
	output := func() (rowOutput, bool) {
		index, ok := row()
		if !ok {
			return rowOutput{}, false
		}
		found, ok := r.outputs[r.doc.Rows()[index].Key]
		return found, ok
	}
	return workbench.Key{
		Keys: []string{"ctrl+l"}, Name: "view output", Footer: true,
		Help:     "Show the command that ran the row, and what it printed.",
		Disabled: workbench.Unless(output, "this row has not been run here; R runs the suite"),
		Run: func() {
			found, _ := output()
			r.showOutput(found)
		},
	}
}

// runProgress is how far a run has come.
type runProgress struct {
	Rows, Ended, Failed int
	// Extra counts the runs that isolation has added.
	Extra int
	news  []widget.Text
}

// Note tells of a row that has ended.
func (p *runProgress) Note(id string, outcome model.Outcome, reason string) {
	mark := widget.S(theme.Good, theme.GlyphPassed)
	if outcome != model.Passed {
		mark = widget.S(theme.Bad|theme.Bold, theme.GlyphMissing)
	}
	p.news = append(p.news, mark.Add(theme.Plain, " "+id).Add(theme.Muted, "  "+reason))
}

func (p *runProgress) draw(c widget.Canvas) {
	const barWidth = 12
	status := widget.Bar(int64(p.Ended), int64(p.Rows), barWidth).Add(theme.Bold, fmt.Sprintf(" %d/%d rows", p.Ended, p.Rows))
	if p.Failed > 0 {
		status = status.Add(theme.Plain, ", ").Add(theme.Bad, fmt.Sprintf("%d failed", p.Failed))
	}
	if p.Ended == p.Rows {
		status = widget.S(theme.Accent|theme.Bold, "isolating: "+model.Plural(p.Extra, "extra run")+theme.GlyphBusy)
	}
	c.Text(0, 0, widget.Join(" · ", status, widget.KeyHint("R", "stops")))
	for y, line := range p.news[max(len(p.news)-max(c.H-1, 0), 0):] {
		c.Text(0, 1+y, line)
	}
}
