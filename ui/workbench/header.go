package workbench

import (
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// drawHeader returns how many lines it took.
func (s *Shell) drawHeader(c widget.Canvas) int {
	header := s.mode.Header()
	if c.H < leastHeight {
		drawParts(c, s.drawName(c, header), 0, append(header.More, header.Parts...))
		return 1
	}
	large := widget.LargeDigits(header.Headline.Text)
	if width := widget.Width(large[0]); s.projector && width > 0 && width < c.W/2 {
		for y, line := range large {
			c.Put(1, y, header.Headline.Style, line)
		}
		c = c.Sub(width+2, 0, c.W, c.H)
		s.drawName(c, header)
		drawParts(c, 1, 1, header.Parts)
		drawParts(c, 1, 2, header.More)
		return len(large)
	}
	rest := drawParts(c, s.drawName(c, header), 0, header.Parts)
	if len(rest)+len(header.More) == 0 {
		return 1
	}
	drawParts(c, 1, 1, append(header.More, rest...))
	return 2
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
