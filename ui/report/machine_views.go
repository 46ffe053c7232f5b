package report

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"pairlab/engine/tour"
	"pairlab/model"
	"pairlab/model/machine"
	"pairlab/model/machine/statetable"
	"pairlab/ui/diagram"
	"pairlab/ui/widget"
)

// drawing is a diagram's layout in pixels.
type drawing struct {
	Size   image.Point
	Boxes  []drawnBox
	Arrows []drawnArrow
}

type drawnBox struct {
	diagram.Box
	Frame image.Rectangle
	Texts []drawnText
	// Entry is the path of the start's arrow, and Dot where it begins.
	Entry string
	Dot   image.Point
	Idle  bool
}

type drawnArrow struct {
	Transition  machine.TransitionID
	Path, Title string
	Texts       []drawnText
	Missing     bool
}

type drawnText struct {
	At    image.Point
	Width int
	Text  string
}

const (
	// A character cell of the layout, in pixels.
	cellWidth, cellHeight = 8, 20
	// pageCells is the width of the page, in cells.
	pageCells = 138
	// Past these sizes a view is of no use on a page.
	mostDrawn, mostGridCells, mostMatrixStates = 60, 10_000, 30
)

func centre(cell image.Point) image.Point {
	return image.Pt(cell.X*cellWidth+cellWidth/2, cell.Y*cellHeight+cellHeight/2)
}

func textAt(cell image.Point, text string) drawnText {
	text = strings.TrimRight(text, " ")
	return drawnText{image.Pt(cell.X*cellWidth, cell.Y*cellHeight+cellHeight*7/10), widget.Width(text) * cellWidth, text}
}

func pathOf(points ...image.Point) string {
	var path strings.Builder
	for _, at := range points {
		fmt.Fprintf(&path, " %d,%d", at.X, at.Y)
	}
	return "M" + path.String()
}

func untaken(transitions *tour.Coverage, id machine.TransitionID) bool {
	return int(id) < transitions.Total && transitions.Holders(tour.Item(id)) == 0
}

// draw draws the whole machine, or else the surroundings of each state.
func (b *machineBody) draw(m *machine.Machine, transitions *tour.Coverage) {
	if l := diagram.Nearest(diagram.Whole(m), pageCells, math.MaxInt32); l != nil && l.Size.X <= 2*pageCells {
		b.Drawings = []drawing{drawingOf(m, l, transitions)}
		return
	}
	b.Around, b.Undrawn = true, max(len(m.States)-mostDrawn, 0)
	for s := range machine.StateID(min(len(m.States), mostDrawn)) {
		b.Drawings = append(b.Drawings, drawingOf(m, diagram.Around(m, s, pageCells), transitions))
	}
}

func drawingOf(m *machine.Machine, l *diagram.Layout, transitions *tour.Coverage) drawing {
	d := drawing{Size: image.Pt(l.Size.X*cellWidth, l.Size.Y*cellHeight)}
	for _, b := range l.Boxes {
		box := drawnBox{Box: b, Frame: image.Rectangle{centre(b.Area.Min), centre(b.Area.Max.Sub(image.Pt(1, 1)))}, Idle: !m.States[b.State].Reachable}
		for i, line := range b.Lines {
			box.Texts = append(box.Texts, textAt(b.TextAt(i), line))
		}
		tip, back := image.Pt((box.Frame.Min.X+box.Frame.Max.X)/2, box.Frame.Min.Y), image.Pt(0, cellHeight)
		if l.Across {
			tip, back = image.Pt(box.Frame.Min.X, centre(b.TextAt(0)).Y), image.Pt(2*cellWidth, 0)
		}
		box.Dot, box.Entry = tip.Sub(back), pathOf(tip.Sub(back), tip)
		d.Boxes = append(d.Boxes, box)
	}
	for _, a := range l.Arrows {
		points := make([]image.Point, len(a.Path))
		for i, cell := range a.Path {
			points[i] = centre(cell)
		}
		arrow := drawnArrow{Transition: a.Transition, Path: pathOf(points...), Title: m.Describe(a.Transition), Missing: untaken(transitions, a.Transition)}
		for i, line := range a.Label {
			arrow.Texts = append(arrow.Texts, textAt(a.LabelAt.Add(image.Pt(0, i)), line))
		}
		d.Arrows = append(d.Arrows, arrow)
	}
	return d
}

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
		row := stateRow{state.Name, make([]stateCell, len(m.Events))}
		for e := range row.Cells {
			row.Cells[e].Verdict = m.Verdict(machine.Cell{State: machine.StateID(s), Event: machine.EventID(e)})
		}
		for id, end := m.Out(machine.StateID(s)); id < end; id++ {
			t := m.Transitions[id]
			_, rest := machine.CutEvent(t.Label)
			cell := &row.Cells[t.Event]
			cell.Targets = append(cell.Targets, cellTarget{machine.Target{State: m.States[t.To].Name, Rest: rest}, id, untaken(transitions, id)})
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
