package widget

import (
	"slices"

	"pairlab/ui/theme"
)

// Column is the title and shape of one column of a table.
type Column struct {
	Title Text
	// Above is the first line of a title that is wrapped, if the table is Wrapped.
	Above Text
	Width int
	// Right aligns the cells to the right, as for numbers.
	Right bool
	// Centre puts the cells in the middle, as for marks.
	Centre bool
	// Group stands above the title, once for a run of columns, if the table is Grouped.
	Group string
}

// Table is what a grid shows. Cell and Lit are asked only about what is in view.
type Table struct {
	Columns []Column
	// Fixed is how many leading columns stay while the others scroll. The cursor skips them.
	Fixed int
	// So many columns from Sticky on wait at the right edge, until the cursor reaches them.
	Sticky, StickyCount int
	Rows                int
	Cell                func(row, column int) Text
	Lit                 func(row int) bool
	// Grouped adds a header line for the columns' groups.
	Grouped bool
	// Dense is for maps: one space between columns, and no cursor without the focus.
	Dense bool
	// Taller adds lines to each row: a blank one, and beyond that repeats of its centred cells.
	Taller int
	// Padded says that the widths include a space at the right, so one more is enough.
	Padded bool
	// Wrapped adds a header line for the columns' Above.
	Wrapped bool
	// Ruled draws a thin line between columns, in place of the second space.
	Ruled bool
	// Whole leaves out a column that would be cut at the edge.
	Whole bool
	// Chosen marks the rows of a selection.
	Chosen func(row int) bool
}

// Grid is a table with a cell cursor, under a header that stays.
type Grid struct {
	Axis
	columns Axis
	fixed   int
	// whole lists the columns that the last frame had, uncut.
	whole []int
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
	case PageLeft:
		g.columns.Move(PageUp)
	case PageRight:
		g.columns.Move(PageDown)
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
	if t.Grouped {
		groups := c.Line(0)
		c = c.Below(1)
		drawGroups(groups, t, g.place(c, t))
	}
	above := c.Sub(0, 0, c.W, 0)
	if t.Wrapped {
		above, c = c.Line(0), c.Below(1)
	}
	places := g.place(c, t)
	g.whole = g.whole[:0]
	for _, p := range places {
		if p.width >= t.Columns[p.column].Width {
			g.whole = append(g.whole, p.column)
		}
		style := theme.Bold
		if c.Focused && p.column == g.Column() {
			style |= theme.Underline
		}
		column, width := t.Columns[p.column], min(p.width, c.W-1-p.x)
		drawCell(above.Sub(p.x, 0, width, 1), column, column.Above.With(style))
		drawCell(c.Sub(p.x, 0, width, 1), column, column.Title.With(style))
	}
	if t.Ruled {
		drawRules(above, places)
		drawRules(c.Line(0), places[min(len(places), g.columns.top, 1):]) // a scrolled table has its arrow there
	}
	height := 1 + t.Taller
	first, end := g.Window(c.H-1, func(int) int { return height })
	for row := first; row < end; row++ {
		top := 1 + (row-first)*height
		line := c.Line(top)
		line.OnClick(func(int, int) { g.Select(row) })
		drawGutter(line, row == g.index && (c.Focused || !t.Dense), t.Lit != nil && t.Lit(row), theme.Resting)
		if t.Chosen != nil && t.Chosen(row) {
			line.Shade(theme.Lit)
			line.mark(1, 0, theme.Accent|theme.Bold, "▌")
		}
		if t.Ruled {
			drawRules(line, places)
		}
		for _, p := range places {
			for y := 0; y == 0 || y < t.Taller && t.Columns[p.column].Centre; y++ {
				g.drawCell(c.Line(top+y), t, row, p)
			}
		}
	}
	c.Below(1).scrollbar(first, end-first, t.Rows)
}

// drawRules draws a line at the left of each column but the first.
func drawRules(line Canvas, places []placed) {
	for _, p := range places[min(len(places), 1):] {
		line.mark(p.x-1, 0, theme.Faint, "│")
	}
}

