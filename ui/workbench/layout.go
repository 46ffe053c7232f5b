package workbench

import (
	"image"
	"math"
	"slices"

	"pairlab/ui/widget"
)

const (
	// Below this size only the focused pane shows.
	leastWidth, leastHeight = 56, 12
	// border is what a pane's box takes of its width and its height.
	border = 2
	// leastAbove is what the main pane keeps while the one below it has the focus: its head and four rows.
	leastAbove = 7
)

// layout is all that the places of the panes depend on. While it stays the same, no border moves.
type layout struct {
	room              image.Rectangle
	statusHeight      int
	focus             int
	tab               int
	zoomed, projector bool
	shape             any
	// staged is the two panes that a guide points at, or zero.
	staged [2]int
}

// screenParts are the bands of the screen, from the top.
type screenParts struct{ header, room, guide, status, footer widget.Canvas }

// arrange divides the screen. The header, the status line and the footer have fixed heights.
func (s *Shell) arrange(screen widget.Canvas) (parts screenParts) {
	rest := screen
	takeBottom := func(lines int) widget.Canvas {
		lines = min(lines, rest.H)
		taken := rest.Below(rest.H - lines)
		rest = rest.Sub(0, 0, rest.W, rest.H-lines)
		return taken
	}
	parts.footer = takeBottom(1)
	parts.header = rest.Sub(0, 0, rest.W, s.headerHeight())
	rest = rest.Below(parts.header.H)
	if screen.H > leastHeight {
		parts.status = takeBottom(1)
	}
	parts.guide = takeBottom(s.guideHeight(rest.H))
	parts.room = rest

	now := layout{room: rest.Area(), statusHeight: parts.status.H, focus: s.focus, zoomed: s.zoomed, projector: s.projector}
	now.staged = s.stagedPanes()
	now.tab = s.panes[s.focus].tab
	if shaper, ok := s.mode.(Shaper); ok {
		now.shape = shaper.Shape()
	}
	if now != s.layout {
		s.layout = now
		s.placePanes(now.room)
	}
	return parts
}

func (s *Shell) placePanes(room image.Rectangle) {
	for i := range s.panes {
		s.panes[i].area = image.Rectangle{}
	}
	switch {
	case s.onePane():
		s.panes[s.focus].area = room
	case s.sideBySide():
		left, right := room, room
		left.Max.X, right.Min.X = s.width/2, s.width/2
		s.panes[s.layout.staged[0]].area, s.panes[s.layout.staged[1]].area = left, right
	case s.projector && s.layout.staged != [2]int{}:
		s.placeColumn(room, s.layout.staged[:]...)
	case s.projector:
		s.placeColumn(room, min(s.focus, mainPane), detailPane)
	default:
		left, right := room, room
		left.Max.X = s.leftWidth()
		right.Min.X = left.Max.X
		s.placeColumn(left, 0, 1, 2)
		s.placeColumn(right, mainPane, detailPane)
	}
}

func (s *Shell) onePane() bool {
	return s.zoomed || s.width < leastWidth || s.layout.room.Dy() < leastHeight && s.layout.staged == [2]int{}
}

// sideBySide reports whether the two panes that a guide points at are too high to be read one above the other.
func (s *Shell) sideBySide() bool {
	const roomForTwo = 18
	return s.layout.staged != [2]int{} && s.layout.room.Dy() < roomForTwo
}

// leftWidth gives the left column what its views ask for, from a quarter to a third of the screen.
// Pane 1 may take nearly half of a small screen, since it is where a test is read whole.
func (s *Shell) leftWidth() int {
	width := max(s.width/4, 23)
	for i := range mainPane {
		most := max(s.width/3, min(28, s.width/2))
		if i == 0 {
			most = max(most, min(52, s.width*47/100))
		}
		if wish := s.panes[i].view().Width; wish != nil {
			width = max(width, min(wish()+border, most))
		}
	}
	return width
}

// need is what a pane asks of its column, in lines with the border.
type need struct{ least, wish int }

func (s *Shell) placeColumn(room image.Rectangle, panes ...int) {
	needs := make([]need, len(panes))
	for i, pane := range panes {
		view := s.panes[pane].view()
		needs[i].wish = math.MaxInt
		if view.Lines != nil {
			needs[i].wish = max(view.Lines(), 1) + border
		}
		if view.Least != nil {
			needs[i].least = view.Least() + border
		}
		switch {
		case pane != s.focus || pane == mainPane:
		case pane == detailPane:
			// Each tab gets one height, so that the line of tabs stands still while they are turned.
			most := room.Dy() - max(room.Dy()/3, min(leastAbove, room.Dy()/2))
			needs[i] = need{most, most}
		default:
			needs[i].least = max(needs[i].least, min(needs[i].wish, room.Dy()*3/5))
		}
	}
	top := room.Min.Y
	for i, height := range share(room.Dy(), needs, slices.Index(panes, s.focus)) {
		s.panes[panes[i]].area = image.Rect(room.Min.X, top, room.Max.X, top+height)
		top += height
	}
}

// share divides a column's lines. Each pane gets a few; then each what it needs to be read, the focused one
// first; then the lowest pane that wishes for more gets a line, in turn. The last pane takes what is left.
func share(total int, needs []need, focused int) []int {
	heights, few := make([]int, len(needs)), max(total/(2*len(needs)-1), border+1)
	grow := func(i, height int) {
		lines := max(min(height-heights[i], total), 0)
		heights[i], total = heights[i]+lines, total-lines
	}
	for i, n := range needs {
		grow(i, min(few, n.wish))
	}
	if focused >= 0 {
		grow(focused, needs[focused].least)
	}
	for i, n := range needs {
		grow(i, n.least)
	}
	for total > 0 {
		next := len(needs) - 1
		for i, n := range slices.Backward(needs) {
			if heights[i] < n.wish && (heights[next] >= needs[next].wish || heights[i] < heights[next]) {
				next = i
			}
		}
		grow(next, heights[next]+1)
	}
	return heights
}

// Size is that of the terminal, for a mode whose panes share their room by it.
func (s *Shell) Size() (width, height int) { return s.width, s.height }

// RoomHeight is the height that the panes of a column share.
func (s *Shell) RoomHeight() int { return s.layout.room.Dy() }

// WidthOf is the width inside a view's pane, for a Lines that depends on how its text wraps.
func (s *Shell) WidthOf(view string) int {
	switch pane, _, found := s.find(view); {
	case found && !s.onePane() && s.sideBySide():
		return s.width/2 - border
	case !found || s.onePane() || s.projector:
		return s.width - border
	case pane < mainPane:
		return s.leftWidth() - border
	}
	return s.width - s.leftWidth() - border
}
