package factors

import (
	"context"
	"slices"
	"strings"

	"pairlab/engine"
	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/jobs"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

const auditTab = "Audit"

// auditView lists every required tuple at the suite's strength, with the rows that hold it.
type auditView struct {
	tupleList
	tupleCursor
	// kind is the place in auditKinds of the states that are listed.
	kind int
	// chosen is unset until the user picks a kind. Until then the missing ones show, if there are any.
	chosen   bool
	narrowed jobs.Value[auditChoice, []model.Tuple]
}

func newAuditView(s *scene) *auditView {
	p := &auditView{}
	p.tupleCursor = tupleCursor{scene: s, pick: p.Pick}
	return p
}

func (p *auditView) Tab() workbench.View {
	return workbench.View{
		Name: auditTab, Title: p.Title, Draw: p.Draw, Cursor: p, Text: p.Text,
		Keys: append(p.tupleKeys("combination"),
			workbench.Key{Keys: []string{"v"}, Name: "all or only missing", Footer: true, Run: p.nextKind,
				Help: "List all that must be covered, or only the missing, the impossible or the covered ones."}),
	}
}

var auditKinds = [...]engine.State{engine.AllStates, engine.Missing, engine.Impossible, engine.Covered}

// nextKind turns from all tuples to the missing, the impossible and the covered ones.
func (p *auditView) nextKind() {
	p.kind, p.chosen = (p.kind+1)%len(auditKinds), true
	p.Select(0)
}

// Title names the states that are listed, and any filter.
func (p *auditView) Title() string {
	if !p.filter.on() {
		return string(auditKinds[p.kind])
	}
	return strings.TrimPrefix(string(auditKinds[p.kind])+", "+p.filter.String(), ", ")
}

// auditChoice is the tuples of an audit that are in some state and have a factor or a value.
type auditChoice struct {
	coverage *factordoc.Coverage
	state    engine.State
	want     model.Choice
}

func (a auditChoice) list(ctx context.Context) (tuples []model.Tuple) {
	const most = 100_000
	wanted := func(c model.Choice) bool {
		return c.Factor == a.want.Factor && (a.want.Value == model.Any || c.Value == a.want.Value)
	}
	for tuple := range a.coverage.Tuples(a.state, 0) {
		if slices.ContainsFunc(tuple, wanted) {
			tuples = append(tuples, slices.Clone(tuple))
		}
		if len(tuples) == most || ctx.Err() != nil {
			break
		}
	}
	return tuples
}

func (p *auditView) prepare() bool {
	coverage := p.doc.Coverage(p.doc.Strength())
	if !counted(coverage) {
		p.showGiven(nil, nil)
		return false
	}
	if !p.chosen {
		p.kind = 0
		if coverage.Missing > 0 {
			p.kind = slices.Index(auditKinds[:], engine.Missing)
		}
	}
	want, narrowed := p.filter.choice(coverage.Model)
	if !narrowed {
		p.showState(coverage, auditKinds[p.kind])
		return true
	}
	choice := auditChoice{coverage, auditKinds[p.kind], want}
	tuples, ready := p.narrowed.Get(p.shell.Scheduler, choice, choice.list)
	if last, _, known := p.narrowed.Last(); !ready && (!known || last.coverage.Model != coverage.Model) {
		tuples = nil
	}
	p.showGiven(coverage, tuples)
	return true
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
		c.Text(2, y, widget.S(theme.Warn, theme.GlyphWarning+" "+model.Plural(invalid, "invalid row")+" not counted"))
		y++
	}
	if p.Len() == 0 {
		c.Sub(1, y, c.W, c.H).Hint("This list is empty; v shows the next list.")
	}
	p.draw(c.Sub(0, y, mostListWidth+mostListWidth/2, c.H), p.scene)
}

// Release implements releaser.
func (p *auditView) Release() {
	p.dropUnless(p.doc.Coverage(p.doc.Strength()))
	p.narrowed.Reset()
}
