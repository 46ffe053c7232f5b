package uml

import (
	"fmt"
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/file"
	"pairlab/model/machine"
)

const (
	// maxErrors ends the reading of what is plainly not a state diagram.
	maxErrors = 25
	// maxLine is the longest statement, in bytes. The longest labels seen are a few hundred.
	maxLine = 10_000
)

// Diagram is a chart together with the text that it was read from.
type Diagram struct {
	Chart *machine.Chart
	Block

	text     string
	mentions []mention
	arrows   map[model.Span]arrowSyntax
	// closers holds the closing brace of each composite state.
	closers map[string]int
	// indent is the margin of a statement at the top level.
	indent string
}

// mention is a place where a state's ID is written.
type mention struct {
	token
	// owns is a statement that is about this state alone, if the mention is in one.
	owns extent
}

type arrowSyntax struct {
	head, label extent
	// end is where a label would be added.
	end int
}

type parser struct {
	*Diagram
	locator *file.Locator
	found   model.Diagnostics
	errors  int

	// statement is the one being read, and scopes the composite states open around it.
	statement extent
	scopes    []token
	// groups holds the open "together" blocks, which only place states on the page.
	groups []group
	// declared is the state that a brace on the next line would open.
	declared token
	skipping *skip
	indented bool

	nodes  map[string]int
	claims map[string]claim
	// notes holds the IDs of floating notes, and terminals those of <<start>> and <<end>> states.
	notes     map[string]bool
	terminals map[string]bool
}

// Parse reads one diagram of a file. The chart is whole only if the diagnostics hold no error.
func Parse(text string, block Block) (*Diagram, model.Diagnostics) {
	arrows := min(strings.Count(text[block.Start:block.End], "->"), machine.MaxTransitions)
	p := &parser{
		Diagram: &Diagram{
			Chart: &machine.Chart{Title: block.Title}, Block: block, text: text,
			arrows: make(map[model.Span]arrowSyntax, arrows), closers: map[string]int{},
		},
		locator: file.NewLocator(text),
		nodes:   map[string]int{}, claims: map[string]claim{}, notes: map[string]bool{}, terminals: map[string]bool{},
	}
	p.Chart.Arrows = slices.Grow(p.Chart.Arrows, arrows)
	header, _, _ := strings.Cut(text[lineStart(text, block.Start):], "\n")
	p.indent = quotation(margin(header))
	if block.Dialect == Mermaid {
		p.indent += "    "
	}
	for l := range statementLines(text, block) {
		p.line(l)
		if p.errors >= maxErrors {
			return p.Diagram, p.found
		}
	}
	switch {
	case p.skipping != nil:
		p.refuse(p.skipping.from, "unclosed", "this is never closed, so it hides the rest of the diagram",
			"end it with "+p.skipping.closers[0])
	case len(p.scopes) > 0:
		open := p.scopes[len(p.scopes)-1]
		p.refuse(open.extent, "unclosed", fmt.Sprintf("composite state %s is never closed", open.text), "end it with }")
	case len(p.groups) > 0:
		p.refuse(p.groups[0].extent, "unclosed", "this group is never closed", "end it with }")
	}
	p.resolve()
	return p.Diagram, p.found
}

func (p *parser) span(e extent) model.Span { return p.locator.Span(e.start, e.end) }

func (p *parser) refuse(at extent, code model.Code, problem, remedy string) {
	p.errors++
	p.found = append(p.found, machine.Refusal(p.span(at), code, problem, remedy))
}

