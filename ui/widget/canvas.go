package widget

import (
	"image"

	"pairlab/ui/theme"
)

// Canvas is a rectangle of a frame, with its own origin. What falls outside is not drawn.
type Canvas struct {
	W, H int
	// Focused says that keys go to what is drawn here.
	Focused bool
	// Projector asks for large cells and little detail.
	Projector bool

	frame  *Frame
	origin image.Point
	clip   image.Rectangle
}

// Sub is a part of the canvas.
func (c Canvas) Sub(x, y, w, h int) Canvas {
	c.W, c.H = max(min(w, c.W-x), 0), max(min(h, c.H-y), 0)
	c.origin = c.origin.Add(image.Pt(x, y))
	c.clip = c.clip.Intersect(image.Rectangle{c.origin, c.origin.Add(image.Pt(c.W, c.H))})
	return c
}

// Area is where the canvas lies on its frame.
func (c Canvas) Area() image.Rectangle { return c.clip }

// Render returns what has been drawn on the canvas, as lines for a terminal.
func (c Canvas) Render(t *theme.Theme) string { return c.frame.render(c.clip, t) }

// Below is the canvas from a line down.
func (c Canvas) Below(y int) Canvas { return c.Sub(0, y, c.W, c.H-y) }

// Line is one line of the canvas.
func (c Canvas) Line(y int) Canvas { return c.Sub(0, y, c.W, 1) }

// Inset is the canvas without a margin at its left and right.
func (c Canvas) Inset(margin int) Canvas { return c.Sub(margin, 0, c.W-2*margin, c.H) }

// Put draws a string, and returns the column after it.
func (c Canvas) Put(x, y int, style theme.Style, text string) int {
	y += c.origin.Y
	visible := y >= c.clip.Min.Y && y < c.clip.Max.Y
	for g := range glyphs(text) {
		if x >= c.W {
			break
		}
		if at := c.origin.X + x; visible && g.width > 0 && at >= c.clip.Min.X && at+g.width <= c.clip.Max.X {
			c.frame.set(at, y, g, style)
		}
		x += g.width
	}
	return x
}

// Text draws text, cut with an ellipsis at the edge, and returns the column after it.
func (c Canvas) Text(x, y int, text Text) int {
	for _, span := range text.Fit(c.W - x) {
		x = c.Put(x, y, span.Style, span.Text)
	}
	return x
}

// Right draws text against the right edge.
func (c Canvas) Right(y int, text Text) { c.Text(max(c.W-text.Width(), 0), y, text) }

// Centre draws text in the middle of a line.
func (c Canvas) Centre(y int, text Text) { c.Text(max(c.W-text.Width(), 0)/2, y, text) }

// Paragraph draws wrapped text, and returns the line after it.
func (c Canvas) Paragraph(y int, text Text) int {
	for _, line := range Wrap(text, c.W) {
		c.Text(0, y, line)
		y++
	}
	return y
}

// Hint tells the user how to fill an empty pane.
func (c Canvas) Hint(text string) { c.Inset(1).Paragraph(0, S(theme.Muted, text)) }

// Shade lays a style over the whole canvas. Text drawn later keeps its ground.
func (c Canvas) Shade(style theme.Style) {
	for y := c.clip.Min.Y; y < c.clip.Max.Y; y++ {
		row := c.frame.row(y)
		for x := c.clip.Min.X; x < c.clip.Max.X; x++ {
			row[x].style = style.Over(row[x].style)
		}
	}
}

// Clear blanks the canvas, so that it can lie over other things.
func (c Canvas) Clear() {
	for y := c.clip.Min.Y; y < c.clip.Max.Y; y++ {
		row := c.frame.row(y)
		for x := c.clip.Min.X; x < c.clip.Max.X; x++ {
			c.frame.set(x, y, glyph{text: " ", width: 1}, theme.Plain)
			row[x].style = theme.Plain
		}
	}
}

// mark is Put for one of our own glyphs, which needs no measuring.
func (c Canvas) mark(x, y int, style theme.Style, text string) {
	if at := c.origin.Add(image.Pt(x, y)); at.In(c.clip) {
		c.frame.set(at.X, at.Y, glyph{text: text, width: 1}, style)
	}
}

// OnClick makes the canvas answer the mouse, with the place clicked inside it.
func (c Canvas) OnClick(click func(x, y int)) {
	c.frame.targets = append(c.frame.targets, target{c.clip, c.origin, click})
}

// AfterClick runs after any click on the canvas, whatever else the click did.
func (c Canvas) AfterClick(clicked func()) {
	c.frame.regions = append(c.frame.regions, target{c.clip, c.origin, func(int, int) { clicked() }})
}

// Anchor says that the cursor is here, so that a prompt can edit in its place.
func (c Canvas) Anchor() {
	if c.Focused {
		c.frame.anchor = c.clip
	}
}

// CursorGround is the ground of a cursor on this canvas.
func (c Canvas) CursorGround() theme.Style {
	if c.Focused {
		return theme.Cursor
	}
	return theme.Resting
}

// scrollbar shows in the last column which part of a long content is in view.
func (c Canvas) scrollbar(top, shown, total int) {
	if total <= shown || c.H < 2 {
		return
	}
	size := max(c.H*shown/total, 1)
	start := min((c.H-size)*top/(total-shown), c.H-size)
	for y := range size {
		c.mark(c.W-1, start+y, theme.Faint, "▐")
	}
}
