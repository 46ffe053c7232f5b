package relations

import (
	"fmt"
	"strings"

	"pairlab/model/relation"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

func (m *Mode) drawFile(c widget.Canvas) {
	if m.file().Text == "" {
		c.Hint("The file is empty. In pane 1, a names the program; E opens your editor.")
		return
	}
	if m.listing.of != m.file() || m.listing.width != c.W {
		m.listing = listing{m.file(), c.W, numberedLines(m.file(), c.W-pagerMargin)}
	}
	m.source.Draw(c, m.listing.lines)
}

// listing keeps the file's coloured lines until it or the pane's width changes.
type listing struct {
	of    *relation.File
	width int
	lines []widget.Text
}

func numberedLines(f *relation.File, width int) (lines []widget.Text) {
	const numberWidth = 4
	number := 0
	for line := range strings.Lines(f.Text[:min(len(f.Text), relation.MaxSize)]) {
		number++
		lead := fmt.Sprintf("%*d ", numberWidth-1, number)
		for _, part := range widget.Wrap(highlight(strings.TrimRight(line, "\r\n")).Add(theme.Plain, " "), max(width-numberWidth, 1)) {
			lines, lead = append(lines, widget.S(theme.Muted, lead).Append(part)), strings.Repeat(" ", len(lead))
		}
	}
	return lines
}
