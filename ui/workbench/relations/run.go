package relations

import (
	"context"
	"fmt"
	"runtime"
	"strconv"
	"strings"

	"pairlab/engine/run/metamorphic"
	"pairlab/model"
	"pairlab/model/file"
	"pairlab/ui/report/verdict"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

const runJob = "run"

// runs is how programs are run, and what the last run gave.
type runs struct {
	encoding file.Encoding
	// serial is for a program whose runs would get in each other's way.
	serial   bool
	progress metamorphic.Progress
	last     *verdict.Account
	// listed is the last list of commands that was too long for a question, and was shown apart.
	listed string
}

func (m *Mode) runKeys() []workbench.Key {
	needRun := func() string {
		if !m.shell.Running(runJob) {
			return "no run is under way"
		}
		return ""
	}
	return []workbench.Key{
		{Keys: []string{"R"}, Name: "run", Footer: true, Urgent: true, Disabled: m.needRunnable, Run: m.prepareRun,
			Help: "Run the checks on the program, and then on its mutants. The commands are shown first."},
		{Keys: []string{"R"}, Name: "stop the run", Footer: true, Urgent: true, Disabled: needRun, Run: m.stopRun,
			Help: "End the commands that are running. The verdicts from before stay."},
		{Name: "set the seed", Run: m.askSeed, Help: "Draw other tables, suites and orders of rows."},
	}
}

func (m *Mode) needRunnable() string {
	if m.shell.Running(runJob) {
		return "a run is under way; R stops it"
	}
	if faults := m.file().Diagnostics; len(faults) > 0 {
		return "mend the file first: " + faults[0].Error()
	}
	return ""
}

// prepareRun reads the cases again, since their files may have changed.
func (m *Mode) prepareRun() {
	m.load(func() {
		if !m.shell.InDialog() {
			m.confirmRun(m.plan)
		}
	})
}

func (m *Mode) confirmRun(plan *metamorphic.Plan) {
	commands := plan.Commands()
	list, where := "$ "+strings.Join(commands, "\n$ "), ""
	if plan.Place.FS == nil {
		where = " in the file's folder"
	}
	text := fmt.Sprintf("This runs%s, on %s and changed copies:\n\n%s", where, model.Plural(len(plan.Cases()), "case"), list)
	// No command may be agreed to unseen, and a question does not scroll.
	const width, most = 66, 11
	if len(widget.Wrap(widget.Plain(text), width)) > most {
		if m.runs.listed != list {
			m.runs.listed = list
			m.shell.Show("Read these; then esc, and R again", widget.Plain(text))
			return
		}
		text = "This runs the " + model.Plural(len(commands), "command") + " that you have seen listed."
	}
	pace := workbench.Answer{Key: "j", Name: "runs at once: " + strconv.Itoa(m.jobs()), Run: func() {
		m.runs.serial = !m.runs.serial
		m.confirmRun(plan)
	}}
	m.shell.Confirm(text, workbench.Answer{Key: "enter", Name: "run " + model.Plural(len(plan.File.Checks), "check"), Run: func() { m.startRun(plan) }}, pace)
}

func (m *Mode) jobs() int {
	if m.runs.serial {
		return 1
	}
	return runtime.NumCPU()
}

func (m *Mode) startRun(plan *metamorphic.Plan) {
	m.runs.progress = metamorphic.Progress{Total: len(plan.File.Checks)}
	jobs := m.jobs()
	m.shell.Start(runJob, func(ctx context.Context, job *workbench.Job) func() {
		report, err := plan.Run(ctx, metamorphic.Options{Jobs: jobs, Progress: func(p metamorphic.Progress) {
			job.Progress(func() { m.runs.progress = p })
		}})
		return func() {
			m.shell.Fail(err)
			if err == nil {
				m.runEnded(report)
			}
		}
	})
}

func (m *Mode) stopRun() {
	m.shell.Cancel(runJob)
	m.shell.Say("Stopped after " + model.Plural(m.runs.progress.Runs, "run") + "; R starts again")
}

// runEnded takes the cursor to the first check that needs a look.
func (m *Mode) runEnded(report *metamorphic.Report) {
	m.runs.last = verdict.NewAccount(report, m.path())
	m.arrange()
	if m.shell.InDialog() {
		return
	}
	for _, wanted := range []metamorphic.Verdict{metamorphic.Failed, metamorphic.Errored, metamorphic.NotExercised} {
		for row, check := range m.board.checks {
			if result, ok := m.board.result(selection{check: check}); ok && result.Verdict() == wanted {
				// Whoever is reading a counterexample, perhaps on the whole screen, stays with it.
				m.leader = checksView
				if m.shell.Focused() != exampleView {
					m.shell.Focus(checksView)
				}
				m.shell.Reveal(exampleView)
				m.checks.Select(row)
				m.checks.SelectColumn(nameColumn) // the cursor stops at the program's column, even in a table not yet drawn
				return
			}
		}
	}
}

func (m *Mode) askSeed() {
	m.shell.AskSeed(m.history.Now().seed, "The same file and seed always give the same report.", func(seed uint64) {
		m.history.Do("set the seed", state{m.file(), seed})
	})
}
