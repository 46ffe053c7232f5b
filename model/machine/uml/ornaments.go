package uml

import (
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/machine"
)

// skip is a stretch of lines that says nothing about the machine: a note, a legend, a style sheet.
type skip struct {
	from    extent
	closers []string
	// depth counts the open braces, where a brace closes it.
	depth int
	// about is the mention whose statement grows with the stretch; -1 if there is none.
	about int
}

func (p *parser) skipUntil(closers ...string) {
	p.skipping = &skip{from: p.statement, closers: closers, depth: 1, about: -1}
}

// skipOn reads a line of a skipped stretch, and reports whether a statement follows its end.
func (p *parser) skipOn(c *cursor) bool {
	s := p.skipping
	if s.about >= 0 {
		p.mentions[s.about].owns.end = p.statement.end
	}
	text := strings.ToLower(c.rest)
	switch closer := s.closers[0]; {
	case closer == "}":
		s.depth += strings.Count(text, "{") - strings.Count(text, "}")
		if s.depth <= 0 {
			p.skipping = nil
		}
	case closer == "'/" && strings.Contains(text, closer):
		c.take(strings.Index(c.rest, closer) + len(closer))
		p.skipping = nil
		return !c.done()
	case slices.ContainsFunc(s.closers, func(closer string) bool { return strings.HasSuffix(text, closer) }):
		p.skipping = nil
	}
	return false
}

// comment reads a line that is a comment, and cuts a comment off any other.
func (p *parser) comment(c *cursor) bool {
	if p.Dialect == PlantUML {
		return p.plantComment(c)
	}
	switch {
	case c.sees("%%{") && !strings.Contains(c.rest, "}%%"):
		p.skipUntil("}%%")
	case c.accept("%%"):
		p.decision(*c)
	case c.sees("#"):
	default:
		before, _, _ := strings.Cut(c.rest, "%%")
		c.rest = strings.TrimSpace(before)
		return false
	}
	return true
}

func (p *parser) plantComment(c *cursor) bool {
	c.between("/'", "'/")
	switch {
	case c.sees("/'"):
		p.skipUntil("'/")
	case c.accept("'"):
		p.decision(*c)
	default:
		if i := strings.LastIndex(c.rest, "/'"); i >= 0 && strings.HasSuffix(c.rest, "'/") {
			c.rest = strings.TrimRight(c.rest[:i], " \t")
		}
		return false
	}
	return true
}

// verdictWords are the first words of the comments that decide a cell.
var verdictWords = map[machine.Verdict]string{machine.Ignored: "ignore", machine.Never: "never"}

func (p *parser) decision(c cursor) {
	readRemark(p.Chart, c.rest, p.span(p.statement), p.Dialect.Decode)
}

// ReadRemark reads "ignore STATE : EVENT", "never STATE : EVENT" or "event : EVENT" in the text of a comment.
// A state whose name is not one word stands in quotes.
func ReadRemark(chart *machine.Chart, text string, at model.Span) {
	readRemark(chart, text, at, machine.OneLine)
}

func readRemark(chart *machine.Chart, text string, at model.Span, decode func(string) string) {
	c := cursor{rest: text, hashes: true}
	word := strings.ToLower(c.name().text)
	state, quoted := c.between(`"`, `"`)
	if !quoted {
		state = c.name()
	}
	if strings.HasSuffix(state.text, ".") && c.accept(machine.Terminal) {
		state.text += machine.Terminal
	}
	if !c.accept(":") || c.done() {
		return
	}
	event := decode(c.remainder().text)
	if word == "event" && state.text == "" {
		name, _ := machine.CutEvent(event)
		chart.Events = append(chart.Events, machine.NamedEvent{Name: name, Span: at})
	}
	for verdict, verdictWord := range verdictWords {
		if word == verdictWord && state.text != "" {
			chart.Decisions = append(chart.Decisions,
				machine.Decision{State: state.text, Event: event, Verdict: verdict, Span: at})
		}
	}
}

