package machines

import (
	"strings"

	"pairlab/engine/tour"
	"pairlab/model"
	"pairlab/model/machine"
	machinedoc "pairlab/ui/document/machines"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// transitionsView lists the transitions that leave the state under the cursor of States.
type transitionsView struct {
	widget.List
	mode *Mode
	// width is the room that the last frame had for an item.
	width int
	// mostLines is kept, since finding it words hundreds of arrows.
	mostLines memo[surroundings, int]
}

func (p *transitionsView) Tab() workbench.View {
	return workbench.View{
		Name: transitionsTab, Title: p.title, Draw: p.draw, Cursor: p, Lines: p.lines,
		Why: p.mode.whyTransition, Keys: p.mode.arrowKeys(p.selected),
		Text: func(i int) string { return p.mode.machine().Describe(p.first() + machine.TransitionID(i)) },
	}
}

// arrowKeys edit transitions, in the list and in the diagram.
func (m *Mode) arrowKeys(selected func() (machine.TransitionID, bool)) []workbench.Key {
	needArrow := need(m, selected, "there is no transition under the cursor")
	onArrow := func(title string, do func(machine.Arrow)) func() {
		return func() {
			id, _ := selected()
			m.pickArrow(title, id, do)
		}
	}
	return []workbench.Key{
		{Keys: []string{"a"}, Name: "add transition", Footer: true, Disabled: m.needSound, Run: m.addArrow,
			Help: "Type an arrow, as Idle --> Busy : start. New states and events come with it."},
		{Keys: []string{"enter", "e"}, Name: "edit transition", Label: label("edit"), Footer: true, Disabled: needArrow,
			Run:  onArrow("Edit", m.editArrow),
			Help: "Change its states, event, [guard] or / action."},
		{Keys: []string{"d", "delete"}, Name: "delete transition", Label: label("delete"), Footer: true, Disabled: needArrow,
			Run:  onArrow("Delete", m.deleteArrow),
			Help: "Delete the arrow; its cell becomes undecided."},
	}
}

func (p *transitionsView) title() string {
	if _, ok := p.mode.states.selected(); ok && widget.Width(" 2 "+transitionsTab+": "+p.mode.states.state().Name) < p.width+2 {
		return p.mode.states.state().Name
	}
	return ""
}

// lines suits the state with the most arrows, so that the panes keep still as the cursor passes through the states.
func (p *transitionsView) lines() int {
	shown := p.mode.machine()
	return p.mostLines.get(surroundings{machine: shown, width: p.width}, func(surroundings) int {
		most := 2
		for s := range min(len(shown.States), 100) {
			lines := 0
			for t, end := shown.Out(machine.StateID(s)); t < end && lines < 100; t++ {
				lines += 1 + len(p.item(t).More)
			}
			most = max(most, lines)
		}
		return most
	})
}

func (p *transitionsView) Advice() widget.Text {
	if id, ok := p.selected(); ok {
		return p.mode.transitionAdvice(id)
	}
	return p.mode.states.Advice()
}

// whyTransition explains the transition under the cursor if it is impossible.
func (m *Mode) whyTransition() bool {
	id := m.spot.transition
	if id == none || !m.impossible(tour.AllTransitions, tour.Item(id)) {
		return false
	}
	m.explainImpossible(m.answer().Levels.At(tour.AllTransitions), tour.Item(id))
	return true
}

func (p *transitionsView) first() machine.TransitionID {
	s, _ := p.mode.states.selected()
	first, _ := p.mode.machine().Out(s)
	return first
}

// Len implements widget.Cursor.
func (p *transitionsView) Len() int {
	if s, ok := p.mode.states.selected(); ok {
		return len(p.mode.machine().Leaving(s))
	}
	return 0
}

func (p *transitionsView) selected() (machine.TransitionID, bool) {
	p.SetLen(p.Len())
	if p.Len() == 0 {
		return none, false
	}
	return p.first() + machine.TransitionID(p.Index()), true
}

func (p *transitionsView) Light(spot *spotlight) {
	p.mode.states.Light(spot)
	if id, ok := p.selected(); ok {
		spot.point(p.mode.machine(), id)
	}
}

func (p *transitionsView) draw(c widget.Canvas) {
	p.Shy, p.width = true, c.W-widget.ListMargin
	if p.Len() == 0 {
		p.mode.hint(c, p.mode.addKeys(transitionsTab, "2")+" to add an arrow, such as Idle --> Busy : start")
	}
	p.Draw(c, p.Len(), func(i int) widget.Item { return p.item(p.first() + machine.TransitionID(i)) })
}

func (p *transitionsView) item(id machine.TransitionID) widget.Item {
	shown := p.mode.machine()
	t := &shown.Transitions[id]
	item := widget.Item{Text: labelText(t.Label), Lit: id == p.mode.spot.transition}
	head := widget.S(theme.Muted, " → ").Add(theme.Name, shown.States[t.To].Name)
	if p.width == 0 || item.Text.Width()+head.Width() <= p.width {
		item.Text = item.Text.Append(head)
	} else {
		item.More = []widget.Text{head}
	}
	if p.mode.uncovered(tour.AllTransitions, tour.Item(id)) {
		item.Note = missingMark()
	} else if p.mode.impossible(tour.AllTransitions, tour.Item(id)) {
		item.Note = widget.S(theme.Warn, theme.GlyphWarning)
	}
	return item
}

const arrowHint = "From --> To : event [guard] / action. An action such as n++ makes n a variable."

func (m *Mode) addArrow() {
	start := ""
	if _, ok := m.states.selected(); ok && !m.states.state().Terminal {
		start = m.states.state().Name + " --> "
	}
	m.draft(draft{
		Prompt: workbench.Prompt{Title: "New transition", Text: start, Hint: arrowHint, Highlight: highlightArrow,
			Complete: arrowCompleter(m.machine())},
		step:   "add a transition",
		edit:   func(text string) machinedoc.Edit { return machinedoc.AddArrows(overOffer(start, text)) },
		follow: func(text string) { m.findArrow(overOffer(start, text)) },
	})
}

// overOffer drops the offered "From --> " where a whole arrow has been typed or pasted after it.
func overOffer(offer, text string) string {
	typed := strings.TrimPrefix(text, offer)
	states, _, _ := strings.Cut(typed, ":")
	if from, to, _ := machine.CutArrow(states); from != "" && to != "" {
		return typed
	}
	return text
}

// findArrow takes the cursors to an arrow that is being typed.
func (m *Mode) findArrow(text string) {
	from, _, words := machine.CutArrow(text)
	m.states.find(from)
	if s, ok := m.states.selected(); ok {
		for i, t := range m.machine().Leaving(s) {
			if t.Label == words {
				m.transitions.Select(i)
			}
		}
	}
}

// pickArrow finds the written arrow behind a transition. One that passes a choice has several, so it asks which.
func (m *Mode) pickArrow(title string, id machine.TransitionID, do func(machine.Arrow)) {
	f := m.doc.Source()
	arrows := []machine.Arrow{f.Chart.Arrows[m.machine().Transitions[id].Arrow]}
	seen := map[string]bool{}
	for i := 0; i < len(arrows); i++ {
		if n := f.Chart.Node(arrows[i].To); n != nil && n.Choice && !seen[n.ID] {
			seen[n.ID] = true
			for _, a := range f.Chart.Arrows {
				if a.From == n.ID {
					arrows = append(arrows, a)
				}
			}
		}
	}
	if len(arrows) == 1 {
		do(arrows[0])
		return
	}
	picker := workbench.Picker{Title: title + " which arrow of the choice?"}
	for _, a := range arrows {
		picker.Options = append(picker.Options, workbench.Option{Name: machinedoc.ArrowText(a), Run: func() { do(a) }})
	}
	m.shell.Pick(picker)
}

func (m *Mode) editArrow(a machine.Arrow) {
	m.draft(draft{
		Prompt: workbench.Prompt{Title: "Edit transition", Text: machinedoc.ArrowText(a), Hint: arrowHint,
			Highlight: highlightArrow, Complete: arrowCompleter(m.machine())},
		step: "edit a transition", edit: func(text string) machinedoc.Edit { return machinedoc.ChangeArrow(a, text) },
		follow: m.findArrow,
	})
}

func (m *Mode) deleteArrow(a machine.Arrow) {
	m.delete(machinedoc.ArrowText(a), machine.DeleteArrow(a))
}

// Paste implements workbench.Paster: each pasted line becomes a transition.
func (m *Mode) Paste(text string) {
	m.apply("paste transitions", machinedoc.AddArrows(text), "Added the pasted arrows. Press u to undo.")
}

func (m *Mode) transitionAdvice(id machine.TransitionID) widget.Text {
	shown := m.machine()
	text, t := pathText(shown, id), shown.Transitions[id]
	switch a := m.answer(); {
	case a.Goal == nil || !shown.States[t.From].Reachable:
	case a.Level < tour.AllTransitions && len(a.Levels) < 2:
	case m.impossible(tour.AllTransitions, tour.Item(id)):
		text = text.Add(theme.Warn, " is impossible; ").Append(widget.KeyHint("w", "says why"))
	case !shown.Chosen(id):
		text = text.Add(theme.Muted, " is not among the parts to cover")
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
