package factors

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

// counted reports whether there are exact figures, and not just an estimate or nothing yet.
func counted(c *factordoc.Coverage) bool { return c != nil && c.Audit != nil }

// tuplePick is a tuple under a cursor, with the coverage that it belongs to.
type tuplePick struct {
	*factordoc.Coverage
	Tuple model.Tuple
}

// tupleList is a list of tuples: given ones, or all in one state, which may be
// millions and are fetched a page at a time.
type tupleList struct {
	widget.List
	coverage *factordoc.Coverage
	given    []model.Tuple
	lazy     bool
	state    engine.State
	page     []model.Tuple
	pageFrom int
	// ofOneRow says that a heading names the one row that has, or had, all the tuples.
	ofOneRow bool
}

const pageSize = 256

// showState lists the tuples in a state.
func (l *tupleList) showState(c *factordoc.Coverage, state engine.State) {
	if !l.lazy || l.coverage.Audit != c.Audit || l.state != state {
		l.page = nil
	}
	l.coverage, l.lazy, l.state = c, true, state
	l.SetLen(int(map[engine.State]int64{
		engine.Covered: c.Covered, engine.Missing: c.Missing, engine.Impossible: c.Impossible,
		engine.AllStates: c.Covered + c.Missing + c.Impossible,
	}[state]))
}

// dropUnless lets go of figures that are out of date, which a list out of view would keep in memory.
func (l *tupleList) dropUnless(current *factordoc.Coverage) {
	if l.coverage != current {
		l.coverage, l.lazy, l.given, l.page = nil, false, nil, nil
		l.SetLen(0)
	}
}

// showGiven lists the given tuples.
func (l *tupleList) showGiven(c *factordoc.Coverage, tuples []model.Tuple) {
	l.coverage, l.lazy, l.given = c, false, tuples
	l.SetLen(len(tuples))
}

func (l *tupleList) at(index int) model.Tuple {
	if !l.lazy {
		return l.given[index]
	}
	if index < l.pageFrom || index >= l.pageFrom+len(l.page) {
		l.pageFrom, l.page = max(index-pageSize/2, 0), nil
		for tuple := range l.coverage.Tuples(l.state, int64(l.pageFrom)) {
			l.page = append(l.page, slices.Clone(tuple))
			if len(l.page) == min(pageSize, l.Len()-l.pageFrom) {
				break
			}
		}
	}
	return l.page[index-l.pageFrom]
}

// Text spells a tuple out for a search.
func (l *tupleList) Text(index int) string { return l.coverage.Model.Describe(l.at(index)) }

func (l *tupleList) pick() (tuplePick, bool) {
	if l.Len() == 0 {
		return tuplePick{}, false
	}
	return tuplePick{l.coverage, l.at(l.Index())}, true
}

// draw lists the tuples in full, each with its state and, where there is room, its rows.
func (l *tupleList) draw(c widget.Canvas, scene *scene) {
	l.Shy = true
	if c.Projector {
		// From afar, a note must stand near its tuple.
		c = c.Sub(0, 0, mostListWidth, c.H)
	}
	width := c.W - widget.ListMargin
	// A narrow list that is only read names a first value once, for all its pairs.
	grouped := width < roomyList-widget.ListMargin && !c.Focused && l.Index() == 0 && l.anyWider(width, c.H)
	noted := !l.ofOneRow && (width >= mostListWidth-widget.ListMargin || !l.anyWider(width-len(" was in T10"), c.H))
	l.Draw(c, l.Len(), func(i int) widget.Item {
		pick := tuplePick{l.coverage, l.at(i)}
		spot, lines := scene.spotOn(pick.Model), pick.lines(width, 0)
		if grouped && len(pick.Tuple) > 1 {
			if lines = pick.lines(width, 1); i == 0 || l.at(i - 1)[0] != pick.Tuple[0] {
				lines = append(
					widget.Wrap(widget.S(theme.Bold, pick.Model.Brief(pick.Tuple[:1])).Add(theme.Muted, " with"), width),
					lines...)
			}
		}
		item := widget.Item{Text: lines[0], More: lines[1:], Lit: !c.Focused && l.lazy && pick.answers(spot)}
		if note := pick.note(); noted && len(lines) == 1 && item.Text.Width()+note.Width() < width {
			item.Note = note
		}
		return item
	})
}

// anyWider reports whether one of the first tuples takes more than one line.
func (l *tupleList) anyWider(width, first int) bool {
	for i := range min(first, l.Len()) {
		if len(tuplePick{l.coverage, l.at(i)}.lines(width, 0)) > 1 {
			return true
		}
	}
	return false
}

