package factors

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"pairlab/engine/run/harness"
	"pairlab/engine/run/process"
	"pairlab/model"
	"pairlab/samples/programs"
	"pairlab/ui/workbench"
)

// A command comes only from the keyboard, or is a built-in sample's; no file
// names one. It runs only after the user has seen it and agreed.

func (r *runner) Keys() []workbench.Key {
	needRun := func() string {
		if r.current == nil {
			return "nothing is running"
		}
		return ""
	}
	return []workbench.Key{
		{Keys: []string{"R"}, Name: "run", Footer: true, Disabled: r.needRunnable, Run: r.askCommand,
			Help: "Run each row through a command, which is shown first, and then isolate what fails."},
		{Keys: []string{"R"}, Name: "stop the run", Footer: true, Urgent: true, Disabled: needRun, Run: r.stopRun,
			Help: "End the commands that are running. The results so far stay, and the next run goes on from them."},
	}
}

func (r *runner) needRunnable() string {
	switch invalid := r.needValidModel(); {
	case r.current != nil:
		return "a run is in progress; R stops it"
	case invalid != "":
		return invalid
	case r.doc.Searching() || r.doc.Problem() == nil:
		return "the suite is still being made; try again in a moment"
	case r.doc.Size() == 0:
		return "the suite has no row yet"
	}
	return ""
}

func (r *runner) askCommand() {
	names := r.doc.Model().FactorNames()
	if r.line == "" {
		r.line = process.Quote(programs.CommandFor(names))
	}
	r.shell.Ask(workbench.Prompt{
		Title: "Run", Text: r.line, Complete: placeholderCompleter(names), Accept: r.prepareRun,
		Hint: "A command to test one row, such as ./test.sh {" + names[0] +
			"}. Exit status 0 passes. No shell reads it. Values are also in its environment.",
	})
}

// prepareRun ties the suite to a command, and asks whether to run it.
func (r *runner) prepareRun(line string) error {
	if why := r.needRunnable(); why != "" {
		return errors.New(why)
	}
	args, err := process.Split(line)
	if err != nil {
		return err
	}
	r.line = line
	rows, problem := r.doc.Suite(), r.doc.Problem()
	if _, err := process.ParseTemplate(args, harness.Names(rows)); err != nil {
		return err
	}
	if faults := rows.ResultFaults(); faults != nil {
		return errors.New(faults[0].Problem + "; press enter on that cell to change it")
	}
	run := &suiteRun{source: r.doc.Source(), rows: rows.Rows}
	command := process.Command{Args: args, Timeout: r.timeout}
	r.shell.Start("prepare a run", func(ctx context.Context, _ *workbench.Job) func() {
		h, err := harness.New(ctx, problem, rows, command)
		return func() {
			r.shell.Fail(err)
			if err == nil && !r.shell.InDialog() {
				r.confirmRun(run, h)
			}
		}
	})
	return nil
}

func (r *runner) confirmRun(run *suiteRun, h *harness.Harness) {
	for i, row := range run.rows {
		// A result holds for the blanks that the harness fills only if it came from this very call.
		test := &h.Tests[i]
		if test.Row != nil && r.outputs[row.Key].call == h.Call(*test) {
			test.Outcome = row.Outcome()
		}
	}
	first := slices.IndexFunc(h.Tests, func(test harness.Test) bool { return test.Row != nil })
	if first < 0 {
		r.shell.Warn("no row is valid, so there is nothing to run")
		return
	}
	text := run.rows[first].ID + " runs as:\n\n" + h.Command(h.Tests[first]).String() +
		"\n\nThe row's values are in its environment too."
	for _, note := range h.Notes() {
		text += "\n\nNote: " + note + "."
	}
	r.shell.Confirm(text, append(r.waysToRun(run, h), r.runSettings()...)...)
}

func (r *runner) waysToRun(run *suiteRun, h *harness.Harness) []workbench.Answer {
	failed, unrun := h.Count(model.Failed)+h.Count(model.Flaky), h.Count(model.NotRun)
	all := workbench.Answer{Key: "enter", Name: "run " + model.Plural(h.Count(model.Passed)+failed+unrun, "row"), Run: func() {
		h.Forget()
		r.startRun(run, h)
	}}
	extra := r.last.extraRows(resultsOf(r.doc.Model(), r.doc.Rows()).trials)
	goOn := func() {
		h.Recall(readTrials(r.doc.Model(), extra))
		r.startRun(run, h)
	}
	switch {
	case h.Partial():
		all.Key, all.Name = "a", "run all rows again"
		return []workbench.Answer{{Key: "enter", Name: "run the " + model.Plural(unrun, "row") + " with no result", Run: goOn},
			all}
	case failed > 0 && r.last.stopped:
		all.Key, all.Name = "a", "run all rows again"
		return []workbench.Answer{{Key: "enter", Name: "go on isolating the failures", Run: goOn}, all}
	case failed > 0:
		return []workbench.Answer{all, {Key: "k", Name: "keep the results, and only isolate", Run: goOn}}
	}
	return []workbench.Answer{all}
}

func (r *runner) runSettings() []workbench.Answer {
	setting := func(key, title, value string, set func(text string) error) workbench.Answer {
		return workbench.Answer{Key: key, Name: strings.ToLower(title) + ": " + value, Run: func() {
			r.shell.Ask(workbench.Prompt{Title: title, Text: value, Accept: func(text string) error {
				if err := set(text); err != nil {
					return err
				}
				return r.prepareRun(r.line)
			}})
		}}
	}
	return []workbench.Answer{
		setting("j", "Rows at once", strconv.Itoa(r.jobs), r.setJobs),
		setting("t", "Timeout", r.timeout.String(), r.setTimeout),
	}
}

func (r *runner) setJobs(text string) error {
	jobs, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || jobs < 1 {
		return errors.New("give a whole number above 0")
	}
	r.jobs = jobs
	return nil
}

func (r *runner) setTimeout(text string) error {
	timeout, err := process.ParseTimeout(text)
	if err == nil {
		r.timeout = timeout
	}
	return err
}
