package sketch

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/machine"
	"pairlab/model/machine/uml"
)

var (
	flowHeader = pattern(`^\s*(?:---(?s:.*?)\n\s*---\s*)?(?:%%\{(?s:.*?)\}%%\s*|%%.*\s*)*` +
		`(?:flowchart(?:-elk)?|graph)(?:[ \t]+(?:TB|TD|BT|LR|RL|[<>^v]))?[ \t]*(?:;|\r|\n|$)`)
	frontTitle = pattern(`(?m)^\s*title:(.*)`)
	flowID     = pattern(`^[\pL\pN\pM\p{So}_#$'?!*+]+(?:[-./][\pL\pN\pM_]+)*`)
	flowClass  = pattern(`^:::\w+(?:-\w+)*`)
	// A link is plain, as "-->" and "-.->", or has its text in the middle, as "-- text -->".
	plainLink  = pattern(`^(?:\w+@)?([<ox]?)(?:-{2,}([-ox>])|={2,}([=ox>])|-?\.+-([ox>]?)|(~{3,}))`)
	textLink   = pattern(`^(?:\w+@)?([<ox]?)(?:--|==|-\.)\s*("[^"]*"|.*?)\s*(?:-{2,}([-ox>])|={2,}([=ox>])|\.+-([ox>]?))`)
	barText    = pattern(`^\s*\|\s*("[^"]*"|[^|]*?)\s*\|`)
	shapeField = pattern(`(\w+)\s*:\s*("[^"]*"|[^,}]*)`)
	flowLooks  = pattern(`^(?:(?:classDef|class|style|linkStyle|click|direction)\s+[\w"]|accTitle\s*:|accDescr\s*:)`)
	subgraph   = pattern(`^subgraph\b[ \t]*("[^"]*"|[^\[\r\n;]*)(?:\[(.*)\])?`)
	flowEnd    = pattern(`^end[ \t]*(?:;|\r|\n|%%|$)`)
)

// flowchartStart is where the statements of a flowchart begin; -1 if the text is none.
func flowchartStart(text string) int {
	text = text[:min(len(text), headerRoom)]
	if !strings.Contains(text, "graph") && !strings.Contains(text, "flowchart") {
		return -1
	}
	if match := flowHeader().FindStringIndex(text); match != nil {
		return match[1]
	}
	return -1
}

