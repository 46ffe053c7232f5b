package tour

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"pairlab/model"
	"pairlab/model/machine"
)

// Stretch is a step as a person reads it, or several equal steps in a row.
type Stretch struct {
	Step
	From machine.StateID
	// First is the position of its first step in the test, from 0.
	First, Count int
	// Given is what the tester must bring about before each step, and Values the variables after the last.
	Given, Values string
	// Cycle is set for several steps that are taken Rounds times, as "(press, release)". Step is then the last of them.
	Cycle  string
	Rounds int
}

// minFolded is the fewest equal steps that are shown as one.
const minFolded = 3

// Values gives the values of the variables before each step, and then after the last.
func (t Test) Values(m *machine.Machine) []machine.Values {
	all := make([]machine.Values, len(t.Steps)+1)
	all[0] = m.Initial(t.Start)
	for i, step := range t.Steps {
		if all[i+1] = all[i]; step.Transition != Stays {
			all[i+1], _ = m.Take(step.Transition, all[i])
		}
	}
	return all
}

// Fold lists a test's steps with the repeats folded. No stretch runs across any of the given positions.
func (t Test) Fold(m *machine.Machine, breaks ...int) []Stretch {
	values := t.Values(m)
	given := func(i int) string {
		if t.Steps[i].Transition == Stays {
			return ""
		}
		return m.Given(t.Steps[i].Transition, values[i])
	}
	var all []Stretch
	for i := 0; i < len(t.Steps); {
		s := Stretch{Step: t.Steps[i], From: t.From(i), First: i, Count: 1, Given: given(i)}
		for next := i + 1; next < len(t.Steps) && t.Steps[next] == s.Step && given(next) == s.Given &&
			!slices.Contains(breaks, next); next++ {
			s.Count++
		}
		if s.Count < minFolded {
			s.Count = 1
		}
		i += s.Count
		s.Values = m.FormatValues(values[i])
		all = append(all, s)
	}
	return all
}

// Numbers is the stretch's place in its test, as "4" or "4-100".
func (s Stretch) Numbers() string {
	if s.Count == 1 {
		return strconv.Itoa(s.First + 1)
	}
	return fmt.Sprintf("%d-%d", s.First+1, s.First+s.Count)
}

// Times is " ×97", or empty for one step.
func (s Stretch) Times() string {
	if s.Count == 1 {
		return ""
	}
	return " ×" + strconv.Itoa(cmp.Or(s.Rounds, s.Count))
}

// Action is what the tester does, as "count ×97".
func (s Stretch) Action(m *machine.Machine) string { return s.What(m) + s.Times() }

// What is the action without its number of times.
func (s Stretch) What(m *machine.Machine) string {
	return cmp.Or(s.Cycle, machine.EventTitle(m.Events[s.Event]))
}

// Effects is what the tester should see happen. A cycle has shown that in its first round.
func (s Stretch) Effects(m *machine.Machine) string {
	if s.Transition == Stays || s.Cycle != "" {
		return ""
	}
	return m.Effects(s.Transition)
}

// FoldedTable lists valid tests for people: with repeats folded, display names, conditions and values.
func FoldedTable(m *machine.Machine, scripts []Script, tests []Test) *model.Table {
	t := &model.Table{Header: []string{"test", "step", "from", "event", "to"}}
	conditions, values := m.Conditional() > 0, len(m.Variables()) > 0
	if conditions {
		t.Header = append(t.Header, "given")
	}
	if values {
		t.Header = append(t.Header, valuesColumn)
	}
	for i, test := range tests {
		for _, s := range FoldCycles(m, test.Fold(m)) {
			event := cmp.Or(s.Cycle, m.Events[s.Event]) + s.Times()
			// Only the whole label tells two arrows apart that join the same states.
			if s.Transition != Stays && s.Cycle == "" && hasTwin(m, s.Transition) {
				event = machine.OneLine(s.Label(m)) + s.Times()
			}
			row := []string{scripts[i].Name, s.Numbers(), m.States[s.From].Display(), event, m.States[s.To].Display()}
			if conditions {
				row = append(row, s.Given)
			}
			if values {
				row = append(row, s.Values)
			}
			t.Rows = append(t.Rows, row)
		}
	}
	return t
}

func hasTwin(m *machine.Machine, id machine.TransitionID) bool {
	t := &m.Transitions[id]
	return slices.ContainsFunc(m.At(machine.Cell{State: t.From, Event: t.Event}), func(other machine.TransitionID) bool {
		return other != id && m.Transitions[other].To == t.To
	})
}
