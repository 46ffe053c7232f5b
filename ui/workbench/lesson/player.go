package lesson

import (
	"fmt"
	"maps"
	"slices"

	"pairlab/model"
	"pairlab/ui/theme"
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
func Start(shell *workbench.Shell, l *Lesson) error {
	p := &Player{shell: shell, lesson: l, passable: -1}
	if !p.open(0) {
		return p.Faults()
	}
	shell.SetGuide(p)
	p.arrange(0)
	return nil
}

// Place is the step on show, from 0, and whether its goals are reached.
func (p *Player) Place() (step int, reached bool) { return p.step, p.reached }

// Faults lists the mistakes of the lesson that have shown so far, such as a figure that the mode lacks.
func (p *Player) Faults() error { return p.faults.Err() }

// Scratch implements workbench.Practice: edits that the lesson has dictated are not worth a question.
func (p *Player) Scratch() bool { return p.script != nil || p.work.practice() }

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
	p.step, p.reached, p.hints, p.quoted = index, step.Goals == nil, 0, nil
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
	p.advance()
	if p.shell.Mode() != p.mode {
		p.shell.SetGuide(nil)
	}
	if !p.leads() || p.script != nil || !p.shell.Settled() {
		return
	}
	figures := p.figures()
	// A goal waits for a prompt, so that it is not met by a line that is half typed.
	if !p.shell.InDialog() || p.shell.Reading() {
		p.work.follow()
		if _, unmet := p.unmet(figures); !p.reached && !unmet {
			p.work.checkpoint(p.dictated())
			p.reach()
		}
	}
	if p.quoted == nil {
		p.quote(figures)
	}
}

// dictated is the most edits that the step asks for. A teacher's solution that types may be only an example.
func (p *Player) dictated() int {
	solution := p.current().Solution
	if p.lesson.Name == "" && slices.ContainsFunc(solution, func(a Action) bool { return a.Key == "" }) {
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

func (p *Player) prose() Prose {
	if done := p.current().Done; p.reached && done.Source != "" {
		return done
	}
	return p.current().Text
}

// Title implements workbench.Guide.
func (p *Player) Title() string {
	if p.script != nil {
		return p.script.title
	}
	return fmt.Sprintf("%s · %d/%d · %s", p.lesson.Title, p.step+1, len(p.lesson.Steps), p.current().Title)
}

// Text implements workbench.Guide.
func (p *Player) Text() widget.Text {
	if p.script != nil && p.script.question != "" {
		return widget.Plain("The lesson's solution says yes to this question, but only you can. Esc says no.")
	}
	if p.script != nil {
		return p.script.text
	}
	text := p.prose().render(p.quoted)
	if p.reached && p.current().Goals != nil {
		return widget.S(theme.Good|theme.Bold|theme.Inverse, " "+theme.GlyphPassed+" ").Add(theme.Plain, " ").Append(text)
	}
	if p.hints > 0 {
		hint := p.current().Hints[(p.hints-1)%len(p.current().Hints)]
		return text.Add(theme.Warn|theme.Bold, "\nHint: ").Append(hint.render(p.figures()))
	}
	if label, advice := p.astray(); label != "" {
		return text.Add(theme.Warn|theme.Bold, "\n"+label).Append(Prose{Source: advice}.render(nil))
	}
	return text
}

// paneKeys are those by which a solution goes to another view.
var paneKeys = []string{"1", "2", "3", "4", "5", "tab", "shift+tab", "[", "]", "V", "C"}

// astray says how a student who has left the way to the goal gets back to it.
func (p *Player) astray() (label, advice string) {
	solution := p.current().Solution
	switch {
	case p.reached || solution == nil:
	case p.work.edits() > 0:
		return "Not there yet. ", "Keep trying, undo a change with `u`, or retry the step with `<`."
	case p.shell.Focused() != p.home && !slices.ContainsFunc(solution, func(a Action) bool { return slices.Contains(paneKeys, a.Key) }):
		return "Wrong pane. ", "This step is done in " + p.home + "; `<` takes you there."
	}
	return "", ""
}
