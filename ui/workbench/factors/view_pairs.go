package factors

import (
	"fmt"
	"slices"

	"pairlab/engine"
	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// pairsView shows the map of all pairs, and a list of those that matter now: the
// missing ones, or those that answer the cursor in another pane.
type pairsView struct {
	tupleCursor
	list  tupleList
	chart pairMap
	// swapped says that the user has taken the cursor from where it starts.
	swapped bool
	heading widget.Text
	// listBeside says that the last frame had the list to the right of the map.
	listBeside bool
	// listAlone says that it had no room for the map.
	listAlone bool
}

func (p *pairsView) Tab() workbench.View {
	needList := func() string {
		if !p.HasList() {
			return "no pair is missing or impossible, so there is only the map"
		}
		return ""
	}
	needOpenCell := func() string {
		if !p.Descended() {
			return "no cell of the heat map is open"
		}
		return ""
	}
	swapLabel := func() string {
		if p.OnList() {
			return "map"
		}
		return "list"
	}
	return workbench.View{
		Name: pairsTab, Draw: p.Draw, Cursor: p, Text: p.Text, Lines: p.Lines,
		Keys: slices.Concat(p.tupleKeys("pair"), []workbench.Key{
			{Keys: []string{"enter"}, Name: "open cell", Footer: true, Disabled: workbench.Unless(p.Cell, "the cursor is on no cell of the heat map"), Run: p.Descend,
				Help: "In the heat map, go down to the values of the two factors."},
			{Keys: []string{"esc", "backspace"}, Name: "back to heat map", Footer: true, Disabled: needOpenCell, Run: p.Ascend,
				Help: "Go back up from an opened cell."},
			{Keys: []string{"v"}, Name: "map or list", Label: swapLabel, Footer: true, Disabled: needList, Run: p.Swap,
				Help: "Take the cursor from the list to the map, or back."},
		}),
	}
}

// prepare chooses what the list shows, and reports whether there is anything to show at all.
func (p *pairsView) prepare() bool {
	coverage := p.doc.Coverage(2)
	if counted(coverage) {
		p.chart.prepare(coverage)
	}
	if !counted(coverage) || len(p.chart.inputs) < 2 {
		p.list.showGiven(nil, nil)
		return false
	}
	switch spot := p.spotOn(coverage.Model); {
	case spot.Heading != "" && (coverage.Missing == 0 || spot.Row == nil && len(spot.Pairs) > 0):
		p.heading = widget.S(theme.Accent|theme.Bold, spot.Heading)
		p.list.showGiven(coverage, spot.Pairs)
	case coverage.Missing > 0:
		p.heading = widget.S(theme.Bad|theme.Bold, model.Plural(coverage.Missing, pairNoun(p.doc))+" missing")
		p.list.showState(coverage, engine.Missing)
	case coverage.Impossible > 0:
		p.heading = widget.S(theme.Bold, model.Plural(coverage.Impossible, pairNoun(p.doc))+" impossible").Add(theme.Good, ", 0 missing")
		p.list.showState(coverage, engine.Impossible)
	default:
		p.heading = widget.S(theme.Good|theme.Bold, theme.GlyphPassed+" Every pair is covered")
		p.list.showGiven(coverage, nil)
	}
	return true
}

// OnList reports whether the cursor is in the list. It starts there when pairs are missing.
func (p *pairsView) OnList() bool {
	return p.prepare() && p.list.Len() > 0 && p.swapped == (p.list.coverage.Missing == 0)
}

// HasList reports whether there is a list to go to.
func (p *pairsView) HasList() bool { return p.prepare() && p.list.Len() > 0 }

// Swap takes the cursor from the list to the map, or back.
func (p *pairsView) Swap() { p.swapped = !p.swapped }

func (p *pairsView) cursor() widget.Cursor {
	if p.OnList() || p.listAlone {
		return &p.list
	}
	return &p.chart
}

// Move implements widget.Cursor. Sideways it crosses between the map and the list.
func (p *pairsView) Move(motion widget.Motion) {
	switch onList := p.OnList(); {
	case onList && motion == widget.Left, !onList && motion == widget.Right && p.listBeside && p.HasList() && p.chart.atRightEdge():
		p.Swap()
	case p.prepare():
		p.cursor().Move(motion)
	}
}

// Index implements widget.Cursor.
func (p *pairsView) Index() int { return p.cursor().Index() }

// Len implements widget.Cursor.
func (p *pairsView) Len() int {
	if !p.prepare() {
		return 0
	}
	return p.cursor().Len()
}

// Select implements widget.Cursor.
func (p *pairsView) Select(index int) { p.cursor().Select(index) }

// Text is a line of the list or the map, for a search.
func (p *pairsView) Text(index int) string {
	if p.OnList() {
		return p.list.Text(index)
	}
	return p.chart.text(index)
}

// Pick is the pair under the cursor.
func (p *pairsView) Pick() (tuplePick, bool) {
	switch {
	case p.OnList():
		return p.list.pick()
	case p.prepare():
		return p.chart.pick()
	}
	return tuplePick{}, false
}

// Cell is the two factors under the cursor of the heat map.
func (p *pairsView) Cell() ([]model.FactorID, bool) {
	if !p.prepare() || p.OnList() {
		return nil, false
	}
	return p.chart.cell()
}

// Descend goes from a cell of the heat map down to the values of its two factors.
func (p *pairsView) Descend() { p.chart.descend() }

// Open shows the values of two factors, with the cursor among them.
func (p *pairsView) Open(cell []model.FactorID) {
	if p.prepare() {
		p.chart.open(cell)
		p.goTo(false)
	}
}

// Descended reports whether the map shows one cell of the heat map.
func (p *pairsView) Descended() bool { return p.chart.inside != nil }

// Ascend goes back up to the heat map.
func (p *pairsView) Ascend() { p.chart.inside = nil }

// Lines is the height for the map, and for a list of a few pairs.
func (p *pairsView) Lines() int { return max(p.chart.lines+mapHeader+mapLegend, 11) }

// The list needs this much to be read beside the map, and has no use for more.
const leastListWidth, mostListWidth = 32, 64

// From this width a map gives up some of its own to the list, and from this height some of its lines.
const roomForBoth, heightForBoth = 2*leastListWidth + 10, 16

// Draw draws the pane.
func (p *pairsView) Draw(c widget.Canvas) {
	if !p.prepare() {
		drawUncounted(c, p.scene, 2)
		return
	}
	onList, urgent := p.OnList(), p.list.coverage.Missing > 0 || p.spotOn(p.list.coverage.Model).Excluded != nil
	width, height := p.chart.fit(c)
	listHeight := min(p.list.Len(), 4) + 1
	p.listBeside = c.W-width >= leastListWidth
	chart, list := c, c.Sub(0, 0, 0, 0)
	switch {
	case p.listBeside:
		chart, list = c.Sub(0, 0, width+1, c.H), c.Sub(width+1, 0, mostListWidth, c.H)
	case c.H >= height+listHeight && urgent:
		listHeight = min(p.list.Len()+2, c.H-height)
		list, chart = c.Sub(0, 0, mostListWidth, listHeight), c.Below(listHeight)
	case c.H >= height+min(listHeight, 3) && !urgent:
		chart, list = c.Sub(0, 0, c.W, height), c.Sub(0, max(min(height+1, c.H-listHeight), height), mostListWidth, c.H)
	case c.H >= heightForBoth && p.list.Len() > 0:
		listHeight = min(p.list.Len()+2, c.H/3)
		list, chart = c.Sub(0, 0, mostListWidth, listHeight), c.Below(listHeight)
	case onList || urgent && !c.Focused:
		list, chart = c.Sub(0, 0, mostListWidth, c.H), list
	}
	p.listAlone = chart.W == 0 && !c.Focused
	chart.Focused, list.Focused = c.Focused && !onList, c.Focused && onList
	if chart.W > 0 {
		chart.AfterClick(func() { p.goTo(false) })
		p.chart.draw(chart, p.scene)
	}
	if list.W > 0 {
		list.AfterClick(func() { p.goTo(true) })
		list.Text(2, 0, p.heading)
		p.list.draw(list.Below(1), p.scene)
	}
}

func (p *pairsView) goTo(list bool) {
	if p.HasList() && p.OnList() != list {
		p.Swap()
	}
}

// Light implements lighter.
func (p *pairsView) Light(spot *spotlight) {
	p.tupleCursor.Light(spot)
	if cell, ok := p.Cell(); ok {
		spot.Factors = cell
	}
}

// Why implements explainer.
func (p *pairsView) Why() (question, bool) {
	if cell, ok := p.Cell(); ok {
		return whyCell(p.doc.Coverage(2), cell), true
	}
	return p.tupleCursor.Why()
}

func whyCell(pairs *factordoc.Coverage, cell []model.FactorID) question {
	f, g, tally := pairs.Model.Factors[cell[0]], pairs.Model.Factors[cell[1]], pairs.Among(cell...)
	return stated("Why "+f.Name+" × "+g.Name, widget.Plain(fmt.Sprintf(
		"%s has %s and %s has %d, which makes %s: %d covered, %d missing and %d impossible.\n\nEnter opens the cell, and w then explains any one pair.",
		f.Name, model.Plural(len(f.Values), "value"), g.Name, len(g.Values), model.Plural(len(f.Values)*len(g.Values), "pair"),
		tally.Covered, tally.Missing, tally.Impossible)))
}

// Advice implements workbench.Advisor.
func (p *pairsView) Advice() widget.Text {
	cell, ok := p.Cell()
	if !ok {
		return p.tupleCursor.Advice()
	}
	pairs := p.doc.Coverage(2)
	tally := pairs.Among(cell...)
	return widget.S(theme.Name, pairs.Model.Factors[cell[0]].Name+" × "+pairs.Model.Factors[cell[1]].Name).
		Add(theme.Plain, fmt.Sprintf(": %d covered, %d missing, %d impossible", tally.Covered, tally.Missing, tally.Impossible))
}

func newPairsView(s *scene) *pairsView {
	p := &pairsView{}
	p.tupleCursor = tupleCursor{scene: s, pick: p.Pick}
	return p
}
