package factors

import (
	"math"
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// The Factors pane is the card of the selected row while the user works on the suite.

// card is the row to show, if the rows are those of the factors that are listed.
// With a cursor on some values in pane 5, it is the first row that holds them, or else the removed row that did.
func (p *factorsView) card() (row int, ok bool) {
	if row, ok = p.cardRow(); !ok || p.doc.Model() != p.doc.Source().Model {
		return 0, false
	}
	if len(p.spotOn(p.doc.Model()).Tuple) == 0 || p.shell.Focused() == suiteTab {
		return row, true
	}
	ok = false
	for i, r := range p.doc.Rows() {
		if lit := p.lightsRow(i); lit && !r.Removed {
			return i, true
		} else if lit && !ok {
			row, ok = i, true
		}
	}
	return row, ok
}

// cardGap is the least room between a name and its value.
const cardGap = 2

func (p *factorsView) measure() {
	m := p.doc.Source().Model
	if m == p.measured {
		return
	}
	p.measured, p.widestName, p.widestValue, p.nextWidestValue, p.widestLine = m, 0, 0, 0, 0
	for f := range model.FactorID(listedFactors(m)) {
		needs := needsOf(m, f)
		p.nextWidestValue = max(p.nextWidestValue, min(p.widestValue, needs.values))
		p.widestName, p.widestValue = max(p.widestName, needs.title), max(p.widestValue, needs.values)
		p.widestLine = max(p.widestLine, needs.title+cardGap+needs.values)
	}
}

// cardItem never shortens the value. Values stand in a column or, if several would not fit there, against the right edge.
// If that is not enough, the name is shortened, and at last the value goes below it.
func (p *factorsView) cardItem(c widget.Canvas, row int, f model.FactorID) widget.Item {
	m, width := p.doc.Model(), c.W-widget.ListMargin
	value := p.cellValue(row, f, math.MaxInt)
	if value[0].Style == theme.Plain {
		value[0].Style = theme.Literal
	}
	if p.doc.Rows()[row].Removed {
		value = value.With(theme.Muted)
		if v := p.doc.Rows()[row].Values[f]; v >= 0 && p.gapMark(f, v, false) != nil {
			value = value.With(theme.Bad)
		}
	}
	item := widget.Item{Lit: slices.Contains(p.spotOn(m).Factors, f)}
	if _, faulty := p.problemAt(m.Factors[f].Span); faulty {
		value = value.Add(theme.Warn|theme.Bold, " "+theme.GlyphWarning)
	}
	start := min(p.widestName+cardGap, width-needsOf(m, f).values)
	if p.widestName+cardGap+p.nextWidestValue > width || start <= widget.Width(m.Factors[f].Name) {
		start = width - value.Width()
	}
	start = min(start, width-value.Width())
	if start-1 < min(widget.Width(m.Factors[f].Name), width/3) {
		item.Text = p.name(f, width)
		for _, line := range widget.Wrap(value, width-1) {
			item.More = append(item.More, widget.Plain(" ").Append(line))
		}
		return item
	}
	name := p.name(f, max(start-1, min(width-value.Width()-1, p.widestName+2)))
	item.Text = name.Add(theme.Plain, strings.Repeat(" ", max(start-name.Width(), 1))).Append(value)
	return item
}
