package lesson

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/agnivade/levenshtein"

	"pairlab/model"
	"pairlab/ui/workbench"
)

// parser reads the part of a lesson that comes before its files.
type parser struct {
	lesson Lesson
	// preface takes what stands before the first step.
	preface Step
	line    int
	// continued is the hint or done text that an indented line would go on with.
	continued *Prose
	faults    model.Diagnostics
}

var directives = map[string]func(*parser, string){
	"open": (*parser).open, "look": (*parser).look, "zoom": (*parser).zoom,
	"goal": (*parser).goal, "hint": (*parser).hint, "done": (*parser).done,
	"press": (*parser).press, "type": (*parser).typeText,
}

var directiveShape = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([A-Za-z]+)\s*:\s*(.*)$`)
})

func parseSteps(text string) (*Lesson, model.Diagnostics) {
	p := &parser{}
	for line := range strings.Lines(text) {
		p.line++
		p.read(strings.TrimSpace(line), line[0] == ' ' || line[0] == '\t')
		if p.overlong() || len(p.faults) >= mostFaults {
			return &p.lesson, p.faults
		}
	}
	p.finish()
	return &p.lesson, p.faults
}

func (p *parser) fail(problem, remedy string) {
	p.faults = append(p.faults, faultAt(p.line, problem, remedy))
}

const (
	// longestText is, in bytes, more than the guide strip of a large terminal shows.
	longestText = 4000
	// mostFaults is where a file is probably no lesson at all.
	mostFaults = 20
)

func (p *parser) overlong() bool {
	long := len(p.step().Text.Source) > longestText || p.continued != nil && len(p.continued.Source) > longestText
	if long {
		p.fail("this text is too long to be shown", "split it into steps, each starting with ##")
	}
	return long
}

func (p *parser) step() *Step {
	if len(p.lesson.Steps) == 0 {
		return &p.preface
	}
	return &p.lesson.Steps[len(p.lesson.Steps)-1]
}

func (p *parser) read(line string, indented bool) {
	continued, title := p.continued, strings.TrimSpace(strings.TrimLeft(line, "#"))
	p.continued = nil
	switch {
	case strings.HasPrefix(line, "//"):
	case strings.HasPrefix(line, "##"):
		p.lesson.Steps = append(p.lesson.Steps, Step{Title: title, Line: p.line})
	case strings.HasPrefix(line, "#") && p.lesson.Title == "":
		p.lesson.Title = title
	case strings.HasPrefix(line, "#"):
		p.fail("the lesson has a title already", "a step starts with ##, and a comment with //")
	case p.directive(line):
	case continued != nil && line != "":
		if !indented {
			p.fail("this line follows a hint or done text, and could belong to it or to the step", "indent it to go on, or put an empty line before it")
		}
		continued.extend(line, p.line)
		p.continued = continued
	default:
		p.step().Text.extend(line, p.line)
	}
}

// directive reads a line such as "goal: rows = 4", and reports whether it is one.
func (p *parser) directive(line string) bool {
	parts := directiveShape().FindStringSubmatch(line)
	if parts == nil {
		return false
	}
	word, rest := strings.ToLower(parts[1]), parts[2]
	switch apply := directives[word]; {
	case apply == nil:
		near, _ := model.Nearest(word, slices.Sorted(maps.Keys(directives)))
		if !isSlip(word, near) {
			return false
		}
		p.fail(fmt.Sprintf("%q is no part of a step", parts[1]+":"), fmt.Sprintf("did you mean %q? If it is text, break the line elsewhere", near+":"))
	case rest == "":
		p.fail("nothing follows "+word+":", "complete the line, or delete it")
	case word != "open" && len(p.lesson.Steps) == 0:
		p.fail(word+": stands before the first step", "start one with a line such as ## First steps")
	default:
		apply(p, rest)
	}
	return true
}

// isSlip reports whether a word is another but for one letter, or for their order.
func isSlip(word, meant string) bool {
	sorted := func(s string) []byte { return slices.Sorted(slices.Values([]byte(s))) }
	return len(word) <= len(meant)+1 && (levenshtein.ComputeDistance(word, meant) <= 1 || slices.Equal(sorted(word), sorted(meant)))
}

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
		p.fail(fmt.Sprintf("cannot read the goal %q", text), "write a figure, one of = != < <= > >= has lacks, and a value, as in: pairs.missing = 0")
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

func (p *parser) press(keys string) {
	for _, key := range strings.Fields(keys) {
		if len([]rune(key)) > 1 {
			key = strings.ToLower(key)
		}
		if !workbench.IsKey(key) {
			p.fail(fmt.Sprintf("there is no key %q", key), "name keys as in a, enter, space, down or ctrl+u; text goes on a type: line")
		}
		p.step().Solution = append(p.step().Solution, Action{Key: key, Line: p.line})
	}
}

func (p *parser) typeText(text string) {
	p.step().Solution = append(p.step().Solution, Action{Text: text, Line: p.line})
}

func (p *parser) finish() {
	l := &p.lesson
	l.Summary, p.line = strings.TrimSpace(p.preface.Text.Source), 1
	if l.Title == "" {
		p.fail("the lesson has no title", "start it with a line such as # My lesson")
	}
	if len(l.Steps) == 0 {
		p.fail("the lesson has no step", "start one with a line such as ## First steps")
		return
	}
	if first := &l.Steps[0]; first.Open == nil {
		first.Open, first.openLine = p.preface.Open, p.preface.openLine
		if first.Open == nil {
			p.fail("the lesson opens nothing", "add a line such as open: browsers.pict, browsers.tsv")
		}
	}
	for _, step := range l.Steps {
		p.line = step.Line
		if step.Text.Source == "" {
			p.fail("this step has no text", "tell the student what to look at or do")
		}
		if step.Goals == nil && (step.Solution != nil || step.Done.Source != "") {
			p.fail("this step has a solution or a done text, but no goal", "add a line such as goal: pairs.missing = 0")
		}
	}
}
