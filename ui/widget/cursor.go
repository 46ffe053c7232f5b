package widget

import "pairlab/ui/theme"

// Motion is a way to move a cursor.
type Motion int

// The motions.
const (
	Up Motion = iota
	Down
	Left
	Right
	PageUp
	PageDown
	First
	Last
	PageLeft
	PageRight
)

// Cursor is a place among items, which the arrow keys, the wheel and search move.
type Cursor interface {
	Move(Motion)
	Index() int
	Len() int
	Select(index int)
}

// Axis is a cursor along one direction, and the window that follows it.
type Axis struct {
	index, length int
	top, page     int
}

// Index is the item under the cursor; 0 where there is none.
func (a *Axis) Index() int { return max(min(a.index, a.length-1), 0) }

// Len is the number of items.
func (a *Axis) Len() int { return a.length }

// SetLen tells the axis how many items there are now; drawing does so too.
func (a *Axis) SetLen(length int) { a.length = length }

// Select moves the cursor to an item, which may be one that the next frame adds.
func (a *Axis) Select(index int) { a.index = max(index, 0) }

// Move implements Cursor for the motions that go up and down.
func (a *Axis) Move(motion Motion) {
	page := max(a.page-1, 1)
	steps := [...]int{Up: -1, Down: 1, PageUp: -page, PageDown: page, First: -a.length, Last: a.length, PageRight: 0}
	a.index = max(min(a.Index()+steps[motion], a.length-1), 0)
}

// Window scrolls as little as keeps the cursor in view, and returns the items
// from first up to end that fit in room, given the size of each.
func (a *Axis) Window(room int, size func(item int) int) (first, end int) {
	a.index = a.Index()
	if a.length == 0 {
		return 0, 0
	}
	// reach is the first item of the longest run that ends at last and fits.
	reach := func(last int) int {
		for used := size(last); last > 0 && used+size(last-1) <= room; last-- {
			used += size(last - 1)
		}
		return last
	}
	a.top = max(min(a.top, a.index), reach(a.index))
	end = a.top + 1
	for used := size(a.top); end < a.length && used+size(end) <= room; end++ {
		used += size(end)
	}
	if end == a.length {
		a.top = reach(end - 1)
	}
	a.page = end - a.top
	return a.top, end
}

// gutter is the room at the left of an item for its mark.
const gutter = 2

// drawGutter shades an item and marks it with the glyph of the cursor, or of being lit.
func drawGutter(c Canvas, selected, lit bool, ground theme.Style) {
	switch {
	case selected && c.Focused:
		c.Shade(ground)
		c.mark(0, 0, theme.Accent|theme.Bold, theme.GlyphCursor)
	case lit:
		c.Shade(theme.Lit)
		c.mark(0, 0, theme.Warn|theme.Bold, theme.GlyphLit)
	case selected:
		c.Shade(theme.Resting)
	}
}
