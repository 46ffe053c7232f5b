package factors

import (
	"slices"
	"strings"

	"pairlab/engine"
	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// pairMap is the map of pairs: value by value where that fits, else the heat
// map of factors, or one cell of the heat map opened up.
type pairMap struct {
	coverage *factordoc.Coverage
	inputs   []model.FactorID
	// heat says that the model is too large for its values to fit.
	heat    bool
	factors heatMap
	// lines is about the height of the best map for the width of the last frame.
	lines int
	// inside names the two factors of the opened cell.
	inside []string

	values        widget.Grid
	rows, columns []model.Choice
	table         widget.Table
}

func (p *pairMap) prepare(c *factordoc.Coverage) {
	if p.coverage == nil || p.coverage.Model != c.Model {
		p.inputs, p.rows, p.columns = engine.Inputs(c.Model), nil, nil
	}
	p.coverage = c
	if p.factors.coverage != nil && p.factors.coverage.Model != c.Model {
		p.factors = heatMap{Grid: p.factors.Grid}
	}
}

func (p *pairMap) showsHeat() bool { return p.heat && p.inside == nil }

func (p *pairMap) grid() *widget.Grid {
	if p.showsHeat() {
		return &p.factors.Grid
	}
	return &p.values
}

func (p *pairMap) Index() int { return p.grid().Index() }

func (p *pairMap) Len() int { return p.grid().Len() }

func (p *pairMap) Select(index int) { p.grid().Select(index) }

func (p *pairMap) Move(motion widget.Motion) {
	p.grid().Move(motion)
	if p.showsHeat() {
		p.factors.skipDiagonal(motion)
		return
	}
	// Going left off the triangle climbs its stairs.
	for _, ok := p.pick(); !ok && motion == widget.Left && p.Index() > 0; _, ok = p.pick() {
		p.values.Move(widget.Up)
	}
	p.stayInTriangle()
}

func (p *pairMap) stayInTriangle() {
	for _, ok := p.pick(); !ok && !p.atRightEdge(); _, ok = p.pick() {
		p.values.Move(widget.Right)
	}
}

func (p *pairMap) atRightEdge() bool { return p.grid().AtLastColumn() }

func (p *pairMap) text(index int) string {
	switch {
	case p.showsHeat() && index < len(p.factors.order):
		return p.factors.name(index)
	case index < len(p.rows):
		return p.coverage.Model.Describe(model.Tuple{p.rows[index]})
	}
	return ""
}

func (p *pairMap) pairAt(row, column int) (tuplePick, bool) {
	if row >= len(p.rows) || column < 0 || column >= len(p.columns) || p.rows[row].Factor >= p.columns[column].Factor {
		return tuplePick{}, false
	}
	return tuplePick{p.coverage, model.Tuple{p.rows[row], p.columns[column]}}, true
}

func (p *pairMap) pick() (tuplePick, bool) {
	if p.showsHeat() {
		return tuplePick{}, false
	}
	return p.pairAt(p.values.Index(), p.values.Column()-1)
}

func (p *pairMap) cell() ([]model.FactorID, bool) {
	if !p.showsHeat() {
		return nil, false
	}
	return p.factors.cellAt(p.factors.Index(), p.factors.Column()-1)
}

func (p *pairMap) descend() {
	if cell, ok := p.cell(); ok {
		p.open(cell)
	}
}

func (p *pairMap) open(cell []model.FactorID) {
	factors := p.coverage.Model.Factors
	p.inside, p.values = []string{factors[cell[0]].Name, factors[cell[1]].Name}, widget.Grid{}
}

// opened is the factors of the opened cell; nil if none is open, or an edit has taken one away.
func (p *pairMap) opened() []model.FactorID {
	var factors []model.FactorID
	for _, name := range p.inside {
		if f, ok := p.coverage.Model.Factor(name); ok {
			factors = append(factors, f)
		}
	}
	slices.Sort(factors)
	if len(slices.Compact(factors)) < 2 {
		p.inside = nil
		return nil
	}
	return factors
}

// The header and the legend of a map take these lines.
const mapHeader, mapLegend = 2, 1

// legendWidth has room for all four marks.
const legendWidth = 52

// fit chooses the map that suits the canvas, and returns the size that it would like.
func (p *pairMap) fit(c widget.Canvas) (width, height int) {
	if factors := p.opened(); factors != nil {
		p.layOut(c, factors)
		return max(p.table.Width(c.Projector), min(legendWidth, c.W-leastListWidth)), len(p.rows) + mapHeader + mapLegend
	}
	values := 0
	for _, f := range p.inputs {
		values += len(p.coverage.Model.Factors[f].Values)
	}
	// A map that scrolls a little is still better than the heat map.
	tooWide := len(p.inputs) > 2 && (values > c.W || !p.layOut(c, p.inputs))
	p.heat = tooWide || len(p.inputs) > 2 && len(p.rows) > max(2*c.H-mapHeader, 8)
	p.lines = values
	switch {
	case tooWide:
		p.lines = len(p.inputs)
	case c.Projector:
		p.lines *= 1 + mostTaller
	}
	if p.heat {
		// The heat map can scroll, so on a wide canvas it leaves room for the list.
		if c.W >= roomForBoth {
			c.W = min(c.W-leastListWidth, c.W*3/5)
		}
		width, height = p.factors.fit(c, p.coverage, p.inputs)
		return min(width, c.W), height
	}
	// Shorter titles are a fair price for the list beside the map.
	if beside := c.Sub(0, 0, c.W-leastListWidth, c.H); c.W < roomForBoth || !p.layOut(beside, p.inputs) {
		p.layOut(c, p.inputs)
	}
	if c.Projector {
		p.enlarge(c)
	}
	return max(p.table.Width(c.Projector), min(legendWidth, c.W-leastListWidth)), p.valueLines() + mapLegend
}

func (p *pairMap) valueLines() int { return len(p.rows)*(1+p.table.Taller) + mapHeader }

// On a projector a cell grows to this width, and by this many lines.
const widestCell, mostTaller = 7, 2

// enlarge grows the cells into the room that the list leaves beside the map.
func (p *pairMap) enlarge(c widget.Canvas) {
	spare := c.W - leastListWidth - p.table.Width(true)
	if spare < 0 {
		return
	}
	p.table.Taller = max(min((c.H-mapHeader-mapLegend)/max(len(p.rows), 1)-1, mostTaller), 0)
	for i := range p.columns {
		column := &p.table.Columns[i+1]
		column.Width = max(column.Width, min(column.Width+spare/len(p.columns), widestCell))
	}
}

// A column's title is cut no shorter than this; the status line has the pair in full.
const narrowestTitle, widestTitle = 3, 14

// layOut sets the values of the factors along the axes, with titles as wide as
// fit, and reports whether all the columns do.
func (p *pairMap) layOut(c widget.Canvas, factors []model.FactorID) bool {
	m := p.coverage.Model
	p.rows, p.columns = choicesOf(m, factors[:len(factors)-1]), choicesOf(m, factors[1:])
	columns := make([]widget.Column, 1+len(p.columns))
	for row := range p.rows[:min(len(p.rows), pageSize)] {
		columns[0].Width = min(max(columns[0].Width, p.label(row).Width()), c.W/3)
	}
	if len(factors) == 2 {
		columns[0].Title = widget.S(theme.Name, m.Factors[factors[0]].Name)
		columns[0].Width = min(max(columns[0].Width, columns[0].Title.Width()), c.W/3)
	}
	for i, choice := range p.columns {
		columns[i+1] = widget.Column{Title: valueText(m, choice.Factor, choice.Value), Centre: true, Group: m.Factors[choice.Factor].Name}
	}
	p.table = widget.Table{Columns: columns, Fixed: 1, Rows: len(p.rows), Grouped: true, Dense: true}
	for limit := widestTitle; limit >= narrowestTitle; limit-- {
		for i := 1; i < len(columns); i++ {
			columns[i].Width = max(min(columns[i].Title.Width(), limit), narrowestTitle)
		}
		if p.table.Width(c.Projector) <= c.W {
			clipTitles(columns[1:])
			return true
		}
	}
	return false
}

// clipTitles spends no cell of a narrow title on an ellipsis.
func clipTitles(columns []widget.Column) {
	const narrow = 5
	for i, column := range columns {
		if column.Width <= narrow && column.Title.Width() > column.Width {
			columns[i].Title, _ = column.Title.Head(column.Width)
		}
	}
}

// label names a row's value, with its factor where the value alone is unclear.
func (p *pairMap) label(row int) widget.Text {
	choice, m := p.rows[row], p.coverage.Model
	if p.rows[0].Factor == p.rows[len(p.rows)-1].Factor {
		return valueText(m, choice.Factor, choice.Value)
	}
	return widget.Plain(m.Brief(model.Tuple{choice}))
}

func (p *pairMap) draw(c widget.Canvas, scene *scene) {
	spot, legend := scene.spotOn(p.coverage.Model), valueLegend
	height := p.valueLines()
	if p.showsHeat() {
		height, legend = len(p.inputs)+1, heatLegend
	}
	height = min(height, c.H-mapLegend)
	if c.H > mapHeader+mapLegend+1 {
		drawLegend(c.Line(height), spot, legend())
		c = c.Sub(0, 0, c.W, height)
	}
	if p.showsHeat() {
		p.factors.draw(c, spot)
		return
	}
	p.table.Cell = func(row, column int) widget.Text {
		if column == 0 {
			return p.label(row)
		}
		if pick, ok := p.pairAt(row, column-1); ok {
			return pick.mapMark(spot, c.Projector, p.table.Columns[column].Width)
		}
		return nil
	}
	p.stayInTriangle()
	p.values.Draw(c, p.table)
}

func (p tuplePick) mapMark(spot *spotlight, large bool, width int) widget.Text {
	state := p.State(p.Tuple)
	mark, lit := stateMark(state)[0], p.answers(spot)
	if lit && spot.Row != nil && state == engine.Covered {
		mark = widget.Span{Text: theme.GlyphOnly, Style: theme.Accent}
	}
	if large {
		mark.Text = strings.Repeat(mark.Text, max(min(width, widestCell)-2, narrowestTitle))
	} else if lit && spot.Row == nil {
		mark.Text = theme.GlyphLit + mark.Text + " "
	}
	switch {
	case state == engine.Missing:
		mark.Style |= theme.Alarm
	case lit:
		mark.Style |= theme.Lit
	}
	return widget.Text{mark}
}

func legendEntry(mark widget.Text, meaning string) widget.Text {
	return mark.Add(theme.Muted, " "+meaning)
}

// drawLegend explains as many marks as fit, and first the one that the spotlight adds.
func drawLegend(c widget.Canvas, spot *spotlight, entries []widget.Text) {
	if spot.Row != nil && !spot.Row.Removed {
		entries = slices.Insert(entries, 1, legendEntry(widget.S(theme.Accent, theme.GlyphOnly), "only in "+spot.Row.ID))
	}
	x := 2
	for _, entry := range entries {
		if x+entry.Width() <= c.W {
			x = c.Text(x, 0, entry) + 2
		}
	}
}

func valueLegend() []widget.Text {
	var entries []widget.Text
	for _, state := range []engine.State{engine.Covered, engine.Missing, engine.Impossible} {
		entries = append(entries, legendEntry(stateMark(state), string(state)))
	}
	return entries
}
