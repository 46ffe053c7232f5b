package uml

import (
	"cmp"
	"fmt"
	"strings"

	"pairlab/model"
	"pairlab/model/machine"
)

const noFlatMeaning model.Code = "no-flat-meaning"

// end takes the state at one end of an arrow.
func (p *parser) end(c *cursor) (id, stereotype token) {
	if quoted, ok := c.between(`"`, `"`); ok {
		return quoted, c.decorations()
	}
	id = c.name()
	if inner, ok := c.between("[H", "]"); ok {
		name := cmp.Or(id.text, p.scope()) + "[H" + inner.text + "]"
		return token{name, extent{id.start, inner.end + 1}}, token{"history" + inner.text, inner.extent}
	}
	return id, c.decorations()
}

// arrow reads "A --> B : label".
func (p *parser) arrow(c *cursor) bool {
	ahead := *c
	from, fromKind := p.end(&ahead)
	if p.Dialect == PlantUML && ahead.sees("x-") {
		ahead.accept("x")
	}
	shaft := ahead.arrow()
	if p.Dialect == PlantUML && strings.HasPrefix(ahead.rest, "o ") {
		ahead.accept("o")
	}
	to, toKind := p.end(&ahead)
	syntax := arrowSyntax{end: ahead.at}
	labelled := ahead.accept(":")
	if from.text == "" || shaft.text == "" || to.text == "" || !labelled && !ahead.done() {
		return false
	}
	var label token
	if labelled {
		label = ahead.remainder()
	}
	*c = cursor{}
	if shaft.text[0] == '<' {
		from, to, fromKind, toKind = to, from, toKind, fromKind
	}
	if p.notes[from.text] || p.notes[to.text] {
		return true
	}
	// A hidden arrow only places its states on the page.
	if strings.Contains(strings.ToLower(shaft.text), "hidden") {
		p.mention(from, unclaimed, p.statement)
		p.mention(to, unclaimed, p.statement)
		return true
	}
	if !labelled && strings.Contains(to.text, "：") {
		p.found = append(p.found, machine.Caution(p.span(to.extent), "wide-colon",
			"a full-width colon does not start a label, so "+to.text+" is one state", `write ":" before the event`))
	}
	p.mention(from, asTail, extent{})
	if from.text == machine.Terminal {
		p.mention(to, asStart, extent{})
	} else {
		p.mention(to, asHead, extent{})
	}
	p.stereotype(from, fromKind)
	p.stereotype(to, toKind)
	arrow := machine.Arrow{From: from.text, To: to.text, Label: p.labelText(label.text), Scope: p.scope(),
		Span: p.span(p.statement)}
	syntax.head, syntax.label = to.extent, label.extent
	p.arrows[arrow.Span] = syntax
	p.Chart.Arrows = append(p.Chart.Arrows, arrow)
	return true
}

// labelText drops the semicolon with which some end a Mermaid statement.
func (p *parser) labelText(text string) string {
	if p.Dialect == Mermaid && !strings.Contains(text, "#") {
		text = strings.TrimRight(text, "; ")
	}
	return p.Dialect.Decode(text)
}

// declaration reads `state "Long name" as ID <<kind>> {` and its shorter forms.
func (p *parser) declaration(c *cursor) bool {
	ahead := *c
	if !ahead.acceptWord("state") {
		return false
	}
	word := func() (token, bool) {
		if quoted, ok := ahead.between(`"`, `"`); ok {
			return quoted, true
		}
		return ahead.name(), false
	}
	id, _ := word()
	kind := ahead.decorations()
	var display token
	if ahead.acceptWord("as") {
		other, quoted := word()
		display = other
		if !quoted {
			id, display = other, id
		}
	}
	if later := ahead.decorations(); later.text != "" {
		kind = later
	}
	opens := ahead.accept("{") || ahead.acceptWord("begin")
	var note token
	if !opens && ahead.accept(":") {
		note = ahead.remainder()
	}
	if id.text == "" || id.text == machine.Terminal || !opens && !ahead.done() {
		return false
	}
	*c = ahead
	owns := p.statement
	if opens {
		owns = extent{}
	}
	p.mention(id, asDeclared, owns)
	if title := p.Dialect.Decode(display.text); title != "" && title != id.text {
		p.Chart.Nodes[p.nodes[id.text]].Title = title
	}
	p.describe(id, note.text)
	p.stereotype(id, kind)
	p.declared = id
	if opens {
		p.open(id)
	}
	return true
}

