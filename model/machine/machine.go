package machine

import (
	"cmp"
	"slices"

	"pairlab/model"
)

// StateID is a state's position in Machine.States.
type StateID int32

// EventID is an event's position in Machine.Events.
type EventID int32

// TransitionID is a transition's position in Machine.Transitions.
type TransitionID int32

// Machine is a flat state machine. Once built it is never changed, so goroutines
// may share it.
type Machine struct {
	Title string
	// States are listed outward from the start; those that nothing reaches come last.
	States []State
	// Events are what labels hold before a guard or an action. An arrow with
	// nothing there has the event "".
	Events []string
	// Transitions are in the order of the states that they leave.
	Transitions []Transition
	// Starts holds the initial state, or several where the chart offers a choice.
	Starts []StateID
	// Composites are the states that flattening dissolved, in the chart's order.
	Composites []Composite

	firstOut []TransitionID
	verdicts map[Cell]Verdict
	// program is nil with no variables, and chosen where tests must cover everything.
	program *program
	chosen  *choice
}

// State is a place where the machine rests.
type State struct {
	Name string
	// Title is the display name, and Description the text under it, if any.
	Title, Description string
	// Setup is the assignments that are made when a test starts here.
	Setup string
	// Within lists the composite states around it, innermost first.
	Within []string
	// Final marks a state in which the machine may stop.
	Final bool
	// Terminal marks the end that a labelled arrow to [*] leads to. The chart has no node for it.
	Terminal bool
	// Outside marks a state beyond the composite state that the machine was cut from.
	Outside   bool
	Reachable bool
	Span      model.Span

	sharesTitle bool
}

// Display is the state's name for people. No two states have the same.
func (s *State) Display() string {
	if s.sharesTitle {
		return s.Title + " (" + s.Name + ")"
	}
	return cmp.Or(s.Title, s.Name)
}

// isEnd reports whether nothing can happen in the state, so that its row holds no question.
func (s *State) isEnd() bool { return s.Name == Terminal || s.Outside }

// Transition is one step that a test can take.
type Transition struct {
	From, To StateID
	Event    EventID
	// Label is the arrow's whole text, with its guard and action.
	Label string
	// Spelled is the label with all that is tested and done on the way, where that differs.
	Spelled string
	// Arrow is where the chart has it, and Owner the node that it is drawn from:
	// the state itself, or a composite state around it.
	Arrow ArrowID
	Owner string
	Span  model.Span
}

// Composite is a state that holds others.
type Composite struct {
	Name string
	// Entries are the states in which it starts; none if the chart does not say.
	Entries []StateID
}

// Cell is a place in the state table.
type Cell struct {
	State StateID
	Event EventID
}

// Out gives the transitions that leave a state: first up to, but not including, end.
func (m *Machine) Out(s StateID) (first, end TransitionID) { return m.firstOut[s], m.firstOut[s+1] }

// Leaving lists the transitions that leave a state.
func (m *Machine) Leaving(s StateID) []Transition {
	return m.Transitions[m.firstOut[s]:m.firstOut[s+1]]
}

// At lists the transitions in a cell of the state table.
func (m *Machine) At(c Cell) []TransitionID {
	var found []TransitionID
	for t, end := m.Out(c.State); t < end; t++ {
		if m.Transitions[t].Event == c.Event {
			found = append(found, t)
		}
	}
	return found
}

// Verdict says what has been decided for a cell that holds no transition. Nothing
// can happen after the end, and "no event" is not something that happens, so
// neither is a question.
func (m *Machine) Verdict(c Cell) Verdict {
	if verdict, ok := m.verdicts[c]; ok {
		return verdict
	}
	if m.Events[c.Event] == "" || m.States[c.State].isEnd() {
		return Never
	}
	return Undecided
}

// Decided lists the cells for which the chart gives a verdict, row by row.
func (m *Machine) Decided(verdict Verdict) []Cell {
	var cells []Cell
	for cell, v := range m.verdicts {
		if v == verdict {
			cells = append(cells, cell)
		}
	}
	slices.SortFunc(cells, func(a, b Cell) int {
		return cmp.Or(cmp.Compare(a.State, b.State), cmp.Compare(a.Event, b.Event))
	})
	return cells
}

// State finds a state by its exact name.
func (m *Machine) State(name string) (StateID, bool) {
	i := slices.IndexFunc(m.States, func(s State) bool { return s.Name == name })
	return StateID(i), i >= 0
}

// Event finds an event by its exact name.
func (m *Machine) Event(name string) (EventID, bool) {
	i := slices.Index(m.Events, name)
	return EventID(i), i >= 0
}

// Cell finds a cell by the exact names of its state and event.
func (m *Machine) Cell(state, event string) (Cell, bool) {
	s, isState := m.State(state)
	e, isEvent := m.Event(event)
	return Cell{s, e}, isState && isEvent
}

// StateNames lists the states' names in order.
func (m *Machine) StateNames() []string {
	names := make([]string, len(m.States))
	for i := range m.States {
		names[i] = m.States[i].Name
	}
	return names
}

// IsStart reports whether a test may start in a state.
func (m *Machine) IsStart(s StateID) bool { return slices.Contains(m.Starts, s) }

// CanLeave reports whether some transition leads from a state to another.
func (m *Machine) CanLeave(s StateID) bool {
	for _, t := range m.Leaving(s) {
		if t.To != s {
			return true
		}
	}
	return false
}

// Unreachable names the states that no path leads to.
func (m *Machine) Unreachable() []string {
	var names []string
	for _, s := range m.States {
		if !s.Reachable && s.Name != Terminal {
			names = append(names, s.Name)
		}
	}
	return names
}
