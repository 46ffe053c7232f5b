package machine

import (
	"fmt"
	"slices"
	"strings"

	"pairlab/model"
)

// choice marks the states and transitions that tests must cover.
type choice struct{ states, transitions []bool }

// Only gives a copy in which tests must cover only some parts, though they may pass through the others.
// A name is a state or a composite state, with the arrows in and out; an event; or an arrow, as "A --> B" or "A --> B : event".
func (m *Machine) Only(names ...string) (*Machine, error) {
	part := *m
	part.chosen = &choice{make([]bool, len(m.States)), make([]bool, len(m.Transitions))}
	for _, name := range names {
		if !part.chooseState(name) && !part.chooseArrows(name) {
			remedy := `name a state, an event, or an arrow as "A --> B"`
			if near, ok := model.Nearest(name, slices.Concat(m.StateNames(), m.Events)); ok && near != "" {
				remedy = fmt.Sprintf("did you mean %s?", near)
			}
			return nil, fmt.Errorf("the machine has no state, event or arrow %q; %s", name, remedy)
		}
	}
	return &part, nil
}

func sameName(a, b string) bool { return model.Fold(OneLine(a)) == model.Fold(OneLine(b)) }

func (m *Machine) isNamed(s StateID, name string) bool {
	state := &m.States[s]
	return name != "" && slices.ContainsFunc(append([]string{state.Name, state.Title}, state.Within...),
		func(own string) bool { return sameName(own, name) })
}

func (m *Machine) chooseState(name string) (found bool) {
	// An event that is spelt exactly so outranks a state in another letter case.
	if _, isState := m.State(name); !isState && slices.Contains(m.Events, name) {
		return false
	}
	named := make([]bool, len(m.States))
	for s := range m.States {
		if named[s] = m.isNamed(StateID(s), name); named[s] {
			m.chosen.states[s], found = true, true
		}
	}
	for id, t := range m.Transitions {
		m.chosen.transitions[id] = m.chosen.transitions[id] || named[t.From] || named[t.To]
	}
	return found
}

func (m *Machine) chooseArrows(name string) (found bool) {
	from, to, label := CutArrow(name)
	if to == "" {
		label = name
	}
	for id, t := range m.Transitions {
		ends := to == "" || m.isNamed(t.From, from) && m.isNamed(t.To, to)
		if ends && (label == "" && to != "" || sameName(label, m.Events[t.Event]) || sameName(label, t.Label)) {
			m.chosen.transitions[id], m.chosen.states[t.From], m.chosen.states[t.To], found = true, true, true, true
		}
	}
	return found
}

// CutArrow takes "From --> To : label" apart, and leaves empty what is missing.
func CutArrow(text string) (from, to, label string) {
	from, rest, _ := strings.Cut(strings.Replace(text, "→", "->", 1), "->")
	to, label, _ = strings.Cut(rest, ":")
	return strings.TrimSpace(strings.TrimRight(from, "- ")), strings.TrimSpace(to), strings.TrimSpace(label)
}

// IsPartial reports whether only some parts are chosen.
func (m *Machine) IsPartial() bool { return m.chosen != nil }

// ChosenState reports whether tests must cover a state.
func (m *Machine) ChosenState(s StateID) bool { return m.chosen == nil || m.chosen.states[s] }

// Chosen reports whether tests must cover a transition.
func (m *Machine) Chosen(id TransitionID) bool { return m.chosen == nil || m.chosen.transitions[id] }
