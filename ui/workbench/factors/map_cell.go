package factors

import (
	"slices"
	"strconv"
	"strings"

	"pairlab/engine"
	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// mapCell is how a pair or a triple stands, as one cell of a map shows it.
type mapCell struct {
	state engine.State
	rows  int
	// lit says that the cell is related to the cursor of another pane.
	lit bool
	// quiet is for a missing triple that no removed row had: there are thousands, and few are news.
	quiet bool
}

func cellOf(c *factordoc.Coverage, t model.Tuple) mapCell {
	cell := mapCell{state: c.State(t)}
	if cell.state == engine.Covered || cell.state == engine.NotRequired {
		cell.rows = c.CountHolders(t)
	}
	return cell
}

// tupleOfChoices puts choices in the model's order.
func tupleOfChoices(choices ...model.Choice) model.Tuple {
	slices.SortFunc(choices, func(a, b model.Choice) int { return int(a.Factor - b.Factor) })
	return choices
}

func (m mapCell) mark() widget.Span {
	switch {
	case m.state == engine.Missing && m.quiet:
		return widget.Span{Text: theme.GlyphMissing, Style: theme.Muted}
	case m.state == engine.Missing:
		return widget.Span{Text: theme.GlyphMissing, Style: theme.Bold | theme.Heat3}
	case m.rows == 0:
		return stateMark(m.state)[0]
	}
	mark := widget.Span{Text: theme.GlyphCovered, Style: theme.Good}
	if m.rows == 1 {
		mark.Text = theme.GlyphOnly
	}
	if m.state == engine.NotRequired {
		mark.Style = theme.Muted
	}
	return mark
}

// paint draws the cell's mark or, on a projector, fills it.
func (m mapCell) paint(c widget.Canvas) { m.paintAs(c, m.mark()) }

// paintCount is paint with the number of rows for a mark.
func (m mapCell) paintCount(c widget.Canvas) {
	mark := m.mark()
	if m.rows > 0 {
		if mark.Text = strconv.Itoa(m.rows); len(mark.Text) > c.W {
			mark.Text = "+"
		}
	}
	if m.rows == 1 && m.state == engine.Covered {
		mark.Style = theme.Accent | theme.Bold
	}
	m.paintAs(c, mark)
}

func (m mapCell) paintAs(c widget.Canvas, mark widget.Span) {
	switch {
	case c.Projector && m.rows > 0:
		m.fill(c)
		return
	case mark.Style.Ground() != 0:
		c.Shade(mark.Style.Ground())
	case m.lit && m.state == engine.Covered:
		mark.Style = theme.Accent | theme.Bold
		c.Shade(theme.Lit)
	case m.lit:
		mark = widget.Span{Text: theme.GlyphLit, Style: theme.Warn | theme.Bold}
		c.Shade(theme.Lit)
	case c.H > 1 && m.rows > 0:
		c.Shade(theme.Resting)
	}
	c.Put((c.W-widget.Width(mark.Text))/2, (c.H-1)/2, mark.Style, mark.Text)
}

// fill makes the cell solid, but for a thin gap above it.
func (m mapCell) fill(c widget.Canvas) {
	tone, block := theme.Good, "▇"
	if m.lit {
		tone = theme.Accent
	}
	for y := range c.H {
		c.Put(0, y, tone, strings.Repeat(block, c.W))
		block = "█"
	}
}

// cellHeight leaves a line between cells that are tall enough to spare one.
func cellHeight(tall int) int {
	if tall > 2 {
		return tall - 1
	}
	return tall
}

// paintCursor draws a cell again, as the cursor. It is never solid, since that would hide the cursor's ground.
func paintCursor(c widget.Canvas, paint func(widget.Canvas)) {
	c.Projector = false
	c.Clear()
	paint(c)
	c.Shade(theme.Cursor)
}

func legendEntry(mark widget.Span, meaning string) widget.Text {
	return widget.Text{mark}.Add(theme.Muted, " "+meaning)
}

// drawLegend explains as many marks as fit.
func drawLegend(c widget.Canvas, entries ...widget.Text) {
	x := 0
	for _, entry := range entries {
		if x+entry.Width() <= c.W {
			x = c.Text(x, 0, entry) + 2
		}
	}
}

// cellLegend explains the marks of mapCell, with missing as it is drawn.
func cellLegend(projector bool, missing mapCell) []widget.Text {
	missing.state = engine.Missing
	rest := []widget.Text{legendEntry(missing.mark(), "missing"), legendEntry(mapCell{state: engine.Impossible}.mark(), "impossible")}
	if projector {
		return append([]widget.Text{legendEntry(widget.Span{Text: "▇▇", Style: theme.Good}, "covered")}, rest...)
	}
	return append([]widget.Text{
		legendEntry(mapCell{state: engine.Covered, rows: 2}.mark(), "2+ rows"),
		legendEntry(mapCell{state: engine.Covered, rows: 1}.mark(), "1 row"),
	}, rest...)
}
