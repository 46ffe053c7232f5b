package workbench

import (
	"image"
	"math"
)

const (
	// Below this size only the focused pane shows.
	leastWidth, leastHeight = 56, 12
	// border is what a pane's box takes of its width and its height.
	border = 2
)

// arrange gives each pane its area within the room between header and footer.
func (s *Shell) arrange(room image.Rectangle) {
	for i := range s.panes {
		s.panes[i].area = image.Rectangle{}
	}
	switch {
	case s.zoomed || room.Dx() < leastWidth || room.Dy() < leastHeight:
		s.panes[s.focus].area = room
	case s.projector:
		s.stack(room, min(s.focus, mainPane), detailPane)
	default:
		left, right := room, room
		left.Max.X = room.Min.X + s.leftWidth(room.Dx())
		right.Min.X = left.Max.X
		s.stack(left, 0, 1, 2)
		s.stack(right, mainPane, detailPane)
	}
}

// leftWidth gives the left column what its views ask for, from a quarter to a
// third of the screen; a little more where the screen is narrow.
func (s *Shell) leftWidth(total int) int {
	width := max(total/4, 23)
	for i := range mainPane {
		if wish := s.panes[i].view().Width; wish != nil {
			width = max(width, wish()+border)
		}
	}
	return min(width, max(total/3, min(28, total/2)))
}

// stack sets panes one above the other.
func (s *Shell) stack(room image.Rectangle, panes ...int) {
	wishes := make([]int, len(panes))
	for i, pane := range panes {
		wishes[i] = math.MaxInt
		if lines := s.panes[pane].view().Lines; lines != nil {
			wishes[i] = max(lines(), 1) + border
		}
	}
	top := room.Min.Y
	for i, height := range share(room.Dy(), wishes) {
		s.panes[panes[i]].area = image.Rect(room.Min.X, top, room.Max.X, top+height)
		top += height
	}
}

// share deals lines out in turn to those who still wish for more, and then
// to all alike, so that a small change of content moves no border.
func share(total int, wishes []int) []int {
	heights := make([]int, len(wishes))
	for ; total > 0; total-- {
		next := 0
		for i := range heights {
			wants, nextWants := heights[i] < wishes[i], heights[next] < wishes[next]
			if wants && !nextWants || wants == nextWants && heights[i] <= heights[next] {
				next = i
			}
		}
		heights[next]++
	}
	roundUp(heights, wishes)
	return heights
}

// roundUp lets a pane that is nearly whole take its last lines from a later one that scrolls in any case.
func roundUp(heights, wishes []int) {
	const nearly, leastLeft = 2, 7
	for i := range heights {
		for j := i + 1; j < len(heights); j++ {
			if short := wishes[i] - heights[i]; short > 0 && short <= nearly && heights[j] < wishes[j] && heights[j]-short >= leastLeft {
				heights[i], heights[j] = wishes[i], heights[j]-short
			}
		}
	}
}

// Size is that of the terminal, for a mode whose panes share their room by it.
func (s *Shell) Size() (width, height int) { return s.width, s.height }

// WidthOf is the width inside a view's pane, for a Lines that depends on how its text wraps.
func (s *Shell) WidthOf(view string) int {
	left := s.leftWidth(s.width)
	for i := range s.panes {
		switch {
		case s.panes[i].view().Name != view || s.zoomed || s.projector || s.width < leastWidth:
		case i < mainPane:
			return left - border
		default:
			return s.width - left - border
		}
	}
	return s.width - border
}
