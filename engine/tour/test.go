package tour

import (
	"cmp"
	"slices"

	"pairlab/model/machine"
)

// Step is an event sent to the machine, and the state expected after it.
type Step struct {
	// Transition is Stays where the step checks an ignored event.
	Transition machine.TransitionID
	Event      machine.EventID
	To         machine.StateID
}

// Stays is the transition of a step that checks that its event changes nothing.
const Stays machine.TransitionID = -1

// Test is a run of steps from an initial state.
type Test struct {
	Start machine.StateID
	Steps []Step
}

func stepOf(m *machine.Machine, id machine.TransitionID) Step {
	return Step{id, m.Transitions[id].Event, m.Transitions[id].To}
}

// Label is the step's whole label.
func (s Step) Label(m *machine.Machine) string {
	if s.Transition == Stays {
		return m.Events[s.Event]
	}
	return m.Transitions[s.Transition].Label
}

// From is the state in which a step begins, or the test ends if there is no such step.
func (t Test) From(step int) machine.StateID {
	if step == 0 {
		return t.Start
	}
	return t.Steps[step-1].To
}

// CountSteps adds up the tests' lengths.
func CountSteps(tests []Test) int {
	steps := 0
	for _, t := range tests {
		steps += len(t.Steps)
	}
	return steps
}

// sortTests makes neighbours of the tests that begin alike.
func sortTests(tests []Test) {
	slices.SortStableFunc(tests, func(a, b Test) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), slices.CompareFunc(a.Steps, b.Steps, func(x, y Step) int {
			return cmp.Or(cmp.Compare(x.Transition, y.Transition), cmp.Compare(x.Event, y.Event))
		}))
	})
}

func testOf(m *machine.Machine, start machine.StateID, path []machine.TransitionID) Test {
	t := Test{start, make([]Step, len(path))}
	for i, id := range path {
		t.Steps[i] = stepOf(m, id)
	}
	return t
}
