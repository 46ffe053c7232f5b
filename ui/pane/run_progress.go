package pane

import (
	"fmt"

	"pairlab/model"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// RunProgress is how far a run has come.
type RunProgress struct {
	Rows, Ended, Failed int
	// Extra counts the runs that isolation has added.
	Extra int
	news  []widget.Text
}

// Note tells of a row that has ended.
func (p *RunProgress) Note(id string, outcome model.Outcome, reason string) {
	mark := widget.S(theme.Good, theme.GlyphPassed)
	if outcome != model.Passed {
		mark = widget.S(theme.Bad|theme.Bold, theme.GlyphMissing)
	}
	p.news = append(p.news, mark.Add(theme.Plain, " "+id).Add(theme.Muted, "  "+reason))
}

func (p *RunProgress) draw(c widget.Canvas) {
	const barWidth = 12
	status := widget.Bar(int64(p.Ended), int64(p.Rows), barWidth).Add(theme.Bold, fmt.Sprintf(" %d/%d rows", p.Ended, p.Rows))
	if p.Failed > 0 {
		status = status.Add(theme.Plain, ", ").Add(theme.Bad, fmt.Sprintf("%d failed", p.Failed))
	}
	if p.Ended == p.Rows {
		status = widget.S(theme.Accent|theme.Bold, "isolating: "+model.Plural(p.Extra, "extra run")+theme.GlyphBusy)
	}
	c.Text(0, 0, widget.Join(" · ", status, widget.KeyHint("R", "stops")))
	for y, line := range p.news[max(len(p.news)-max(c.H-1, 0), 0):] {
		c.Text(0, 1+y, line)
	}
}
