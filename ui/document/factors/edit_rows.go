package factors

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"pairlab/model"
)

// change makes the suite another, as one undo step.
func (d *Document) change(label string, s *suite) {
	next := *d.now()
	next.suite = s
	d.do(label, next)
}

// changeByHand also holds the suite.
func (d *Document) changeByHand(label string, s *suite) {
	next := *d.now()
	next.suite, next.handmade = s, true
	if slices.ContainsFunc(s.rows, Row.incomplete) {
		next.asked = max(next.asked, fillCells)
	}
	d.do(label, next)
}

// ToggleRemoved removes a row, which holds the suite, or restores it. Restoring
// the last lets the suite go live again, unless other changes hold it.
func (d *Document) ToggleRemoved(row int) {
	next := *d.now()
	r, verb := next.suite.rows[row], "restore "
	r.Removed = !r.Removed
	if r.Removed {
		verb = "remove "
	}
	next.suite = next.suite.withRow(row, r)
	if r.incomplete() {
		next.asked = max(next.asked, fillCells)
	}
	d.do(verb+r.ID, next)
}

// Remove removes some rows as one undo step.
func (d *Document) Remove(label string, keys []RowKey) {
	s, doomed := d.now().suite, map[RowKey]bool{}
	for _, key := range keys {
		doomed[key] = true
	}
	rows := slices.Clone(s.rows)
	for i := range rows {
		rows[i].Removed = rows[i].Removed || doomed[rows[i].Key]
	}
	d.change(label, s.withRows(rows))
}

// ClearRows empties and holds the suite, to be built by hand.
func (d *Document) ClearRows() { d.changeByHand("clear the suite", d.now().suite.withRows(nil)) }

// Adopt replaces the suite with other rows, and holds it. Rows that carry work stay.
func (d *Document) Adopt(label string, rows []model.Row) {
	d.changeByHand(label, d.now().suite.replacedBy(rows, !d.files.hasSuite()))
}

// AddRow appends a row as it is given, and returns its place.
func (d *Document) AddRow(values model.Row) int { return d.add(d.rowOf(values)) }

// AddRowFor appends a row that holds the tuple, and returns its place. The
// engine fills the other cells so as to cover much that is missing.
func (d *Document) AddRowFor(t model.Tuple) int {
	return d.add(d.rowOf(t.Row(len(d.Model().Factors))).withBlanksMarked())
}

// AddPinned appends a pinned row with a result, as for a regression. The
// engine fills any blank cells.
func (d *Document) AddPinned(values model.Row, result string) int {
	s := d.now().suite
	r := s.withText(d.rowOf(values).withBlanksMarked(), s.column(pinnedRole), pinnedMark)
	return d.add(s.withText(r, s.column(resultRole), result))
}

func (d *Document) rowOf(values model.Row) Row {
	s := d.now().suite
	return s.newRow(newKey(), s.nextID()(), slices.Clone(values), s.model.Table([]model.Row{values}).Rows[0])
}

func (r Row) withBlanksMarked() Row {
	for f, v := range r.Values {
		if v == model.Any {
			r.filled = append(r.filled, model.FactorID(f))
		}
	}
	return r
}

func (d *Document) add(r Row) int {
	s := d.now().suite
	d.changeByHand("add "+r.ID, s.withRows(append(slices.Clip(s.rows), r)))
	return len(s.rows)
}

// SetCells gives some rows another value, or Any. A result from before a new value is set aside.
func (d *Document) SetCells(places []int, f model.FactorID, v model.ValueID) {
	s := d.now().suite
	d.setCells(places, f, v, func(r Row) Row {
		if v == model.Any || v == r.Values[f] {
			return r
		}
		return s.untried(r, f)
	})
}

// RespellCells is SetCells for a text that meant this value all along, so results stand.
func (d *Document) RespellCells(places []int, f model.FactorID, v model.ValueID) {
	d.setCells(places, f, v, func(r Row) Row { return r })
}

func (d *Document) setCells(places []int, f model.FactorID, v model.ValueID, prepare func(Row) Row) {
	s := d.now().suite
	if !slices.ContainsFunc(places, func(at int) bool { return s.rows[at].Values[f] != v || s.rows[at].marked(f) }) {
		return
	}
	rows, label := slices.Clone(s.rows), model.Plural(len(places), "row")
	for _, at := range places {
		r := s.withText(prepare(rows[at]), s.factors[f], s.model.Label(f, v))
		r.Values = slices.Clone(r.Values)
		r.Values[f] = v
		r.filled = slices.DeleteFunc(slices.Clone(r.filled), func(marked model.FactorID) bool { return marked == f })
		rows[at] = r
	}
	if len(places) == 1 {
		label = rows[places[0]].ID
	}
	d.changeByHand("edit "+label, s.withRows(rows))
}

// SameUnknown lists the rows that have the same text as this one for a factor, if that text is no value.
func (d *Document) SameUnknown(row int, f model.FactorID) []int {
	var places []int
	key := d.Model().Key(strings.TrimSpace(d.Cell(row, f)))
	for at, r := range d.Rows() {
		if r.Values[f] == model.Unknown && !r.Removed && d.Model().Key(strings.TrimSpace(d.Cell(at, f))) == key {
			places = append(places, at)
		}
	}
	return places
}

// SetID renames a row. It refuses a blank, and another row's ID.
func (d *Document) SetID(row int, id string) error {
	s, id := d.now().suite, strings.TrimSpace(id)
	switch {
	case id == s.rows[row].ID:
		return nil
	case id == "":
		return errors.New("a row needs an ID; type one")
	case slices.ContainsFunc(s.rows, func(r Row) bool { return r.ID == id }):
		return fmt.Errorf("another row is called %s; type another ID", id)
	}
	d.changeByHand("rename "+s.rows[row].ID, s.withRow(row, s.withText(s.rows[row], s.column(idRole), id)))
	return nil
}

// SetOther changes a row's text in one of Columns. It holds the suite, since
// such text does not keep a row through a search.
func (d *Document) SetOther(row, column int, text string) {
	if s := d.now().suite; text != d.Other(row, column) {
		d.changeByHand("edit "+s.rows[row].ID, s.withRow(row, s.withText(s.rows[row], s.carried()[column], text)))
	}
}

// TogglePinned pins or unpins a row.
func (d *Document) TogglePinned(row int) {
	if d.Rows()[row].Pinned {
		d.annotate("unpin ", row, pinnedRole, "")
	} else {
		d.annotate("pin ", row, pinnedRole, pinnedMark)
	}
}

// SetExpected gives a row its expected result.
func (d *Document) SetExpected(row int, text string) {
	d.annotate("edit what is expected of ", row, expectedRole, text)
}

// SetResult records what happened when a row was tried.
func (d *Document) SetResult(row int, text string) { d.annotate("mark ", row, resultRole, text) }

// annotate leaves a live suite live: the row is kept from now on.
func (d *Document) annotate(verb string, row int, r role, text string) {
	s := d.now().suite
	if old, column := s.rows[row], s.column(r); old.cell(column) != text {
		d.change(verb+old.ID, s.withRow(row, s.withText(old, column, text)))
	}
}
