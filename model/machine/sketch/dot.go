package sketch

import (
	"cmp"
	"fmt"
	"html"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"gonum.org/v1/gonum/graph/formats/dot"
	"gonum.org/v1/gonum/graph/formats/dot/ast"

	"pairlab/model"
	"pairlab/model/machine"
	"pairlab/model/machine/uml"
)

func pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}

var (
	dotHeader = pattern(`^(?:\s|//.*\n|#.*\n|(?s:/\*.*?\*/))*(?i:strict\s+)?(?i:digraph)\s*(?:"[^"\n]*"|[\pL\pN_.]+)?\s*\{`)
	htmlTag   = pattern(`<[^<>]*>`)
	dotRemark = pattern(`(?m)^[ \t]*//(.*)`)
	dotFault  = pattern(`^(\d+):(\d+): error: (?s:.*got: (.*))?`)
)

// headerRoom is how far into a text its header is looked for, below a licence perhaps.
const headerRoom = 16 << 10

func beginsDOT(text string) bool {
	text = text[:min(len(text), headerRoom)]
	return strings.Contains(strings.ToLower(text), "digraph") && dotHeader().MatchString(text)
}

type attributes map[string]string

func (a attributes) with(list []*ast.Attr) attributes {
	if len(list) == 0 {
		return a
	}
	all := attributes{}
	maps.Copy(all, a)
	for _, attr := range list {
		all[unquote(attr.Key)] = unquote(attr.Val)
	}
	return all
}

func (a attributes) invisible() bool { return strings.Contains(a["style"], "invis") }

func (a attributes) isRecord() bool { return strings.HasSuffix(strings.ToLower(a["shape"]), "record") }

