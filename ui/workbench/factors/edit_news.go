package factors

import (
	"slices"
	"time"

	"pairlab/engine"
	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// editNews works out what each edit did, by comparing the suite and its coverage before and after it.
type editNews struct {
	// before is the document as it stood, with all its figures, before the edit or the typing began.
	before moment
	// revision is the one that text is about.
	revision int
	text     widget.Text
	// earlier has the rows from before the edit, while the cells that changed are marked.
	earlier *moment
	// look marks those cells: strongly if they are few.
	look theme.Style
}

// moment is a suite and its coverage, once the engine has finished with it.
type moment struct {
	goal *factordoc.Coverage
	size int
	noun string
	// byID finds the rows that a regeneration has replaced.
	byID map[string]int
}

func momentOf(doc *factordoc.Document, goal *factordoc.Coverage) moment {
	now := moment{goal, doc.Size(), tupleNoun(requiredStrength(doc)), make(map[string]int, len(goal.Rows))}
	for i, row := range goal.Rows {
		now.byID[row.ID] = i
	}
	return now
}

// find gives the place that a row had then, or else that of the row with its ID.
func (then moment) find(row *factordoc.Row) (at int, known bool) {
	if at, known = then.goal.Index(row.Key); !known {
		at, known = then.byID[row.ID]
	}
	return at, known
}

const (
	marksJob = "marks of changed cells"
	// markTime is long enough to look from the prompt to the suite.
	markTime = 3 * time.Second
	fewCells = 6
)

func (n *editNews) observe(s *scene) {
	goal, changed := s.settled(s.doc.Strength()), s.doc.Revision() != n.revision
	if goal == nil || s.doc.Searching() || s.doc.OutOfDate() {
		if changed {
			n.text, n.earlier = nil, nil
		}
		return
	}
	if !changed && goal == n.before.goal {
		return
	}
	now := momentOf(s.doc, goal)
	if before := n.before; changed && before.goal != nil {
		rows, cells := changedRows(before, now)
		n.text, n.earlier, n.look = describeEdit(before, now, rows), &before, theme.Accent|theme.Bold|theme.Inverse
		if cells > max(fewCells, now.size*len(goal.Model.Factors)/10) {
			n.look = theme.Accent | theme.Lit
		}
		s.shell.After(marksJob, markTime, func() { n.earlier = nil })
	}
	n.revision = s.doc.Revision()
	if !s.doc.Drafting() {
		n.before = now
	}
}

// changed reports whether the last edit has just added a row, or given it another value of a factor.
// A renamed value is the same value, and the cells of a new factor have all changed.
func (n *editNews) changed(m *model.Model, row *factordoc.Row, f model.FactorID) bool {
	return n.earlier != nil && n.earlier.differs(m, row, f)
}

// added reports whether the last edit has just added a row.
func (n *editNews) added(row *factordoc.Row) bool {
	if n.earlier == nil {
		return false
	}
	_, known := n.earlier.find(row)
	return !known
}

// differs reports whether a row that was there then had another value of a factor.
func (then moment) differs(m *model.Model, row *factordoc.Row, f model.FactorID) bool {
	at, known := then.find(row)
	if !known {
		return false
	}
	old, was := then.goal.Model, f
	if int(f) >= len(old.Factors) || old.Factors[f].Name != m.Factors[f].Name {
		if found, ok := old.Factor(m.Factors[f].Name); ok {
			was = found
		} else if len(old.Factors) != len(m.Factors) {
			return true
		}
	}
	before, after := then.goal.Rows[at].Values[was], row.Values[f]
	if before < 0 || after < 0 || old == m {
		return before != after
	}
	label := old.Label(was, before)
	renamed := before == after && len(old.Factors[was].Values) == len(m.Factors[f].Values) && m.Find(f, label) < 0
	return label != m.Label(f, after) && !renamed
}

func describeEdit(before, after moment, changed int) widget.Text {
	if text := describeOneRow(before, after); text != nil {
		return text
	}
	var size widget.Text
	if before.size != after.size {
		size = widget.S(theme.Accent|theme.Bold, count(before.size)+" → "+model.Plural(after.size, "row"))
	} else if changed > 0 {
		size = widget.S(theme.Accent|theme.Bold, model.Plural(changed, "row")+" changed")
	}
	text := widget.Join(" · ", size, describePossible(before, after), describeMissing(before, after))
	if text == nil && before.goal.Model != after.goal.Model {
		return widget.S(theme.Accent, "no row had to change")
	}
	return text
}

// describeOneRow speaks of the one row that was removed or restored, if that is all that happened.
func describeOneRow(before, after moment) widget.Text {
	was, is := before.goal.Rows, after.goal.Rows
	oneRow := before.size == after.size+1 || after.size == before.size+1
	if before.goal.Problem != after.goal.Problem || len(was) != len(is) || !oneRow {
		return nil
	}
	for i, row := range is {
		switch lost := after.goal.Missing - before.goal.Missing; {
		case row.Key != was[i].Key:
			return nil
		case row.Removed == was[i].Removed:
		case row.Removed && lost == 0:
			return widget.S(theme.Good|theme.Bold, "no "+after.noun+" lost without "+row.ID)
		case row.Removed:
			return widget.S(theme.Bad|theme.Bold, row.ID+" took "+model.Plural(lost, after.noun)+" with it")
		default:
			return widget.S(theme.Good|theme.Bold, row.ID+" brought back "+model.Plural(-lost, after.noun))
		}
	}
	return nil
}

// changedRows counts the rows that are new or have changed, and their cells that have. A new factor changes no row.
func changedRows(before, after moment) (rows, cells int) {
	m := after.goal.Model
	var old []model.FactorID
	names := before.goal.Model.FactorNames()
	for f, factor := range m.Factors {
		if len(m.Factors) <= len(names) || slices.Contains(names, factor.Name) {
			old = append(old, model.FactorID(f))
		}
	}
	for i := range after.goal.Rows {
		row, earlier := &after.goal.Rows[i], cells
		if _, known := before.find(row); !known {
			cells++
		}
		for _, f := range old {
			if before.differs(m, row, f) {
				cells++
			}
		}
		if cells > earlier {
			rows++
		}
	}
	return rows, cells
}

// mostCompared is as many impossible tuples as can be looked up within a frame.
const mostCompared = 5000

// describePossible says which way tuples crossed between possible and impossible. Where the factors
// or values have changed, it says how many more or fewer there are to cover.
func describePossible(before, after moment) widget.Text {
	was, is := before.goal, after.goal
	if before.noun != after.noun || was.Problem == is.Problem {
		return nil
	}
	if !sameChoices(was.Model, is.Model) || was.Impossible+is.Impossible > mostCompared {
		return moreOrFewer(is.Reachable()-was.Reachable(), after.noun, "to cover", theme.Accent, theme.Accent)
	}
	became := func(one, other *factordoc.Coverage, words string) widget.Text {
		n := 0
		for tuple := range one.Tuples(engine.Impossible, 0) {
			if state := other.State(tuple); state == engine.Covered || state == engine.Missing {
				n++
			}
		}
		if n == 0 {
			return nil
		}
		return widget.S(theme.Warn, model.Plural(n, after.noun)+" became "+words)
	}
	return widget.Join(" · ", became(is, was, "impossible"), became(was, is, "possible"))
}

// sameChoices reports whether a tuple of one model is the same tuple in the other.
func sameChoices(a, b *model.Model) bool {
	return slices.EqualFunc(a.Factors, b.Factors, func(f, g model.Factor) bool {
		return f.Name == g.Name && slices.EqualFunc(f.Values, g.Values, func(v, w model.Value) bool { return v.Name == w.Name })
	})
}

func describeMissing(before, after moment) widget.Text {
	if before.noun != after.noun {
		return nil
	}
	return moreOrFewer(after.goal.Missing-before.goal.Missing, after.noun, "missing", theme.Bad, theme.Good)
}

func moreOrFewer(change int64, noun, words string, more, fewer theme.Style) widget.Text {
	switch {
	case change > 0:
		return widget.S(more, model.Plural(change, "more "+noun)+" "+words)
	case change < 0:
		return widget.S(fewer, model.Plural(-change, "fewer "+noun)+" "+words)
	}
	return nil
}
