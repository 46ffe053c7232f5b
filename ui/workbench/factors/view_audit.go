package factors

import (
	"pairlab/engine"
	"pairlab/model"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

const auditTab = "Audit"

// auditView lists every required tuple at the suite's strength, with the rows that hold it.
type auditView struct {
	tupleList
	tupleCursor
	filter int
}

func newAuditView(s *scene) *auditView {
	p := &auditView{}
	p.tupleCursor = tupleCursor{scene: s, pick: p.Pick}
	return p
}

func (p *auditView) Tab() workbench.View {
	return workbench.View{
		Name: auditTab, Title: p.Title, Draw: p.Draw, Cursor: p, Text: p.Text,
		Keys: append(p.tupleKeys("tuple"), workbench.Key{Keys: []string{"v"}, Name: "filter", Footer: true, Run: p.NextFilter,
			Help: "List all tuples, or only the missing, the impossible or the covered ones."}),
	}
}

var auditFilters = [...]engine.State{engine.AllStates, engine.Missing, engine.Impossible, engine.Covered}

// NextFilter turns from all tuples to the missing, the impossible and the covered ones.
func (p *auditView) NextFilter() {
	p.filter = (p.filter + 1) % len(auditFilters)
	p.Select(0)
}

// Title names the filter.
func (p *auditView) Title() string { return string(auditFilters[p.filter]) }

func (p *auditView) prepare() bool {
	coverage := p.doc.Coverage(p.doc.Strength())
	if counted(coverage) {
		p.showState(coverage, auditFilters[p.filter])
	} else {
		p.showGiven(nil, nil)
	}
	return counted(coverage)
}

// Pick is the tuple under the cursor.
func (p *auditView) Pick() (tuplePick, bool) {
	p.prepare()
	return p.tupleList.pick()
}

// Draw draws the pane.
func (p *auditView) Draw(c widget.Canvas) {
	if !p.prepare() {
		drawUncounted(c, p.scene, p.doc.Strength())
		return
	}
	drawTally(c.Inset(2), tallyOf(p.coverage), requiredStrength(p.doc))
	y := 1
	if invalid := len(p.coverage.Invalid); invalid > 0 {
		c.Text(2, y, widget.S(theme.Warn, theme.GlyphWarning+" "+model.Plural(invalid, "invalid row")+" counted for nothing"))
		y++
	}
	if p.Len() == 0 {
		c.Sub(1, y, c.W, c.H).Hint("None is " + p.Title() + "; v shows others.")
	}
	p.draw(c.Sub(0, y, mostListWidth+widget.ListMargin*4, c.H), p.scene)
}

// Release implements releaser.
func (p *auditView) Release() { p.dropUnless(p.doc.Coverage(p.doc.Strength())) }
