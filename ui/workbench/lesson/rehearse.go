package lesson

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"pairlab/model"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// A rehearsal's terminal is a small one. Its guide box can show so much of a text, and leave room for the panes.
const (
	smallWidth, smallHeight = 80, 24
	stripWidth, stripLines  = smallWidth - 4, 6
)

// unseen opens a lesson in a workbench that nobody sees.
func unseen(config workbench.Config, l *Lesson) (*Player, error) {
	shell := workbench.New(config, theme.Look{}, noTerminal{})
	shell.Update(tea.WindowSizeMsg{Width: smallWidth, Height: smallHeight})
	if err := Start(shell, l); err != nil {
		shell.Close()
		return nil, err
	}
	return shell.Guide().(*Player), nil
}

// Rehearse plays a lesson by its solutions in a workbench that nobody sees, and gives page each
// title and text with its figures filled in. It returns the lesson's mistakes as model.Diagnostics.
func Rehearse(ctx context.Context, config workbench.Config, l *Lesson, page func(title, text string)) error {
	p, err := unseen(config, l)
	if err != nil {
		return err
	}
	defer p.shell.Close()
	for index, step := range l.Steps {
		if index > 0 {
			p.begin(index)
		}
		if err := errors.Join(p.rehearsePage(ctx, page), p.lookAround(ctx)); err != nil {
			return err
		}
		switch {
		case !step.hasTask():
			continue
		case p.reached:
			line := step.checkLine
			if step.Goals != nil {
				line = step.Goals[0].Line
			}
			p.fault(line, "the goal holds before the student has done anything", "ask for something that the step changes")
			continue
		case step.Solution == nil && !step.Question && step.Check == "":
			p.fault(step.Line, "this step has no solution, so the steps after it cannot be rehearsed", "add press: and type: lines")
			return p.Faults()
		}
		p.play(index, append(p.solving(index), p.checkSolved, p.shell.Dismiss))
		if err := errors.Join(p.rehearsePage(ctx, page), p.checkAgainstModel(ctx)); err != nil {
			return err
		}
		p.checkMistakes()
	}
	return p.Faults()
}

// settle waits until no job is running. Views ask for their figures as they are drawn.
func (p *Player) settle(ctx context.Context) error {
	for p.shell.Update(nil); p.shell.Busy(); {
		report, err := p.shell.Await(ctx)
		if err != nil {
			return err
		}
		p.shell.Update(report)
	}
	return nil
}

// lookAround checks that each text that the step points at is on the small screen, on a projector too.
func (p *Player) lookAround(ctx context.Context) error {
	step := p.current()
	if step.See == nil {
		return nil
	}
	for _, projector := range []bool{true, false} {
		p.shell.SetProjector(projector)
		if err := p.settle(ctx); err != nil {
			return err
		}
		panes, _, _ := strings.Cut(ansi.Strip(p.shell.View()), fmt.Sprintf(" · %d/%d · ", p.step+1, len(p.lesson.Steps)))
		// Lines between columns, and the brackets of the cursor, count as spaces.
		panes = model.Squeezed(strings.NewReplacer("│", " ", "[", " ", "]", " ").Replace(panes))
		for _, text := range step.See {
			if !strings.Contains(panes, model.Squeezed(text)) {
				p.fault(step.seeLine, fmt.Sprintf("%q is not on a screen of %dx%d%s", text, smallWidth, smallHeight,
					map[bool]string{true: " under P"}[projector]), "name its pane in look: or zoom:")
			}
		}
	}
	return nil
}

// checkMistakes finds those that would show for the right answer, or name no figure.
func (p *Player) checkMistakes() {
	figures := p.figures()
	for _, mistake := range p.current().Mistakes {
		if _, known := figures[mistake.When.Figure]; !known {
			p.unknownFigure(mistake.When.Line, mistake.When.Figure, figures)
		} else if mistake.When.holds(figures) {
			p.fault(mistake.When.Line, "this mistake also fits the right answer", "make it narrower, or remove it")
		}
	}
	if name, _, _ := strings.Cut(p.current().Big, " "); name != "" && figures[figureName(name)] == "" {
		p.unknownFigure(p.current().Line, figureName(name), figures)
	}
}

func (p *Player) rehearsePage(ctx context.Context, page func(title, text string)) error {
	if err := p.settle(ctx); err != nil {
		return err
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
		p.fault(p.prose().Line, fmt.Sprintf("this text takes %d lines of a small terminal, which has room for %d", lines, stripLines),
			"split the step")
	}
	page(p.Title(), strings.ReplaceAll(p.Text().String(), "\u00a0", " "))
	return nil
}

type noTerminal struct{}

func (noTerminal) Copy(context.Context, string) (note string, err error) { return "", nil }

func (noTerminal) WhyNoSuspend() string { return "there is no terminal" }

func (noTerminal) Lend(_ *exec.Cmd, done tea.ExecCallback) tea.Cmd {
	return func() tea.Msg { return done(errors.New("a rehearsal has no terminal")) }
}
