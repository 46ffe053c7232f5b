package factors

import (
	"pairlab/model"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// stairs is a triangle of cells with its labels on the diagonal, as in a road atlas's distance chart:
// each label names both its line and its column, in full. It has a cursor, and scrolls to keep that in view.
type stairs struct {
	steps []step
	// lines lists the steps that have a line: all but the headings.
	lines []int
	// columns is how many of the first steps have a column of cells.
	columns         int
	line, column    int
	top, left, page int
}

// step is one label of the stairs: a value. A heading stands for a factor, and is only a gap between columns.
type step struct {
	model.Choice
	heading bool
	// reach is how many columns its line has.
	reach int
	// y is its place among the lines.
	y int
}

// setSteps lays out groups of steps. Two steps of one group share no cell.
// Only the first groups get columns, as many as columnGroups.
func (s *stairs) setSteps(groups [][]step, columnGroups int) {
	s.steps, s.lines, s.columns = nil, nil, 0
	for i, group := range groups {
		for _, next := range group {
			if next.reach, next.y = s.columns, len(s.lines); !next.heading {
				s.lines = append(s.lines, len(s.steps))
			}
			s.steps = append(s.steps, next)
		}
		if i < min(columnGroups, len(groups)-1) {
			s.columns = len(s.steps)
		}
	}
	s.place(s.line, s.column)
}

func (s *stairs) has(line, column int) bool {
	return line < len(s.steps) && column < s.steps[line].reach && !s.steps[line].heading && !s.steps[column].heading
}

// place puts the cursor on the first cell at or after a line and a column, keeping the column if it can.
func (s *stairs) place(line, column int) {
	if s.columns == 0 {
		return
	}
	s.line, s.column = max(min(line, len(s.steps)-1), 0), max(min(column, s.columns-1), 0)
	if s.steps[s.column].heading {
		s.column++
	}
	for !s.has(s.line, s.column) {
		s.line++
	}
}

// climb puts the cursor on the first cell at or above a line, giving up columns that the line does not have.
func (s *stairs) climb(line int) {
	for ; line >= 0 && s.steps[line].reach > 0; line-- {
		if !s.steps[line].heading {
			s.place(line, min(s.column, s.steps[line].reach-1))
			return
		}
	}
	s.place(0, 0)
}

// Move implements widget.Cursor.
func (s *stairs) Move(motion widget.Motion) {
	if s.columns == 0 {
		return
	}
	switch page := max(s.page-1, 1); motion {
	case widget.Up:
		if s.line > s.firstLine() {
			s.climb(s.line - 1)
		}
	case widget.PageUp:
		s.climb(max(s.line-page, s.firstLine()))
	case widget.First:
		s.place(0, 0)
	case widget.Down:
		s.place(s.line+1, s.column)
	case widget.PageDown:
		s.place(s.line+page, s.column)
	case widget.Last:
		s.place(len(s.steps), s.column)
	case widget.Left:
		if s.column > 0 && s.steps[s.column-1].heading {
			s.column--
		}
		s.place(s.line, s.column-1)
	case widget.PageLeft:
		s.place(s.line, s.column-page)
	case widget.Right:
		s.place(s.line, s.column+1)
	case widget.PageRight:
		s.place(s.line, min(s.column+page, s.steps[s.line].reach-1))
	}
}

func (s *stairs) firstLine() (line int) {
	for s.steps[line].reach == 0 || s.steps[line].heading {
		line++
	}
	return line
}

// Index implements widget.Cursor.
func (s *stairs) Index() int { return s.line }

// Len implements widget.Cursor.
func (s *stairs) Len() int { return len(s.steps) }

// Select implements widget.Cursor. A step that has no line of cells is found by its column.
func (s *stairs) Select(index int) {
	switch {
	case index >= len(s.steps) || s.columns == 0:
	case s.steps[index].reach == 0:
		s.place(s.line, index)
	default:
		s.place(index, min(s.column, s.steps[index].reach-1))
	}
}

// stairsLook says how to draw stairs.
type stairsLook struct {
	// A cell is pitch wide, its gap included, and tall high.
	pitch, tall int
	// labelWidth is what a label keeps at the right where the stairs are wider than the canvas; else 0.
	labelWidth int
	label      func(line int) widget.Text
	cell       func(c widget.Canvas, line, column int)
	// crosshair shows the cursor.
	crosshair bool
}

// labelX is where a step's label stands while nothing is scrolled.
func (s *stairs) labelX(line, pitch int) int {
	if line > s.columns && pitch == 1 {
		return s.columns + 1
	}
	return min(line, s.columns) * pitch
}

// scroll keeps the cursor in view, and returns how many columns show.
func (s *stairs) scroll(c widget.Canvas, look stairsLook) (across int) {
	if page := max(c.H/look.tall, 1); page != s.page {
		s.page, s.top, s.left = page, 0, 0
	}
	across = s.columns
	if look.labelWidth > 0 {
		across = min(max((c.W-look.labelWidth-len("> "))/look.pitch, 1), across)
	}
	margin, y := min(s.page/4, 2), s.steps[s.line].y
	s.top = max(min(max(min(s.top, y-margin), y+margin+1-s.page), len(s.lines)-s.page), 0)
	s.left = max(min(max(min(s.left, s.column-1), s.column+1-across), s.columns-across), 0)
	return across
}

func (s *stairs) draw(c widget.Canvas, look stairsLook) {
	across := s.scroll(c, look)
	for y, line := range s.lines[s.top:min(s.top+s.page, len(s.lines))] {
		area := c.Sub(0, y*look.tall, c.W, cellHeight(look.tall))
		x, label := max(s.labelX(line, look.pitch)-s.left*look.pitch, 0), look.label(line)
		if end := across * look.pitch; s.left+across < s.columns && x > end {
			if x = end + len("> "); s.steps[line].reach > s.left+across {
				area.Put(end, 0, theme.Faint, "›")
			}
		}
		if x+label.Width() > c.W {
			label = label[:min(len(label), 1)] // the value, without its factor
		}
		if look.crosshair {
			label = s.cross(area, look, line, x, label)
		}
		area.Text(x, (area.H-1)/2, label)
		for column := s.left; column < min(s.left+across, s.steps[line].reach); column++ {
			if s.has(line, column) {
				look.cell(area.Sub((column-s.left)*look.pitch, 0, max(look.pitch-1, 1), look.tall), line, column)
			}
		}
	}
	if look.crosshair && s.columns > 0 && c.Focused {
		cell := c.Sub(s.cursorX(look.pitch), (s.steps[s.line].y-s.top)*look.tall, max(look.pitch-1, 1), cellHeight(look.tall))
		paintCursor(cell, func(c widget.Canvas) { look.cell(c, s.line, s.column) })
	}
	c.OnClick(func(x, y int) {
		if y, column := s.top+y/look.tall, s.left+x/look.pitch; y < len(s.lines) && s.has(s.lines[y], column) {
			s.place(s.lines[y], column)
		}
	})
}

func (s *stairs) cursorX(pitch int) int { return (s.column - s.left) * pitch }

// cross shades a line's part of the crosshair, and returns its label as it should show.
func (s *stairs) cross(area widget.Canvas, look stairsLook, line, labelX int, label widget.Text) widget.Text {
	if line == s.line {
		area.Sub(0, 0, labelX, look.tall).Shade(theme.Lit)
	} else if line > s.column {
		area.Sub(s.cursorX(look.pitch), 0, max(look.pitch-1, 1), look.tall).Shade(theme.Lit)
	}
	if line == s.line || line == s.column {
		return label.With(theme.Accent | theme.Bold | theme.Lit)
	}
	return label
}
