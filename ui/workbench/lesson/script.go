package lesson

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"pairlab/model"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// script is a skip or a going back that is under way. It opens the lesson's files afresh and presses
// the solutions' keys, so it works in any mode, and from whatever state the student has got into.
type script struct {
	// acts are what is left to do.
	acts []func()
	// target is the step at which it ends.
	target   int
	pressing bool
	// askedToWait says that the status line has asked for patience, which is out of date at the end.
	askedToWait bool
	// question is the one that the user has been left to answer, at a line of the lesson.
	question string
	line     int
	// title and text stay on show while the steps before the target flash by.
	title string
	text  widget.Text
}

// outward are the keys that act beyond the document with no question or file picker: they start
// the editor, fill the clipboard or quit, or find the commands that do.
var outward = []string{"E", "y", ":", "ctrl+p", "q", "ctrl+c"}

func (p *Player) play(target int, acts []func()) {
	p.script = &script{acts: acts, target: target, title: p.Title(), text: p.Text()}
}

// seek plays the solutions up to a step, and that step's too if solve is set.
func (p *Player) seek(target int, solve bool) {
	var acts []func()
	for index := p.lesson.opening(target); index < target; index++ {
		acts = slices.Concat(acts, []func(){func() { p.begin(index) }}, p.solving(index), []func(){p.shell.Dismiss, p.adopt})
	}
	acts = append(acts, func() { p.begin(target) })
	if solve {
		p.shownAnswer = p.shownAnswer || p.lesson.Exercise
		acts = append(append(acts, p.solving(target)...), p.checkSolved)
	}
	p.play(target, acts)
}

func (p *Player) solving(step int) []func() {
	var acts []func()
	if p.lesson.Steps[step].Question {
		acts = append(acts, func() { p.reply = reply{given: p.RightAnswer()} })
	}
	for _, action := range p.lesson.Steps[step].Solution {
		acts = append(acts, func() { p.perform(action) })
	}
	if p.lesson.Steps[step].Check != "" && p.lesson.Steps[step].Solution == nil {
		acts = append(acts, p.showModelAnswer)
	}
	return acts
}

// advance does the acts that are due. Each waits for the jobs of the one before, unless
// a prompt or a picker is open, which would take the student's keys meanwhile.
func (p *Player) advance() {
	for p.script != nil && p.leads() {
		switch s := p.script; {
		case s.question != "" && p.shell.InDialog():
			return
		case s.question != "":
			p.giveUp()
			p.shell.Say("The lesson has stopped pressing keys; the rest of this step is up to you.")
		case len(s.acts) == 0:
			if p.script = nil; s.askedToWait {
				p.shell.Tell(nil)
			}
		case p.shell.Settled() || p.shell.InDialog() && !p.shell.Reading():
			act := s.acts[0]
			s.acts = s.acts[1:]
			act()
		default:
			return
		}
	}
}

// perform presses a key of a solution. Programs start only at a question, and files are
// written only through a picker, so a lesson from a stranger gets past neither.
func (p *Player) perform(action Action) {
	s := p.script
	if !p.lesson.Trusted {
		if question, handed := p.shell.HandOver(action.Key, func() { s.question = "" }); handed {
			s.question, s.line = question, action.Line
			return
		}
	}
	refused := !p.shell.InDialog() && slices.Contains(outward, action.Key)
	s.pressing = true
	if action.Key == "" {
		p.shell.Enter(action.Text)
	} else if !refused {
		p.shell.Press(action.Key)
	}
	s.pressing = false
	if refused || p.shell.PickingFile() {
		p.giveUp()
		p.fault(action.Line, fmt.Sprintf("a lesson may not press %s here, which acts outside it", action.Key),
			"leave files, the clipboard, the editor and the palette to the student")
	}
}

// giveUp ends the script, and turns to the page that it was heading for.
func (p *Player) giveUp() {
	target := p.script.target
	p.script, p.passable = nil, target
	p.shell.Dismiss()
	p.adopt()
	p.arrange(target)
}

// adopt takes all edits so far as the lesson's own.
func (p *Player) adopt() {
	p.work.follow()
	p.work.checkpoint(math.MaxInt)
}

func (p *Player) checkSolved() {
	figures := p.figures()
	if goal, unmet := p.unmet(figures); unmet {
		if _, known := goal.wanted(figures); !known {
			p.unknownFigure(goal.Line, figureName(goal.Value), figures)
		} else if got, known := figures[goal.Figure]; known {
			p.fault(goal.Line, fmt.Sprintf("the solution does not reach %s: %s is %s", goal, goal.Figure, got), "fix the goal or the keys")
		} else {
			p.unknownFigure(goal.Line, goal.Figure, figures)
		}
	}
	p.adopt()
	p.reach()
}

func (p *Player) unknownFigure(line int, name string, figures workbench.Figures) {
	remedy := "docs/lessons.md lists the figures"
	if nearest, near := model.Nearest(name, slices.Sorted(maps.Keys(figures))); near {
		remedy = fmt.Sprintf("did you mean {%s}?", nearest)
	}
	p.fault(line, fmt.Sprintf("there is no figure {%s} at this point", name), remedy)
}
