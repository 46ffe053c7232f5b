package machines

import (
	"slices"
	"strings"

	"pairlab/engine/tour"
	"pairlab/model"
	"pairlab/model/machine"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// Advice implements workbench.Advisor: what is wrong, or else the thing under the cursor in words.
func (m *Mode) Advice() widget.Text {
	switch view, spot := m.shell.Focused(), &m.spot; {
	case view == reviewView:
		return m.review.advice()
	case m.doc.Stale():
		return problemText(m.doc.File().Errors()[0])
	case m.doc.Answer().Failure != nil:
		return widget.S(theme.Bad, theme.GlyphMissing+" "+m.doc.Answer().Failure.Error())
	case view == testsView:
		return m.tests.advice()
	case view == matrixView:
		return m.matrix.advice()
	case view == coverageView && spot.state == none:
		return widget.S(theme.Muted, "An N-switch sequence is N+1 transitions in a row.")
	case spot.transition != none:
		return m.transitionAdvice(spot.transition)
	case spot.state != none && spot.event != none:
		return m.cellAdvice(machine.Cell{State: spot.state, Event: spot.event})
	case spot.state != none:
		return m.stateAdvice(spot.state)
	}
	return nil
}

func (m *Mode) stateAdvice(s machine.StateID) widget.Text {
	state := m.machine().States[s]
	path := slices.Clone(state.Within)
	slices.Reverse(path)
	text := widget.S(theme.Muted, strings.Join(append(path, ""), " › ")).Add(theme.Name|theme.Bold, state.Name)
	return widget.Join(": ", text, optional(theme.Plain, state.Description))
}

func (m *Mode) transitionAdvice(id machine.TransitionID) widget.Text {
	shown := m.machine()
	text, t := pathText(shown, id), shown.Transitions[id]
	switch a := m.answer(); {
	case a.Goal == nil || !shown.States[t.From].Reachable:
	case a.Levels.At(tour.AllTransitions).Lacks(tour.Item(id)):
		text = text.Add(theme.Bad, " is in no test")
	default:
		text = text.Add(theme.Plain, " is in "+model.Plural(a.Levels.At(tour.AllTransitions).Holders(tour.Item(id)), "test"))
	}
	if t.Owner != shown.States[t.From].Name {
		text = text.Add(theme.Muted, "; drawn from the composite state "+t.Owner)
	}
	return text
}

func (m *Mode) cellAdvice(cell machine.Cell) widget.Text {
	shown := m.machine()
	state, event := widget.S(theme.Name|theme.Bold, shown.States[cell.State].Name), labelText(shown.Events[cell.Event])
	switch ids, verdict := shown.At(cell), shown.Verdict(cell); {
	case len(ids) == 1:
		return m.transitionAdvice(ids[0])
	case len(ids) > 1:
		return state.Add(theme.Muted, " × ").Append(event).Add(theme.Plain, ": "+shown.CellText(cell))
	case verdict == machine.Ignored:
		return state.Add(theme.Plain, " ignores ").Append(event).Add(theme.Plain, ": it can occur, and changes nothing")
	case verdict == machine.Never:
		return event.Add(theme.Plain, " cannot happen in ").Append(state)
	}
	return widget.S(theme.Warn|theme.Bold, "? ").Add(theme.Plain, "What does ").Append(event).Add(theme.Plain, " do in ").Append(state).
		Add(theme.Plain, "? ").Append(widget.KeyHint("enter", "names the next state"))
}
