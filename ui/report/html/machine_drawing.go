package html

import (
	"fmt"
	"image"
	"math"
	"strings"

	"pairlab/engine/tour"
	"pairlab/model/machine"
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
	// mostDrawn bounds the states that get a drawing of their surroundings.
	mostDrawn = 60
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

// Beside reports whether the tests go beside the diagram. They go below one that is wide, or too low to be worth shrinking.
func (b machineBody) Beside() bool {
	const fits, fitsShrunk, low = 640, 860, 280 // pixels
	size := b.Drawings[0].Size
	return b.Around || size.X <= fits || (size.X <= fitsShrunk && size.Y > low)
}

func drawingOf(m *machine.Machine, l *diagram.Layout, transitions *tour.Coverage) drawing {
	d := drawing{Size: image.Pt(l.Size.X*cellWidth, l.Size.Y*cellHeight)}
	for _, b := range l.Boxes {
		frame := image.Rectangle{centre(b.Area.Min), centre(b.Area.Max.Sub(image.Pt(1, 1)))}
		box := drawnBox{Box: b, Frame: frame, Idle: !m.States[b.State].Reachable}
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
		arrow := drawnArrow{Transition: a.Transition, Path: pathOf(points...), Title: m.Describe(a.Transition)}
		arrow.Missing = transitions.Lacks(tour.Item(a.Transition))
		for i, line := range a.Label {
			arrow.Texts = append(arrow.Texts, textAt(a.LabelAt.Add(image.Pt(0, i)), line))
		}
		d.Arrows = append(d.Arrows, arrow)
	}
	return d
}
