package statetable

import (
	"fmt"
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/machine"
)

// key is the form in which a table's names are compared.
func key(name string) string { return model.Fold(machine.OneLine(name)) }

// place is a cell's position in a table; row -1 is the header.
type place struct{ row, column int }

// builder gathers a chart from a table's cells.
type builder struct {
	chart *machine.Chart
	found model.Diagnostics
	// ids maps each state's key to its first spelling.
	ids    map[string]string
	places map[model.Span]place
}

// span makes a Span for something in a cell. Tables have no byte offsets, so
// Start only tells it from the others.
func (b *builder) span(at place, line, column int) model.Span {
	span := model.Span{Start: len(b.places) + 1, End: len(b.places) + 1, Line: line, Column: column}
	b.places[span] = at
	return span
}

func (b *builder) isState(name string) bool { return b.ids[key(name)] != "" }

// state gives the ID for a name, and adds the state if it is new.
func (b *builder) state(name string, at model.Span) string {
	name = machine.OneLine(name)
	if name == machine.Terminal {
		return name
	}
	if !b.isState(name) {
		b.ids[key(name)] = name
		b.chart.Nodes = append(b.chart.Nodes, machine.Node{ID: name, Span: at})
	}
	return b.ids[key(name)]
}

// isAny reports whether a name stands for every state.
func isAny(name string) bool {
	return slices.Contains([]string{"*", "ANY", "ANY STATE", "ALL STATES"}, strings.Trim(key(name), "()"))
}

// gatherUnderAny makes "any state" a composite state around the others, so that its arrows
// leave each state that has none of its own for the event. A state that is entered is a real one.
func (b *builder) gatherUnderAny() {
	c := b.chart
	i := slices.IndexFunc(c.Nodes, func(n machine.Node) bool { return isAny(n.ID) })
	if i < 0 || slices.ContainsFunc(c.Arrows, func(a machine.Arrow) bool { return a.To == c.Nodes[i].ID }) {
		return
	}
	c.Any = c.Nodes[i].ID
	for other := range c.Nodes {
		if other != i {
			c.Nodes[other].Parent = c.Any
		}
	}
}

func (b *builder) refuse(at model.Span, problem, remedy string) {
	b.found = append(b.found, machine.Refusal(at, "state-table", problem, remedy))
}

// full stops the reading of a table that is too large or too faulty.
func (b *builder) full() bool {
	const maxProblems = 100
	if len(b.chart.Arrows) > machine.MaxTransitions || len(b.chart.Nodes) > machine.MaxStates {
		b.refuse(model.Span{}, fmt.Sprintf("the table has more than %s or %s", model.Plural(machine.MaxStates, "state"),
			model.Plural(machine.MaxTransitions, "transition")), "split it into several machines")
		return true
	}
	return len(b.found) > maxProblems && b.found.Err() != nil
}
