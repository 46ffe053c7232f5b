package uml

import (
	"fmt"
	"strings"

	"pairlab/model/machine"
)

// group is a "together" or "frame" block, and the number of composite states around it.
type group struct {
	extent
	depth int
}

func (p *parser) scope() string {
	if len(p.scopes) == 0 {
		return ""
	}
	return p.scopes[len(p.scopes)-1].text
}

func (p *parser) openBraces() int { return len(p.scopes) + len(p.groups) }

func (p *parser) brace(c *cursor) bool {
	switch at := c.at; {
	case c.accept("}"):
		p.close(at)
	case c.acceptIf(func(c *cursor) bool { return c.acceptWord("end") && c.acceptWord("state") && c.done() }):
		p.close(at)
	case p.Dialect == PlantUML && c.acceptIf(func(c *cursor) bool { return c.acceptWord("together") && c.accept("{") }):
		p.groups = append(p.groups, group{extent{at, c.at}, len(p.scopes)})
	case p.Dialect == PlantUML && strings.HasSuffix(c.rest, "{") && c.acceptWord("frame"):
		c.take(len(c.rest))
		p.groups = append(p.groups, group{extent{at, c.at}, len(p.scopes)})
	case p.declared.text != "" && c.accept("{"):
		p.open(p.declared)
	default:
		return false
	}
	return true
}

func (p *parser) open(id token) {
	if len(p.scopes) == machine.MaxNesting {
		p.refuse(id.extent, "nesting", fmt.Sprintf("composite states are nested more than %d deep", machine.MaxNesting),
			"nest fewer")
		p.errors = maxErrors
	}
	p.Chart.Nodes[p.nodes[id.text]].Span = p.span(id.extent)
	p.scopes = append(p.scopes, id)
	p.declared = token{}
}

func (p *parser) close(at int) {
	if last := len(p.groups) - 1; last >= 0 && p.groups[last].depth == len(p.scopes) {
		p.groups = p.groups[:last]
		return
	}
	if len(p.scopes) == 0 {
		p.refuse(extent{at, at + 1}, "syntax", "there is no open composite state for this } to close", "remove it")
		return
	}
	p.closers[p.scope()] = at
	p.scopes = p.scopes[:len(p.scopes)-1]
}
