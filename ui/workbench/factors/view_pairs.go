package factors

import (
	"context"
	"slices"

	"pairlab/engine"
	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/jobs"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// pairsView is a map of pairs of values, and a list of those that matter now. Beside another
// pane the map has the pairs of the suite's selected row; with the focus, it has every pair.
type pairsView struct {
	tupleCursor
	list    tupleList
	heading widget.Text
	chart   pairMap
	own     jobs.Value[rowIn, ownTuples]
	// swapped says that the user has taken the cursor from where it starts.
	swapped bool
}

func newPairsView(s *scene) *pairsView {
	p := &pairsView{}
	p.tupleCursor = tupleCursor{scene: s, pick: p.Pick}
	return p
}

func (p *pairsView) Tab() workbench.View {
	needList := func() string {
		if !p.hasList() {
			return "no pair is missing or impossible, so there is only the map"
		}
		return ""
	}
	swapLabel := func() string {
		if p.onList() {
			return "to the map"
		}
		return "to the list"
	}
	return workbench.View{
		Name: pairsTab, Draw: p.Draw, Cursor: p, Text: p.Text, Lines: p.Lines, Least: p.Least,
		Headline: func() workbench.Headline { return tupleHeadline(p.doc.Coverage(2), pairNoun(p.doc)) },
		Keys: append(p.tupleKeys("pair"), workbench.Key{
			Keys: []string{"v"}, Name: "map or list", Label: swapLabel, Footer: true, Disabled: needList, Run: p.swap,
			Help: "Move the cursor from the list to the map, or back.",
		}),
	}
}

func tupleHeadline(c *factordoc.Coverage, noun string) workbench.Headline {
	if !counted(c) {
		return workbench.Headline{}
	}
	return workbench.Headline{Figure: widget.Span{Text: fraction(c), Style: goalTone(c) | theme.Bold}, Noun: noun + "s"}
}

func (p *pairsView) focused() bool { return p.shell.Focused() == pairsTab }

// prepare chooses what the list shows, and reports whether there is anything to show at all.
func (p *pairsView) prepare() bool {
	coverage := p.doc.Coverage(2)
	if counted(coverage) {
		p.chart.prepare(coverage, noChoice)
	}
	if !counted(coverage) || len(p.chart.inputs) < 2 {
		p.list.showGiven(nil, nil)
		return false
	}
	spot, own, noun := p.spotOn(coverage.Model), p.ownPairs(), pairNoun(p.doc)
	missing := widget.S(theme.Bad|theme.Bold, model.Plural(coverage.Missing, noun)+" missing")
	switch {
	case spot.Row == nil && spot.Heading != "" && (coverage.Missing == 0 || len(spot.Pairs) > 0):
		p.heading = widget.S(theme.Accent|theme.Bold, spot.Heading)
		p.list.showGiven(coverage, spot.Pairs)
	case own.total > 0 && own.row.Removed && own.total < own.coverage.Missing:
		p.heading = widget.S(theme.Bad|theme.Bold, own.row.ID+" took "+model.Plural(own.total, noun))
		p.list.showGiven(own.coverage, own.first)
	case coverage.Missing > 0:
		p.heading = missing
		p.list.showState(coverage, engine.Missing)
	case own.total > 0 && !own.row.Removed && spot.Row != nil:
		p.heading = widget.S(theme.Accent|theme.Bold, model.Plural(own.total, noun)+" only in "+own.row.ID)
		p.list.showGiven(own.coverage, own.first)
	case coverage.Impossible > 0 && spot.Row == nil:
		p.heading = widget.S(theme.Bold, model.Plural(coverage.Impossible, "impossible "+noun))
		p.list.showState(coverage, engine.Impossible)
	default:
		p.heading = widget.S(theme.Good|theme.Bold, theme.GlyphPassed+" No pair is missing")
		p.list.showGiven(coverage, nil)
	}
	return true
}

// ownPairs are those of the selected row, as last worked out. With the focus here, there are none.
func (p *pairsView) ownPairs() ownTuples {
	row, ok := p.cursorRowIn(p.chart.coverage)
	if !ok || p.focused() {
		return ownTuples{}
	}
	own, _ := p.own.Get(p.shell.Scheduler, row, func(ctx context.Context) ownTuples { return ownTuplesOf(ctx, row) })
	return own
}

func (p *pairsView) hasList() bool { return p.prepare() && p.list.Len() > 0 }

// onList reports whether the cursor is in the list. It starts there when pairs are missing.
func (p *pairsView) onList() bool { return p.hasList() && p.swapped == (p.list.coverage.Missing == 0) }

func (p *pairsView) swap() { p.swapped = !p.swapped }

func (p *pairsView) turnTo(list bool) {
	if p.hasList() && p.onList() != list {
		p.swap()
	}
}

// show puts the crosshair on a pair.
func (p *pairsView) show(pair model.Tuple) {
	p.shell.Focus(pairsTab)
	if p.prepare() {
		p.turnTo(false)
		p.chart.goTo(pair)
	}
}

func (p *pairsView) cursor() widget.Cursor {
	if p.onList() {
		return &p.list
	}
	return &p.chart
}

// Move implements widget.Cursor. Sideways it leaves the list for the map.
func (p *pairsView) Move(motion widget.Motion) {
	if motion == widget.Left || motion == widget.Right {
		p.turnTo(false)
	}
	if p.prepare() {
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
	if p.onList() {
		return p.list.Text(index)
	}
	return p.chart.text(index)
}

// Pick is the pair under the cursor.
func (p *pairsView) Pick() (tuplePick, bool) {
	switch {
	case p.onList():
		return p.list.pick()
	case p.prepare():
		return p.chart.pick()
	}
	return tuplePick{}, false
}

// Observe keeps the crosshair on the list's pair.
func (p *pairsView) Observe() {
	if p.focused() && p.onList() {
		pick, _ := p.list.pick()
		p.chart.goTo(pick.Tuple)
	}
}

const (
	// A list beside the map is cramped below roomyList columns, and useless below narrowList.
	narrowList, roomyList, mostListWidth = 18, 34, 64
	// A list below the map needs leastListLines, and would like listLines.
	leastListLines, listLines = 4, 7
	// mostRowLines is as many of a row's factors as are worth the suite's room.
	mostRowLines = 16
)

// shape is the map of the model as it is now, which may be newer than the figures.
func (p *pairsView) shape() *pairMap {
	shape := &pairMap{}
	shape.prepare(&factordoc.Coverage{Model: p.doc.Model()}, noChoice)
	return shape
}

// Least is the height for one row's pairs.
func (p *pairsView) Least() int {
	return max(min(len(engine.Inputs(p.doc.Model())), mostRowLines), leastListLines+mapLegend+gridHeader)
}

// Lines is the height for the map and the list.
func (p *pairsView) Lines() int {
	shape, width := p.shape(), p.shell.WidthOf(pairsTab)-2
	if len(shape.inputs) < 2 {
		return p.Least()
	}
	if grid, tiny := shape.grid(width-narrowList, mostGridSteps); tiny {
		if p.shell.Projector() {
			grid.tall = tallestCell
		}
		return max(grid.height(), listLines+1)
	}
	if p.focused() {
		return shape.height() + listLines
	}
	row := rowMap{pairMap: shape, pitch: 2, lines: min(len(shape.inputs), mostRowLines)}
	if width-row.width() < roomyList {
		return row.lines + mapLegend + listLines
	}
	return max(row.lines+mapLegend, listLines+1)
}

// Draw draws the pane. Where the map and the list stand depends only on the model and the pane's size.
func (p *pairsView) Draw(c widget.Canvas) {
	if !p.prepare() {
		drawUncounted(c, p.scene, 2)
		return
	}
	c = c.Inset(1)
	onList, spot := p.onList(), p.spotOn(p.chart.coverage.Model)
	chart, list, tiny := p.placeGrid(c)
	if row, ok := p.cursorRowIn(p.chart.coverage); ok && !tiny && !c.Focused {
		var shown rowMap
		shown, chart, list = p.placeRow(c)
		shown.draw(chart, &row.coverage.Rows[row.index], p.ownPairs())
	} else {
		if !tiny {
			chart, list = p.placeMap(c, onList)
		}
		chart.Focused = c.Focused && !onList
		chart.AfterClick(func() { p.turnTo(false) })
		if chart.H > 0 {
			p.chart.draw(chart, spot, c.Focused)
		}
	}
	if list.H > 0 {
		list.Focused = c.Focused && onList
		list.AfterClick(func() { p.turnTo(true) })
		list.Text(2, 0, p.heading)
		p.list.draw(list.Below(1), p.scene)
	}
}

func beside(c widget.Canvas, width int) (left, right widget.Canvas) {
	return c.Sub(0, 0, width, c.H), c.Sub(width, 0, min(c.W-width, mostListWidth), c.H)
}

func above(c widget.Canvas, height int) (top, bottom widget.Canvas) {
	return c.Sub(0, 0, c.W, height), c.Below(height)
}

// placeGrid finds room for the list and the grid of a tiny model, if there is any.
func (p *pairsView) placeGrid(c widget.Canvas) (chart, list widget.Canvas, fits bool) {
	for _, listWidth := range []int{max(roomyList, c.W/3), roomyList - 10, narrowList} {
		if _, fits := p.chart.grid(c.W-listWidth, c.H); fits {
			chart, list = beside(c, c.W-listWidth)
			return chart, list, true
		}
	}
	grid, fits := p.chart.grid(c.W, c.H-leastListLines-mapLegend)
	chart, list = above(c, grid.height())
	return chart, list, fits
}

// placeMap gives the list the room beside the whole map, or else some lines below it. In a small pane they take turns.
func (p *pairsView) placeMap(c widget.Canvas, onList bool) (chart, list widget.Canvas) {
	for _, pitch := range []int{2, 1} {
		if width := p.chart.width(pitch); c.W-width >= roomyList {
			return beside(c, max(width, min(c.W-roomyList, 2*c.W/3)))
		}
	}
	switch {
	case c.W >= 3*roomyList+roomyList/2:
		return beside(c, c.W-max(roomyList, min(c.W/3, mostListWidth)))
	case c.H >= 3*leastListLines+2:
		return above(c, min(c.H-max(c.H/4, leastListLines), p.chart.height()))
	case onList:
		return above(c, 0)
	}
	return above(c, c.H)
}

// placeRow chooses the roomiest map of a row that leaves the list room too.
func (p *pairsView) placeRow(c widget.Canvas) (row rowMap, chart, list widget.Canvas) {
	lines := min(len(p.chart.inputs), c.H)
	var choices []rowMap
	if c.Projector {
		for pitch := widestPitch; pitch > 3; pitch-- {
			choices = append(choices, rowMap{&p.chart, pitch, max(min((c.H-mapLegend)/lines, pitch/2, tallestCell), 1), false, lines})
		}
	}
	choices = append(choices, rowMap{&p.chart, 3, 1, true, lines}, rowMap{&p.chart, 3, 1, false, lines}, rowMap{&p.chart, 2, 1, false, lines})
	within := func(width int) int { return slices.IndexFunc(choices, func(r rowMap) bool { return r.width() <= width }) }
	if i := within(c.W - roomyList); i >= 0 {
		chart, list = beside(c, choices[i].width()+1)
		return choices[i], chart, list
	}
	row = choices[len(choices)-1]
	if c.H-lines < leastListLines && c.W-row.width() >= narrowList {
		chart, list = beside(c, row.width())
		return row, chart, list
	}
	if i := within(c.W); i >= 0 {
		row = choices[i]
	}
	row.lines, row.tall = max(min(lines, c.H-leastListLines), 1), 1
	chart, list = above(c, min(row.lines+mapLegend, c.H-leastListLines))
	return row, chart, list
}
