package sketch

import (
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/file"
	"pairlab/model/machine"
	"pairlab/model/machine/uml"
)

// Sketch is a chart together with the text that it was read from.
type Sketch struct {
	Chart *machine.Chart

	text     string
	language language
	// end is where new lines go.
	end int
}

// language writes the lines that an edit may add.
type language interface {
	arrow(a machine.Arrow) string
	node(id string) string
	remark(text string) string
	// id turns a name into one that the language can hold.
	id(name string) string
}

// Place is where a graph stands in a file.
type Place struct {
	start, end int
	isDOT      bool
}

// Find lists the graphs in a file: the whole of it, or fenced blocks of Markdown.
func Find(text string) []Place {
	var places []Place
	for start, end := range uml.CodeBlocks(text) {
		if isDOT := beginsDOT(text[start:end]); isDOT || flowchartStart(text[start:end]) >= 0 {
			places = append(places, Place{start, end, isDOT})
		}
	}
	return places
}

// WholeDOT is the place of a file that its name declares to be DOT.
func WholeDOT(text string) Place { return Place{0, len(text), true} }

// Read reads a graph. The chart is whole only if the diagnostics hold no error.
func Read(text string, place Place) (*Sketch, model.Diagnostics) {
	b := &builder{Sketch: &Sketch{Chart: &machine.Chart{}, text: text}, locator: file.NewLocator(text), nodes: map[string]*node{}}
	if d, bad := file.Invalid(text, model.Span{Start: place.start, End: place.end}); bad {
		return b.Sketch, model.Diagnostics{d}
	}
	if place.isDOT {
		b.language = dotLanguage{}
		b.readDOT(place)
	} else {
		b.language = flowchartLanguage{}
		b.readFlowchart(place)
	}
	b.finish()
	return b.Sketch, b.found
}

// ID gives a new state's name as the file can hold it.
func (s *Sketch) ID(name string) string { return s.language.id(name) }

// Decision is the comment that decides a cell.
func (s *Sketch) Decision(d machine.Decision) string { return s.language.remark(uml.Remark(d)) }

// Extend gives the file's text with lines for the parts that are new in an edited copy of the chart.
func (s *Sketch) Extend(edited *machine.Chart) string {
	var lines []string
	add := func(span model.Span, line string) {
		if span == (model.Span{}) {
			lines = append(lines, "    "+line+"\n")
		}
	}
	for _, n := range edited.Nodes {
		add(n.Span, s.language.node(n.ID))
	}
	for _, a := range edited.Arrows {
		add(a.Span, s.language.arrow(a))
	}
	for _, e := range edited.Events {
		add(e.Span, s.language.remark("event : "+e.Name))
	}
	for _, d := range edited.Decisions {
		add(d.Span, s.Decision(d))
	}
	before, added := s.text[:s.end], strings.Join(lines, "")
	if added != "" && !strings.HasSuffix(before, "\n") {
		added = "\n" + added
	}
	if strings.Contains(s.text, "\r\n") {
		added = strings.ReplaceAll(added, "\n", "\r\n")
	}
	return before + added + s.text[s.end:]
}

// node is a drawn node, which may turn out to be only the mark of a start or an end.
type node struct {
	machine.Node
	// blank is set for a dot, and for what has no text or cannot be seen.
	blank, final bool
	// holds is set for a composite state.
	holds   bool
	in, out int
	// labelled is set if an arrow from it has an event.
	labelled bool
}

// builder gathers a chart from nodes and arrows.
type builder struct {
	*Sketch
	locator *file.Locator
	nodes   map[string]*node
	order   []*node
	found   model.Diagnostics
}

func (b *builder) refuse(at model.Span, code model.Code, problem, remedy string) {
	b.found = append(b.found, machine.Refusal(at, code, problem, remedy))
}

func (b *builder) node(id string, at model.Span) (n *node, isNew bool) {
	if b.nodes[id] != nil {
		return b.nodes[id], false
	}
	n = &node{Node: machine.Node{ID: id, Span: at}}
	b.nodes[id], b.order = n, append(b.order, n)
	return n, true
}

// join draws an arrow from each of some nodes to each of some others, and reports whether there was room.
func (b *builder) join(tails, heads []*node, label string, at model.Span) bool {
	if len(b.Chart.Arrows)+len(tails)*len(heads) > machine.MaxTransitions {
		b.refuse(at, "too-large", "the graph has more than "+model.Plural(machine.MaxTransitions, "arrow"),
			"split it into several machines")
		return false
	}
	event, _ := machine.CutEvent(label)
	for _, tail := range tails {
		for _, head := range heads {
			tail.out, head.in, tail.labelled = tail.out+1, head.in+1, tail.labelled || event != ""
			b.Chart.Arrows = append(b.Chart.Arrows, machine.Arrow{From: tail.ID, To: head.ID, Label: label, Span: at})
		}
	}
	return true
}

func (n *node) isCalled(names ...string) bool {
	name := n.Title
	if name == "" {
		name = n.ID
	}
	return slices.Contains(names, strings.ToLower(strings.Trim(name, "_0123456789")))
}

// marksStart reports whether the node only points at the initial state.
func (n *node) marksStart() bool {
	return n.in == 0 && n.out > 0 && !n.holds &&
		(n.blank || n.isCalled("start", "begin", machine.Terminal) && !n.labelled && n.out == 1)
}

func (n *node) marksEnd() bool {
	return n.out == 0 && n.in > 0 && !n.holds && (n.blank || n.isCalled(machine.Terminal))
}

func (b *builder) finish() {
	c := b.Chart
	for i := range c.Arrows {
		a := &c.Arrows[i]
		if tail := b.nodes[a.From]; tail.marksStart() {
			a.From, a.Scope = machine.Terminal, tail.Parent
		}
		if b.nodes[a.To].marksEnd() {
			a.To = machine.Terminal
		}
	}
	for _, n := range b.order {
		if n.marksStart() || n.marksEnd() || n.blank && n.in+n.out == 0 {
			continue
		}
		if n.ID == machine.Terminal || n.ID == "" {
			b.refuse(n.Span, "syntax", "this node is in the middle of the graph, so it needs a name", "give it one")
		}
		if n.Title == n.ID {
			n.Title = ""
		}
		c.Nodes = append(c.Nodes, n.Node)
		if n.final || n.out == 0 && n.isCalled("end", "stop", "finish") {
			c.Arrows = append(c.Arrows, machine.Arrow{From: n.ID, To: machine.Terminal, Span: n.Span})
		}
	}
}
