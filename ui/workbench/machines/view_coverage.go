package machines

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"pairlab/engine/tour"
	"pairlab/model"
	"pairlab/model/machine"
	machinedoc "pairlab/ui/document/machines"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// coverageView has a line for each level, with what the tests cover and what a
// whole tour would take, and then lists what is missing at the level asked for.
type coverageView struct {
	widget.List
	mode   *Mode
	listed memo[*machinedoc.Answer, []tour.Item]
}

func (p *coverageView) Tab() workbench.View {
	m := p.mode
	needLevel := func() string {
		p.SetLen(p.Len())
		if p.Index() >= len(p.answer().Levels) {
			return "there is no level under the cursor"
		}
		return ""
	}
	return workbench.View{
		Name: coverageTab, Draw: p.draw, Cursor: p, Why: p.why,
		Text: func(i int) string { return p.item(i, true).Text.String() },
		Keys: []workbench.Key{{Keys: []string{"enter"}, Name: "cover this level", Footer: true, Disabled: needLevel,
			Run:  func() { m.setLevel(p.answer().Levels[p.Index()].Level) },
			Help: "Ask for tests that cover the level under the cursor."}},
	}
}

func (p *coverageView) answer() *machinedoc.Answer { return p.mode.doc.Answer() }

// items lists what is missing, and then what is impossible.
func (p *coverageView) items() []tour.Item {
	return p.listed.get(p.answer(), func(a *machinedoc.Answer) []tour.Item {
		if a.Goal == nil {
			return nil
		}
		return append(slices.Collect(a.Goal.Missing()), a.Goal.Impossible...)
	})
}

// Len implements widget.Cursor.
func (p *coverageView) Len() int { return len(p.answer().Levels) + len(p.items()) }

func (p *coverageView) selected() (tour.Item, bool) {
	p.SetLen(p.Len())
	if i := p.Index() - len(p.answer().Levels); i >= 0 && i < len(p.items()) {
		return p.items()[i], true
	}
	return 0, false
}

func (p *coverageView) Light(spot *spotlight) {
	item, ok := p.selected()
	if a := p.answer(); !ok || a != p.mode.answer() {
		return
	} else if path := a.Goal.Path(item); path != nil {
		spot.point(a.Machine, path[0])
	} else {
		spot.state = machine.StateID(item)
	}
}

func (p *coverageView) Advice() widget.Text {
	item, ok := p.selected()
	switch a := p.answer(); {
	case !ok:
		return widget.S(theme.Muted, "An N-switch sequence is N+1 transitions in a row.")
	case a.Goal.IsImpossible(item):
		return widget.Plain("Impossible: " + a.Goal.WhyImpossible(item))
	default:
		return itemText(a, item).Add(theme.Bad, " is in no test")
	}
}

func (p *coverageView) why() bool {
	item, ok := p.selected()
	if ok = ok && p.answer().Goal.IsImpossible(item); ok {
		p.mode.explainImpossible(p.answer().Goal, item)
	}
	return ok
}

func (m *Mode) explainImpossible(c *tour.Coverage, item tour.Item) {
	m.shell.Explain("Why it is impossible", widget.S(theme.Bold, c.Describe(item)).
		Add(theme.Plain, "\n\nNo test can do this: "+c.WhyImpossible(item)+".\n\nIt is left out of the count."))
}

func itemText(a *machinedoc.Answer, item tour.Item) widget.Text {
	if path := a.Goal.Path(item); path != nil {
		return pathText(a.Machine, path...)
	}
	return widget.S(theme.Name, a.Goal.Describe(item))
}

func (p *coverageView) draw(c widget.Canvas) {
	if p.Len() == 0 {
		p.SetLen(0)
		p.mode.hint(c,
			"What the tests cover shows here: states, transitions and longer sequences, with the steps that each takes.")
		return
	}
	wide := c.W >= 70
	body := c.Sub(2, 0, c.W-widget.ListMargin, c.H)
	body.Text(0, 0, widget.S(theme.Bold, "Covered"))
	body.Right(0, widget.S(theme.Bold, "Shortest tour"))
	p.Shy = true
	p.Draw(c.Below(1), p.Len(), func(i int) widget.Item { return p.item(i, wide) })
	if len(p.items()) == 0 {
		body.Paragraph(p.Len()+2, p.notes())
	}
}

// notes are what a reader must know beside the figures.
func (p *coverageView) notes() widget.Text {
	a := p.answer()
	text := widget.S(theme.Good, theme.GlyphPassed+" No "+a.Level.Noun()+" is missing.")
	notes := a.Goal.Notes()
	if a.Tour != nil {
		notes = a.Tour.Notes(a.Machine, a.Settings.Goal())
	}
	for _, note := range notes {
		text = text.Add(theme.Muted, "\n"+note)
	}
	return text
}

// drawBeside is the pane in small, for the spare room beside the tests.
func (p *coverageView) drawBeside(c widget.Canvas) {
	for y := range c.H {
		c.Put(0, y, theme.Faint, "│")
	}
	c = c.Inset(2)
	c.Text(0, 0, widget.S(theme.Bold, "Covered"))
	levels := len(p.answer().Levels)
	for i := range min(p.Len(), c.H) {
		c.Text(0, 1+i+min(i/levels, 1), p.item(i, true).Text)
	}
	if shown := c.H - levels - 3; len(p.items()) > shown+1 && shown > 0 {
		c.Line(c.H - 1).Clear()
		c.Text(0, c.H-1, widget.S(theme.Muted, "and "+humanize.Comma(int64(len(p.items())-shown))+" more, in Coverage"))
	} else if len(p.items()) == 0 && levels > 0 {
		c.Paragraph(levels+2, p.notes())
	}
}

func (p *coverageView) item(i int, wide bool) widget.Item {
	a := p.answer()
	if i >= len(a.Levels) {
		item := p.items()[i-len(a.Levels)]
		if a.Goal.IsImpossible(item) {
			return widget.Item{Text: widget.S(theme.Muted, "impossible: "+a.Goal.Describe(item))}
		}
		return widget.Item{Text: missingMark().Add(theme.Plain, " ").Append(itemText(a, item))}
	}
	c, style := a.Levels[i], theme.Plain
	if c == a.Goal {
		style = goalTone(c) | theme.Bold
	}
	text := widget.S(style, fmt.Sprintf("%-12s", c.Level.Title()))
	if wide {
		text = text.Append(widget.Bar(int64(c.Covered), int64(c.Total), 10)).Add(style, fmt.Sprintf(" %5s  ", c.Percent()))
	}
	return widget.Item{Text: text.Add(style, c.Ratio()), Note: widget.S(theme.Muted, p.mode.costWords(c.Level))}
}

// costWords is the size of the shortest tour at a level.
func (m *Mode) costWords(level tour.Level) string {
	switch cost, known := m.cost(level); {
	case !known:
		return theme.GlyphBusy
	case cost.Refusal != nil:
		return cost.Note()
	case cost.Steps > cost.Bound:
		return fmt.Sprintf("%s in %s (%s)", model.Plural(cost.Steps, "step"), model.Plural(cost.Tests, "test"), cost.Note())
	default:
		return model.Plural(cost.Steps, "step") + " in " + model.Plural(cost.Tests, "test")
	}
}

func goalTone(c *tour.Coverage) theme.Style {
	if c.Gaps() > 0 {
		return theme.Bad
	}
	return theme.Good
}
