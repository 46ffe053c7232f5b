package lesson

import (
	"slices"
	"strconv"
	"strings"

	"pairlab/model"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// answerFigure is the figure that holds what the student has answered: a number, or the number of a choice.
const answerFigure = "answer"

// longestAnswer is more digits than anyone would work out.
const longestAnswer = 20

// reply is the student's side of a question.
type reply struct {
	// typed is being typed, and given is the last answer that was handed in.
	typed, given string
	// justChosen says that the last key made a choice.
	justChosen bool
}

// asking reports whether the step on show is a question that has no right answer yet.
func (p *Player) asking() bool { return p.current().Question && !p.reached && p.script == nil }

// take takes the keys of an answer.
func (p *Player) take(key string) bool {
	// A choice needs no enter, but many press it.
	if p.reply.justChosen {
		if p.reply.justChosen = false; key == "enter" {
			return true
		}
	}
	if !p.asking() {
		return false
	}
	choices, digit := len(p.current().Choices), len(key) == 1 && key[0] >= '0' && key[0] <= '9'
	switch {
	case digit && choices > 0:
		if n := int(key[0] - '0'); n >= 1 && n <= choices {
			p.reply = reply{given: key, justChosen: true}
		}
	case digit, p.reply.typed != "" && (key == "." || key == "," || key == "%"):
		if len(p.reply.typed) < longestAnswer {
			p.reply.typed += key
		}
	case key == "backspace" && p.reply.typed != "":
		p.reply.typed = p.reply.typed[:len(p.reply.typed)-1]
	case key == "enter" && p.reply.typed != "":
		p.reply = reply{given: p.reply.typed}
	case key == "enter":
		p.shell.Say("First type your answer. To see it, press >.")
	default:
		return false
	}
	p.hints = 0
	return true
}

// RightAnswer is what answers the question on show; empty if that is a figure which is not known.
func (p *Player) RightAnswer() string {
	want, _ := p.current().Goals[0].wanted(p.figures())
	return want
}

// answerLines offers the choices, or shows the number as it is typed.
func (step *Step) answerLines(r reply) widget.Text {
	var text widget.Text
	for i, choice := range step.Choices {
		gap := "   "
		if i == 0 {
			gap = "\n"
		}
		// No-break spaces keep a choice on one line.
		text = text.Add(theme.Plain, gap).Add(theme.Accent|theme.Bold|theme.Inverse, "\u00a0"+strconv.Itoa(i+1)+"\u00a0").
			Add(theme.Bold, strings.ReplaceAll(" "+choice, " ", "\u00a0"))
	}
	if step.Choices != nil || r.given != "" && r.typed == "" {
		return text
	}
	return widget.S(theme.Bold, "\nYour answer: ").Add(theme.Accent|theme.Bold|theme.Underline, r.typed+"\u00a0\u00a0\u00a0").
		Add(theme.Muted, "  Type a number, then press ").Add(theme.Accent|theme.Bold, "enter").Add(theme.Muted, ".")
}

// settleAnswer turns an answer that names a choice into that choice's number, and adds the question's goal.
func (p *parser) settleAnswer(step *Step) {
	if step.answer == "" {
		if step.Choices != nil {
			p.fail("this step has choices, but no answer", "add a line such as answer: "+step.Choices[0])
		}
		return
	}
	p.line = step.answerLine
	if step.Goals != nil || step.Solution != nil {
		p.fail("a step with an answer takes no goal, press or type line", "ask in one step, and let the student act in the next")
	}
	want := step.answer
	if at := slices.IndexFunc(step.Choices, func(c string) bool { return model.Fold(c) == model.Fold(want) }); at >= 0 {
		want = strconv.Itoa(at + 1)
	} else if step.Choices != nil {
		p.fail("the answer is none of the choices", "write it as its choice: line does")
	} else if _, numeric := compareNumbers(want, want); !numeric && !strings.HasPrefix(want, "{") {
		p.fail("the answer is not a number or a figure", "write one such as 24 or {rows}, or add choice: lines")
	}
	step.Question, step.Goals = true, []Goal{{answerFigure, "=", want, step.answerLine}}
}
