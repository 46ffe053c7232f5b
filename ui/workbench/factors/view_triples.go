package factors

import (
	"context"
	"fmt"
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

const triplesTab = "Triples"

// triplesView ranks the sets of three factors by their gaps, draws the chosen set as grids,
// and lists the triples that removed rows took with them.
type triplesView struct {
	tupleCursor
	partCursor
	rankings jobs.Value[rankingOf, *tripleRanking]
	ranking  *tripleRanking
	sets     widget.List
	grids    tripleGrids
	lost     tupleList
	part     triplesPart
}

// triplesPart is the part of the view that has the cursor.
type triplesPart int

const (
	onSets triplesPart = iota
	onGrids
	onLost
)

// rankingOf is all that a ranking depends on.
type rankingOf struct {
	coverage *factordoc.Coverage
	marked   string
}

func newTriplesView(s *scene) *triplesView {
	p := &triplesView{}
	p.tupleCursor = tupleCursor{scene: s, pick: p.Pick}
	p.partCursor = p.cursor
	return p
}

func (p *triplesView) Tab() workbench.View {
	needSet := workbench.Unless(p.pickSet, "the cursor is on no set of factors")
	return workbench.View{
		Name: triplesTab, Draw: p.Draw, Cursor: p, Text: p.Text, Lines: p.Lines, Least: func() int { return leastTriplesLines },
		Headline: func() workbench.Headline { return tupleHeadline(p.doc.Coverage(3), "triple") },
		Keys: append(
			p.tupleKeys("triple"),
			workbench.Key{
				Keys:     []string{"enter"},
				Name:     "into the grids",
				Footer:   true,
				Disabled: needSet,
				Run:      func() { p.part = onGrids },
				Help:     "Move the cursor to the triples of these three factors.",
			},
			workbench.Key{Keys: []string{"*"}, Name: "mark these factors", Footer: true, Disabled: needSet, Run: p.markSet,
				Help: "Mark these three factors, so that + asks for all of their triples."},
			workbench.Key{
				Keys:     []string{"v"},
				Name:     "sets, grids or lost triples",
				Label:    p.nextLabel,
				Footer:   true,
				Disabled: p.needOtherPart,
				Run:      func() { p.part = p.nextPart() },
				Help:     "Move the cursor to the next part of this view.",
			},
		),
	}
}

// prepare reports whether there is a set of factors to show.
func (p *triplesView) prepare() bool {
	coverage := p.doc.Coverage(3)
	if !counted(coverage) || len(engine.Inputs(coverage.Model)) < 3 {
		p.Release()
		return false
	}
	marked := p.markedIn(coverage.Model)
	if choice, on := p.filter.choice(coverage.Model); on && len(marked) == 0 && !coverage.Model.Factors[choice.Factor].Result {
		marked = []model.FactorID{choice.Factor}
	}
	latest, _ := p.rankings.Get(p.shell.Scheduler, rankingOf{coverage, fmt.Sprint(marked)}, func(ctx context.Context) *tripleRanking {
		return rankTriples(ctx, coverage, marked)
	})
	if latest == nil || len(latest.sets) == 0 {
		return false
	}
	if latest != p.ranking {
		p.ranking = latest
		p.sets.SetLen(len(latest.sets))
		p.lost.showGiven(latest.coverage, latest.lost)
		p.lost.ofOneRow = len(latest.removed) == 1
		if p.sets.Index() > 0 {
			p.sets.Select(slices.IndexFunc(latest.sets, func(s setTally) bool { return s.factorSet == p.grids.set }))
		}
	}
	if !p.has(p.part) {
		p.part = p.nextPart()
	}
	if pick, ok := p.lost.pick(); ok && p.part == onLost {
		p.grids.prepare(latest.coverage, setOf(pick.Tuple))
		p.grids.goTo(pick.Tuple)
	} else {
		p.grids.prepare(latest.coverage, latest.sets[p.sets.Index()].factorSet)
	}
	return true
}

func (p *triplesView) has(part triplesPart) bool {
	return part == onGrids || part == onSets && p.sets.Len() > 1 || part == onLost && p.lost.Len() > 0
}

func (p *triplesView) nextPart() triplesPart {
	part := (p.part + 1) % (onLost + 1)
	for !p.has(part) {
		part = (part + 1) % (onLost + 1)
	}
	return part
}

func (p *triplesView) nextLabel() string {
	return [...]string{onSets: "to the sets", onGrids: "to the grids", onLost: "to the lost triples"}[p.nextPart()]
}

func (p *triplesView) needOtherPart() string {
	if !p.prepare() || p.nextPart() == p.part {
		return "there is only one set of three factors"
	}
	return ""
}

func (p *triplesView) cursor() widget.Cursor {
	if !p.prepare() {
		return &widget.Axis{}
	}
	return [...]widget.Cursor{onSets: &p.sets, onGrids: &p.grids, onLost: &p.lost}[p.part]
}

// Move implements widget.Cursor. Sideways it goes into the grids, and up from their top back to the sets.
func (p *triplesView) Move(motion widget.Motion) {
	switch {
	case !p.prepare():
	case p.part != onGrids && motion == widget.Right:
		p.part = onGrids
	case p.part == onGrids && motion == widget.Up && p.grids.lines.Index() == 0 && p.has(onSets):
		p.part = onSets
	default:
		p.cursor().Move(motion)
	}
}

// Text is a set or a triple, for a search.
func (p *triplesView) Text(index int) string {
	switch p.part {
	case onSets:
		return p.setName(p.ranking.sets[index].factorSet)
	case onGrids:
		return p.ranking.coverage.Model.Describe(p.grids.at(index))
	}
	return p.lost.Text(index)
}

func (p *triplesView) setName(set factorSet) string {
	factors := p.ranking.coverage.Model.Factors
	return factors[set[0]].Name + " × " + factors[set[1]].Name + " × " + factors[set[2]].Name
}

// Pick is the triple under the cursor.
func (p *triplesView) Pick() (tuplePick, bool) {
	if !p.prepare() || p.part == onSets {
		return tuplePick{}, false
	}
	return tuplePick{p.ranking.coverage, p.grids.at(p.grids.Index())}, true
}

func (p *triplesView) pickSet() (setTally, bool) {
	if !p.prepare() || p.part != onSets {
		return setTally{}, false
	}
	return p.ranking.sets[p.sets.Index()], true
}

func (p *triplesView) markSet() {
	set, _ := p.pickSet()
	clear(p.marks)
	for _, f := range set.factorSet {
		p.marks[p.ranking.coverage.Model.Factors[f].Name] = true
	}
	p.shell.Focus(factorsTab)
	p.shell.Say("Marked " + p.setName(set.factorSet) + ". Press + to see what all their triples cost.")
}

const (
	leastTriplesLines = 9
	// From this width the sets stand beside the grids.
	setsBesideGrids = 140
	mostSetLines    = 6
)

// Lines is the height for the figures, some sets and the grids of the largest factor.
func (p *triplesView) Lines() int {
	largest, factors := 0, p.doc.Model().Factors
	for _, factor := range factors {
		largest = max(largest, len(factor.Values))
	}
	if p.shell.Projector() {
		largest *= tallestCell
	}
	return 1 + min(len(factors), mostSetLines) + 1 + gridsHeader + largest + gridsKey + mapLegend
}

// Draw draws the pane.
func (p *triplesView) Draw(c widget.Canvas) {
	if !p.prepare() {
		drawUncounted(c, p.scene, 3)
		return
	}
	drawTally(c.Inset(1), p.ranking.total, 3)
	sets, grids := p.place(c.Below(1))
	var lost widget.Canvas
	switch {
	case c.W >= setsBesideGrids:
		grids, lost = above(grids, max(grids.H/2, min(p.Lines()-mostSetLines, grids.H-leastListLines)))
	case p.part == onLost || !c.Focused && p.has(onLost):
		sets, lost = lost, sets
	}
	sets.Focused, grids.Focused, lost.Focused = c.Focused && p.part == onSets, c.Focused && p.part == onGrids, c.Focused && p.part == onLost
	if lost.H > 0 && p.has(onLost) {
		lost.AfterClick(func() { p.part = onLost })
		lost.Text(2, 0, p.lostHeading())
		p.lost.draw(lost.Below(1), p.scene)
	}
	if sets.H > 0 {
		sets.AfterClick(func() { p.part = onSets })
		p.sets.Draw(sets, len(p.ranking.sets), func(i int) widget.Item { return p.setItem(p.ranking.sets[i], sets.W) })
	}
	grids.AfterClick(func() { p.part = onGrids })
	p.grids.draw(grids.Inset(1), c.Focused && p.part != onSets)
}

func (p *triplesView) place(c widget.Canvas) (list, grids widget.Canvas) {
	if c.W >= setsBesideGrids {
		return c.Sub(0, 0, c.W/2-1, c.H), c.Sub(c.W/2, 0, c.W, c.H)
	}
	lines := max(min(c.H/3, mostSetLines), 2)
	if p.ranking.count == 1 && c.Focused && p.part != onLost {
		lines = 1
	}
	// A blank line parts the two where there is room for it.
	return c.Sub(0, 0, c.W, lines), c.Below(lines + min(c.H/12, 1))
}

func (p *triplesView) lostHeading() widget.Text {
	who, pronoun := listOf(p.ranking.removed), "it"
	if len(p.ranking.removed) > 1 {
		pronoun = "them"
	}
	return widget.S(theme.Bad|theme.Bold, who+" took "+model.Plural(p.ranking.lostCount, "triple")+" with "+pronoun)
}

func (p *triplesView) setItem(set setTally, width int) widget.Item {
	note := widget.Plain(count(set.Covered) + "/" + count(set.Covered+set.Missing))
	if set.lost > 0 {
		note = widget.S(theme.Bad|theme.Bold, count(set.lost)+" lost ").Append(note)
	}
	// The name leaves room for a count of lost triples, so that it wraps in one way with and without that.
	const barWidth, lostWidth = 10, len("1 lost ")
	figuresWidth := lostWidth + len(count(set.Covered+set.Missing))*2 + len("/ ")
	if width >= 2*roomyList+barWidth {
		note = note.Add(theme.Plain, " ").Append(widget.Bar(set.Covered, set.Covered+set.Missing, barWidth))
		width -= barWidth + 1
	}
	lines := widget.Wrap(widget.S(theme.Name, p.setName(set.factorSet)), max(width-widget.ListMargin-figuresWidth, 1))
	return widget.Item{Text: lines[0], Note: note, More: lines[1:]}
}

// Light implements lighter.
func (p *triplesView) Light(spot *spotlight) {
	p.tupleCursor.Light(spot)
	if set, ok := p.pickSet(); ok && spot.Model == p.ranking.coverage.Model {
		spot.Factors = set.factorSet[:]
	}
}

// Advice implements workbench.Advisor.
func (p *triplesView) Advice() widget.Text {
	set, ok := p.pickSet()
	if !ok {
		return p.tupleCursor.Advice()
	}
	return widget.S(theme.Name, p.setName(set.factorSet)).Add(theme.Plain, ": "+tallyWords(set.Tally))
}

func tallyWords(t engine.Tally) string {
	return strings.Join([]string{count(t.Covered) + " covered", count(t.Missing) + " missing", count(t.Impossible) + " impossible"}, ", ")
}

// Why implements explainer.
func (p *triplesView) Why() (question, bool) {
	set, ok := p.pickSet()
	if !ok {
		return p.tupleCursor.Why()
	}
	return stated("Why "+p.setName(set.factorSet), widget.Plain(fmt.Sprintf(
		"These three factors make %s: %s.\n\nOne row has just one of them, so covering them all takes at least %s.",
		model.Plural(
			set.Covered+set.Missing+set.Impossible,
			"triple",
		),
		tallyWords(set.Tally),
		model.Plural(set.Covered+set.Missing, "row"),
	))), true
}

// Release implements releaser: an audit of triples is large.
func (p *triplesView) Release() {
	if p.ranking != nil && p.ranking.coverage != p.doc.Coverage(3) {
		p.rankings.Reset()
		p.ranking, p.grids.coverage = nil, nil
		p.lost.showGiven(nil, nil)
	}
}