// shapes pairs the marks that open a node's text with those that may close it. Longer ones come first.
var shapes = [][]string{
	{"(((", ")))"}, {"((", "))"}, {"([", "])"}, {"[[", "]]"}, {"[(", ")]"}, {"{{", "}}"}, {"[/", "/]", `\]`}, {`[\`, `\]`, "/]"},
	{"(", ")"}, {"[", "]"}, {"{", "}"}, {">", "]"}, {"@{", "}"},
}

// flowReader reads a flowchart from left to right.
type flowReader struct {
	*builder
	at, end int
	// open lists the subgraphs around the statement, and groups all of them.
	open, groups []*node
	// links holds the IDs that name an arrow.
	links map[string]bool
}

// maxStatement is the longest part of a statement, in bytes.
const maxStatement = 10_000

func (r *flowReader) rest() string { return r.text[r.at:min(r.end, r.at+maxStatement)] }

func (r *flowReader) skip(marks string) {
	r.at = r.end - len(strings.TrimLeft(r.text[r.at:r.end], marks))
}

func (r *flowReader) line() string {
	rest := r.rest()
	if end := strings.IndexAny(rest, "\r\n"); end >= 0 {
		return rest[:end]
	}
	return rest
}

// take reads what a pattern matches next on the line, and gives its groups.
func (r *flowReader) take(p func() *regexp.Regexp) []string {
	match := p().FindStringSubmatch(r.line())
	if match != nil {
		r.at += len(match[0])
	}
	return match
}

func (r *flowReader) here() model.Span { return r.locator.Span(r.at, r.at+len(r.line())) }

func (b *builder) readFlowchart(place Place) {
	header := flowchartStart(b.text[place.start:place.end])
	if match := frontTitle().FindStringSubmatch(b.text[place.start : place.start+header]); match != nil {
		b.Chart.Title = strings.Trim(match[1], " \r\"'")
	}
	r := &flowReader{builder: b, at: place.start + header, end: place.end, links: map[string]bool{}}
	b.end = place.end
	const space = " \t\r\n;\u00a0"
	for r.skip(space); r.at < r.end; r.skip(space) {
		if at := r.here(); !r.statement() {
			if r.found.Err() == nil {
				r.refuse(at, "syntax", "this line is not part of a flowchart", `write a transition as "A -->|event| B"`)
			}
			return
		}
	}
	if len(r.open) > 0 {
		r.refuse(r.open[0].Span, "unclosed", fmt.Sprintf("subgraph %s is never closed", r.open[0].ID), `end it with "end"`)
	}
	r.dissolveGroups()
}

func (r *flowReader) statement() bool {
	line := r.line()
	switch {
	case strings.HasPrefix(line, "%%{"), strings.HasPrefix(line, "accDescr") && !strings.Contains(line, ":"):
		closer := "}"
		if line[0] == '%' {
			closer = "}%%"
		}
		length := strings.Index(r.rest(), closer)
		r.at += length + len(closer)
		return length >= 0
	case strings.HasPrefix(line, "%%"):
		uml.ReadRemark(r.Chart, line[2:], r.here())
		r.at += len(line)
	case flowLooks().MatchString(line):
		r.at += len(line)
	case len(r.open) > 0 && flowEnd().MatchString(line):
		r.at, r.open = r.at+len("end"), r.open[:len(r.open)-1]
	case subgraph().MatchString(line):
		at := r.here()
		match := r.take(subgraph)
		group := r.mention(cmp.Or(flowText(match[1]), fmt.Sprint("subgraph", len(r.groups))), at)
		group.Title = flowText(match[2])
		r.open, r.groups = append(r.open, group), append(r.groups, group)
		return len(r.open) <= machine.MaxNesting
	default:
		return r.chain()
	}
	return true
}

func flowText(text string) string {
	return machine.OneLine(strings.Trim(uml.Mermaid.Decode(strings.TrimSpace(text)), "`"))
}

func (r *flowReader) mention(id string, at model.Span) *node {
	n, _ := r.node(id, at)
	if len(r.open) > 0 && n.Parent == "" && !slices.Contains(r.open, n) {
		n.Parent = r.open[len(r.open)-1].ID
	}
	return n
}

// chain reads nodes with links between them, as "A & B -->|go| C --> D".
func (r *flowReader) chain() bool {
	if id, _, styled := strings.Cut(r.line(), "@{"); styled && r.links[id] {
		r.at += len(r.line())
		return true
	}
	for tails := r.group(); tails != nil; {
		if line := r.line(); line == "" || line[0] == ';' || strings.HasPrefix(line, "%%") {
			return true
		}
		at := r.here()
		link, found := r.link()
		if !found {
			break
		}
		r.skip(" \t\r\n")
		heads := r.group()
		if link.plain {
			r.found = append(r.found, machine.Caution(at, "no-direction",
				"this line has no arrowhead, so it is read from left to right", "write -->"))
		}
		if !link.hidden && (!r.join(tails, heads, link.label, at) || link.both && !r.join(heads, tails, link.label, at)) {
			break
		}
		tails = heads
	}
	return false
}

type link struct {
	label               string
	plain, both, hidden bool
}

func (r *flowReader) link() (l link, found bool) {
	var head string
	match := r.take(plainLink)
	if match != nil {
		head, l.hidden = match[2]+match[3]+match[4], match[5] != ""
		if text := r.take(barText); text != nil {
			l.label = flowText(text[1])
		}
	} else if match = r.take(textLink); match != nil {
		head, l.label = match[3]+match[4]+match[5], flowText(match[2])
	} else {
		return l, false
	}
	if id, _, named := strings.Cut(match[0], "@"); named {
		r.links[id] = true
	}
	l.both, l.plain = match[1] != "", !l.hidden && !strings.ContainsAny(head, "ox>")
	return l, true
}

