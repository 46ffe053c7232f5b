package machine

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// History says what a history state remembers of the composite state that holds it.
type History uint8

// The kinds of history state.
const (
	NoHistory History = iota
	// Shallow resumes the part that was left, from that part's own start.
	Shallow
	// Deep resumes the very state that was left.
	Deep
)

// memory is the variable behind a history state. It holds the position of the
// part that was entered last, counted from 1; 0 before the first.
type memory struct {
	variable string
	parts    []string
}

// addMemories makes each part of a composite state with a history set its memory on entry. It returns an action for each memory.
func (f *flattener) addMemories() (actions []string) {
	f.memories = map[string]memory{}
	for _, h := range f.chart.Nodes {
		if h.History == NoHistory {
			continue
		}
		name := strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || unicode.IsDigit(r) {
				return r
			}
			return '_'
		}, h.Parent)
		m := memory{variable: fmt.Sprintf("history%d_%s", len(actions)+1, name)}
		for i := range f.chart.Nodes {
			n := &f.chart.Nodes[i]
			part := n.Parent == h.Parent && !n.Choice && n.History == NoHistory
			if h.History == Deep {
				part = f.isState(n) && slices.Contains(f.around[n.ID], h.Parent)
			}
			if part {
				m.parts = append(m.parts, n.ID)
				b := f.behaviours[n.ID]
				b.entry = Join(", ", b.entry, fmt.Sprintf("%s = %d", m.variable, len(m.parts)))
				f.behaviours[n.ID] = b
			}
		}
		f.memories[h.ID], actions = m, append(actions, m.variable+" = 0")
		if len(actions) > maxMemories {
			break
		}
	}
	return actions
}

// maxMemories stops the work on a chart that will be refused for its number of variables.
const maxMemories = 100

// resume follows a route into a history state: to the part that was left or, the
// first time, by the history state's own arrow or the composite state's start.
func (f *flattener) resume(h *Node, r route) {
	if h.Parent == "" {
		f.report(Refusal(h.Span, "history", "this history state is in no composite state",
			"write it as Name[H], or move it inside one"))
		return
	}
	m := f.memories[h.ID]
	when := func(position int) route {
		next := r
		next.effect = f.test(r.effect, fmt.Sprintf("%s == %d", m.variable, position), len(r.action))
		return next
	}
	for i, part := range m.parts {
		f.followed++
		f.enter(f.nodes[part], when(i+1))
	}
	first := when(0)
	starts := f.starts[h.Parent]
	switch arrows := f.leaving[h.ID]; {
	case len(arrows) > 0:
		f.follow(arrows[0], f.along(first, arrows[0], r.label))
	case len(m.parts) == 0:
		f.report(Refusal(h.Span, "history", h.Parent+" has no inner state that its history could return to",
			"draw its inner states"))
	case len(starts) > 0 && f.chart.Arrows[starts[0]].To == h.ID:
		f.enter(f.nodes[m.parts[0]], first)
	default:
		f.enter(f.nodes[h.Parent], first)
	}
}

// forget clears the memories of a composite state that has run to its end.
func (f *flattener) forget(e effect, composite string) effect {
	for _, id := range f.children[composite] {
		if m, has := f.memories[id]; has {
			e = e.then(m.variable + " = 0")
		}
	}
	return e
}
