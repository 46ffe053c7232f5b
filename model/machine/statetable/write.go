package statetable

import (
	"fmt"
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/machine"
)

func checkSize(rows, columns int) error {
	if rows*columns > machine.MaxCells {
		return fmt.Errorf("the table would have %s, over the limit of %s; write the list of transitions instead",
			model.Plural(rows*columns, "cell"), model.Plural(machine.MaxCells, "cell"))
	}
	return nil
}

// Grid gives the state table: states by events, with the next state in each cell.
func Grid(m *machine.Machine) (*model.Table, error) {
	if err := checkSize(len(m.States), len(m.Events)); err != nil {
		return nil, err
	}
	t := &model.Table{Header: []string{"State"}}
	for _, event := range m.Events {
		t.Header = append(t.Header, machine.EventTitle(event))
	}
	for s, state := range m.States {
		if state.Name == machine.Terminal {
			continue
		}
		row := []string{heading{state.Name, len(m.Starts) > 1 && m.IsStart(machine.StateID(s)), state.Final}.String()}
		for e := range m.Events {
			row = append(row, m.CellText(machine.Cell{State: machine.StateID(s), Event: machine.EventID(e)}))
		}
		t.Rows = append(t.Rows, row)
	}
	return t, nil
}

// List gives a row for the start, and for each transition, final state and decision.
func List(m *machine.Machine) *model.Table {
	t := &model.Table{Header: []string{"from", "event", "to"}}
	c := m.Chart()
	columns := FindColumns(t)
	for _, e := range entries(c) {
		t.Rows = append(t.Rows, columns.cells(e, len(t.Header)))
	}
	addBareStates(t, columns, c)
	return t
}

// Matrix gives the relation matrix, from-state by to-state. With no switch a
// cell lists the events; with N, it counts the N-switch sequences.
func Matrix(m *machine.Machine, switches int) (*model.Table, error) {
	if err := checkSize(len(m.States), len(m.States)); err != nil {
		return nil, err
	}
	t := &model.Table{Header: slices.Concat([]string{"From"}, m.StateNames())}
	for s, state := range m.States {
		t.Rows = append(t.Rows, slices.Concat([]string{state.Name}, MatrixRow(m, machine.StateID(s), switches)))
	}
	return t, nil
}

// MatrixRow gives the cells of one row of Matrix.
func MatrixRow(m *machine.Machine, from machine.StateID, switches int) []string {
	cells := make([]string, len(m.States))
	if switches > 0 {
		counts := m.MatrixRow(from, switches+1)
		for to := range counts {
			cells[to] = counts[to].String()
		}
		return cells
	}
	events := map[machine.StateID][]string{}
	for _, t := range m.Leaving(from) {
		events[t.To] = append(events[t.To], machine.EventTitle(machine.OneLine(t.Label)))
	}
	for to, labels := range events {
		cells[to] = strings.Join(labels, ", ")
	}
	return cells
}
