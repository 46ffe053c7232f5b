package uml

import (
	"fmt"
	"slices"
	"strings"

	"pairlab/model/machine"
)

// claim is how strongly a mention says that a state lies in the scope where it is written.
type claim int

const (
	unclaimed claim = iota
	asHead
	asTail
	asDescribed
	asDeclared
	// asInitial is the start of the whole machine, which a mere arrow does not pull into a composite state.
	asInitial
	asStart
)

// mention adds a state at its first mention, and settles which composite state
// holds it as the dialect draws it. In Mermaid, a state belongs to a block that
// mentions it. In PlantUML it stays where it first appears, until a block declares it.
func (p *parser) mention(id token, strength claim, owns extent) {
	if id.text == machine.Terminal {
		return
	}
	p.mentions = append(p.mentions, mention{id, owns})
	i, known := p.nodes[id.text]
	if !known {
		i, p.nodes[id.text] = len(p.Chart.Nodes), len(p.Chart.Nodes)
		p.Chart.Nodes = append(p.Chart.Nodes, machine.Node{ID: id.text, Span: p.span(id.extent)})
	}
	p.doubtNamesake(id, strength, p.Chart.Nodes[i].Parent)
	switch {
	case p.scope() == "" && strength == asStart && p.Chart.Nodes[i].Parent == "":
		p.claims[id.text] = asInitial
	case p.scope() == "" || slices.ContainsFunc(p.scopes, func(s token) bool { return s.text == id.text }):
	case known && p.Dialect == PlantUML && strength < asDeclared:
	case !known, strength > p.claims[id.text], strength >= asDescribed && p.claims[id.text] == asInitial:
		p.claims[id.text], p.Chart.Nodes[i].Parent = strength, p.scope()
	}
}

// doubtNamesake warns where a block declares or starts in a state that a block beside it
// holds. Its author means two states, but both dialects draw one.
func (p *parser) doubtNamesake(id token, strength claim, holder string) {
	isOpen := slices.ContainsFunc(p.scopes, func(s token) bool { return s.text == holder })
	if holder == "" || p.scope() == "" || isOpen || strength < asDeclared || p.claims[id.text] < asDeclared {
		return
	}
	for around, depth := holder, 0; around != "" && depth < machine.MaxNesting; depth++ {
		around = p.Chart.Nodes[p.nodes[around]].Parent
		if around == p.scope() {
			return
		}
	}
	p.found = append(p.found, machine.Caution(p.span(id.extent), "namesake",
		fmt.Sprintf("%s is in both %s and %s, and is read as one state", id.text, holder, p.scope()),
		fmt.Sprintf(`if they are two, give each an ID: state "%s" as %s_%s`, id.text, p.scope(), id.text)))
}

// resolve rewrites the IDs that stand for something else: PlantUML's <<start>>
// and <<end>> states, and paths such as Outer.Inner.
func (p *parser) resolve() {
	p.placeHistories()
	meaning := map[string]string{}
	for _, n := range p.Chart.Nodes {
		if _, isComposite := p.closers[n.ID]; isComposite {
			continue
		}
		if p.terminals[n.ID] {
			meaning[n.ID] = machine.Terminal
		} else if inner, ok := p.path(n.ID); ok {
			meaning[n.ID] = inner
		}
	}
	if len(meaning) == 0 {
		return
	}
	for i := range p.Chart.Arrows {
		a := &p.Chart.Arrows[i]
		for _, end := range []*string{&a.From, &a.To} {
			if meant, ok := meaning[*end]; ok {
				if meant == machine.Terminal {
					a.Scope = p.Chart.Nodes[p.nodes[*end]].Parent
				}
				*end = meant
			}
		}
	}
	p.Chart.Nodes = slices.DeleteFunc(p.Chart.Nodes, func(n machine.Node) bool { return meaning[n.ID] != "" })
}

// placeHistories puts each Name[H] into the composite state that it names.
func (p *parser) placeHistories() {
	for i := range p.Chart.Nodes {
		n := &p.Chart.Nodes[i]
		owner, _, named := strings.Cut(n.ID, "[H")
		if n.History == machine.NoHistory || !named {
			continue
		}
		if inner, ok := p.path(owner); ok {
			owner = inner
		}
		if _, isComposite := p.closers[owner]; isComposite || owner == "" {
			n.Parent = owner
		} else {
			p.found = append(p.found, machine.Refusal(n.Span, "history", owner+" is not a composite state, so it has no history",
				"point the arrow at "+owner+" itself"))
		}
	}
}

// path finds the state that Outer.Inner names.
func (p *parser) path(id string) (string, bool) {
	parts := strings.Split(id, ".")
	if p.Dialect != PlantUML || len(parts) < 2 {
		return "", false
	}
	inner := parts[len(parts)-1]
	i, known := p.nodes[inner]
	return inner, known && !p.terminals[inner] && p.Chart.Nodes[i].Parent == parts[len(parts)-2]
}
