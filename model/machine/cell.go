package machine

import (
	"strings"

	"pairlab/model"
)

// Target is one transition as a cell of the state table shows it: the next
// state, then the guard and action, as in "Full [98] / beep".
type Target struct{ State, Rest string }

func (t Target) String() string { return Join(" ", t.State, t.Rest) }

// Label is the whole label of the transition, given its column.
func (t Target) Label(event string) string { return Join(" ", event, t.Rest) }

// JoinTargets writes a cell. A semicolon parts its transitions, so one in an
// action is doubled.
func JoinTargets(targets []Target) string {
	parts := make([]string, len(targets))
	for i, t := range targets {
		parts[i] = strings.ReplaceAll(t.String(), ";", ";;")
	}
	return strings.Join(parts, "; ")
}

// Target is a transition as its cell shows it.
func (m *Machine) Target(id TransitionID) Target {
	t := &m.Transitions[id]
	_, rest := CutEvent(t.Label)
	return Target{m.States[t.To].Name, rest}
}

// CellText is what the state table shows in a cell.
func (m *Machine) CellText(c Cell) string {
	var targets []Target
	for _, id := range m.At(c) {
		targets = append(targets, m.Target(id))
	}
	if targets == nil {
		return string(m.Verdict(c))
	}
	return JoinTargets(targets)
}

// ParseVerdict reads a cell that names no state.
func ParseVerdict(text string) (Verdict, bool) {
	switch model.Fold(strings.TrimSpace(text)) {
	case "", "?":
		return Undecided, true
	case "-", "–", "—", "−", "－", "―", "ー", "--", "IGNORE":
		return Ignored, true
	case "N/A", "NA", "N.A.", "#N/A", "×", "✕", "✗":
		return Never, true
	}
	return Undecided, false
}

// ParseCell reads a cell: its transitions, or else its verdict. isState tells
// the names that are to be taken whole, whatever marks they hold.
func ParseCell(text string, isState func(string) bool) ([]Target, Verdict) {
	text = strings.TrimSpace(text)
	if isState(text) {
		return []Target{{State: text}}, Undecided
	}
	if verdict, ok := ParseVerdict(text); ok {
		return nil, verdict
	}
	const semicolon = "\x00"
	var targets []Target
	for _, part := range SplitOutside(strings.ReplaceAll(text, ";;", semicolon), ";\n") {
		t := parseTarget(strings.ReplaceAll(part, semicolon, ";"), isState)
		// A guard or an action on a line of its own belongs to the state above it.
		if last := len(targets) - 1; t.State == "" && last >= 0 {
			targets[last].Rest = Join(" ", targets[last].Rest, t.Rest)
		} else {
			targets = append(targets, t)
		}
	}
	return targets, Undecided
}

func parseTarget(text string, isState func(string) bool) Target {
	for _, arrow := range []string{"→", "-->", "->"} {
		text = strings.TrimSpace(strings.TrimPrefix(text, arrow))
	}
	if state, rest, ends := strings.Cut(text, Terminal); ends && (state == "" || isState(state+Terminal)) {
		return Target{state + Terminal, OneLine(rest)}
	}
	if isState(text) {
		return Target{State: text}
	}
	if guard, after, closed := strings.Cut(text, "]"); closed && strings.HasPrefix(guard, "[") {
		if state, action := CutEvent(strings.TrimLeft(after, " :→->")); state != "" {
			return Target{state, Join(" ", guard+"]", action)}
		}
	}
	if state, action, _ := strings.Cut(text, "("); strings.HasSuffix(action, ")") && isState(strings.TrimSpace(state)) {
		return Target{strings.TrimSpace(state), "/ " + OneLine(strings.TrimSuffix(action, ")"))}
	}
	state, rest := CutEvent(text)
	return Target{state, rest}
}
