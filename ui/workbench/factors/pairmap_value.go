package factors

import (
	"pairlab/model"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// ofOneValue reports whether a filter has left only the pairs of one value.
func (p *pairMap) ofOneValue() bool { return p.only != noChoice && p.only.Value != model.Any }

// drawOneValue gives each other factor a line, or more if it needs them, with a mark before each of its values.
func (p *pairMap) drawOneValue(c widget.Canvas, paint func(c widget.Canvas, line, column int)) {
	const column, markWidth, gap = 1, 2, 2
	nameWidth := 0
	for i, s := range p.steps {
		if s.heading && s.reach > 0 {
			nameWidth = max(nameWidth, min(p.widths[i], c.W/3)+gap)
		}
	}
	type place struct{ x, y int }
	places, next := make([]place, len(p.steps)), place{0, -1}
	for i, s := range p.steps[p.columns:] {
		if i += p.columns; s.heading {
			places[i], next = place{0, next.y + 1}, place{nameWidth, next.y + 1}
			continue
		}
		if next.x > nameWidth && next.x+markWidth+p.widths[i] > c.W {
			next = place{nameWidth, next.y + 1}
		}
		places[i] = next
		next.x += markWidth + p.widths[i] + gap
	}
	c.Text(0, 0, widget.S(theme.Bold, p.coverage.Model.Describe(model.Tuple{p.only})).Add(theme.Muted, " with"))
	body := c.Sub(0, mapCaption, c.W, min(c.H-mapCaption-mapLegend, next.y+1))
	top := max(places[p.line].y+1-body.H, 0)
	for i := p.columns; i < len(p.steps); i++ {
		switch x, y := places[i].x, places[i].y-top; {
		case y < 0 || y >= body.H:
		case p.steps[i].heading:
			body.Sub(0, y, nameWidth-gap, 1).Text(0, 0, p.label(i))
		default:
			item := body.Sub(x, y, markWidth+p.widths[i], 1)
			item.OnClick(func(int, int) { p.place(i, column) })
			paint(item.Sub(0, 0, 1, 1), i, column)
			if item.Text(markWidth, 0, p.label(i)); c.Focused && i == p.line {
				item.Sub(1, 0, item.W, 1).Shade(theme.Cursor)
			}
		}
	}
	p.drawLegend(c.Line(mapCaption+body.H), next.y+1-top-body.H)
}