func (p *parser) line(l line) {
	c := cursor{l.text, l.at, p.Dialect == Mermaid}
	p.statement = extent{l.at, l.at + len(l.text)}
	switch {
	case l.text == "":
		return
	case len(p.Chart.Arrows) > machine.MaxTransitions || len(p.Chart.Nodes) > machine.MaxStates:
		p.refuse(p.statement, "too-large",
			fmt.Sprintf("the diagram has more than %s or %s", model.Plural(machine.MaxStates, "state"),
				model.Plural(machine.MaxTransitions, "arrow")), "split it into several machines")
		p.errors = maxErrors
		return
	case p.skipping != nil && !p.skipOn(&c):
		return
	case p.comment(&c):
		return
	case len(c.rest) > maxLine:
		p.refuse(p.statement, "too-large", "this line is longer than "+model.Plural(maxLine, "byte"),
			"put each statement on a line of its own")
		return
	}
	if d, bad := file.Invalid(p.text, model.Span{Start: c.at, End: c.at + len(c.rest)}); bad {
		p.found = append(p.found, d)
		p.errors++
		return
	}
	if !p.indented && l.begin > p.Start {
		p.indent, p.indented = p.text[l.begin:l.at], true
	}
	p.statements(c)
}

// statements reads a line, which holds more than one statement around braces and, in Mermaid, semicolons.
func (p *parser) statements(c cursor) {
	depth := p.openBraces()
	var closers []int
	for !c.done() {
		if p.openBraces() > depth+len(closers) && strings.HasSuffix(c.rest, "}") {
			closers = append(closers, c.at+len(c.rest)-1)
			c.rest = strings.TrimRight(c.rest[:len(c.rest)-1], " \t")
			continue
		}
		c.take(len(c.rest) - len(strings.TrimLeft(c.rest, "; \t")))
		c.skipSpace()
		s := c
		s.rest = strings.TrimRight(c.rest[:p.statementLength(c)], " \t")
		length := len(s.rest)
		p.statement = extent{c.at, c.at + length}
		if s.done() || !p.brace(&s) && !p.arrow(&s) && !p.construct(&s) && !p.ornament(&s) && !p.declaration(&s) &&
			!p.description(&s) {
			p.puzzled(c)
			break
		}
		c.take(length - len(s.rest))
	}
	for _, at := range slices.Backward(closers) {
		p.close(at)
	}
}

// statementLength measures a statement up to the semicolon before the next one. Other semicolons
// stay in their label, as in "/ a = 0; b = 0", and so do those of codes such as #59;.
func (p *parser) statementLength(c cursor) int {
	for i := strings.IndexByte(c.rest, ';'); p.Dialect == Mermaid && i >= 0 && i < len(c.rest); i++ {
		if c.rest[i] != ';' || endsEntity(c.rest[:i+1]) {
			continue
		}
		next := cursor{rest: c.rest[i+1:], hashes: true}
		first, _ := p.end(&next)
		if first.text == "" {
			continue
		}
		if keyword := slices.Contains([]string{"state", "note", "class", "classDef"}, first.text); keyword && !next.sees("=") &&
			!next.done() ||
			next.arrow().text != "" || next.sees(":") && !next.sees(":=") {
			return i
		}
	}
	return len(c.rest)
}

// puzzled explains a line that is no statement.
func (p *parser) puzzled(c cursor) {
	if p.Dialect != Mermaid && len(p.Chart.Arrows) == 0 && (c.rest == "start" || c.rest[0] == ':') {
		p.refuse(p.statement, "syntax", "this is an activity diagram, not a state diagram",
			`draw states and arrows, as in "A --> B : event"`)
		p.errors = maxErrors
		return
	}
	problem, remedy := "this line is not part of a state diagram", `write a transition as "A --> B : event"`
	if tail, head, isArrow := strings.Cut(c.rest, "->"); isArrow {
		head, _, _ = strings.Cut(head, ":")
		switch {
		case strings.TrimSpace(head) == "" || strings.Trim(tail, " -") == "":
			problem = "this arrow has no state at one end"
		case strings.Contains(head, "->"):
			problem, remedy = "this line has more than one arrow", "put each on a line of its own"
		case strings.Contains(head, "|"):
			problem = "a label between bars belongs to a flowchart, and this is a state diagram"
		default:
			problem, remedy = "a state's ID must be one word",
				`put a colon before the label, or declare the state as: state "Long name" as ID`
		}
	}
	p.refuse(p.statement, "syntax", problem, remedy)
}
