package machines

import (
	"pairlab/model"
	"pairlab/model/machine"
	machinedoc "pairlab/ui/document/machines"
	"pairlab/ui/workbench"
)

// verdictKeys decide cells, in the table and in the review.
func (m *Mode) verdictKeys(selected func() (machine.Cell, bool)) []workbench.Key {
	needCell := need(m, selected, "there is no cell to decide under the cursor")
	decide := func(verdict machine.Verdict) func() {
		return func() {
			cell, _ := selected()
			m.decide(verdict, cell)
		}
	}
	return []workbench.Key{
		{Keys: []string{"I"}, Name: "ignored", Footer: true, Disabled: needCell, Run: decide(machine.Ignored),
			Help: "Put - in the cell: the event can occur here, and changes nothing."},
		{Keys: []string{"X"}, Name: "cannot happen", Footer: true, Disabled: needCell, Run: decide(machine.Never),
			Help: "Put N/A in the cell: the event cannot occur here."},
		{Keys: []string{"_"}, Name: "answer the rest", Label: label("all the rest"), Footer: true, Disabled: m.needOpenCell,
			Run:  func() { m.decideRest(selected()) },
			Help: "Give one answer to all the open questions, or to all those of this state."},
	}
}

var verdictWords = map[machine.Verdict]string{machine.Undecided: "undecided", machine.Ignored: "ignored",
	machine.Never: "cannot happen"}

func (m *Mode) decide(verdict machine.Verdict, cell machine.Cell) {
	shown := m.machine()
	state, event, what := shown.States[cell.State].Name, shown.Events[cell.Event], shown.DescribeCell(cell)
	m.apply("decide "+what, machinedoc.Decide(verdict, state, event), what+": "+verdictWords[verdict]+".")
	m.table.find(state, event)
}

func (m *Mode) needOpenCell() string {
	if m.doc.Review().UndecidedCount == 0 {
		return "every cell is decided"
	}
	return m.needSound()
}

// decideRest offers one answer for all the undecided cells, or for those in the row of a cell.
func (m *Mode) decideRest(at machine.Cell, onCell bool) {
	shown, picker := m.machine(), workbench.Picker{Title: "One answer for the rest"}
	var all, row []machine.Cell
	for _, f := range m.doc.Review().Undecided {
		if all = append(all, f.Cell); onCell && f.Cell.State == at.State {
			row = append(row, f.Cell)
		}
	}
	offer := func(cells []machine.Cell, where string) {
		what := model.Plural(len(cells), "open cell") + " " + where
		for _, verdict := range []machine.Verdict{machine.Ignored, machine.Never} {
			edit := machinedoc.Plain(machine.DecideOpen(shown, cells, verdict))
			picker.Options = append(picker.Options, workbench.Option{Name: what, Detail: verdictMeanings[verdict],
				Run: func() { m.apply("decide "+what, edit, what+": "+verdictWords[verdict]+". Press u to undo.") }})
		}
	}
	offer(all, "in the machine")
	if len(row) > 0 && len(row) < len(all) {
		offer(row, "in "+shown.States[at.State].Name)
	}
	m.shell.Pick(picker)
}

var verdictMeanings = map[machine.Verdict]string{machine.Ignored: "the event is ignored",
	machine.Never: "the event cannot happen"}
