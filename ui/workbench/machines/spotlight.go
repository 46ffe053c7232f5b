package machines

import (
	"pairlab/engine/tour"
	"pairlab/model/machine"
	"pairlab/ui/diagram"
)

// none stands for no state, event or transition.
const none = -1

// spotlight is what the cursor of the focused pane lights in the others.
type spotlight struct {
	// state, event and transition are under the cursor.
	state      machine.StateID
	event      machine.EventID
	transition machine.TransitionID
	// The maps hold what the selected test, sequence or event takes.
	states      map[machine.StateID]bool
	transitions map[machine.TransitionID]bool
	checks      map[machine.Cell]bool
}

func unlit() spotlight {
	return spotlight{none, none, none, map[machine.StateID]bool{}, map[machine.TransitionID]bool{}, map[machine.Cell]bool{}}
}

func (s *spotlight) point(m *machine.Machine, id machine.TransitionID) {
	s.state, s.event, s.transition = m.Transitions[id].From, m.Transitions[id].Event, id
}

func (s *spotlight) light(m *machine.Machine, path ...machine.TransitionID) {
	for _, id := range path {
		if t := &m.Transitions[id]; !s.transitions[id] {
			s.transitions[id], s.states[t.From], s.states[t.To] = true, true, true
		}
	}
}

// follow takes the cursors of States, Transitions and Table to what is under the focused one.
func (m *Mode) follow() {
	if m.spot.state == none {
		return
	}
	m.states.Select(int(m.spot.state))
	if first, _ := m.machine().Out(m.spot.state); m.spot.transition != none {
		m.transitions.Select(int(m.spot.transition - first))
	}
	if m.shell.Focused() != tableTab {
		m.table.show(machine.Cell{State: m.spot.state, Event: m.spot.event})
	}
}

// uncovered reports whether a reachable state or transition is in no test.
func (m *Mode) uncovered(level tour.Level, item tour.Item) bool {
	a := m.answer()
	return a.Goal != nil && a.Level >= level && a.Levels.At(level).Lacks(item)
}

// impossible reports whether the variables never allow a state or transition.
func (m *Mode) impossible(level tour.Level, item tour.Item) bool {
	a := m.answer()
	return a.Goal != nil && int(level-tour.AllStates) < len(a.Levels) && a.Levels.At(level).IsImpossible(item)
}

func (m *Mode) stateLook(s machine.StateID) diagram.Look {
	switch {
	case s == m.spot.state && m.spot.transition == none:
		return diagram.Current
	case !m.machine().States[s].Reachable || m.impossible(tour.AllStates, tour.Item(s)):
		return diagram.Idle
	case m.uncovered(tour.AllStates, tour.Item(s)):
		return diagram.Missing
	case m.spot.states[s]:
		return diagram.Lit
	}
	return diagram.Plain
}

func (m *Mode) transitionLook(t machine.TransitionID) diagram.Look {
	// A step that was just removed is still under the cursor, and its loss is what there is to see.
	look := m.restingLook(t)
	if t == m.spot.transition && (look != diagram.Missing || m.shell.Focused() != testsTab) {
		return diagram.Current
	}
	return look
}

// restingLook is a transition's look apart from the cursor.
func (m *Mode) restingLook(t machine.TransitionID) diagram.Look {
	switch shown := m.machine(); {
	case !shown.States[shown.Transitions[t].From].Reachable || m.impossible(tour.AllTransitions, tour.Item(t)):
		return diagram.Idle
	case m.uncovered(tour.AllTransitions, tour.Item(t)):
		return diagram.Missing
	case m.spot.transitions[t]:
		return diagram.Lit
	}
	return diagram.Plain
}
