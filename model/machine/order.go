package machine

import (
	"cmp"
	"slices"
)

// draft is a machine whose parts are in no order yet.
type draft struct {
	Machine
	// spare are events that may be on no transition.
	spare []string
}

// finish puts the states in reading order, outward from the start, keeps each
// state's transitions together, and numbers the events as they then appear.
// It returns each state's new ID beside the machine.
func (d *draft) finish() (*Machine, []StateID) {
	leaving := make([][]Transition, len(d.States))
	for _, t := range d.Transitions {
		leaving[t.From] = append(leaving[t.From], t)
	}
	order := d.outward(leaving)
	renumbered := make([]StateID, len(order))
	for id, old := range order {
		renumbered[old] = StateID(id)
	}
	renumber := func(states []StateID) []StateID {
		ids := make([]StateID, len(states))
		for i, s := range states {
			ids[i] = renumbered[s]
		}
		return ids
	}

	m := &Machine{Title: d.Title, Starts: renumber(d.Starts), verdicts: map[Cell]Verdict{}}
	events := map[string]EventID{}
	event := func(name string) EventID {
		if _, known := events[name]; !known {
			events[name] = EventID(len(m.Events))
			m.Events = append(m.Events, name)
		}
		return events[name]
	}
	m.Transitions = make([]Transition, 0, len(d.Transitions))
	for _, old := range order {
		m.States = append(m.States, d.States[old])
		m.firstOut = append(m.firstOut, TransitionID(len(m.Transitions)))
		for _, t := range leaving[old] {
			name, _ := CutEvent(t.Label)
			t.From, t.To, t.Event = renumbered[t.From], renumbered[t.To], event(name)
			m.Transitions = append(m.Transitions, t)
		}
	}
	m.firstOut = append(m.firstOut, TransitionID(len(m.Transitions)))
	m.markSharedTitles()
	for _, name := range d.spare {
		event(name)
	}
	for _, c := range d.Composites {
		m.Composites = append(m.Composites, Composite{c.Name, renumber(c.Entries)})
	}
	return m, renumbered
}

func (m *Machine) markSharedTitles() {
	if !slices.ContainsFunc(m.States, func(s State) bool { return s.Title != "" }) {
		return
	}
	bearers := map[string]int{}
	for _, s := range m.States {
		bearers[cmp.Or(s.Title, s.Name)]++
	}
	for i := range m.States {
		m.States[i].sharesTitle = bearers[m.States[i].Title] > 1
	}
}

// outward marks the reachable states and lists all states breadth first.
func (d *draft) outward(leaving [][]Transition) []StateID {
	var order []StateID
	for s := range d.States {
		d.States[s].Reachable = false
	}
	visit := func(s StateID) {
		if !d.States[s].Reachable {
			d.States[s].Reachable = true
			order = append(order, s)
		}
	}
	for _, s := range d.Starts {
		visit(s)
	}
	for next := 0; next < len(order); next++ {
		for _, t := range leaving[order[next]] {
			visit(t.To)
		}
	}
	for s := range d.States {
		if !d.States[s].Reachable {
			order = append(order, StateID(s))
		}
	}
	rank := func(s StateID) int {
		switch {
		case !d.States[s].Reachable:
			return 2
		case d.States[s].Name == Terminal:
			return 1
		}
		return 0
	}
	slices.SortStableFunc(order, func(a, b StateID) int { return cmp.Compare(rank(a), rank(b)) })
	return order
}
