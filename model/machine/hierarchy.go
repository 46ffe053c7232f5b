package machine

import (
	"fmt"
	"slices"

	"pairlab/model"
)

// hierarchy indexes a chart for flattening. The top level has the ID "".
type hierarchy struct {
	chart    *Chart
	nodes    map[string]*Node
	children map[string][]string
	// leaving holds the arrows drawn from each node, and starts those from each composite's [*].
	leaving, starts map[string][]ArrowID
	// around lists the composite states around each node, innermost first.
	around map[string][]string
	// wired marks the composite states with an arrow on something inside.
	wired map[string]bool
	// completes marks the composite states with an arrow to their own [*].
	completes map[string]bool
	// implied remembers the answers of impliedStart.
	implied map[string]string
}

func newHierarchy(c *Chart) (*hierarchy, model.Diagnostics) {
	h := &hierarchy{
		chart: c, nodes: map[string]*Node{}, children: map[string][]string{},
		leaving: map[string][]ArrowID{}, starts: map[string][]ArrowID{},
		around: map[string][]string{}, wired: map[string]bool{}, completes: map[string]bool{}, implied: map[string]string{},
	}
	for i := range c.Nodes {
		n := &c.Nodes[i]
		h.nodes[n.ID] = n
		h.children[n.Parent] = append(h.children[n.Parent], n.ID)
	}
	for _, n := range c.Nodes {
		for parent := n.Parent; parent != ""; parent = h.nodes[parent].Parent {
			if len(h.around[n.ID]) == MaxNesting {
				return nil, model.Diagnostics{Refusal(n.Span, "nesting",
					fmt.Sprintf("%s lies inside itself, or inside more than %d composite states", n.ID, MaxNesting),
					"give each state a name of its own, and nest fewer")}
			}
			h.around[n.ID] = append(h.around[n.ID], parent)
		}
	}
	h.wired[c.Any] = c.Any != ""
	for id, a := range c.Arrows {
		if a.From == Terminal {
			h.starts[a.Scope] = append(h.starts[a.Scope], ArrowID(id))
		} else {
			h.leaving[a.From] = append(h.leaving[a.From], ArrowID(id))
		}
		h.completes[a.Scope] = h.completes[a.Scope] || a.To == Terminal
		for _, end := range []string{a.From, a.To} {
			for _, composite := range h.around[end] {
				h.wired[composite] = true
			}
		}
	}
	return h, nil
}

// isComposite reports whether a node dissolves into the states inside it. One
// whose inside no arrow touches is only a box with a list in it.
func (h *hierarchy) isComposite(id string) bool { return h.wired[id] }

// isState reports whether the machine can rest in a node.
func (h *hierarchy) isState(n *Node) bool {
	return !n.Choice && n.History == NoHistory && !h.isComposite(n.ID) && (n.Parent == "" || h.isComposite(n.Parent))
}

// impliedStart is the part of a composite state that its first inner arrow leaves, provided that
// the inner arrows lead from there to all the others. Parts that they do not join may be regions.
func (h *hierarchy) impliedStart(composite string) string {
	if first, known := h.implied[composite]; known {
		return first
	}
	var inner []ArrowID
	for _, part := range h.children[composite] {
		inner = append(inner, h.arrowsInto(part, composite)...)
	}
	h.implied[composite] = ""
	if inner == nil {
		return ""
	}
	first := h.chart.Arrows[slices.Min(inner)].From
	reached, seen := []string{first}, map[string]bool{first: true}
	for i := 0; i < len(reached); i++ {
		for _, id := range h.arrowsInto(reached[i], composite) {
			if to := h.chart.Arrows[id].To; !seen[to] {
				reached = append(reached, to)
				seen[to] = true
			}
		}
	}
	parts := 0
	for _, part := range h.children[composite] {
		if h.nodes[part].History == NoHistory || seen[part] {
			parts++
		}
	}
	if len(reached) == parts {
		h.implied[composite] = first
	}
	return h.implied[composite]
}

// arrowsInto lists the arrows from a node to the parts of a composite state.
func (h *hierarchy) arrowsInto(id, composite string) []ArrowID {
	var found []ArrowID
	for _, arrow := range h.leaving[id] {
		if to := h.nodes[h.chart.Arrows[arrow].To]; to != nil && to.Parent == composite {
			found = append(found, arrow)
		}
	}
	return found
}

// arrowsOn lists the arrows from a node that an event fires.
func (h *hierarchy) arrowsOn(id, event string) []ArrowID {
	var found []ArrowID
	for _, a := range h.leaving[id] {
		if name, _ := CutEvent(h.chart.Arrows[a].Label); name == event {
			found = append(found, a)
		}
	}
	return found
}