// description reads "ID : text", or an ID alone.
func (p *parser) description(c *cursor) bool {
	ahead := *c
	id := ahead.name()
	ahead.decorations()
	described := ahead.accept(":")
	if id.text == "" || !described && (!ahead.done() || p.Dialect == PlantUML) {
		return false
	}
	p.mention(id, asDescribed, p.statement)
	switch text := ahead.remainder(); {
	case !described:
	case id.text != machine.Terminal && machine.IsInternalTransition(p.labelText(text.text)):
		arrow := machine.Arrow{From: id.text, To: id.text, Label: p.labelText(text.text), Scope: p.scope(), Internal: true,
			Span: p.span(p.statement)}
		p.arrows[arrow.Span], p.Chart.Arrows = arrowSyntax{label: text.extent, end: id.end}, append(p.Chart.Arrows, arrow)
	default:
		p.describe(id, text.text)
	}
	*c = cursor{}
	return true
}

func (p *parser) describe(id token, text string) {
	if i, known := p.nodes[id.text]; known && text != id.text {
		if n := &p.Chart.Nodes[i]; len(n.Description) < maxLine {
			n.Description = machine.Join(", ", n.Description, p.Dialect.Decode(text))
		}
	}
}

// stereotype gives a node its kind, or refuses a kind that has no flat meaning.
func (p *parser) stereotype(id, kind token) {
	if id.text == machine.Terminal {
		return
	}
	name := strings.ToLower(strings.TrimSpace(kind.text))
	if strings.HasPrefix(id.text, "==") {
		name, kind = "fork", id
	}
	switch name {
	case "choice", "junction", "entrypoint", "exitpoint", "inputpin", "outputpin", "expansioninput", "expansionoutput":
		p.Chart.Nodes[p.nodes[id.text]].Choice = true
		p.Chart.Nodes[p.nodes[id.text]].Junction = name == "junction"
	case "start", "end":
		p.terminals[id.text] = true
	case "fork", "join":
		p.refuse(kind.extent, noFlatMeaning,
			fmt.Sprintf("%s is a %s, but a test cannot be in several states at once", id.text, name),
			"write <<choice>> if only one branch is taken, or make each branch a machine of its own")
		if kind != id {
			p.found[len(p.found)-1].Fix = "choice"
		}
	case "history":
		p.Chart.Nodes[p.nodes[id.text]].History = machine.Shallow
	case "history*":
		p.Chart.Nodes[p.nodes[id.text]].History = machine.Deep
	}
}

// construct refuses the statements that change the machine in ways that cannot be followed.
func (p *parser) construct(c *cursor) bool {
	text := strings.TrimSpace(c.rest)
	directive, _, _ := strings.Cut(strings.ToLower(text), " ")
	switch {
	case len(text) >= 2 && (strings.Trim(text, "-") == "" || strings.Trim(text, "|") == ""):
		p.refuse(p.statement, noFlatMeaning,
			"concurrent regions put the machine in several states at once, which a tour cannot follow",
			"make each region a machine of its own")
	case p.Dialect != PlantUML || text[0] != '!':
		return false
	case directive == "!theme" || directive == "!pragma":
	case strings.HasPrefix(directive, "!include") || directive == "!define" || strings.HasPrefix(directive, "!$"):
		p.found = append(p.found, machine.Caution(p.span(p.statement), "preprocessor", directive+" is skipped",
			"if it adds states or arrows, expand it first with plantuml -preproc"))
	default:
		p.refuse(p.statement, "preprocessor", "the preprocessor's "+directive+" is skipped",
			"expand the file first with plantuml -preproc")
	}
	*c = cursor{}
	return true
}