// lines names each value in full, from one of them on, and breaks between values where it can.
func (p tuplePick) lines(width, from int) []widget.Text {
	const indent = "  "
	cell := cellOf(p.Coverage, p.Tuple)
	style := map[engine.State]theme.Style{engine.Missing: theme.Bad | theme.Bold, engine.Impossible: theme.Muted}[cell.state]
	mark := widget.Text{cell.mark()}
	if cell.state == engine.Missing {
		mark = stateMark(cell.state)
	}
	lines := []widget.Text{mark.Add(theme.Plain, " ")}
	for i := from; i < len(p.Tuple); i++ {
		words, last := p.Model.Brief(p.Tuple[i:i+1]), len(lines)-1
		if i > from {
			words = "+ " + words
			if lines[last].Width()+1+widget.Width(words) <= width {
				lines[last] = lines[last].Add(style, " "+words)
				continue
			}
			lines = append(lines, widget.Plain(indent))
		}
		for j, part := range widget.Wrap(widget.S(style, words), max(width-len(indent), 1)) {
			if j > 0 {
				lines = append(lines, widget.Plain(indent))
			}
			lines[len(lines)-1] = lines[len(lines)-1].Append(part)
		}
	}
	return lines
}

func (p tuplePick) note() widget.Text {
	switch p.State(p.Tuple) {
	case engine.Impossible:
		return widget.S(theme.Muted, "impossible")
	case engine.Missing:
		if was := p.WasIn(p.Tuple); len(was) > 0 {
			return widget.S(theme.Plain, "was in "+listOf(was))
		}
		return nil
	}
	return widget.S(theme.Accent, p.HolderIDs())
}

// HolderIDs names the first few rows that hold the tuple.
func (p tuplePick) HolderIDs() string {
	var ids []string
	for _, row := range p.Holders(p.Tuple) {
		ids = append(ids, row.ID)
	}
	return listOf(ids)
}

// answers reports whether the spotlight singles out the tuple in a list of all missing or impossible ones.
func (p tuplePick) answers(spot *spotlight) bool {
	switch {
	case spot.Row != nil:
		return spot.Row.Removed && p.Lost() > 1 && spot.Row.Values.Holds(p.Tuple)
	case len(spot.Tuple) == 1:
		return slices.Contains(p.Tuple, spot.Tuple[0])
	}
	return len(p.Tuple) == 2 && spot.Excluded[[2]model.Choice(p.Tuple)]
}

// drawTally draws the figures in a line, and a gauge in what room is left.
func drawTally(c widget.Canvas, tally engine.Tally, t model.Strength) {
	reachable, gaps := tally.Covered+tally.Missing, theme.Good
	if tally.Missing > 0 {
		gaps = theme.Bad
	}
	line := func(covered string) widget.Text {
		return widget.Join(
			" · ",
			widget.S(theme.Bold, covered),
			widget.S(gaps, count(tally.Missing)+" missing"),
			widget.S(theme.Muted, count(tally.Impossible)+" impossible"),
		)
	}
	text := line(count(tally.Covered) + "/" + count(reachable) + " " + tupleNoun(t) + "s")
	if text.Width() > c.W {
		text = line(model.Percent(tally.Covered, reachable))
	}
	x := c.Text(0, 0, text)
	if percent := model.Percent(tally.Covered, reachable); c.W-x > len(percent)+4 && text[0].Text != percent {
		c.Text(x+1, 0, widget.Bar(tally.Covered, reachable, min(c.W-x-len(percent)-2, 30)).Add(theme.Plain, " "+percent))
	}
}

func tallyOf(c *factordoc.Coverage) engine.Tally {
	return engine.Tally{Covered: c.Covered, Missing: c.Missing, Impossible: c.Impossible}
}

// drawUncounted says why a strength has no exact figures.
func drawUncounted(c widget.Canvas, scene *scene, t model.Strength) {
	doc, noun := scene.doc, tupleNoun(t)
	switch coverage := doc.Coverage(t); {
	case len(engine.Inputs(doc.Source().Model)) < max(int(t), 1):
		c.Hint(
			fmt.Sprintf("%ss show here once the model has %s.", strings.ToUpper(noun[:1])+noun[1:], model.Plural(max(int(t), 1), "factor")),
		)
	case coverage != nil && coverage.Estimate != nil:
		e := coverage.Estimate
		y := c.Inset(1).Paragraph(0, widget.S(theme.Bold, "About "+estimatedShare(e)+" of the "+noun+"s are covered."))
		c.Below(y).
			Hint(fmt.Sprintf("They are too many to count, so this is an estimate from a sample of %s, good to ±%.1f%%.", count(e.Samples), max(100*e.Margin, 0.1)))
	case doc.OutOfDate():
		c.Hint("Coverage shows once the model has no errors; ! lists them.")
	case doc.Failure() != nil && !doc.Busy():
		c.Hint("Nothing could be counted: " + doc.Failure().Error())
	default:
		c.Hint("Counting " + noun + "s" + theme.GlyphBusy)
	}
}
