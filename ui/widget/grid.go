package widget

import "pairlab/ui/theme"

// Column is the title and shape of one column of a table.
type Column struct {
	Title Text
	Width int
	// Right aligns the cells to the right, as for numbers.
	Right bool
}

// Table is what a grid shows. Cell and Lit are asked only about what is in view.
type Table struct {
	Columns []Column
	// Fixed is how many leading columns stay while the others scroll. The cursor skips them.
	Fixed int
	Rows  int
	Cell  func(row, column int) Text
	Lit   func(row int) bool
}

// Grid is a table with a cell cursor, under a header that stays.
type Grid struct {
	Axis
	columns Axis
	fixed   int
}

// Column is the column under the cursor.
func (g *Grid) Column() int { return g.fixed + g.columns.Index() }

// SelectColumn moves the cursor to a column.
func (g *Grid) SelectColumn(column int) { g.columns.Select(column - g.fixed) }

// Move implements Cursor.
func (g *Grid) Move(motion Motion) {
	switch motion {
	case Left:
		g.columns.Move(Up)
	case Right:
		g.columns.Move(Down)
	default:
		g.Axis.Move(motion)
	}
}

// placed is a column in view.
type placed struct{ column, x, width int }

// Draw draws the header and the rows that are in view.
func (g *Grid) Draw(c Canvas, t Table) {
	g.fixed = min(t.Fixed, len(t.Columns))
	g.SetLen(t.Rows)
	g.columns.SetLen(len(t.Columns) - g.fixed)
	body := c.Sub(0, 0, c.W-1, c.H)
	places := g.place(c, t)
	for _, p := range places {
		style := theme.Bold
		if c.Focused && p.column == g.Column() {
			style |= theme.Underline
		}
		drawCell(body.Sub(p.x, 0, p.width, 1), t.Columns[p.column], t.Columns[p.column].Title.With(style))
	}
	first, end := g.Window(c.H-1, func(int) int { return 1 })
	for row := first; row < end; row++ {
		line := c.Line(1 + row - first)
		line.OnClick(func(int, int) { g.Select(row) })
		drawGutter(line, row == g.index, t.Lit != nil && t.Lit(row), theme.Resting)
		for _, p := range places {
			g.drawCell(line.Sub(0, 0, body.W, 1), t, row, p)
		}
	}
	c.Below(1).scrollbar(first, end-first, t.Rows)
}

// place lays out the columns in view, and marks the sides that have more.
func (g *Grid) place(c Canvas, t Table) []placed {
	gap := 2
	if c.Projector {
		gap = 3
	}
	var places []placed
	x := 2
	add := func(column int) {
		places = append(places, placed{column, x, t.Columns[column].Width})
		x += t.Columns[column].Width + gap
	}
	for column := range g.fixed {
		add(column)
	}
	first, end := g.columns.Window(c.W-x-1+gap, func(i int) int { return t.Columns[g.fixed+i].Width + gap })
	if first > 0 {
		c.mark(x-1, 0, theme.Accent, "‹")
	}
	for i := first; i < g.columns.length && x < c.W-3; i++ {
		add(g.fixed + i)
	}
	if end < g.columns.length {
		c.mark(c.W-1, 0, theme.Accent, "›")
	}
	return places
}

func (g *Grid) drawCell(line Canvas, t Table, row int, p placed) {
	area := line.Sub(p.x, 0, p.width, 1)
	if p.column >= g.fixed {
		area.OnClick(func(int, int) { g.Select(row); g.SelectColumn(p.column) })
	}
	if line.Focused && row == g.index && p.column == g.Column() {
		line.Sub(p.x-1, 0, p.width+2, 1).Shade(theme.Cursor)
		line.mark(p.x-1, 0, theme.Accent, "[")
		line.mark(p.x+p.width, 0, theme.Accent, "]")
		area.Anchor()
	}
	drawCell(area, t.Columns[p.column], t.Cell(row, p.column))
}

func drawCell(c Canvas, column Column, text Text) {
	if column.Right {
		c.Right(0, text)
	} else {
		c.Text(0, 0, text)
	}
}
