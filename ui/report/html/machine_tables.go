package html

import (
	"slices"

	"pairlab/engine/tour"
	"pairlab/model"
	"pairlab/model/machine"
	"pairlab/model/machine/statetable"
)

// Past these sizes a table is of no use on a page.
const mostGridCells, mostMatrixStates = 10_000, 30

// stateGrid is the state table, with each transition apart so that a test can light it.
type stateGrid struct {
	Events []string
	Rows   []stateRow
}

type stateRow struct {
	Name  string
	Cells []stateCell
}

type stateCell struct {
	Targets []cellTarget
	Verdict machine.Verdict
}

type cellTarget struct {
	machine.Target
	Transition machine.TransitionID
	Missing    bool
}

func stateGridOf(m *machine.Machine, transitions *tour.Coverage) *stateGrid {
	if len(m.States)*len(m.Events) > mostGridCells {
		return nil
	}
	grid := &stateGrid{}
	for _, event := range m.Events {
		grid.Events = append(grid.Events, machine.EventTitle(event))
	}
	for s, state := range m.States {
		row := stateRow{state.Display(), make([]stateCell, len(m.Events))}
		for e := range row.Cells {
			row.Cells[e].Verdict = m.Verdict(machine.Cell{State: machine.StateID(s), Event: machine.EventID(e)})
		}
		for id, end := m.Out(machine.StateID(s)); id < end; id++ {
			cell := &row.Cells[m.Transitions[id].Event]
			cell.Targets = append(cell.Targets, cellTarget{m.Target(id), id, transitions.Lacks(tour.Item(id))})
		}
		grid.Rows = append(grid.Rows, row)
	}
	return grid
}

// matrix is the relation matrix or one of its powers.
type matrix struct {
	*model.Table
	Power int
	Noun  string
}

// matricesOf gives the relation matrix, its square, and the power for the level asked for.
func matricesOf(m *machine.Machine, level tour.Level) []matrix {
	if len(m.States) > mostMatrixStates {
		return nil
	}
	var matrices []matrix
	for _, l := range slices.Compact([]tour.Level{0, 1, max(level, 1)}) {
		if t, err := statetable.Matrix(m, int(l)); err == nil {
			matrices = append(matrices, matrix{t, int(l) + 1, l.Noun()})
		}
	}
	return matrices
}
