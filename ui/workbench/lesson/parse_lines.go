package lesson

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pairlab/ui/workbench"
)

func commaList(text string) []string {
	items := strings.Split(text, ",")
	for i := range items {
		items[i] = strings.TrimSpace(items[i])
	}
	return slices.DeleteFunc(items, func(item string) bool { return item == "" })
}

func (p *parser) open(text string) {
	p.step().Open = append(p.step().Open, commaList(text)...)
	p.step().openLine = p.line
}

func (p *parser) look(text string) { p.step().Look, p.step().lookLine = commaList(text), p.line }

func (p *parser) zoom(view string) {
	p.look(view)
	p.step().Zoom = true
}

func (p *parser) goal(text string) {
	goal, ok := parseGoal(text, p.line)
	if !ok {
		p.fail(fmt.Sprintf("cannot read the goal %q", text),
			"write a figure, one of = != < <= > >= has lacks, and a value, as in: pairs.missing = 0")
	} else if strings.Contains(strings.ToLower(goal.Value), " and ") && strings.ContainsAny(goal.Value, "=<>") {
		p.fail("this line has several goals", "give each a goal: line of its own")
	}
	p.step().Goals = append(p.step().Goals, goal)
}

func (p *parser) hint(text string) {
	step := p.step()
	step.Hints = append(step.Hints, Prose{text, p.line})
	p.continued = &step.Hints[len(step.Hints)-1]
}

func (p *parser) done(text string) {
	p.continued = &p.step().Done
	p.continued.extend("", p.line)
	p.continued.extend(text, p.line)
}

func (p *parser) keyName(key string) string {
	if len([]rune(key)) > 1 {
		key = strings.ToLower(key)
	}
	if !workbench.IsKey(key) {
		p.fail(fmt.Sprintf("there is no key %q", key), "name keys as in a, enter, space, down or ctrl+u; text goes on a type: line")
	}
	return key
}

func (p *parser) press(keys string) {
	for _, key := range strings.Fields(keys) {
		p.step().Solution = append(p.step().Solution, Action{Key: p.keyName(key), Line: p.line})
	}
}

func (p *parser) typeText(text string) {
	p.step().Solution = append(p.step().Solution, Action{Text: text, Line: p.line})
}

func (p *parser) answer(text string) { p.step().answer, p.step().answerLine = text, p.line }

// mostChoices is as many as have a key.
const mostChoices = 9

// choice reads "text", or "text | why it is wrong".
func (p *parser) choice(text string) {
	step := p.step()
	name, reason, _ := strings.Cut(text, "|")
	if step.Choices = append(step.Choices, strings.TrimSpace(name)); len(step.Choices) > mostChoices {
		p.fail(fmt.Sprintf("a question has at most %d choices", mostChoices), "leave some out")
	}
	if strings.TrimSpace(reason) != "" {
		p.addMistake(Goal{answerFigure, "=", strconv.Itoa(len(step.Choices)), p.line}, reason)
	}
}

// wrong reads "goal | reason", where the goal may be just an answer, as in "9" or "< 24".
func (p *parser) wrong(text string) {
	when, reason, _ := strings.Cut(text, "|")
	for _, lead := range []string{"", answerFigure + " ", answerFigure + " = "} {
		if goal, ok := parseGoal(lead+strings.TrimSpace(when), p.line); ok && strings.TrimSpace(reason) != "" {
			p.addMistake(goal, reason)
			return
		}
	}
	p.fail("cannot read this mistake", "write a wrong answer or a goal, then | and the reason, as in: wrong: 9 | That is the sum.")
}

func (p *parser) addMistake(when Goal, reason string) {
	step := p.step()
	step.Mistakes = append(step.Mistakes, Mistake{when, Prose{strings.TrimSpace(reason), p.line}})
	p.continued = &step.Mistakes[len(step.Mistakes)-1].Reason
}

func (p *parser) check(file string) {
	p.step().Check, p.step().checkLine, p.lesson.Exercise = file, p.line, true
}

// waysOut are the keys that no step may forbid.
var waysOut = []string{">", ".", "<", ",", "i", stepsKey, "Q", "q", "ctrl+c", "s", "ctrl+s"}

func (p *parser) forbid(keys string) {
	for _, key := range strings.Fields(keys) {
		if key = p.keyName(strings.TrimSuffix(key, ",")); slices.Contains(waysOut, key) {
			p.fail(fmt.Sprintf("%s cannot be forbidden", key), "a student must be able to move in the lesson, save and leave")
		}
		p.step().Forbid = append(p.step().Forbid, key)
	}
}

func (p *parser) hide(what string) {
	if p.step().HideFigures = strings.EqualFold(what, "figures"); !p.step().HideFigures {
		p.fail(fmt.Sprintf("cannot hide %q", what), "write hide: figures")
	}
}

func (p *parser) big(text string) { p.step().Big = text }

func (p *parser) see(text string) {
	p.step().See, p.step().seeLine = append(p.step().See, commaList(text)...), p.line
}
