package factors

import (
	"slices"

	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// pairGrid is the map of a tiny model: names above and at the left, and cells as large as the room allows.
type pairGrid struct {
	*pairMap
	// filled are the steps that have a line of cells.
	filled []int
	// factorWidth is 0 where there is no room to name the lines' factors.
	factorWidth, valueWidth int
	// cellWidths runs parallel to the steps that have a column, and is 0 for a heading.
	cellWidths []int
	tall       int
}

const (
	gridHeader = 2
	// mostGridSteps is more than any screen can show as a grid.
	mostGridSteps = 60
	widestCell    = 18
)

// grid is the smallest grid with every name in full, and whether that fits a size.
func (p *pairMap) grid(width, height int) (pairGrid, bool) {
	g := pairGrid{pairMap: p, tall: 1}
	if len(p.steps) > mostGridSteps || p.ofOneValue() {
		return g, false
	}
	for i, s := range p.steps {
		switch {
		case s.reach > 0 && s.heading:
			g.factorWidth = max(g.factorWidth, p.widths[i]+1)
		case s.reach > 0:
			g.filled, g.valueWidth = append(g.filled, i), max(g.valueWidth, p.widths[i]+1)
		}
	}
	g.cellWidths = make([]int, p.columns)
	for heading := 0; heading < p.columns; {
		end, room := heading+1, 0
		for ; end < p.columns && !p.steps[end].heading; end++ {
			g.cellWidths[end] = max(p.widths[end], 2)
			room += g.cellWidths[end] + 1
		}
		for i := 0; room <= p.widths[heading]; i, room = i+1, room+1 {
			g.cellWidths[heading+1+i%(end-heading-1)]++
		}
		heading = end
	}
	if g.width() > width {
		g.factorWidth = 0
	}
	return g, g.width() <= width && g.height()-mapLegend <= height
}

func (g pairGrid) width() int {
	width := g.factorWidth + g.valueWidth - 1
	for _, cell := range g.cellWidths {
		width += cell + 1
	}
	return width
}

func (g pairGrid) height() int { return gridHeader + len(g.filled)*g.tall + mapLegend }

// enlarge spends spare room on taller cells, and on the narrowest ones.
func (g *pairGrid) enlarge(c widget.Canvas) {
	g.tall = max(min((c.H-gridHeader-mapLegend)/len(g.filled), tallestCell), 1)
	if !c.Projector && g.tall == 2 {
		g.tall = 1 // only solid cells can touch and still be told apart
	}
	spare := c.W - g.width()
	for least := 2; least < widestCell; least++ {
		narrow := 0
		for _, width := range g.cellWidths {
			if width == least {
				narrow++
			}
		}
		if spare -= narrow; spare < 0 || !c.Projector && g.tall == 1 && least >= slices.Max(g.cellWidths) {
			return
		}
		for i, width := range g.cellWidths {
			if width == least {
				g.cellWidths[i]++
			}
		}
	}
}

func (g pairGrid) draw(c widget.Canvas, paint func(c widget.Canvas, line, column int), crosshair bool) {
	g.enlarge(c)
	g.page = len(g.steps)
	label := func(i int) widget.Text {
		if crosshair && (i == g.line || i == g.column) {
			return g.label(i).With(theme.Accent | theme.Bold | theme.Lit)
		}
		return g.label(i)
	}
	for y, line := range g.filled {
		middle := gridHeader + y*g.tall + (cellHeight(g.tall)-1)/2
		if g.factorWidth > 0 && g.steps[line-1].heading {
			c.Text(0, middle, g.label(line-1))
		}
		if g.factorWidth == 0 && g.steps[line-1].heading {
			c.Text(0, middle, label(line).With(theme.Bold)) // all that shows where a factor starts
		} else {
			c.Text(g.factorWidth, middle, label(line))
		}
	}
	x := g.factorWidth + g.valueWidth
	for column, width := range g.cellWidths {
		if g.steps[column].heading {
			c.Text(x+1, 0, g.label(column))
		} else {
			c.Sub(x, 1, width, 1).Centre(0, label(column))
		}
		for y, line := range g.filled {
			if g.has(line, column) {
				cell := c.Sub(x, gridHeader+y*g.tall, width, cellHeight(g.tall))
				cell.OnClick(func(int, int) { g.place(line, column) })
				if paint(cell, line, column); c.Focused && line == g.line && column == g.column {
					paintCursor(cell, func(c widget.Canvas) { paint(c, line, column) })
				}
			}
		}
		x += width + 1
	}
	drawLegend(c.Line(g.height()-mapLegend), cellLegend(c.Projector, mapCell{})...)
}
