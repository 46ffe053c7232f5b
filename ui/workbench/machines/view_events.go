package machines

import (
	"strings"

	"pairlab/model"
	"pairlab/model/machine"
	machinedoc "pairlab/ui/document/machines"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// eventsView lists the events, which are the columns of the state table.
type eventsView struct {
	widget.List
	mode *Mode
}

func (p *eventsView) Tab() workbench.View {
	m := p.mode
	needEvent := need(m, p.selected, "the machine has no event yet")
	return workbench.View{
		Name: eventsTab, Draw: p.draw, Cursor: p, Lines: m.namesLines, Text: func(i int) string { return m.machine().Events[i] },
		Keys: []workbench.Key{
			{Keys: []string{"a"}, Name: "add event", Footer: true, Disabled: m.needSound, Run: p.add,
				Help: "Add a column of undecided cells to the state table."},
			{Keys: []string{"enter", "e"}, Name: "rename event", Label: label("rename"), Footer: true, Disabled: needEvent,
				Run:  p.rename,
				Help: "Rename it on each arrow, decision and test; guards and actions stay."},
			{Keys: []string{"d", "delete"}, Name: "delete event", Label: label("delete"), Footer: true, Disabled: needEvent,
				Run:  p.delete,
				Help: "Delete the event with its arrows and decisions."},
		},
	}
}

// Len implements widget.Cursor.
func (p *eventsView) Len() int { return len(p.mode.machine().Events) }

func (p *eventsView) selected() (string, bool) {
	p.SetLen(p.Len())
	if p.Len() == 0 {
		return "", false
	}
	return p.mode.machine().Events[p.Index()], true
}

func (p *eventsView) Light(spot *spotlight) {
	if _, ok := p.selected(); !ok {
		return
	}
	shown := p.mode.machine()
	spot.event = machine.EventID(p.Index())
	for id, t := range shown.Transitions {
		if t.Event == spot.event {
			spot.light(shown, machine.TransitionID(id))
		}
	}
}

func (p *eventsView) draw(c widget.Canvas) {
	shown := p.mode.machine()
	if len(shown.Events) == 0 {
		p.mode.hint(c, p.mode.addKeys(eventsTab, "1")+" to add an event, such as start.")
	}
	arrows := make([]int, len(shown.Events))
	for i := range shown.Transitions {
		arrows[shown.Transitions[i].Event]++
	}
	p.Shy = true
	p.Draw(c, len(shown.Events), func(i int) widget.Item {
		return widget.Item{Text: labelText(shown.Events[i]), Note: widget.S(theme.Muted, model.Plural(arrows[i], "arrow")),
			Lit: p.mode.spot.event == machine.EventID(i)}
	})
}

func (p *eventsView) add() {
	p.mode.draft(draft{
		Prompt: workbench.Prompt{Title: "New event",
			Hint: "A name, or several with commas between them. Review then asks what each state does with it."},
		step: "add an event", edit: machinedoc.AddEvents,
		follow: func(names string) {
			if e, ok := p.mode.machine().Event(machine.OneLine(names[strings.LastIndex(names, ",")+1:])); ok {
				p.Select(int(e))
			}
		},
	})
}

func (p *eventsView) rename() {
	old, _ := p.selected()
	p.mode.draft(draft{
		Prompt: workbench.Prompt{Title: "Rename event", Text: old, InPlace: true,
			Hint: "The name also changes in the arrows, the decisions and the tests."},
		step: "rename " + machine.EventTitle(old),
		edit: func(name string) machinedoc.Edit { return machinedoc.RenameEvent(old, name) },
	})
}

func (p *eventsView) delete() {
	name, _ := p.selected()
	p.mode.delete(machine.EventTitle(name), machine.DeleteEvent(name))
}

func (p *eventsView) Advice() widget.Text { return nil }
