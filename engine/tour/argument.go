package tour

import (
	"fmt"
	"slices"

	"pairlab/model"
	"pairlab/model/machine"
)

// Argument says, in a few paragraphs, why the tour has as many steps as it has.
func (t *Tour) Argument(m *machine.Machine, goal Goal) []string {
	things := model.Plural(t.Sequences, t.Level.Noun())
	var parts []string
	if t.Level == AllStates {
		parts = append(parts, "The tests must visit "+things+". Each step visits only one.")
	} else {
		parts = append(parts, "The tests must cover "+things+". Each step covers at most one more.")
	}
	if t.Level > AllTransitions {
		parts[0] += fmt.Sprintf(" Each test also needs %s before it can finish its first sequence.",
			model.Plural(int(t.Level), "step"))
	}
	if m.HasMemory() {
		return append(parts, "A guard is true only after the steps that set its variables, so those are needed too.",
			t.guardedConclusion())
	}
	if uneven := unevenStates(m); t.Level == AllTransitions && uneven != "" && !m.IsPartial() {
		parts = append(parts, "To take an arrow, a test must first get to its state. "+
			"If a state has more arrows out than in, some steps that lead to it are repeated: "+uneven+".")
	} else if t.Level > AllTransitions {
		parts = append(parts, "If many sequences begin in the same way, the steps that lead there are repeated.")
	}
	switch {
	case !t.Minimal():
		parts = append(parts, fmt.Sprintf("No tour has fewer than %s. The search found one of %d; a shorter one may exist.",
			model.Plural(t.Bound, "step"), t.Steps))
	case goal.MaxLength > 0:
		parts = append(parts,
			"An exact method (minimum-cost flow) shows that no tour is shorter, even with no limit on length: "+t.Size()+".")
	default:
		parts = append(parts, "An exact method (minimum-cost flow) finds the fewest repeats: "+t.Size()+".")
	}
	return parts
}

func (t *Tour) guardedConclusion() string {
	if t.Minimal() {
		return "A search through the states and their values shows that no tour is shorter: " + t.Size() + "."
	}
	return fmt.Sprintf("No tour has fewer than %s. The search found one of %d; a shorter one may exist.",
		model.Plural(t.Bound, "step"), t.Steps)
}

// Breakdown adds up the steps of a tour: each transition once, and then those that are taken again, the most frequent first.
func (t *Tour) Breakdown(m *machine.Machine) []model.ArgumentLine {
	const listed = 6
	uses := make([]int, len(m.Transitions))
	for _, test := range t.Tests {
		for _, step := range test.Steps {
			if step.Transition != Stays {
				uses[step.Transition]++
			}
		}
	}
	once := 0
	var again []model.ArgumentLine
	for id, count := range uses {
		if once += min(count, 1); count > 1 {
			again = append(again,
				model.ArgumentLine{Text: "again: " + m.DescribeBriefly(machine.TransitionID(id)), Rows: count - 1})
		}
	}
	slices.SortStableFunc(again, func(a, b model.ArgumentLine) int { return b.Rows - a.Rows })
	if len(again) > listed {
		rest := model.Argument{Lines: again[listed-1:]}
		others := "again: " + model.Plural(len(rest.Lines), "other transition")
		again = append(again[:listed-1], model.ArgumentLine{Text: others, Rows: rest.Sum()})
	}
	lines := append([]model.ArgumentLine{{Text: model.Plural(once, "transition") + ", once each", Rows: once}}, again...)
	if t.Checks > 0 {
		lines = append(lines, model.ArgumentLine{Text: "checks of ignored events", Rows: t.Checks})
	}
	return lines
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
		notes = append(notes, fmt.Sprintf("stranded: %s in no sequence, since a dead end comes too soon; tested in %s",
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
