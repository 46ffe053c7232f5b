package machine

import (
	"cmp"
	"slices"
	"strings"

	"pairlab/model/machine/logic"
)

// Values holds the value of each variable of a machine. It is never changed once it is made.
type Values = logic.Values

// program is the guards and actions of a machine that has variables.
type program struct {
	*logic.Variables
	// shown counts the user's own variables. The memories of history states follow them.
	shown int
	// rules has one for each transition, and initial the values in each start.
	rules   []*logic.Rule
	initial map[StateID]Values
	// unfolded gives the situations, and works them out only once.
	unfolded func() (*Situations, error)
}

// meaning is the label that is evaluated.
func (t *Transition) meaning() string { return cmp.Or(t.Spelled, t.Label) }

// compile reads the guards and actions of the finished machine.
func (m *Machine) compile(variables *logic.Variables, shown int) {
	if len(variables.Names) == 0 {
		return
	}
	p := &program{Variables: variables, shown: shown, initial: map[StateID]Values{}}
	known := map[Label]*logic.Rule{}
	for i := range m.Transitions {
		label := ParseLabel(m.Transitions[i].meaning())
		if label.Event = ""; known[label] == nil {
			known[label] = variables.Compile(label.Guard, label.Action)
		}
		p.rules = append(p.rules, known[label])
	}
	for _, s := range m.Starts {
		p.initial[s] = variables.Compile("", m.States[s].Setup).Apply(variables.Zero())
	}
	m.program = p
	p.unfolded = m.unfoldOnce()
}

// Variables names the machine's variables.
func (m *Machine) Variables() []string {
	if m.program == nil {
		return nil
	}
	return m.program.Names[:m.program.shown]
}

// HasMemory reports whether the machine has variables or history states, so that a state alone does not say what can happen next.
func (m *Machine) HasMemory() bool { return m.program != nil }

// Initial gives the values with which a test starts.
func (m *Machine) Initial(start StateID) Values {
	if m.program == nil {
		return nil
	}
	return m.program.initial[start]
}

// Presets gives the assignments of a start, unless they leave each variable at 0 or false.
func (m *Machine) Presets(start StateID) string {
	if slices.ContainsFunc(m.Initial(start), func(value logic.Interval) bool { return value != logic.No }) {
		return m.States[start].Setup
	}
	return ""
}

// Take gives the values after a transition, and reports whether its guard allows it.
func (m *Machine) Take(id TransitionID, values Values) (after Values, allowed bool) {
	if m.program == nil {
		return nil, true
	}
	rule := m.program.rules[id]
	return rule.Apply(values), rule.Allows(values) != logic.No
}

// Given words what the tester must bring about before a transition; empty if nothing.
func (m *Machine) Given(id TransitionID, values Values) string {
	if m.program != nil {
		return m.program.rules[id].Given(values)
	}
	if !m.hasCondition(id) {
		return ""
	}
	guard := ParseLabel(m.Transitions[id].Label).Guard
	if isElse(guard) {
		return "no other guard is true"
	}
	return guard
}

// Effects is what the tester should see happen: the action without its assignments to variables.
func (m *Machine) Effects(id TransitionID) string {
	action := ParseLabel(m.Transitions[id].Label).Action
	if m.program == nil {
		return action
	}
	return strings.Join(slices.DeleteFunc(SplitOutside(action, ",;"),
		func(part string) bool { return m.program.Only(part) != "" }), ", ")
}

var tightSigns = strings.NewReplacer(" == ", "=", " != ", "≠", " <= ", "≤", " >= ", "≥", " < ", "<", " > ", ">")

// BriefLabel is a label for little room: without its assignments to variables, and with no spaces in comparisons.
func (m *Machine) BriefLabel(id TransitionID) string {
	text := m.Transitions[id].Label
	if m.program == nil {
		return text
	}
	label := ParseLabel(text)
	return cmp.Or(Label{label.Event, tightSigns.Replace(label.Guard), m.Effects(id)}.String(), text)
}

// Conditional counts the reachable transitions that have a condition for the tester.
func (m *Machine) Conditional() int {
	count := 0
	for id := range m.Transitions {
		if m.States[m.Transitions[id].From].Reachable && m.hasCondition(TransitionID(id)) {
			count++
		}
	}
	return count
}

func (m *Machine) hasCondition(id TransitionID) bool {
	if m.program != nil {
		return m.program.rules[id].Conditions() != nil
	}
	label := m.Transitions[id].Label
	return strings.Contains(label, "[") && ParseLabel(label).Guard != ""
}

// FormatValues words the user's variables, as "n = 3, paid = true".
func (m *Machine) FormatValues(values Values) string {
	parts := make([]string, len(m.Variables()))
	for id, name := range m.Variables() {
		parts[id] = name + " = " + m.program.Format(id, values[id])
	}
	return strings.Join(parts, ", ")
}

const falseGuard = "its guard is false"

// Obstacle words the values that a transition's guard tests, as "n is 1 to 98".
func (m *Machine) Obstacle(id TransitionID, values Values) string {
	var parts []string
	for _, variable := range m.program.rules[id].Tested() {
		text := "the history leads to another state"
		if variable < m.program.shown {
			text = m.program.Names[variable] + " is " + m.program.Format(variable, values[variable])
		}
		parts = append(parts, text)
	}
	return cmp.Or(strings.Join(slices.Compact(parts), " and "), falseGuard)
}

// Spelled gives a copy for writing as a flat machine. Its labels say all that a transition
// tests and does, since choices, entry actions and history states are gone.
func (m *Machine) Spelled() *Machine {
	if m.program == nil {
		return m
	}
	flat := *m
	flat.Transitions, flat.States = slices.Clone(m.Transitions), slices.Clone(m.States)
	for i := range flat.Transitions {
		flat.Transitions[i].Label = flat.Transitions[i].meaning()
	}
	for i := range flat.States {
		_, flat.States[i].Description = cutBehaviour(flat.States[i].Description)
	}
	return &flat
}
