package lesson

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// What the guide strip can show of a text on a terminal of 80x24, and leave room for the panes.
const stripWidth, stripLines = 76, 6

// Rehearse plays a lesson by its solutions in a workbench that nobody sees, and gives page each
// title and text with its figures filled in. It returns the lesson's mistakes as model.Diagnostics.
func Rehearse(ctx context.Context, config workbench.Config, l *Lesson, page func(title, text string)) error {
	shell := workbench.New(config, theme.Look{}, noTerminal{})
	defer shell.Close()
	if err := Start(shell, l); err != nil {
		return err
	}
	p := shell.Guide().(*Player)
	for index, step := range l.Steps {
		if index > 0 {
			p.begin(index)
		}
		if err := p.rehearsePage(ctx, page); err != nil {
			return err
		}
		switch {
		case step.Goals == nil:
			continue
		case p.reached:
			p.fault(step.Goals[0].Line, "the goal holds before the student has done anything", "ask for something that the step changes")
			continue
		case step.Solution == nil:
			p.fault(step.Line, "this step has no solution, so the steps after it cannot be rehearsed", "add press: and type: lines")
			return p.Faults()
		}
		p.play(index, append(p.solving(index), p.checkSolved, shell.Dismiss))
		if err := p.rehearsePage(ctx, page); err != nil {
			return err
		}
	}
	return p.Faults()
}

func (p *Player) rehearsePage(ctx context.Context, page func(title, text string)) error {
	for p.shell.Update(nil); p.shell.Busy(); {
		report, err := p.shell.Await(ctx)
		if err != nil {
			return err
		}
		p.shell.Update(report)
	}
	if s := p.script; s != nil && s.question != "" {
		p.fault(s.line, fmt.Sprintf("the solution answers the question %q", strings.Join(strings.Fields(s.question), " ")),
			"a question may start a program, so add --yes if you trust this lesson")
		return p.Faults()
	}
	if !p.leads() {
		p.fault(p.current().Line, "this step's solution ends the lesson", "open other files with open:, and leave games to the student")
		return p.Faults()
	}
	if lines := len(widget.Wrap(p.Text(), stripWidth)); lines > stripLines {
		p.fault(p.prose().Line, fmt.Sprintf("this text takes %d lines of a small terminal, which has room for %d", lines, stripLines), "split the step")
	}
	page(p.Title(), p.Text().String())
	return nil
}

type noTerminal struct{}

func (noTerminal) Emit(string) {}

func (noTerminal) Lend(_ *exec.Cmd, done tea.ExecCallback) tea.Cmd {
	return func() tea.Msg { return done(errors.New("a rehearsal has no terminal")) }
}
