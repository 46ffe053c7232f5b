package machine

import (
	"slices"

	"pairlab/model"
)

// Terminal stands for the start at an arrow's tail, and for the end at its head.
const Terminal = "[*]"

// Chart is a machine as it is written. Each part keeps the Span that it was read
// from, which is also how a format recognizes it after an edit; a new part has none.
type Chart struct {
	Title string
	// Any is the ID that a table uses for "any state", if it does. Its node holds all the others.
	Any       string
	Nodes     []Node
	Arrows    []Arrow
	Decisions []Decision
	// Events are named on their own, so that they last while no arrow uses them.
	Events []NamedEvent
}

// Node is a state, a composite state or a choice.
type Node struct {
	ID string
	// Title is the display name, and Description the text under it, if any.
	Title, Description string
	// Parent is the ID of the composite state around it; empty at the top.
	Parent string
	// Choice marks a branching point, where the machine never rests.
	Choice bool
	// Junction marks a choice whose guards are tested before the action that leads to it.
	Junction bool
	History  History
	Span     model.Span
}

// ArrowID is an arrow's position in Chart.Arrows.
type ArrowID int32

// Arrow joins two nodes, or a node and a Terminal.
type Arrow struct {
	From, To, Label string
	// Scope is the composite state in which it is written, and whose Terminal it means.
	Scope string
	// Internal is set if it is written in its state's text, and so neither leaves nor enters that state.
	Internal bool
	Span     model.Span
}

// stays reports whether the arrow is internal, and no edit has made an ordinary one of it.
func (a *Arrow) stays() bool { return a.Internal && a.From == a.To && IsInternalTransition(a.Label) }

// Verdict says what a state does with an event for which it has no transition.
type Verdict string

// The verdicts, as a state table shows them.
const (
	Undecided Verdict = "?"
	Ignored   Verdict = "-"
	Never     Verdict = "N/A"
)

// Decision settles a cell of the state table. On a composite state it holds for
// each state inside.
type Decision struct {
	State, Event string
	Verdict      Verdict
	Span         model.Span
}

// NamedEvent is an event that the chart declares.
type NamedEvent struct {
	Name string
	Span model.Span
}

// Node finds a node by its ID; nil if there is none.
func (c *Chart) Node(id string) *Node {
	if i := slices.IndexFunc(c.Nodes, func(n Node) bool { return n.ID == id }); i >= 0 {
		return &c.Nodes[i]
	}
	return nil
}

// Clone returns a copy that may be edited.
func (c *Chart) Clone() *Chart {
	return &Chart{
		Title:     c.Title,
		Any:       c.Any,
		Nodes:     slices.Clone(c.Nodes),
		Arrows:    slices.Clone(c.Arrows),
		Decisions: slices.Clone(c.Decisions),
		Events:    slices.Clone(c.Events),
	}
}

// firstArrow is the arrow that implies the start where none is marked.
func (c *Chart) firstArrow() (Arrow, bool) {
	if i := slices.IndexFunc(c.Arrows, func(a Arrow) bool { return a.From != c.Any }); i >= 0 {
		return c.Arrows[i], true
	}
	return Arrow{}, false
}

// IsStart reports whether the arrow marks where the whole machine starts.
func (a Arrow) IsStart() bool { return a.From == Terminal && a.Scope == "" }

// IsEnd reports whether the arrow only marks its state as final, and so is no step.
func (a Arrow) IsEnd() bool { return a.To == Terminal && a.Label == "" }

// Chart gives a flat chart that says the same as the machine, for writing.
func (m *Machine) Chart() *Chart {
	c := &Chart{Title: m.Title}
	for _, s := range m.Starts {
		c.Arrows = append(c.Arrows, Arrow{From: Terminal, To: m.States[s].Name, Label: Label{Action: m.States[s].Setup}.String()})
	}
	used := make([]bool, len(m.Events))
	for s, state := range m.States {
		if state.Name == Terminal {
			continue
		}
		c.Nodes = append(c.Nodes, Node{ID: state.Name, Title: state.Title, Description: state.Description})
		for _, t := range m.Leaving(StateID(s)) {
			used[t.Event] = true
			c.Arrows = append(c.Arrows, Arrow{From: state.Name, To: m.States[t.To].Name, Label: t.Label})
		}
		if state.Final {
			c.Arrows = append(c.Arrows, Arrow{From: state.Name, To: Terminal})
		}
	}
	for _, verdict := range []Verdict{Ignored, Never} {
		for _, cell := range m.Decided(verdict) {
			used[cell.Event] = true
			c.Decisions = append(c.Decisions, Decision{State: m.States[cell.State].Name, Event: m.Events[cell.Event],
				Verdict: verdict})
		}
	}
	for e, name := range m.Events {
		if !used[e] {
			c.Events = append(c.Events, NamedEvent{Name: name})
		}
	}
	return c
}
