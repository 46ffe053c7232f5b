package tour

import (
	"fmt"

	"pairlab/model"
	"pairlab/model/machine"
)

// Argument says, in a few paragraphs, why the tour has as many steps as it has.
func (t *Tour) Argument(m *machine.Machine, goal Goal) []string {
	things := model.Plural(t.Sequences, t.Level.Noun())
	var parts []string
	if t.Level == AllStates {
		parts = append(parts, "The tests must visit "+things+", and a step reaches only one.")
	} else {
		parts = append(parts, "The tests must cover "+things+", and a step completes only one.")
	}
	if t.Level > AllTransitions {
		parts[0] += fmt.Sprintf(" Each test also takes %s before its first sequence is whole.", model.Plural(int(t.Level), "step"))
	}
	if m.HasMemory() {
		return append(parts, "A guard over variables holds only after the steps that give them the right values, so those steps are needed too.",
			t.guardedConclusion())
	}
	if uneven := unevenStates(m); t.Level == AllTransitions && uneven != "" && !m.IsPartial() {
		parts = append(parts, "A test leaves a state only as often as it has entered it, and only the initial state is entered for free. "+
			"So where more arrows leave a state than reach it, the way there is walked again: "+uneven+".")
	} else if t.Level > AllTransitions {
		parts = append(parts, "Where more sequences begin with the same steps than end with them, the way there is walked again.")
	}
	switch {
	case !t.Minimal():
		parts = append(parts, fmt.Sprintf("A minimum-cost flow shows that no tour has under %s. The search found one of %d; a shorter one may exist.",
			model.Plural(t.Bound, "step"), t.Steps))
	case goal.MaxLength > 0:
		parts = append(parts, "A minimum-cost flow shows that no tour is shorter, even without the cap: "+t.Size()+".")
	default:
		parts = append(parts, "A minimum-cost flow weighs all ways to do that, and finds the cheapest: "+t.Size()+".")
	}
	return parts
}

func (t *Tour) guardedConclusion() string {
	if t.Minimal() {
		return "A search through the states and their values shows that no tour is shorter: " + t.Size() + "."
	}
	return fmt.Sprintf("No tour has fewer than %s. The search found one of %d; a shorter one may exist.", model.Plural(t.Bound, "step"), t.Steps)
}

// unevenStates names the first few states that more reachable transitions leave than enter.
func unevenStates(m *machine.Machine) string {
	const named = 6
	in := make([]int, len(m.States))
	for _, t := range m.Transitions {
		if m.States[t.From].Reachable {
			in[t.To]++
		}
	}
	var uneven []string
	for s, state := range m.States {
		if out := len(m.Leaving(machine.StateID(s))); state.Reachable && out > in[s] && !m.IsStart(machine.StateID(s)) {
			uneven = append(uneven, fmt.Sprintf("%s (%d in, %d out)", state.Name, in[s], out))
		}
	}
	return model.Series(uneven, "and", named)
}

// Notes gives, a sentence each, what a reader of the tour must know beside its size.
func (t *Tour) Notes(m *machine.Machine, goal Goal) []string {
	var notes []string
	if len(t.Stranded) > 0 {
		notes = append(notes, fmt.Sprintf("stranded: %s cannot be part of any sequence, because a dead end comes too soon; the tests spend %s on that",
			model.Plural(len(t.Stranded), "transition"), model.Plural(t.StrandedSteps, "step")))
	}
	if goal.CheckIgnored {
		notes = append(notes, "ignored events: "+model.Plural(t.Checks, "check")+" that the state stays the same")
	}
	return append(notes, t.coverage.Notes()...)
}

// Notes gives the lines that say what the figures leave out.
func (c *Coverage) Notes() []string {
	var notes []string
	m := c.sequences.m
	if names := m.Unreachable(); names != nil {
		notes = append(notes, machine.UnreachableNote(names))
	}
	notes = append(notes, c.ImpossibleNote()...)
	if count := m.Conditional(); count > 0 {
		notes = append(notes, ConditionsNote(count))
	}
	return notes
}

// ConditionsNote says that some guards are left to the tester.
func ConditionsNote(transitions int) string {
	return "conditions: on " + model.Plural(transitions, "transition") + ", the tester must make the [guard] true"
}

// ImpossibleNote gives the lines that count the impossible items and explain the first few.
func (c *Coverage) ImpossibleNote() []string {
	const listed = 5
	count := len(c.Impossible)
	if count == 0 {
		return nil
	}
	lines := []string{"impossible, and so not counted: " + model.Plural(count, c.Level.Noun())}
	for _, text := range c.ImpossibleList(listed) {
		lines = append(lines, "  "+text)
	}
	if count > listed {
		lines = append(lines, fmt.Sprintf("  and %d more", count-listed))
	}
	return lines
}
