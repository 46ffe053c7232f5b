package workbench

import (
	"slices"
	"strings"

	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

func (s *Shell) headerHeight() int {
	switch {
	case s.height < leastHeight:
		return 1
	case s.projector:
		return widget.LargeHeight
	}
	return 2
}

func (s *Shell) headerView(c widget.Canvas) string {
	header := s.mode.Header()
	if s.stage().HideFigures {
		header.Parts, header.More = []widget.Text{widget.S(theme.Muted, "the figures are hidden for now")}, nil
	}
	lines := c
	if c.H == widget.LargeHeight {
		lines = c.Sub(drawHeadline(c, s.headline(header)), 0, c.W, c.H)
	}
	first, later := header.Parts, header.More
	if c.H == 1 {
		first = slices.Concat(later, first)
	}
	x := s.drawName(lines, header)
	if c.H == widget.LargeHeight && len(first) > 0 && x+first[0].Width() > lines.W {
		// Beside large digits there is a line to spare, so the first part need not be cut.
		first, later = first[1:], slices.Concat(first[:1], later)
	}
	later = slices.Concat(later, drawParts(lines, x, 0, first))
	for y := 1; y < c.H; y++ {
		later = drawParts(lines, 1, y, later)
	}
	return c.Render(s.theme)
}

// headline is the figure of the guide, the focused view, the view below it or the mode: the first that has one.
func (s *Shell) headline(header Header) Headline {
	sources := []func() Headline{nil, s.view().Headline, s.panes[detailPane].view().Headline}
	if guide, ok := s.guide.(Headliner); ok {
		sources[0] = guide.Headline
	}
	if s.stage().HideFigures {
		sources, header.Headline = sources[:1], widget.Span{}
	}
	for _, source := range sources {
		if source != nil && source().Figure.Text != "" {
			return source()
		}
	}
	return Headline{Figure: header.Headline}
}

// drawHeadline draws a figure in large digits if it fits, and returns the column after it.
func drawHeadline(c widget.Canvas, headline Headline) (next int) {
	figure := headline.Figure
	large := widget.LargeDigits(figure.Text)
	width := widget.Width(large[0])
	room := width
	if _, whole, isShare := strings.Cut(figure.Text, "/"); isShare {
		// "9/12" takes the room of "12/12", so that nothing beside it moves.
		room = max(room, widget.Width(widget.LargeDigits(whole + "/" + whole)[0]))
	}
	if width == 0 || room >= c.W*2/3 {
		return 0
	}
	for y, line := range large {
		c.Put(1+room-width, y, figure.Style, line)
	}
	return c.Put(1+room, 1, figure.Style|theme.Bold, headline.Noun) + 2
}

func (s *Shell) drawName(c widget.Canvas, header Header) (next int) {
	x := c.Put(0, 0, theme.Accent|theme.Bold|theme.Inverse, " pairlab ")
	x = c.Put(x+1, 0, theme.Bold, widget.Fit(header.File, max(c.W/4, 12)))
	if s.mode.Unsaved() {
		x = c.Put(x, 0, theme.Warn|theme.Bold, "*")
	}
	return x + 2
}

// drawParts draws the parts that fit on a line, and returns the others.
func drawParts(c widget.Canvas, x, y int, parts []widget.Text) (rest []widget.Text) {
	gap := ""
	for i, part := range parts {
		if len(part) == 0 {
			continue
		}
		if gap != "" && x+widget.Width(gap)+part.Width() > c.W {
			return parts[i:]
		}
		x = c.Text(c.Put(x, y, theme.Muted, gap), y, part)
		gap = " · "
	}
	return nil
}
