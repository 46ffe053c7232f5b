package factors

import (
	"slices"

	"pairlab/engine"
	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// pairMap has one cell for each pair of values: a roomy grid for a tiny model, and else stairs that scroll.
type pairMap struct {
	stairs
	coverage *factordoc.Coverage
	// only is the factor or value whose pairs alone show, or noChoice.
	only   model.Choice
	inputs []model.FactorID
	// widths has the width of each step's label.
	widths []int
}

var noChoice = model.Choice{Factor: -1}

// The caption above the stairs and the legend below them take a line each.
const mapCaption, mapLegend = 1, 1

func (p *pairMap) prepare(c *factordoc.Coverage, only model.Choice) {
	known := p.coverage != nil && p.coverage.Model == c.Model && p.only == only
	if p.coverage, p.only = c, only; known {
		return
	}
	p.inputs = engine.Inputs(c.Model)
	var groups [][]step
	columnGroups := len(p.inputs)
	for _, f := range p.inputs {
		group := []step{{Choice: model.Choice{Factor: f, Value: model.Any}, heading: true}}
		for _, choice := range choicesOf(c.Model, []model.FactorID{f}) {
			if f != only.Factor || only.Value == model.Any || choice == only {
				group = append(group, step{Choice: choice})
			}
		}
		if f == only.Factor {
			groups, columnGroups = slices.Insert(groups, 0, group), 1
		} else {
			groups = append(groups, group)
		}
	}
	p.setSteps(groups, columnGroups)
	p.widths = make([]int, len(p.steps))
	for i := range p.steps {
		p.widths[i] = p.label(i).Width()
	}
}

func (p *pairMap) label(line int) widget.Text {
	s, m := p.steps[line], p.coverage.Model
	if s.heading {
		return widget.S(theme.Name|theme.Bold, m.Factors[s.Factor].Name)
	}
	return valueText(m, s.Factor, s.Value)
}

// text is a step as a search sees it.
func (p *pairMap) text(line int) string {
	if p.steps[line].heading {
		return ""
	}
	return p.coverage.Model.Describe(model.Tuple{p.steps[line].Choice})
}

func (p *pairMap) pairAt(line, column int) model.Tuple {
	return tupleOfChoices(p.steps[column].Choice, p.steps[line].Choice)
}

func (p *pairMap) pick() (tuplePick, bool) {
	if !p.has(p.line, p.column) {
		return tuplePick{}, false
	}
	return tuplePick{p.coverage, p.pairAt(p.line, p.column)}, true
}

// gaps lists the missing and the impossible pairs, by state. It is for a map that a filter has narrowed.
func (p *pairMap) gaps() map[engine.State][]model.Tuple {
	gaps := map[engine.State][]model.Tuple{}
	for column := range p.columns {
		for line := range p.steps {
			if p.has(line, column) {
				pair := p.pairAt(line, column)
				if state := p.coverage.State(pair); state == engine.Missing || state == engine.Impossible {
					gaps[state] = append(gaps[state], pair)
				}
			}
		}
	}
	return gaps
}

// goTo puts the crosshair on the first two values of a tuple.
func (p *pairMap) goTo(t model.Tuple) {
	if len(t) < 2 {
		return
	}
	a := slices.IndexFunc(p.steps, func(s step) bool { return s.Choice == t[0] })
	b := slices.IndexFunc(p.steps, func(s step) bool { return s.Choice == t[1] })
	if a >= 0 && b >= 0 {
		p.place(max(a, b), min(a, b))
	}
}

// width is that of the whole stairs at a pitch.
func (p *pairMap) width(pitch int) (width int) {
	for line, label := range p.widths {
		if line > 0 && p.steps[line-1].heading {
			label += 2 + p.widths[line-1]
		}
		if !p.steps[line].heading {
			width = max(width, p.labelX(line, pitch)+label)
		}
	}
	return width
}

func (p *pairMap) height() int { return mapCaption + len(p.lines) + mapLegend }

// painter draws the cells, and lights those that are related to the spotlight.
func (p *pairMap) painter(spot *spotlight) func(c widget.Canvas, line, column int) {
	return func(c widget.Canvas, line, column int) {
		pair := p.pairAt(line, column)
		cell := cellOf(p.coverage, pair)
		cell.lit = spot.Excluded[[2]model.Choice(pair)] || cell.state == engine.Covered && spot.holds(pair)
		cell.paint(c)
	}
}

// holds reports whether the row in the spotlight has a pair, or the pair has the value in the spotlight.
func (s *spotlight) holds(pair model.Tuple) bool {
	if s.Row != nil {
		return !s.Row.Removed && s.Row.Values.Holds(pair)
	}
	return len(s.Tuple) == 1 && slices.Contains(pair, s.Tuple[0])
}

// On a projector a cell of stairs grows to this size.
const widestPitch, tallestCell = 14, 4

// draw draws the grid if it fits, and else the stairs.
func (p *pairMap) draw(c widget.Canvas, spot *spotlight, crosshair bool) {
	if p.ofOneValue() {
		p.drawOneValue(c, p.painter(spot))
		return
	}
	if grid, fits := p.grid(c.W, c.H); fits {
		grid.draw(c, p.painter(spot), crosshair)
		return
	}
	look := stairsLook{pitch: 2, tall: 1, cell: p.painter(spot), crosshair: crosshair}
	for c.Projector && look.pitch < widestPitch && p.width(look.pitch+1) <= c.W {
		look.pitch++
	}
	if !c.Projector && p.width(look.pitch) > c.W {
		look.pitch = 1
	}
	if p.width(look.pitch) > c.W {
		look.labelWidth = min(p.width(0), c.W/2)
	}
	body := c.Sub(0, mapCaption, c.W, min(c.H, p.height())-mapCaption-mapLegend)
	look.label = func(line int) widget.Text {
		if line == p.lines[p.top] || p.steps[line-1].heading {
			return p.label(line).Add(theme.Name|theme.Bold, "  "+p.coverage.Model.Factors[p.steps[line].Factor].Name)
		}
		return p.label(line)
	}
	p.stairs.draw(body, look)
	if crosshair {
		p.drawCaption(c, p.cursorX(look.pitch)+max(look.pitch-2, 0)/2)
	}
	p.drawLegend(c.Line(mapCaption+body.H), len(p.lines)-p.top-p.page)
}

// drawLegend explains the marks, and says first how many lines there are below.
func (p *pairMap) drawLegend(c widget.Canvas, below int) {
	legend := cellLegend(c.Projector, mapCell{})
	if below > 0 {
		legend = slices.Insert(legend, 0, widget.S(theme.Accent, "↓ "+model.Plural(below, "more line")))
	}
	drawLegend(c, legend...)
}

// drawCaption names the crosshair's column, whose own label may have scrolled away.
func (p *pairMap) drawCaption(c widget.Canvas, x int) {
	column := p.steps[p.column]
	name := widget.S(theme.Name, p.coverage.Model.Factors[column.Factor].Name+" = ").
		Append(p.label(p.column).With(theme.Accent | theme.Bold))
	if x+2+name.Width() > c.W && x > name.Width() {
		c.Text(x-1-name.Width(), 0, name.Add(theme.Accent, " ▾"))
	} else {
		c.Text(x, 0, widget.S(theme.Accent, "▾ ").Append(name))
	}
}