// group reads nodes that are joined by &; nil if there is none.
func (r *flowReader) group() (nodes []*node) {
	for {
		start := r.at
		id := r.take(flowID)
		if id == nil {
			return nil
		}
		n := r.mention(id[0], r.locator.Span(start, r.at))
		if !r.shape(n) {
			return nil
		}
		r.take(flowClass)
		nodes = append(nodes, n)
		if r.skip(" \t"); !strings.HasPrefix(r.rest(), "&") {
			return nodes
		}
		r.skip("& \t")
	}
}

// shape reads a node's text, if it has any, and reports whether that is closed.
func (r *flowReader) shape(n *node) bool {
	rest, opened := strings.TrimLeft(r.rest(), " "), false
	for _, marks := range shapes {
		inside, opens := strings.CutPrefix(rest, marks[0])
		if !opens {
			continue
		}
		opened = true
		quoted := 0
		if strings.HasPrefix(inside, `"`) {
			quoted = strings.IndexByte(inside[1:], '"') + 1
		}
		for _, closer := range marks[1:] {
			length := strings.Index(inside[quoted:], closer)
			if length < 0 || marks[0] != "@{" && strings.Contains(inside[quoted:quoted+length], "\n") {
				continue
			}
			r.at += len(r.rest()) - len(inside) + quoted + length + len(closer)
			n.takeShape(marks[0], inside[:quoted+length])
			return true
		}
	}
	return !opened
}

func (n *node) takeShape(opener, text string) {
	if opener != "@{" {
		n.Title = flowText(text)
		n.blank, n.final = n.Title == "" || n.Title == "●", opener == "((("
		return
	}
	for _, field := range shapeField().FindAllStringSubmatch(text, -1) {
		switch value := flowText(field[2]); field[1] {
		case "label":
			n.Title = value
		case "shape":
			n.blank = slices.Contains([]string{"start", "sm-circ", "small-circle", "f-circ", "stop", "fr-circ", "framed-circle"},
				value)
			n.final = value == "dbl-circ" || value == "double-circle"
		}
	}
}

// dissolveGroups keeps a subgraph as a composite state only if an arrow touches it. The others only frame their nodes.
func (r *flowReader) dissolveGroups() {
	frames := map[string]bool{}
	for _, group := range r.groups {
		if frames[group.ID] = group.in+group.out == 0; frames[group.ID] {
			group.blank = true
		}
	}
	for _, n := range r.order {
		for depth := 0; frames[n.Parent]; depth++ {
			if n.Parent = r.nodes[n.Parent].Parent; depth == machine.MaxNesting {
				n.Parent = ""
			}
		}
		if parent := r.nodes[n.Parent]; parent != nil {
			parent.holds = true
		}
	}
}

type flowchartLanguage struct{}

func (flowchartLanguage) node(id string) string     { return id }
func (flowchartLanguage) remark(text string) string { return "%% " + text }

func (flowchartLanguage) id(name string) string {
	if name == "end" {
		return "End"
	}
	return uml.Mermaid.Identifier(name)
}

func (flowchartLanguage) arrow(a machine.Arrow) string {
	switch {
	case a.IsEnd():
		return a.From + "@{ shape: dbl-circ }"
	case a.From == machine.Terminal:
		a.From = "start_@{ shape: start }"
	case a.To == machine.Terminal:
		a.To = "stop_@{ shape: stop }"
	}
	if a.Label == "" {
		return a.From + " --> " + a.To
	}
	return fmt.Sprintf(`%s -->|"%s"| %s`, a.From, uml.Mermaid.Encode(a.Label), a.To)
}
