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
	if uneven := unevenStates(m); t.Level == AllTransitions && uneven != "" {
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
		notes = append(notes, fmt.Sprintf("stranded: %s in no sequence, because a dead end comes too soon; taken in %s of the above",
			model.Plural(len(t.Stranded), "transition"), model.Plural(t.StrandedSteps, "step")))
	}
	if goal.CheckIgnored {
		notes = append(notes, "ignored events: "+model.Plural(t.Checks, "check")+" that the state stays the same")
	}
	if names := m.Unreachable(); names != nil {
		notes = append(notes, machine.UnreachableNote(names))
	}
	if guarded := m.Guarded(); guarded > 0 {
		notes = append(notes, fmt.Sprintf("guards are ignored (on %s): where they forbid a path, more steps are needed", model.Plural(guarded, "transition")))
	}
	return notes
}
