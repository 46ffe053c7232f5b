package pane

import (
	"pairlab/model"
	"pairlab/model/table"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// Texts previews a template: one text for each row, then how often each value is used.
type Texts struct {
	widget.List
	Filled table.Texts
	// Fault says why the template gives no texts.
	Fault widget.Text
}

// Text is one line of the list.
func (p *Texts) Text(index int) string {
	if lines := p.Filled.Lines; index < len(lines) {
		return lines[index]
	}
	return p.Filled.Uses[index-len(p.Filled.Lines)].String()
}

// Draw draws the pane.
func (p *Texts) Draw(c widget.Canvas) {
	lines := len(p.Filled.Lines)
	p.SetLen(lines + len(p.Filled.Uses))
	switch {
	case p.Fault != nil:
		c.Inset(1).Paragraph(0, p.Fault)
		return
	case lines == 0:
		c.Hint("A template, such as Book {Hotel} for {Name}, gives one text for each row. T types one.")
		return
	}
	summary := widget.S(theme.Bold, model.Plural(lines, "text")+", "+count(p.Filled.Distinct)+" distinct")
	if p.Filled.Distinct < lines {
		summary = summary.Add(theme.Warn, "  "+theme.GlyphWarning+" repeats skew a data set")
	}
	c.Text(2, 0, summary)
	p.Shy = true
	p.List.Draw(c.Below(1), p.Len(), func(i int) widget.Item {
		if i >= lines {
			return widget.Item{Text: widget.S(theme.Muted, p.Text(i))}
		}
		return widget.Item{Text: widget.Plain(p.Text(i))}
	})
}
