package lesson

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"pairlab/model"
)

// parser reads the part of a lesson that comes before its files.
type parser struct {
	lesson Lesson
	// preface takes what stands before the first step.
	preface Step
	line    int
	// continued is the hint or done text that an indented line would go on with.
	continued *Prose
	// midSentence says that the last line was text that did not end a sentence.
	midSentence bool
	faults      model.Diagnostics
}

var directives = map[string]func(*parser, string){
	"open": (*parser).open, "look": (*parser).look, "zoom": (*parser).zoom,
	"goal": (*parser).goal, "hint": (*parser).hint, "done": (*parser).done,
	"press": (*parser).press, "type": (*parser).typeText,
}

// lowerCaseDirectives count only in lower case, since a sentence may well start with "Answer:" or "See:".
var lowerCaseDirectives = map[string]func(*parser, string){
	"answer": (*parser).answer, "choice": (*parser).choice, "wrong": (*parser).wrong, "check": (*parser).check,
	"forbid": (*parser).forbid, "hide": (*parser).hide, "big": (*parser).big, "see": (*parser).see,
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
	midSentence := p.midSentence
	p.continued, p.midSentence = nil, false
	switch {
	case strings.HasPrefix(line, "//"):
	case strings.HasPrefix(line, "##"):
		p.lesson.Steps = append(p.lesson.Steps, Step{Title: title, Line: p.line})
	case strings.HasPrefix(line, "#") && p.lesson.Title == "":
		p.lesson.Title = title
	case strings.HasPrefix(line, "#"):
		p.fail("the lesson has a title already", "a step starts with ##, and a comment with //")
	case p.directive(line, midSentence):
	case continued != nil && line != "":
		if !indented {
			p.fail("this line follows a hint or done text, and could belong to it or to the step",
				"indent it to go on, or put an empty line before it")
		}
		continued.extend(line, p.line)
		p.continued, p.midSentence = continued, goesOn(line)
	default:
		p.step().Text.extend(line, p.line)
		p.midSentence = goesOn(line) && len(p.lesson.Steps) > 0
	}
}

// goesOn reports whether a line of text stops inside a sentence.
func goesOn(line string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(line, `*")`))
	return line != "" && !strings.ContainsRune(".?!。？！", last)
}

// directive reads a line such as "goal: rows = 4", and reports whether it is one.
// Text may start with a word and a colon too, but not with a small letter where a sentence begins.
func (p *parser) directive(line string, midSentence bool) bool {
	parts := directiveShape().FindStringSubmatch(line)
	if parts == nil {
		return false
	}
	word, rest := strings.ToLower(parts[1]), parts[2]
	apply := directives[word]
	if apply == nil {
		apply = lowerCaseDirectives[parts[1]]
	}
	switch {
	case apply == nil:
		return p.unknownDirective(parts[1], midSentence)
	case rest == "":
		p.fail("nothing follows "+word+":", "complete the line, or delete it")
	case word != "open" && len(p.lesson.Steps) == 0:
		p.fail(word+": stands before the first step", "start one with a line such as ## First steps")
	default:
		apply(p, rest)
		p.midSentence = p.continued != nil && goesOn(rest)
	}
	return true
}

// unknownDirective reports a word before a colon, unless it is text.
func (p *parser) unknownDirective(word string, midSentence bool) bool {
	known, lower := slices.Sorted(maps.Keys(directives)), strings.ToLower(word)
	if word == lower {
		known = append(known, slices.Sorted(maps.Keys(lowerCaseDirectives))...)
	}
	remedy := "a step takes " + strings.Join(known, ", ") + ". If this is text, start it with a capital letter"
	if near, _ := model.Nearest(lower, known); isMisspelling(lower, near) {
		remedy = fmt.Sprintf("did you mean %q? If it is text, break the line elsewhere", near+":")
	} else if word != lower || midSentence {
		return false
	}
	p.fail(fmt.Sprintf("%q is not a line that a step can have", word+":"), remedy)
	return true
}

// isMisspelling reports whether a word is another but for one letter, or for their order.
func isMisspelling(word, meant string) bool {
	sorted := func(s string) []byte { return slices.Sorted(slices.Values([]byte(s))) }
	return len(word) <= len(meant)+1 && (levenshtein.ComputeDistance(word, meant) <= 1 || slices.Equal(sorted(word), sorted(meant)))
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
	for i := range l.Steps {
		step := &l.Steps[i]
		p.line = step.Line
		p.settleAnswer(step)
		p.line = step.Line
		if step.Text.Source == "" {
			p.fail("this step has no text", "tell the student what to look at or do")
		}
		if !step.hasTask() && (step.Solution != nil || step.Done.Source != "" || step.Mistakes != nil) {
			p.fail("this step has a solution, a mistake or a done text, but no goal", "add a line such as goal: pairs.missing = 0")
		}
	}
}
