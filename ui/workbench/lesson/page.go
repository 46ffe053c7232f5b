package lesson

import (
	"fmt"
	"slices"
	"strings"

	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// Title implements workbench.Guide.
func (p *Player) Title() string {
	if p.script != nil {
		return p.script.title
	}
	return fmt.Sprintf("%s · %d/%d · %s", p.lesson.Title, p.step+1, len(p.lesson.Steps), p.current().Title)
}

func (p *Player) prose() Prose {
	if done := p.current().Done; p.reached && done.Source != "" {
		return done
	}
	return p.current().Text
}

func ticked(text widget.Text) widget.Text {
	return widget.S(theme.Good|theme.Bold|theme.Inverse, " "+theme.GlyphPassed+" ").Add(theme.Plain, " ").Append(text)
}

// remark is a line below a step's text.
func remark(label string, text widget.Text) widget.Text {
	return widget.S(theme.Warn|theme.Bold, "\n"+label).Append(text)
}

const hintLabel, mistakeLabel = "Hint: ", "Not yet. "

// Text implements workbench.Guide.
func (p *Player) Text() widget.Text {
	if p.script != nil && p.script.question != "" {
		return widget.Plain("The lesson's solution says yes to this question, but only you can. Esc says no.")
	}
	if p.script != nil {
		return p.script.text
	}
	step, text := p.current(), p.prose().render(p.quoted)
	if p.reached && step.hasTask() {
		return ticked(text)
	}
	if p.hints > 0 {
		hint := remark(hintLabel, step.Hints[(p.hints-1)%len(step.Hints)].render(p.figures()))
		return text.Append(step.choiceLines()).Append(hint)
	}
	if step.Question {
		text = text.Append(step.answerLines(p.reply))
	}
	if label, advice := p.astray(); label != "" {
		return text.Append(remark(label, advice))
	}
	return text
}

func (step *Step) choiceLines() widget.Text { return step.answerLines(reply{given: "any"}) }

// paneKeys are those by which a solution goes to another view.
var paneKeys = []string{"1", "2", "3", "4", "5", "tab", "shift+tab", "[", "]", "V", "C", "T", "ctrl+e"}

// astray answers a wrong answer or a wrong move. It says nothing until the student has done something in this step.
func (p *Player) astray() (label string, advice widget.Text) {
	step, say := p.current(), func(source string) widget.Text { return Prose{Source: source}.render(nil) }
	changesPane := slices.ContainsFunc(step.Solution, func(a Action) bool { return slices.Contains(paneKeys, a.Key) })
	switch {
	case p.reached:
	case step.Question && (p.reply.given == "" || p.reply.typed != ""):
	case step.Question && step.Choices == nil:
		return "Not " + p.reply.given + ". ", p.reasonOr(say("Type another number, or press `>` for the answer."))
	case step.Question:
		return "No. ", p.reasonOr(say("Choose again, or press `>` for the answer."))
	case p.reason != nil:
		return mistakeLabel, p.reason
	case step.Solution == nil || p.lesson.Exercise:
	case p.work.edits() > p.work.carried:
		return "Keep going. ", say("`u` undoes a change, and `<` starts this step again.")
	case p.shell.Focused() != p.home && !changesPane:
		return "Wrong pane. ", say("This step is done in " + p.home + "; `<` takes you there.")
	}
	return "", nil
}

func (p *Player) reasonOr(fallback widget.Text) widget.Text {
	if p.reason != nil {
		return p.reason
	}
	return fallback
}

// Texts implements workbench.Scripted, so that the box has one height from the first step to the last.
func (p *Player) Texts() []widget.Text {
	if p.texts != nil {
		return p.texts
	}
	for i := range p.lesson.Steps {
		step := &p.lesson.Steps[i]
		text := step.Text.roomy().Append(step.choiceLines())
		p.texts = append(p.texts, ticked(step.Done.roomy()), text)
		if step.hasTask() {
			p.texts = append(p.texts, text.Append(remark(mistakeLabel, nil)))
		}
		for _, hint := range step.Hints {
			p.texts = append(p.texts, text.Append(remark(hintLabel, hint.roomy())))
		}
		for _, mistake := range step.Mistakes {
			p.texts = append(p.texts, text.Append(remark(mistakeLabel, mistake.Reason.roomy())))
		}
		if step.Check != "" {
			p.texts = append(p.texts, text.Append(remark(mistakeLabel, widget.Plain("\n"))))
		}
	}
	return p.texts
}

// Stage implements workbench.Stager.
func (p *Player) Stage() workbench.Stage {
	stage := workbench.Stage{Views: p.lesson.Steps[p.lesson.looking(p.step)].Look, Take: p.take}
	if p.reached || p.script != nil {
		return stage
	}
	stage.Forbidden, stage.HideFigures = p.current().Forbid, p.current().HideFigures
	return stage
}

// Headline implements workbench.Headliner: the figure that the step is about, or a question mark while that is asked for.
func (p *Player) Headline() workbench.Headline {
	name, noun, _ := strings.Cut(p.current().Big, " ")
	figure := widget.Span{Text: p.shown[figureName(name)], Style: theme.Accent}
	if !p.reached && (name != "" && p.current().HideFigures || figureName(name) == answerFigure) {
		figure.Text = "?"
	}
	return workbench.Headline{Figure: figure, Noun: strings.TrimSpace(noun)}
}