// unquote gives the text of a DOT name. An HTML label loses its tags.
func unquote(text string) string {
	switch {
	case len(text) >= 2 && text[0] == '"':
		return strings.NewReplacer(`\"`, `"`, `\\`, `\`, "\\\r\n", "", "\\\n", "", `\n`, "\n", `\l`, "\n", `\r`,
			"\n").Replace(text[1 : len(text)-1])
	case len(text) >= 2 && text[0] == '<':
		return html.UnescapeString(htmlTag().ReplaceAllString(text[1:len(text)-1], " "))
	}
	return text
}

// dotReader walks a parsed graph. The parser keeps no positions, so each name is looked for after the last.
type dotReader struct {
	*builder
	at, end int
	looks   map[*node]attributes
	// ports has the field of a record from which an arrow without a label leaves, by the arrow's position.
	ports map[int]string
}

// maxBraces bounds the nesting that the parser is given, since it checks the graph recursively.
const maxBraces = 10_000

func (b *builder) readDOT(place Place) {
	text, top := b.text[place.start:place.end], b.locator.Span(place.start, place.start)
	if strings.Count(text, "{") > maxBraces || strings.Count(text, "->")+strings.Count(text, "--") > machine.MaxTransitions {
		b.refuse(top, "too-large", fmt.Sprintf("the graph has more than %s or %s",
			model.Plural(machine.MaxTransitions, "arrow"), model.Plural(maxBraces, "subgraph")), "split it into several machines")
		return
	}
	parsed, err := dot.ParseString(text + "\n")
	if err != nil {
		b.refuseDOT(top.Line, err)
		return
	}
	graph := parsed.Graphs[0]
	if !graph.Directed {
		b.refuse(top, "syntax", "the lines of this graph have no direction", `begin it with "digraph", and draw arrows with ->`)
		return
	}
	if len(parsed.Graphs) > 1 {
		b.found = append(b.found, machine.Caution(top, "several-diagrams",
			fmt.Sprintf("the file has %d graphs, and only the first is read", len(parsed.Graphs)), "give each a file of its own"))
	}
	r := &dotReader{b, place.start + strings.IndexByte(text, '{'), place.end, map[*node]attributes{}, map[int]string{}}
	r.statements(graph.Stmts, nil, nil, true)
	r.labelByFields()
	for n, looks := range r.looks {
		n.dress(looks)
	}
	for _, match := range dotRemark().FindAllStringSubmatchIndex(text, -1) {
		uml.ReadRemark(b.Chart, text[match[2]:match[3]], b.locator.Span(place.start+match[2], place.start+match[3]))
	}
	b.end = place.start + strings.LastIndexByte(text, '}')
}

func (b *builder) refuseDOT(firstLine int, err error) {
	at, problem := model.Span{Line: firstLine}, "this is not valid DOT"
	if match := dotFault().FindStringSubmatch(err.Error()); match != nil {
		_, _ = fmt.Sscan(match[1]+" "+match[2], &at.Line, &at.Column) // The pattern has matched two numbers.
		at.Line += firstLine - 1
		if match[3] == "end-of-file" {
			problem = "the graph ends too soon"
		} else if match[3] != "" {
			problem = fmt.Sprintf("DOT does not allow %.40s here", strings.TrimPrefix(match[3], "unknown/invalid token "))
		}
	}
	b.refuse(at, "syntax", problem, `write it as digraph { A -> B [label="event"] }`)
}

func (r *dotReader) locate(raw string) model.Span {
	const farthest = 4096
	i := strings.Index(r.text[r.at:min(r.end, r.at+farthest)], raw)
	if i < 0 {
		return r.locator.Span(r.at, r.at)
	}
	r.at += i + len(raw)
	return r.locator.Span(r.at-len(raw), r.at)
}

func (r *dotReader) pass(list []*ast.Attr) {
	for _, attr := range list {
		r.locate(attr.Key)
		r.locate(attr.Val)
	}
}

// statements reads a graph or a subgraph under some defaults, and lists the nodes in it.
func (r *dotReader) statements(list []ast.Stmt, forNodes, forEdges attributes, top bool) (inside []*node) {
	setGraph := func(attrs ...*ast.Attr) {
		if title := (attributes{}).with(attrs)["label"]; top && title != "" {
			r.Chart.Title = machine.OneLine(title)
		}
	}
	for _, statement := range list {
		if r.found.Err() != nil {
			break
		}
		switch s := statement.(type) {
		case *ast.Attr:
			setGraph(s)
			r.pass([]*ast.Attr{s})
		case *ast.AttrStmt:
			switch r.pass(s.Attrs); s.Kind {
			case ast.NodeKind:
				forNodes = forNodes.with(s.Attrs)
			case ast.EdgeKind:
				forEdges = forEdges.with(s.Attrs)
			default:
				setGraph(s.Attrs...)
			}
		case *ast.NodeStmt:
			n := r.vertex(s.Node, forNodes, forEdges)[0]
			r.looks[n], inside = r.looks[n].with(s.Attrs), append(inside, n)
			r.pass(s.Attrs)
		case *ast.Subgraph:
			inside = append(inside, r.vertex(s, forNodes, forEdges)...)
		case *ast.EdgeStmt:
			inside = append(inside, r.edges(s, forNodes, forEdges)...)
		}
	}
	return inside
}

func (r *dotReader) vertex(v ast.Vertex, forNodes, forEdges attributes) []*node {
	if subgraph, is := v.(*ast.Subgraph); is {
		seen := map[*node]bool{}
		return slices.DeleteFunc(r.statements(subgraph.Stmts, forNodes, forEdges, false), func(n *node) (twice bool) {
			twice, seen[n] = seen[n], true
			return twice
		})
	}
	raw := v.(*ast.Node).ID
	n, isNew := r.node(machine.OneLine(unquote(raw)), r.locate(raw))
	if isNew {
		r.looks[n] = forNodes
	}
	return []*node{n}
}

func (r *dotReader) edges(s *ast.EdgeStmt, forNodes, forEdges attributes) (inside []*node) {
	looks := forEdges.with(s.Attrs)
	label := machine.OneLine(html.UnescapeString(cmp.Or(looks["label"], looks["xlabel"], looks["taillabel"], looks["headlabel"])))
	tails := r.vertex(s.From, forNodes, forEdges)
	inside = append(inside, tails...)
	first := len(r.Chart.Arrows)
	for edge := s.To; edge != nil; edge = edge.To {
		at := r.locate("->")
		heads := r.vertex(edge.Vertex, forNodes, forEdges)
		forward, backward := looks["dir"] != "back", looks["dir"] == "back" || looks["dir"] == "both"
		if !looks.invisible() && (forward && !r.join(tails, heads, label, at) || backward && !r.join(heads, tails, label, at)) {
			break
		}
		if tail, isNode := s.From.(*ast.Node); isNode && tail.Port != nil && edge == s.To && label == "" && !backward {
			for i := first; i < len(r.Chart.Arrows); i++ {
				r.ports[i] = unquote(tail.Port.ID)
			}
		}
		tails, inside = heads, append(inside, heads...)
	}
	r.pass(s.Attrs)
	return inside
}

// labelByFields gives an arrow that leaves a field of a record that field's text as its event.
// The first field is the state's name, and no event.
func (r *dotReader) labelByFields() {
	for i, port := range r.ports {
		a := &r.Chart.Arrows[i]
		looks := r.looks[r.nodes[a.From]]
		for _, field := range strings.Split(looks["label"], "|")[1:] {
			if text, found := strings.CutPrefix(strings.Trim(field, "{} \t\r\n"), "<"+port+">"); found && looks.isRecord() {
				a.Label = machine.OneLine(html.UnescapeString(text))
			}
		}
	}
}

// dress reads what a node's looks say of it.
func (n *node) dress(looks attributes) {
	label, labelled := looks["label"]
	label = html.UnescapeString(strings.ReplaceAll(label, `\N`, n.ID))
	if looks.isRecord() {
		label = strings.NewReplacer("{", "", "}", "", "|", "\n").Replace(htmlTag().ReplaceAllString(label, ""))
	}
	if first, rest, _ := strings.Cut(label, "\n"); strings.TrimSpace(first) == n.ID || strings.Contains(rest, "/") {
		n.Title, n.Description = machine.OneLine(first), machine.OneLine(rest)
	} else {
		n.Title = machine.OneLine(label)
	}
	shape := strings.ToLower(looks["shape"])
	n.blank = shape == "point" || looks.invisible() || n.Title == "" && (labelled || n.ID == "") ||
		(shape == "none" || strings.HasPrefix(shape, "plain")) && n.isCalled("init", "initial", "null", "entry", "qi")
	n.final = shape == "doublecircle" || shape == "doubleoctagon" || shape == "msquare" || looks["peripheries"] == "2"
}
