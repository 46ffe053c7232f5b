package factors

import (
	"context"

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
	partCursor
	list     tupleList
	heading  widget.Text
	chart    pairMap
	own      jobs.Value[rowIn, ownTuples]
	filtered filteredPairs
	// swapped says that the user has taken the cursor from where it starts.
	swapped bool
}

func newPairsView(s *scene) *pairsView {
	p := &pairsView{}
	p.tupleCursor = tupleCursor{scene: s, pick: p.Pick}
	p.partCursor = p.cursor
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
		p.chart.prepare(coverage, p.only(coverage.Model))
	}
	if !counted(coverage) || len(p.chart.inputs) < 2 {
		p.list.showGiven(nil, nil)
		return false
	}
	spot, own, noun := p.spotOn(coverage.Model), p.ownPairs(), pairNoun(p.doc)
	p.list.ofOneRow = false
	switch {
	case p.chart.only != noChoice:
		p.listFiltered()
	case spot.Row == nil && spot.Heading != "" && (coverage.Missing == 0 || len(spot.Pairs) > 0):
		p.heading = widget.S(theme.Accent|theme.Bold, spot.Heading)
		p.list.showGiven(coverage, spot.Pairs)
	case own.total > 0 && own.row.Removed:
		p.heading = widget.S(theme.Bad|theme.Bold, own.row.ID+" took "+model.Plural(own.total, noun))
		p.listOwn(own)
	case coverage.Missing > 0:
		p.heading = widget.S(theme.Bad|theme.Bold, model.Plural(coverage.Missing, noun)+" missing")
		p.list.showState(coverage, engine.Missing)
	case own.total > 0 && spot.Row != nil:
		p.heading = widget.S(theme.Accent|theme.Bold, "Only in "+own.row.ID+": "+model.Plural(own.total, noun))
		p.listOwn(own)
	case coverage.Impossible > 0 && spot.Row == nil:
		p.heading = widget.S(theme.Bold, model.Plural(coverage.Impossible, "impossible "+noun))
		p.list.showState(coverage, engine.Impossible)
	default:
		p.heading = widget.S(theme.Good|theme.Bold, theme.GlyphPassed+" No pair is missing")
		p.list.showGiven(coverage, nil)
	}
	return true
}

func (p *pairsView) listOwn(own ownTuples) {
	p.list.showGiven(own.coverage, own.first)
	p.list.ofOneRow = true
	p.list.Select(0)
}

// only is the filter's factor or value, if it has pairs.
func (p *pairsView) only(m *model.Model) model.Choice {
	if choice, on := p.filter.choice(m); on && !m.Factors[choice.Factor].Result {
		return choice
	}
	return noChoice
}

// listFiltered lists the missing pairs of the map, which the filter has narrowed, or else the impossible ones.
func (p *pairsView) listFiltered() {
	c := p.chart.coverage
	if p.filtered.coverage != c || p.filtered.only != p.chart.only {
		p.filtered = filteredPairs{c, p.chart.only, p.chart.gaps()}
	}
	if missing := p.filtered.gaps[engine.Missing]; len(missing) > 0 {
		p.heading = widget.S(theme.Bad|theme.Bold, "With the filter: "+count(len(missing))+" missing")
		p.list.showGiven(c, missing)
	} else {
		p.heading = widget.S(theme.Good|theme.Bold, "With the filter: 0 missing")
		p.list.showGiven(c, p.filtered.gaps[engine.Impossible])
	}
}

type filteredPairs struct {
	coverage *factordoc.Coverage
	only     model.Choice
	gaps     map[engine.State][]model.Tuple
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
	if !p.prepare() || p.onList() || !p.focused() {
		return &p.list
	}
	return &p.chart
}

// Move implements widget.Cursor. Sideways it leaves the list for the map.
func (p *pairsView) Move(motion widget.Motion) {
	if motion == widget.Left || motion == widget.Right {
		if p.turnTo(false); p.chart.ofOneValue() {
			motion = alongRows(motion)
		}
	}
	p.cursor().Move(motion)
}

// Text is a line of the list or the map, for a search.
func (p *pairsView) Text(index int) string {
	if p.cursor() == &p.list {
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

// Draw draws the pane. Where the map and the list stand depends only on the model and the pane's size.
func (p *pairsView) Draw(c widget.Canvas) {
	if !p.prepare() {
		drawUncounted(c, p.scene, 2)
		return
	}
	c = c.Sub(1, 0, c.W, c.H)
	onList, spot := p.onList(), p.spotOn(p.chart.coverage.Model)
	chart, list, tiny := p.placeGrid(c)
	// A player who builds a suite by hand needs to see every missing pair.
	_, whole := p.shell.Guide().(*beatGame)
	if row, ok := p.cursorRowIn(p.chart.coverage); ok && !tiny && !c.Focused && p.chart.only == noChoice && !whole {
		var shown rowMap
		shown, chart, list = p.placeRow(c)
		shown.draw(chart, &row.coverage.Rows[row.index], p.ownPairs(), p.names(row.coverage.Model).Short)
	} else {
		if !tiny && whole && !c.Focused {
			chart, list = above(c, p.chart.height())
		} else if !tiny {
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
