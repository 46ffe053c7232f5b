package relations

import (
	"context"
	"fmt"
	"runtime"
	"strconv"
	"strings"

	"pairlab/engine/run/metamorphic"
	"pairlab/model"
	relationdoc "pairlab/ui/document/relations"
	"pairlab/ui/jobs"
	"pairlab/ui/report/verdict"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

const runJob = "run"

// runner runs the checks, once the user has seen the commands.
type runner struct {
	*scene
	// asked is set from the key until the cases have been read again.
	asked bool
	// serial is for a program whose runs would get in each other's way.
	serial   bool
	progress metamorphic.Progress
	last     *verdict.Account
	// listed is the last list of commands that was too long for a question, and was shown apart.
	listed string
}

func (r *runner) Keys() []workbench.Key {
	needRun := func() string {
		if !r.shell.Running(runJob) {
			return "nothing is running"
		}
		return ""
	}
	return []workbench.Key{
		{Keys: []string{"R"}, Name: "run", Footer: true, Urgent: true, Disabled: r.needRunnable, Run: r.prepareRun,
			Help: "Run the checks on the program, and then on its mutants. The commands are shown first."},
		{Keys: []string{"R"}, Name: "stop the run", Footer: true, Urgent: true, Disabled: needRun, Run: r.stopRun,
			Help: "End the commands that are running. The verdicts from before stay."},
		{Name: "set the seed", Run: r.askSeed, Help: "Draw other tables, suites and orders of rows."},
	}
}

func (r *runner) needRunnable() string {
	if r.shell.Running(runJob) {
		return "a run is in progress; R stops it"
	}
	if faults := r.doc.Source().Diagnostics; len(faults) > 0 {
		return "fix the file first: " + faults[0].Error()
	}
	return ""
}

func (r *runner) prepareRun() {
	r.doc.ReadAgain()
	r.asked = true
}

// casesRead goes on with a run that has been asked for, if the cases are sound.
func (r *runner) casesRead() {
	if r.asked && r.doc.Cases() != nil && !r.shell.InDialog() {
		r.confirmRun(r.doc.Cases())
	}
	r.asked = false
}

func (r *runner) confirmRun(plan *metamorphic.Plan) {
	commands := plan.Commands()
	list, where := "$ "+strings.Join(commands, "\n$ "), ""
	if plan.Place.FS == nil {
		where = " in the file's folder"
	}
	text := fmt.Sprintf("This runs%s, on %s and changed copies:\n\n%s", where, model.Plural(len(plan.Cases()), "case"), list)
	// No command may be agreed to unseen, and a question does not scroll.
	const width, most = 66, 11
	if len(widget.Wrap(widget.Plain(text), width)) > most {
		if r.listed != list {
			r.listed = list
			r.shell.Show("Read these; then esc, and R again", widget.Plain(text))
			return
		}
		text = "This runs the " + model.Plural(len(commands), "command") + " that you have seen listed."
	}
	pace := workbench.Answer{Key: "j", Name: "runs at once: " + strconv.Itoa(r.atOnce()), Run: func() {
		r.serial = !r.serial
		r.confirmRun(plan)
	}}
	run := workbench.Answer{Key: "enter", Name: "run " + model.Plural(len(plan.File.Checks), "check"),
		Run: func() { r.startRun(plan) }}
	r.shell.Confirm(text, run, pace)
}

func (r *runner) atOnce() int {
	if r.serial {
		return 1
	}
	return runtime.NumCPU()
}

func (r *runner) startRun(plan *metamorphic.Plan) {
	r.progress = metamorphic.Progress{Total: len(plan.File.Checks)}
	atOnce := r.atOnce()
	r.shell.Start(runJob, func(ctx context.Context, job *jobs.Job) func() {
		report, err := plan.Run(ctx, metamorphic.Options{Jobs: atOnce, Progress: func(p metamorphic.Progress) {
			job.Progress(func() { r.progress = p })
		}})
		return func() {
			r.shell.Fail(err)
			if err == nil {
				r.runEnded(report)
			}
		}
	})
}

func (r *runner) stopRun() {
	r.shell.Cancel(runJob)
	r.shell.Say("Stopped after " + model.Plural(r.progress.Runs, "run") + "; R starts again")
}

// runEnded takes the cursor to the first check that needs a look.
func (r *runner) runEnded(report *metamorphic.Report) {
	r.last = verdict.NewAccount(report, r.doc.Path())
	r.doc.SetReport(report)
	if r.shell.InDialog() {
		return
	}
	for _, wanted := range []metamorphic.Verdict{metamorphic.Failed, metamorphic.Errored, metamorphic.NotExercised} {
		for row, check := range r.doc.Board().Checks {
			if result, ok := r.doc.Board().Result(relationdoc.Cell{Check: check}); ok && result.Verdict() == wanted {
				// Whoever is reading a counterexample, perhaps on the whole screen, stays with it.
				r.lead = checksTab
				if r.shell.Focused() != exampleTab {
					r.shell.Focus(checksTab)
				}
				r.shell.Reveal(exampleTab)
				r.checks.Select(row)
				r.checks.SelectColumn(nameColumn) // the cursor stops at the program's column, even in a table not yet drawn
				return
			}
		}
	}
}

func (r *runner) askSeed() {
	r.shell.AskSeed(r.doc.Seed(), "The same file and seed always give the same report.", r.doc.SetSeed)
}
