package machines

import (
	"slices"
	"strings"

	"pairlab/engine/tour"
	"pairlab/model/machine"
	machinedoc "pairlab/ui/document/machines"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// statesView lists the states outward from the start.
type statesView struct {
	widget.List
	mode *Mode
}

func (p *statesView) Tab() workbench.View {
	m := p.mode
	needState := need(m, p.selected, "the machine has no state yet")
	return workbench.View{
		Name: statesTab, Draw: p.draw, Cursor: p, Lines: m.namesLines,
		Text: func(i int) string { return m.machine().States[i].Name + " " + caption(&m.machine().States[i]) },
		Keys: []workbench.Key{
			{Keys: []string{"a"}, Name: "add state", Footer: true, Disabled: m.needSound, Run: p.add,
				Help: "Type one name, or several with commas between them."},
			{Keys: []string{"enter", "e"}, Name: "rename state", Label: label("rename"), Footer: true, Disabled: needState,
				Run:  p.rename,
				Help: "The name also changes in the arrows, the decisions and the tests."},
			{Keys: []string{"d", "delete"}, Name: "delete state", Label: label("delete"), Footer: true, Disabled: needState,
				Run:  p.delete,
				Help: "Delete the state with its arrows and decisions."},
			{Keys: []string{"^"}, Name: "initial state", Label: label("initial"), Footer: true, Disabled: needState,
				Run:  p.makeInitial,
				Help: "Make it the state in which each test starts."},
			m.finalKey(p.selected, "the machine has no state yet"),
		},
	}
}

// namesLines suits both tabs of the first pane.
func (m *Mode) namesLines() int { return max(len(m.machine().States), len(m.machine().Events), 2) }

// Len implements widget.Cursor.
func (p *statesView) Len() int { return len(p.mode.machine().States) }

func (p *statesView) selected() (machine.StateID, bool) {
	p.SetLen(p.Len())
	return machine.StateID(p.Index()), p.Len() > 0
}

func (p *statesView) state() machine.State {
	s, _ := p.selected()
	return p.mode.machine().States[s]
}

func (p *statesView) Light(spot *spotlight) {
	if s, ok := p.selected(); ok {
		spot.state = s
	}
}

func (p *statesView) draw(c widget.Canvas) {
	shown := p.mode.machine()
	if len(shown.States) == 0 {
		p.mode.hint(c, p.mode.addKeys(statesTab, "1")+" to add a state, such as Idle.")
	}
	const roomForDescription = 14
	names := p.mode.table.content().Columns[0].Width + 2
	p.Draw(c, len(shown.States), func(i int) widget.Item {
		state := &shown.States[i]
		item := widget.Item{Text: widget.S(theme.Name, state.Name), Note: p.note(machine.StateID(i))}
		if room := c.W - widget.ListMargin - names; caption(state) != "" && room >= roomForDescription {
			gap := widget.Pad("", max(names-item.Text.Width(), 1))
			item.Text = item.Text.Add(theme.Muted, gap+widget.Fit(caption(state), room-item.Note.Width()-1))
		}
		return item
	})
}

// note is the gravest thing to know about a state.
func (p *statesView) note(s machine.StateID) widget.Text {
	shown := p.mode.machine()
	switch state := shown.States[s]; {
	case !state.Reachable:
		return widget.S(theme.Warn, theme.GlyphWarning+" unreachable")
	case p.mode.impossible(tour.AllStates, tour.Item(s)):
		return widget.S(theme.Warn, theme.GlyphWarning+" impossible")
	case p.mode.uncovered(tour.AllStates, tour.Item(s)):
		return missingMark()
	case !state.Final && !shown.CanLeave(s):
		return widget.S(theme.Warn, theme.GlyphWarning+" dead end")
	case shown.IsStart(s):
		return widget.S(theme.Muted, "initial")
	case state.Final:
		return widget.S(theme.Muted, "final")
	}
	return nil
}

// find takes the cursor to the last state of a typed list.
func (p *statesView) find(names string) {
	name := names[strings.LastIndex(names, ",")+1:]
	if s, ok := p.mode.machine().State(p.mode.doc.Source().StateID(name)); ok {
		p.Select(int(s))
	}
}

func (p *statesView) add() {
	p.mode.draft(draft{
		Prompt: workbench.Prompt{Title: "New state",
			Hint: "A name, or several with commas between them. Then draw its arrows in Transitions or in the Table."},
		step: "add a state", edit: machinedoc.AddStates, follow: p.find,
	})
}

func (p *statesView) rename() {
	old := p.state().Name
	p.mode.draft(draft{
		Prompt: workbench.Prompt{Title: "Rename state", Text: old, InPlace: true,
			Hint: "The name also changes in the arrows, the decisions and the tests."},
		step: "rename " + old, edit: func(name string) machinedoc.Edit { return machinedoc.RenameState(old, name) },
	})
}

func (p *statesView) delete() { p.mode.delete(p.state().Name, machine.DeleteState(p.state().Name)) }

func (p *statesView) makeInitial() {
	name := p.state().Name
	p.mode.apply("start in "+name, machinedoc.Plain(machine.SetStart(name)), "Each test now starts in "+name+".")
	p.find(name)
}

// finalKey marks a state final, in States and in Review.
func (m *Mode) finalKey(selected func() (machine.StateID, bool), otherwise string) workbench.Key {
	return workbench.Key{
		Keys: []string{"$"}, Name: "final state", Label: label("final"), Footer: true, Disabled: need(m, selected, otherwise),
		Run:  func() { s, _ := selected(); m.toggleFinal(m.machine().States[s]) },
		Help: "Mark the state as final (the machine may stop there), or remove the mark.",
	}
}

// caption is the display name and the description.
func caption(state *machine.State) string { return machine.Join(", ", state.Title, state.Description) }

func (m *Mode) toggleFinal(state machine.State) {
	outcome := state.Name + " is final: the machine may stop there."
	if state.Final {
		outcome = state.Name + " is no longer final."
	}
	m.apply("change whether "+state.Name+" is final", machinedoc.Plain(machine.SetFinal(state.Name, !state.Final)), outcome)
}

func (p *statesView) Advice() widget.Text {
	if p.Len() == 0 {
		return nil
	}
	state := p.state()
	path := slices.Clone(state.Within)
	slices.Reverse(path)
	text := widget.S(theme.Muted, strings.Join(append(path, ""), " › ")).Add(theme.Name|theme.Bold, state.Name)
	return widget.Join(": ", text, optional(theme.Plain, caption(&state)))
}
