package machine

import (
	"pairlab/model"
)

// Describe spells out consecutive transitions, as "Zero –count→ Counting –reset→ Zero".
func (m *Machine) Describe(path ...TransitionID) string {
	return m.describe(path, func(id TransitionID) string { return m.Transitions[id].Label })
}

// DescribeBriefly is Describe for little room, with brief labels.
func (m *Machine) DescribeBriefly(path ...TransitionID) string { return m.describe(path, m.BriefLabel) }

func (m *Machine) describe(path []TransitionID, label func(TransitionID) string) string {
	text := m.States[m.Transitions[path[0]].From].Name
	for _, id := range path {
		t := &m.Transitions[id]
		arrow := " → "
		if t.Label != "" {
			arrow = " –" + OneLine(label(id)) + "→ "
		}
		text += arrow + m.States[t.To].Name
	}
	return text
}

// DescribeCell names a cell, as "Zero × reset".
func (m *Machine) DescribeCell(c Cell) string {
	return m.States[c.State].Name + " × " + EventTitle(m.Events[c.Event])
}

// NoEvent heads the column of arrows that name no event.
const NoEvent = "(no event)"

// EventTitle is an event's name for display.
func EventTitle(event string) string {
	if event == "" {
		return NoEvent
	}
	return event
}

// Size words the numbers of states and transitions.
func (m *Machine) Size() string {
	return model.Plural(len(m.States), "state") + ", " + model.Plural(len(m.Transitions), "transition")
}

// UnreachableNote says in a sentence which states the tests leave out.
func UnreachableNote(names []string) string {
	const named = 20
	return "unreachable, and so not counted: " + model.Series(names, "and", named)
}

// Join joins those of the parts that are not empty.
func Join(separator string, parts ...string) string {
	joined := ""
	for _, part := range parts {
		if joined != "" && part != "" {
			joined += separator
		}
		joined += part
	}
	return joined
}
