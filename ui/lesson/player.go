package lesson

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"pairlab/model"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// Player leads through a lesson. It is a workbench.Guide.
//
// Back and skip open the lesson's files afresh and press the solutions' keys, so
// they work in any mode, and from whatever state the student has got into.
type Player struct {
	shell  *workbench.Shell
	lesson *Lesson
	// mode is the one that the lesson opened; with any other, the lesson is over.
	mode workbench.Mode

	step    int
	reached bool
	hints   int
	// quoted are the figures as they were when the text on show first could be filled in.
	quoted workbench.Figures
	// script is what is left to do of a skip or a going back. Each act waits for the jobs of the one before.
	script   []func()
	pressing bool
	// trusted allows the lesson's keys to be pressed, which can do all that a user can.
	trusted bool
	faults  model.Diagnostics
}

// Start opens a lesson in place of the open document, without asking.
func Start(shell *workbench.Shell, l *Lesson) error {
	p := &Player{shell: shell, lesson: l, trusted: l.Name != ""}
	if err := p.open(0); err != nil {
		return err
	}
	shell.SetGuide(p)
	p.arrange(0)
	return nil
}

// Place is the step on show, from 0, and whether its goals are reached.
func (p *Player) Place() (step int, reached bool) { return p.step, p.reached }

// Faults lists the mistakes of the lesson that have shown so far, such as a figure that the mode lacks.
func (p *Player) Faults() error { return p.faults.Err() }

// Scratch implements workbench.Practice: what a student does to a lesson's files is not worth a question.
func (p *Player) Scratch() bool { return true }

func (p *Player) current() *Step { return &p.lesson.Steps[p.step] }

func (p *Player) fault(line int, problem, remedy string) {
	fault := faultAt(line, problem, remedy)
	fault.File = p.lesson.File
	p.faults = append(p.faults, fault)
	p.shell.Fail(fault)
}

func (p *Player) open(step int) error {
	err := p.shell.Load(workbench.Source{FS: p.lesson.Files, Paths: p.lesson.Steps[step].Open})
	if err != nil {
		fault := faultAt(p.lesson.Steps[step].openLine, "cannot open this: "+err.Error(), "")
		fault.File = p.lesson.File
		return fault
	}
	p.mode = p.shell.Mode()
	return nil
}

// begin turns to a step, and opens its files if it names any.
func (p *Player) begin(step int) {
	if p.lesson.Steps[step].Open != nil {
		var fault model.Diagnostic
		if errors.As(p.open(step), &fault) {
			p.fault(fault.Span.Line, fault.Problem, "")
		}
	}
	p.arrange(step)
}

func (p *Player) arrange(index int) {
	step := &p.lesson.Steps[index]
	p.step, p.reached, p.hints, p.quoted = index, step.Goals == nil, 0, nil
	p.shell.Zoom(step.Zoom)
	for _, view := range slices.Backward(step.Look) {
		if !p.shell.Focus(view) {
			p.fault(step.lookLine, fmt.Sprintf("there is no view %q", view), "name a pane or a tab as the screen does")
		}
	}
}

// seek plays the solutions up to a step, and that step's too if solve is set.
func (p *Player) seek(target int, solve bool) {
	p.script = nil
	for index := p.lesson.opening(target); index <= target; index++ {
		p.script = append(p.script, func() { p.begin(index) })
		if index == target && !solve {
			return
		}
		if p.script = append(p.script, p.solving(index)...); index < target {
			p.script = append(p.script, p.shell.Dismiss)
		}
	}
	p.script = append(p.script, p.checkSolved)
}

func (p *Player) solving(step int) []func() {
	var acts []func()
	for _, action := range p.lesson.Steps[step].Solution {
		acts = append(acts, func() { p.perform(action) })
	}
	return acts
}

func (p *Player) perform(action Action) {
	p.pressing = true
	if action.Key != "" {
		p.shell.Press(action.Key)
	} else {
		p.shell.Enter(action.Text)
	}
	p.pressing = false
}

func (p *Player) checkSolved() {
	figures := p.figures()
	if goal, unmet := p.unmet(figures); unmet {
		got, known := figures[goal.Figure]
		if !known {
			got = "not known"
		}
		p.fault(goal.Line, fmt.Sprintf("the solution does not reach %s: %s is %s", goal, goal.Figure, got), "mend the goal or the keys")
	}
	p.reach()
}

func (p *Player) figures() workbench.Figures {
	figures := workbench.Figures{"view": p.shell.Focused()}
	maps.Copy(figures, p.mode.Figures())
	return figures
}

func (p *Player) unmet(figures workbench.Figures) (Goal, bool) {
	for _, goal := range p.current().Goals {
		if !goal.holds(figures) {
			return goal, true
		}
	}
	return Goal{}, false
}

func (p *Player) reach() {
	p.reached, p.hints = true, 0
	if p.current().Done.Source != "" {
		p.quoted = nil
	}
}

// leads is false once another document or a game has taken the lesson's place. No key is pressed after that.
func (p *Player) leads() bool {
	return p.shell.Mode() == p.mode && p.shell.Guide() == workbench.Guide(p)
}

// Observe implements workbench.Observer.
func (p *Player) Observe() {
	for p.leads() && len(p.script) > 0 && p.shell.Settled() {
		act := p.script[0]
		p.script = p.script[1:]
		act()
	}
	if p.shell.Mode() != p.mode {
		p.shell.SetGuide(nil)
	}
	if !p.leads() || len(p.script) > 0 || !p.shell.Settled() {
		return
	}
	figures := p.figures()
	// A goal waits for the dialog, so that it is not met by a line that is half typed.
	if _, unmet := p.unmet(figures); !p.reached && !unmet && !p.shell.InDialog() {
		p.reach()
	}
	if p.quoted == nil {
		p.quote(figures)
	}
}

func (p *Player) quote(figures workbench.Figures) {
	p.quoted = figures
	for _, name := range p.prose().figures() {
		if _, known := figures[name]; !known {
			near, _ := model.Nearest(name, slices.Sorted(maps.Keys(figures)))
			p.fault(p.prose().Line, fmt.Sprintf("there is no figure {%s} at this point", name), fmt.Sprintf("did you mean {%s}?", near))
		}
	}
}

func (p *Player) prose() Prose {
	if done := p.current().Done; p.reached && done.Source != "" {
		return done
	}
	return p.current().Text
}

// Title implements workbench.Guide.
func (p *Player) Title() string {
	return fmt.Sprintf("%s · %d/%d · %s", p.lesson.Title, p.step+1, len(p.lesson.Steps), p.current().Title)
}

// Text implements workbench.Guide.
func (p *Player) Text() widget.Text {
	text := p.prose().render(p.quoted)
	if p.reached && p.current().Goals != nil {
		return widget.S(theme.Good|theme.Bold|theme.Inverse, " "+theme.GlyphPassed+" ").Add(theme.Plain, " ").Append(text)
	}
	if p.hints > 0 {
		hint := p.current().Hints[(p.hints-1)%len(p.current().Hints)]
		return text.Add(theme.Warn|theme.Bold, "\nHint: ").Append(hint.render(p.figures()))
	}
	return text
}
