package factors

import (
	"slices"
	"strings"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

const triplesTab = "Triples"

// triplesView lists the missing triples: all of them, or those among the marked factors.
type triplesView struct {
	tupleList
	tupleCursor
	among amongMarked
}

func newTriplesView(s *scene) *triplesView {
	p := &triplesView{}
	p.tupleCursor = tupleCursor{scene: s, pick: p.Pick}
	return p
}

func (p *triplesView) Tab() workbench.View {
	return workbench.View{Name: triplesTab, Draw: p.Draw, Cursor: p, Text: p.Text, Keys: p.tupleKeys("triple")}
}

// amongMarked is the tally and the missing triples of the marked factors, kept for one audit.
type amongMarked struct {
	audit   *engine.Audit
	factors []model.FactorID
	tally   engine.Tally
	missing []model.Tuple
}

// mostMarkedValues bounds the triples that are listed on the spot to about 20,000.
const mostMarkedValues = 50

// prepare reports whether there are exact figures, and whether they are narrowed to the marked factors.
func (p *triplesView) prepare() (ready, narrowed bool) {
	coverage := p.doc.Coverage(3)
	if !counted(coverage) || len(engine.Inputs(coverage.Model)) < 3 {
		p.showGiven(nil, nil)
		p.among = amongMarked{}
		return false, false
	}
	marked := p.markedIn(coverage.Model)
	choices := choicesOf(coverage.Model, marked)
	if len(marked) < 3 || len(choices) > mostMarkedValues {
		p.showState(coverage, engine.Missing)
		return true, false
	}
	if p.among.audit != coverage.Audit || !slices.Equal(p.among.factors, marked) {
		p.among = amongMarked{audit: coverage.Audit, factors: marked}
		p.among.extend(nil, choices)
	}
	p.showGiven(coverage, p.among.missing)
	return true, true
}

// extend tallies each triple that starts with the tuple and goes on among the choices.
func (a *amongMarked) extend(tuple model.Tuple, choices []model.Choice) {
	if len(tuple) < 3 {
		for i, choice := range choices {
			if len(tuple) == 0 || tuple[len(tuple)-1].Factor < choice.Factor {
				a.extend(append(slices.Clip(tuple), choice), choices[i+1:])
			}
		}
		return
	}
	switch a.audit.State(tuple) {
	case engine.Covered:
		a.tally.Covered++
	case engine.Impossible:
		a.tally.Impossible++
	case engine.Missing:
		a.tally.Missing++
		a.missing = append(a.missing, tuple)
	}
}

// Pick is the triple under the cursor.
func (p *triplesView) Pick() (tuplePick, bool) {
	p.prepare()
	return p.tupleList.pick()
}

// Draw draws the pane.
func (p *triplesView) Draw(c widget.Canvas) {
	ready, narrowed := p.prepare()
	if !ready {
		drawUncounted(c, p.scene, 3)
		return
	}
	tally, note := tallyOf(p.coverage), "For fewer, mark 3 factors with * in pane 1."
	if narrowed {
		var names []string
		for _, f := range p.among.factors {
			names = append(names, p.coverage.Model.Factors[f].Name)
		}
		tally, note = p.among.tally, "Among "+strings.Join(names, ", ")+"."
	}
	drawTally(c.Inset(2), tally, 3)
	switch {
	case p.Len() == 0 && narrowed:
		note = "No triple is missing. " + note
	case p.Len() == 0:
		note = "No triple is missing."
	}
	c.Text(2, 1, widget.S(theme.Muted, note))
	p.draw(c.Sub(0, 2, 2*mostListWidth, c.H), p.scene)
}

// Release implements releaser.
func (p *triplesView) Release() { p.dropUnless(p.doc.Coverage(3)) }
