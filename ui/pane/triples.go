package pane

import (
	"fmt"
	"slices"
	"strings"

	"pairlab/engine"
	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// Triples lists the missing triples: all of them, or those among the marked factors.
type Triples struct {
	tupleList
	*Scene
	among amongMarked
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
func (p *Triples) prepare() (ready, narrowed bool) {
	coverage := p.Doc.Coverage(3)
	if !counted(coverage) || len(engine.Inputs(coverage.Model)) < 3 {
		p.showGiven(nil, nil)
		p.among = amongMarked{}
		return false, false
	}
	marked := p.MarkedFactors(coverage.Model)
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
func (p *Triples) Pick() (Pick, bool) {
	p.prepare()
	return p.pick()
}

// Draw draws the pane.
func (p *Triples) Draw(c widget.Canvas) {
	ready, narrowed := p.prepare()
	if !ready {
		drawUncounted(c, p.Scene, 3)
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
	p.draw(c.Sub(0, 2, 2*mostListWidth, c.H), p.Scene)
}

func tallyOf(c *factordoc.Coverage) engine.Tally {
	return engine.Tally{Covered: c.Covered, Missing: c.Missing, Impossible: c.Impossible}
}

// drawTally draws the figures in a line, and a gauge in what room is left.
func drawTally(c widget.Canvas, tally engine.Tally, t model.Strength) {
	reachable, gaps := tally.Covered+tally.Missing, theme.Good
	if tally.Missing > 0 {
		gaps = theme.Bad
	}
	line := func(covered string) widget.Text {
		return widget.Join(" · ", widget.S(theme.Bold, covered), widget.S(gaps, count(tally.Missing)+" missing"), widget.S(theme.Muted, count(tally.Impossible)+" impossible"))
	}
	text := line(count(tally.Covered) + "/" + count(reachable) + " " + Noun(t) + "s")
	if text.Width() > c.W {
		text = line(model.Percent(tally.Covered, reachable))
	}
	x := c.Text(0, 0, text)
	if percent := model.Percent(tally.Covered, reachable); c.W-x > len(percent)+4 && text[0].Text != percent {
		c.Text(x+1, 0, widget.Bar(tally.Covered, reachable, min(c.W-x-len(percent)-2, 30)).Add(theme.Plain, " "+percent))
	}
}

// drawUncounted says why a strength has no exact figures.
func drawUncounted(c widget.Canvas, scene *Scene, t model.Strength) {
	doc, noun := scene.Doc, Noun(t)
	switch coverage := doc.Coverage(t); {
	case len(engine.Inputs(doc.Source().Model)) < max(int(t), 1):
		c.Hint(fmt.Sprintf("%ss show here once the model has %s.", strings.ToUpper(noun[:1])+noun[1:], model.Plural(max(int(t), 1), "factor")))
	case coverage != nil && coverage.Estimate != nil:
		e := coverage.Estimate
		y := c.Inset(1).Paragraph(0, widget.S(theme.Bold, "About "+Share(e)+" of the "+noun+"s are covered."))
		c.Below(y).Hint(fmt.Sprintf("They are too many to count, so this is an estimate from a sample of %s, good to ±%.1f%%.", count(e.Samples), 100*e.Margin))
	case doc.Stale():
		c.Hint("Coverage shows once the model has no errors; ! lists them.")
	case doc.Failure() != nil && !doc.Busy():
		c.Hint("Nothing could be counted: " + doc.Failure().Error())
	default:
		c.Hint("Counting " + noun + "s" + theme.GlyphBusy)
	}
}

// Share is an estimate as a percentage. A sample proves no completeness, so it is never 100%.
func Share(e *engine.Estimate) string {
	const whole = 1000
	return model.Percent(min(int(e.Share*whole), whole-1), whole)
}
