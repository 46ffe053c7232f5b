package diagram

import (
	"image"

	"pairlab/model/machine"
)

// Layout is a diagram's geometry, in character cells.
type Layout struct {
	Size   image.Point
	Boxes  []Box
	Arrows []Arrow
	// Across says that ranks run from left to right, and not from the top down.
	Across bool
	// flaws counts what makes it harder to read: crossings, and text that is cut or left out.
	flaws int
}

// Box is a state.
type Box struct {
	State machine.StateID
	Area  image.Rectangle
	// Lines are the name, and the description if there is room.
	Lines        []string
	Start, Final bool
	// Bare is a neighbour of the state in focus: a name without a border.
	Bare bool
}

// Arrow is a transition.
type Arrow struct {
	Transition machine.TransitionID
	// Path runs from the border of one box to that of the other, with a point at each bend.
	Path []image.Point
	// Label's lines start at LabelAt. The cell before is free for a mark.
	Label   []string
	LabelAt image.Point
}

// fits reports whether the layout can be shown whole.
func (l *Layout) fits(width, height int) bool { return l.Size.X <= width && l.Size.Y <= height }

// Place is where a transition's label is or, if that is not drawn, a state's name.
func (l *Layout) Place(s machine.StateID, t machine.TransitionID) image.Rectangle {
	for _, a := range l.Arrows {
		if a.Transition == t {
			return a.labelArea()
		}
	}
	for _, b := range l.Boxes {
		if b.State == s && !b.Bare {
			return image.Rectangle{b.TextAt(0), b.TextAt(0).Add(image.Pt(widest(b.Lines), 1))}
		}
	}
	return image.Rectangle{}
}

// style is one way to lay a graph out.
type style struct {
	across bool
	// labelWidth and nameWidth are where text wraps or is cut.
	labelWidth, nameWidth int
	descriptions          bool
	// tight leaves out the spare stretches of line around a label.
	tight bool
	// brief leaves out the assignments to variables, which the tests show as values.
	brief bool
}

// margins are the cells of line before and after a label that stands in its arrow.
func (s style) margins(turns bool) (before, after int) {
	switch {
	case !s.tight:
		return 2, 2
	case turns:
		return 1, 1
	}
	return 2, 1
}

// point turns a place along the ranks and across them into a cell.
func (s style) point(along, across int) image.Point {
	if s.across {
		return image.Pt(along, across)
	}
	return image.Pt(across, along)
}

// either picks a measure by direction; a cell is twice as high as it is wide.
func (s style) either(across, down int) int {
	if s.across {
		return across
	}
	return down
}
