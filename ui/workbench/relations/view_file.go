package relations

import (
	"fmt"
	"strings"

	"pairlab/model/relation"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// fileView shows the file's text. It keeps the coloured lines until the file or the pane's width changes.
type fileView struct {
	widget.Pager
	*scene
	of    *relation.File
	width int
	lines []widget.Text
}

func (v *fileView) Tab() workbench.View {
	return workbench.View{Name: fileTab, Draw: v.draw, Cursor: &v.Pager}
}

func (v *fileView) draw(c widget.Canvas) {
	source := v.doc.Source()
	if source.Text == "" {
		c.Hint("The file is empty. In pane 1, press a to name the program; E opens your editor.")
		return
	}
	if v.of != source || v.width != c.W {
		v.of, v.width, v.lines = source, c.W, numberedLines(source, c.W-pagerMargin)
	}
	v.Draw(c, v.lines)
}

func numberedLines(f *relation.File, width int) (lines []widget.Text) {
	const numberWidth = 4
	number := 0
	for line := range strings.Lines(f.Text[:min(len(f.Text), relation.MaxSize)]) {
		number++
		lead := fmt.Sprintf("%*d ", numberWidth-1, number)
		for _, part := range widget.Wrap(highlight(strings.TrimRight(line, "\r\n")).
			Add(theme.Plain, " "), max(width-numberWidth, 1)) {
			lines, lead = append(lines, widget.S(theme.Muted, lead).Append(part)), strings.Repeat(" ", len(lead))
		}
	}
	return lines
}