// Remark is the text of the comment that ReadRemark reads as a decision.
func Remark(d machine.Decision) string {
	if c := (cursor{rest: d.State, hashes: true}); c.name().text != d.State {
		d.State = `"` + d.State + `"`
	}
	return verdictWords[d.Verdict] + " " + d.State + " : " + d.Event
}

// ornament reads a statement that only changes how the diagram looks.
func (p *parser) ornament(c *cursor) bool {
	ahead := *c
	first := ahead.name()
	word := strings.ToLower(first.text)
	switch {
	case c.sees("<style>"):
		if !strings.Contains(c.rest, "</style>") {
			p.skipUntil("</style>")
		}
	case word == "title" && !ahead.done():
		ahead.accept(":")
		p.Chart.Title = p.Dialect.Decode(ahead.remainder().text)
	case word == "acctitle" || word == "accdescr":
		p.skipBraces(ahead)
	case ahead.sees(":") || p.Dialect == Mermaid && ahead.done():
		return false
	case word == "note":
		p.note(ahead)
	case word == "class" && p.Dialect == Mermaid, word == "style", word == "click":
		p.styled(ahead)
	case p.notes[first.text], strings.Contains(c.rest, "..") && p.notes[c.rest[strings.LastIndexAny(c.rest, " .>")+1:]]:
	default:
		if !p.layout(word, ahead) {
			return false
		}
	}
	*c = cursor{}
	return true
}

// layout reads the settings and captions of either dialect, by their first word.
func (p *parser) layout(word string, rest cursor) bool {
	switch word {
	case "direction", "classdef", "scale", "hide", "show", "remove", "restore", "skin", "mainframe", "set", "allowmixing",
		"allow_mixing",
		"rotate", "page", "newpage", "ignore":
	case "skinparam", "json", "sprite":
		p.skipBraces(rest)
	case "title", "header", "footer", "caption":
		if rest.done() {
			p.skipUntil("end "+word, "end"+word)
		}
	case "legend":
		if position := strings.ToLower(rest.name().text); slices.Contains([]string{"", "top", "bottom", "left", "right",
			"center"}, position) {
			p.skipUntil("end legend", "endlegend")
		}
	case "left", "right", "center", "top":
		next := strings.ToLower(rest.name().text)
		return next == "to" || (next == "header" || next == "footer") && p.layout(next, rest)
	default:
		return false
	}
	return true
}

func (p *parser) skipBraces(c cursor) {
	if strings.Count(c.rest, "{") > strings.Count(c.rest, "}") {
		p.skipUntil("}")
	} else if strings.HasPrefix(strings.TrimLeftFunc(p.text[p.statement.end:p.End], isMargin), "{") {
		p.skipUntil("}")
		p.skipping.depth = 0
	}
}

// note reads a note on one line or the start of a longer one.
func (p *parser) note(c cursor) {
	_, floating := c.between(`"`, `"`)
	about := -1
	if c.acceptWord("as") {
		p.notes[c.name().text] = true
	} else if c.name(); c.acceptWord("of") {
		about = len(p.mentions)
		p.mentions = append(p.mentions, mention{c.name(), p.statement})
	}
	switch {
	case floating || strings.Contains(colourPart().ReplaceAllString(c.rest, ""), ":"):
		return
	case strings.HasSuffix(c.rest, "{"):
		p.skipUntil("}")
	default:
		p.skipUntil("end note", "endnote")
	}
	p.skipping.about = about
}

// styled notes the states in "class A, B name", so that renaming reaches them.
func (p *parser) styled(c cursor) {
	ids := []mention{{token: c.name()}}
	for c.accept(",") {
		ids = append(ids, mention{token: c.name()})
	}
	if len(ids) == 1 {
		ids[0].owns = p.statement
	}
	p.mentions = append(p.mentions, ids...)
}
