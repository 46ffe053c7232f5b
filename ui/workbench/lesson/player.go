package lesson

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// Player leads through a lesson. It is a workbench.Guide.
type Player struct {
	shell  *workbench.Shell
	lesson *Lesson
	// mode is the one that the lesson opened; with any other, the lesson is over.
	mode workbench.Mode

	step    int
	reached bool
	hints   int
	reply   reply
	// reason says why the last answer or move is wrong, if the lesson knows.
	reason  widget.Text
	checker checker
	// shownAnswer says that a step of an exercise was skipped, so that it does not count as done.
	shownAnswer bool
	// kept is the progress that was last written down.
	kept Bookmark
	// texts are all that the lesson may show.
	texts []widget.Text
	// shown are the figures as they last were at rest.
	shown workbench.Figures
	// quoted are the figures as they were when the text on show first could be filled in.
	quoted workbench.Figures
	// home is the view that had the keys when the step began.
	home string
	work work
	// script is nil unless the lesson is pressing keys.
	script *script
	// passable is a step whose solution was broken off, so that a skip only turns its page; or -1.
	passable int
	faults   model.Diagnostics
}

// Start opens a lesson in place of the open document, without asking.
func Start(shell *workbench.Shell, l *Lesson) error { return StartAt(shell, l, 0) }

// StartAt is Start at a step, from 0, as the solutions before it leave the workbench.
func StartAt(shell *workbench.Shell, l *Lesson, step int) error {
	if step < 0 || step >= len(l.Steps) {
		return fmt.Errorf("this lesson has steps 1 to %d", len(l.Steps))
	}
	p := &Player{shell: shell, lesson: l, passable: -1}
	if !p.open(0) {
		return p.Faults()
	}
	shell.SetGuide(p)
	if p.arrange(0); step > 0 {
		p.seek(step, false)
	}
	return nil
}

// Place is the step on show, from 0, and whether its goals are reached.
func (p *Player) Place() (step int, reached bool) { return p.step, p.reached }

// Faults lists the mistakes of the lesson that have shown so far, such as a figure that the mode lacks.
func (p *Player) Faults() error { return p.faults.Err() }

// Scratch implements workbench.Practice: edits that the lesson has dictated are not worth a question.
func (p *Player) Scratch() bool { return p.script != nil || p.work.practice() }

// OwnWork implements workbench.Practice.
func (p *Player) OwnWork() bool { return p.lesson.Exercise }

func (p *Player) current() *Step { return &p.lesson.Steps[p.step] }

func (p *Player) fault(line int, problem, remedy string) {
	fault := faultAt(line, problem, remedy)
	fault.File = p.lesson.File
	p.faults = append(p.faults, fault)
	p.shell.Fail(fault)
}

// open opens a step's files, or else records a fault.
func (p *Player) open(step int) bool {
	if err := p.shell.Load(workbench.Source{FS: p.lesson.Files, Paths: p.lesson.Steps[step].Open}); err != nil {
		p.fault(p.lesson.Steps[step].openLine, "cannot open this: "+err.Error(), "")
		return false
	}
	p.mode = p.shell.Mode()
	p.work = newWork(p.mode.(document))
	return true
}

// begin turns to a step, and opens its files if it names any.
func (p *Player) begin(step int) {
	if p.lesson.Steps[step].Open != nil {
		p.open(step)
	}
	p.arrange(step)
}

func (p *Player) arrange(index int) {
	step := &p.lesson.Steps[index]
	p.step, p.reached, p.hints, p.quoted = index, !step.hasTask(), 0, nil
	p.reply, p.reason = reply{}, nil
	p.shell.Zoom(step.Zoom)
	for _, view := range slices.Backward(step.Look) {
		if !p.shell.Focus(view) {
			p.fault(step.lookLine, fmt.Sprintf("there is no view %q", view), "name a pane or a tab as the screen does")
		}
	}
	p.home, p.work.carried = p.shell.Focused(), p.work.edits()
}

func (p *Player) figures() workbench.Figures {
	figures := workbench.Figures{"view": p.shell.Focused()}
	maps.Copy(figures, p.mode.Figures())
	if doc, ok := p.document(); ok {
		addFactors(figures, doc.Model())
	}
	if p.reply.given != "" {
		figures[answerFigure] = p.reply.given
	}
	return figures
}

// addFactors lets a goal say which factors there are, and which values each has.
func addFactors(figures workbench.Figures, m *model.Model) {
	var names []string
	for f, factor := range m.Factors {
		values := make([]string, len(factor.Values))
		for v := range values {
			values[v] = m.Label(model.FactorID(f), model.ValueID(v))
		}
		names = append(names, factor.Name)
		figures[figureName("values."+strings.ReplaceAll(factor.Name, " ", ""))] = strings.Join(values, "; ")
	}
	figures["names"] = strings.Join(names, "; ")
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
	p.reached, p.hints, p.reason = true, 0, nil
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
	p.advance()
	if p.shell.Mode() != p.mode {
		p.shell.SetGuide(nil)
	}
	if !p.leads() || p.script != nil || !p.shell.Settled() {
		return
	}
	figures := p.figures()
	p.shown = figures
	// A goal waits for a prompt, so that it is not met by a line that is half typed.
	if !p.shell.InDialog() || p.shell.Reading() {
		p.work.follow()
		p.judge(figures)
	}
	if p.quoted == nil {
		p.quote(figures)
	}
	p.keepPlace()
}

// judge sees whether the step is done, and if not, whether the lesson knows the mistake.
func (p *Player) judge(figures workbench.Figures) {
	if p.reached {
		return
	}
	difference, checked := p.difference()
	if _, unmet := p.unmet(figures); !unmet && checked && difference == "" {
		p.work.checkpoint(p.dictated())
		p.reach()
		return
	}
	if p.reason = nil; p.reply.given == "" && p.work.edits() <= p.work.carried {
		return
	}
	if i := slices.IndexFunc(p.current().Mistakes, func(m Mistake) bool { return m.When.holds(figures) }); i >= 0 {
		p.reason = p.current().Mistakes[i].Reason.render(figures)
	} else if difference != "" {
		p.reason = widget.Plain(difference)
	}
}

// dictated is the most edits that the step asks for. A teacher's solution that types may be only an example.
func (p *Player) dictated() int {
	solution := p.current().Solution
	if p.lesson.Exercise || p.lesson.Name == "" && slices.ContainsFunc(solution, func(a Action) bool { return a.Key == "" }) {
		return 0
	}
	return len(solution)
}

func (p *Player) quote(figures workbench.Figures) {
	p.quoted = figures
	for _, name := range p.prose().figures() {
		if _, known := figures[name]; !known {
			p.unknownFigure(p.prose().Line, name, figures)
		}
	}
}
