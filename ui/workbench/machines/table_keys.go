package machines

import (
	"strings"

	"pairlab/model"
	"pairlab/model/machine"
	machinedoc "pairlab/ui/document/machines"
	"pairlab/ui/workbench"
)

func (p *tablePane) view() workbench.View {
	m := p.mode
	needCell := need(m, p.selected, "the table needs a state and an event")
	return workbench.View{
		Name: tableView, Draw: p.draw, Cursor: p, Text: func(row int) string { return m.machine().States[row].Name },
		Keys: append(append([]workbench.Key{
			{Keys: []string{"enter", "e"}, Name: "edit cell", Label: label("edit"), Footer: true, Disabled: needCell,
				Run:  func() { cell, _ := p.selected(); m.editCell(cell, true) },
				Help: "Type the next state, with any [guard] or / action; a semicolon parts several."},
		}, m.verdictKeys(p.selected)...),
			workbench.Key{Keys: []string{"d", "delete"}, Name: "clear cell", Label: label("clear"), Footer: true, Disabled: needCell,
				Run: func() { cell, _ := p.selected(); m.decide(machine.Undecided, cell.State, cell.Event) }, Help: "Make the cell undecided."}),
	}
}

// verdictKeys decide cells, in the table and in the review.
func (m *Mode) verdictKeys(selected func() (machine.Cell, bool)) []workbench.Key {
	needCell := need(m, selected, "there is no cell to decide under the cursor")
	decide := func(verdict machine.Verdict) func() {
		return func() {
			cell, _ := selected()
			m.decide(verdict, cell.State, cell.Event)
		}
	}
	return []workbench.Key{
		{Keys: []string{"I"}, Name: "ignored", Footer: true, Disabled: needCell, Run: decide(machine.Ignored),
			Help: "Put - in the cell: the event can occur here, and changes nothing."},
		{Keys: []string{"X"}, Name: "cannot happen", Footer: true, Disabled: needCell, Run: decide(machine.Never),
			Help: "Put N/A in the cell: the event cannot occur here."},
		{Keys: []string{"A"}, Name: "decide the rest of the row", Label: label("whole row"), Footer: true, Disabled: needCell,
			Run: func() { cell, _ := selected(); m.decideRow(cell.State) }, Help: "Give one answer for all undecided cells of the state."},
	}
}

func (m *Mode) editCell(cell machine.Cell, inPlace bool) {
	shown := m.machine()
	state, event := shown.States[cell.State].Name, shown.Events[cell.Event]
	m.draft(draft{
		Prompt: workbench.Prompt{
			Title: shown.DescribeCell(cell) + " →", Text: strings.TrimPrefix(shown.CellText(cell), string(machine.Undecided)), InPlace: inPlace,
			Hint:     "The next state, as Full [guard] / action; or - for ignored, or N/A for cannot happen.",
			Complete: listCompleter(shown.StateNames(), []string{string(machine.Ignored), string(machine.Never)}),
		},
		step: "edit " + shown.DescribeCell(cell), emptyEdits: true,
		edit:   func(text string) machinedoc.Edit { return machinedoc.SetCell(state, event, text) },
		follow: func(string) { m.table.find(state, event) },
	})
}

// find takes the cursor to a cell by its names, since an edit may reorder the table.
func (p *tablePane) find(state, event string) {
	if cell, known := p.mode.machine().Cell(state, event); known {
		p.show(cell)
	}
}

var verdictWords = map[machine.Verdict]string{machine.Undecided: "undecided", machine.Ignored: "ignored", machine.Never: "cannot happen"}

func (m *Mode) decide(verdict machine.Verdict, s machine.StateID, events ...machine.EventID) {
	shown := m.machine()
	state, names := shown.States[s].Name, make([]string, len(events))
	for i, e := range events {
		names[i] = shown.Events[e]
	}
	what := shown.DescribeCell(machine.Cell{State: s, Event: events[0]})
	if len(events) > 1 {
		what = model.Plural(len(events), "cell") + " of " + state
	}
	m.apply("decide "+what, machinedoc.Decide(verdict, state, names...), what+": "+verdictWords[verdict]+".")
	m.table.find(state, names[0])
}

func (m *Mode) decideRow(s machine.StateID) {
	shown := m.machine()
	var open []machine.EventID
	for e := range machine.EventID(len(shown.Events)) {
		if cell := (machine.Cell{State: s, Event: e}); shown.At(cell) == nil && shown.Verdict(cell) == machine.Undecided {
			open = append(open, e)
		}
	}
	if open == nil {
		m.shell.Warn("each cell of " + shown.States[s].Name + " is decided")
		return
	}
	m.shell.Confirm(shown.States[s].Name+" has "+model.Plural(len(open), "undecided cell")+". In that state, those events",
		workbench.Answer{Key: "I", Name: "are ignored", Run: func() { m.decide(machine.Ignored, s, open...) }},
		workbench.Answer{Key: "X", Name: "cannot happen", Run: func() { m.decide(machine.Never, s, open...) }})
}
