package widget

// Item is one entry of a list.
type Item struct {
	Text Text
	// Note stands at the right of the first line.
	Note Text
	// Lit marks an item that is related to the cursor in another pane.
	Lit bool
	// More holds further lines.
	More []Text
}

// List is a column of items with a cursor. It asks only for the items in view.
type List struct {
	Axis
	// Shy shows the cursor only with the focus, for a list that no other pane follows.
	Shy bool
}

// ListMargin is how much narrower than its canvas a list's text is.
const ListMargin = gutter + 1

// Draw draws a list of the given length.
func (l *List) Draw(c Canvas, length int, item func(index int) Item) {
	l.SetLen(length)
	items := map[int]Item{}
	height := func(i int) int {
		if _, asked := items[i]; !asked {
			items[i] = item(i)
		}
		return 1 + len(items[i].More)
	}
	first, end := l.Window(c.H, height)
	for i, y := first, 0; i < length && y < c.H; i++ {
		area := c.Sub(0, y, c.W, height(i))
		area.OnClick(func(int, int) { l.Select(i) })
		drawGutter(area, i == l.index && (c.Focused || !l.Shy), items[i].Lit, c.CursorGround())
		body := area.Sub(gutter, 0, c.W-ListMargin, area.H)
		drawItem(body, items[i])
		if i == l.index {
			body.Line(0).Anchor()
		}
		y += height(i)
	}
	c.scrollbar(first, end-first, length)
}

func drawItem(c Canvas, item Item) {
	room := c.W
	if len(item.Note) > 0 {
		// A long text may take two thirds of the line from its note.
		note := item.Note.Fit(max(c.W-item.Text.Width()-1, c.W/3))
		c.Right(0, note)
		room -= note.Width() + 1
	}
	c.Text(0, 0, item.Text.Fit(room))
	for i, line := range item.More[:min(len(item.More), c.H)] {
		c.Text(0, i+1, line)
	}
}

// Pager scrolls lines that are only read. Its cursor is the top line.
type Pager struct{ Axis }

// Draw draws the lines that are in view.
func (p *Pager) Draw(c Canvas, lines []Text) {
	p.length, p.page = max(len(lines)-c.H, 0)+1, c.H
	body := c.Inset(1)
	for y, line := range lines[p.Index():min(p.Index()+c.H, len(lines))] {
		body.Text(0, y, line)
	}
	c.scrollbar(p.Index(), c.H, len(lines))
}
