package pane

import (
	"pairlab/engine"
	"pairlab/model"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// Audit lists every required tuple at the suite's strength, with the rows that hold it.
type Audit struct {
	tupleList
	*Scene
	filter int
}

var auditFilters = [...]engine.State{engine.AllStates, engine.Missing, engine.Impossible, engine.Covered}

// NextFilter turns from all tuples to the missing, the impossible and the covered ones.
func (p *Audit) NextFilter() {
	p.filter = (p.filter + 1) % len(auditFilters)
	p.Select(0)
}

// Title names the filter.
func (p *Audit) Title() string { return string(auditFilters[p.filter]) }

func (p *Audit) prepare() bool {
	coverage := p.Doc.Coverage(p.Doc.Strength())
	if counted(coverage) {
		p.showState(coverage, auditFilters[p.filter])
	} else {
		p.showGiven(nil, nil)
	}
	return counted(coverage)
}

// Pick is the tuple under the cursor.
func (p *Audit) Pick() (Pick, bool) {
	p.prepare()
	return p.pick()
}

// Draw draws the pane.
func (p *Audit) Draw(c widget.Canvas) {
	if !p.prepare() {
		drawUncounted(c, p.Scene, p.Doc.Strength())
		return
	}
	drawTally(c.Inset(2), tallyOf(p.coverage), RequiredStrength(p.Doc))
	y := 1
	if invalid := len(p.coverage.Invalid); invalid > 0 {
		c.Text(2, y, widget.S(theme.Warn, theme.GlyphWarning+" "+model.Plural(invalid, "invalid row")+" counted for nothing"))
		y++
	}
	if p.Len() == 0 {
		c.Sub(1, y, c.W, c.H).Hint("None is " + p.Title() + "; v shows others.")
	}
	p.draw(c.Sub(0, y, mostListWidth+widget.ListMargin*4, c.H), p.Scene)
}