func (t Table) gap(projector bool) int {
	gap := 2
	if t.Dense || t.Padded || t.Ruled {
		gap = 1
	}
	if projector {
		gap++
	}
	return gap
}

// Width is how wide a canvas must be to show every column.
func (t Table) Width(projector bool) int {
	width := gutter + 1 - t.gap(projector)
	for _, column := range t.Columns {
		width += column.Width + t.gap(projector)
	}
	return width
}

// place lays out the columns in view, and marks the sides that have more.
func (g *Grid) place(c Canvas, t Table) []placed {
	var places []placed
	x, gap := gutter, t.gap(c.Projector)
	add := func(column int) {
		places = append(places, placed{column, x, t.Columns[column].Width})
		x += t.Columns[column].Width + gap
	}
	for column := range g.fixed {
		add(column)
	}
	window := func(edge int) (first, end int) {
		return g.columns.Window(edge-x-1+gap, func(i int) int { return t.Columns[g.fixed+i].Width + gap })
	}
	edge, all := c.W, g.columns.length
	var stuck []Column
	if t.StickyCount > 0 && g.Column() < t.Sticky {
		stuck, edge = t.Columns[t.Sticky:][:t.StickyCount], edge-1
		for _, column := range stuck {
			edge -= column.Width + gap
		}
		g.columns.SetLen(t.Sticky - g.fixed)
		defer g.columns.SetLen(all)
	}
	first, end := window(edge)
	if first > 0 {
		c.mark(x-1, 0, theme.Accent, "‹")
	}
	for i := first; i < end; i++ {
		add(g.fixed + i)
	}
	if end < g.columns.length {
		c.mark(edge-1, 0, theme.Accent, "›")
		if edge-x > leastCutColumn && !t.Whole {
			places = append(places, placed{g.fixed + end, x, edge - 1 - x})
		}
	}
	x = edge + gap
	for i := range stuck {
		add(t.Sticky + i)
	}
	return places
}

// leastCutColumn is the least of a column that is worth showing at the edge.
const leastCutColumn = 5

func drawGroups(c Canvas, t Table, places []placed) {
	for len(places) > 0 {
		group, run := t.Columns[places[0].column].Group, 1
		for run < len(places) && t.Columns[places[run].column].Group == group {
			run++
		}
		if first, last := places[0], places[run-1]; group != "" {
			span := c.Sub(first.x, 0, last.x+last.width-first.x, 1)
			for x := span.Text(0, 0, S(theme.Name, group)) + 1; x < span.W; x++ {
				span.mark(x, 0, theme.Faint, "─")
			}
		}
		places = places[run:]
	}
}

func (g *Grid) drawCell(line Canvas, t Table, row int, p placed) {
	area := line.Sub(p.x, 0, min(p.width, line.W-1-p.x), 1)
	if p.column >= g.fixed {
		area.OnClick(func(int, int) { g.Select(row); g.SelectColumn(p.column) })
	}
	column, text := t.Columns[p.column], t.Cell(row, p.column)
	drawCell(area, column, text)
	if line.Focused && row == g.index && p.column == g.Column() {
		width := area.W
		if t.Padded && !column.Right && text.Width() < width {
			width--
		}
		line.Sub(p.x-1, 0, width+2, 1).Shade(theme.Cursor)
		line.mark(p.x-1, 0, theme.Accent, "[")
		line.mark(p.x+width, 0, theme.Accent, "]")
		area.Anchor()
	}
}

func drawCell(c Canvas, column Column, text Text) {
	if len(text) > 0 && text[0].Style.Ground() != 0 && column.Centre {
		c.Shade(text[0].Style.Ground())
	}
	switch {
	case column.Right:
		c.Right(0, text)
	case column.Centre:
		c.Centre(0, text)
	default:
		c.Text(0, 0, text)
	}
}

// Shows reports whether the last frame had all of a column.
func (g *Grid) Shows(column int) bool { return slices.Contains(g.whole, column) }
