package factors

import (
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/suite"
)

// change makes the suite another, as one undo step.
func (d *Document) change(label string, s *suite.Suite) {
	next := *d.Now()
	next.suite = s
	next.askToFill(nil)
	d.Do(label, &next)
}

// changeByHand also marks the suite as edited by hand. The rows with new inputs get new outcomes.
func (d *Document) changeByHand(label string, s *suite.Suite, newInputs func(Row) bool) {
	next := *d.Now()
	next.suite, next.handmade = s, true
	next.askToFill(newInputs)
	d.Do(label, &next)
}

// growable is the suite to add rows to. Undo does not take back that an ID has been in a file.
func (d *Document) growable() *suite.Suite { return d.Suite().Reserving(d.files.usedIDs...) }

// withEach changes the rows that have some keys.
func (d *Document) withEach(keys []RowKey, change func(Row) Row) *suite.Suite {
	picked, rows := keySet(keys), slices.Clone(d.Rows())
	for i, r := range rows {
		if picked(r) {
			rows[i] = change(r)
		}
	}
	return d.Suite().WithRows(rows)
}

func keySet(keys []RowKey) func(Row) bool {
	set := map[RowKey]bool{}
	for _, key := range keys {
		set[key] = true
	}
	return func(r Row) bool { return set[r.Key] }
}

// ToggleRemoved removes a row or restores it; see SetRemoved.
func (d *Document) ToggleRemoved(row int) {
	r, verb := d.Rows()[row], "remove "
	if r.Removed {
		verb = "restore "
	}
	d.SetRemoved(verb+r.ID, []RowKey{r.Key}, !r.Removed)
}

// SetRemoved removes or restores some rows as one undo step. The suite is edited by hand while a row is removed.
func (d *Document) SetRemoved(label string, keys []RowKey, removed bool) {
	d.change(label, d.withEach(keys, func(r Row) Row {
		r.Removed = removed
		return r
	}))
}

// ClearRows empties the suite, to be built by hand.
func (d *Document) ClearRows() { d.changeByHand("clear the suite", d.growable().Only(noRow), nil) }

// Adopt replaces the suite with other rows, as if by hand. Kept rows stay.
func (d *Document) Adopt(label string, rows []model.Row) {
	d.changeByHand(label, d.growable().Replace(rows), nil)
}

// AddRow appends a row as it is given, and returns its place.
func (d *Document) AddRow(values model.Row) int { return d.add(d.growable().NewRow(values)) }

// AddRowFor appends a row that holds the tuple, and returns its place. The
// engine fills the other cells so as to cover much that is missing.
func (d *Document) AddRowFor(t model.Tuple) int {
	return d.add(d.growable().NewRow(t.Row(len(d.Model().Factors))).AwaitingFill())
}

// AddPinned appends a pinned row, as for a regression. The engine fills any blank cells.
func (d *Document) AddPinned(values model.Row, outcome model.Outcome) int {
	s := d.growable()
	return d.addTried(s.WithPin(s.NewRow(values).AwaitingFill(), true), outcome)
}

// AddTried appends a row that has been tried, and returns its place.
func (d *Document) AddTried(values model.Row, outcome model.Outcome) int {
	return d.addTried(d.growable().NewRow(values), outcome)
}

func (d *Document) add(r Row) int { return d.addTried(r, model.NotRun) }

func (d *Document) addTried(r Row, outcome model.Outcome) int {
	at := len(d.Rows())
	s := d.Suite().WithRows(append(slices.Clip(d.Rows()), r))
	d.changeByHand("add "+r.ID, s.WithResults(map[int]model.Outcome{at: outcome}), nil)
	return at
}

// SetCells gives some rows another value, or Any. A result from before a new value is set aside.
func (d *Document) SetCells(places []int, f model.FactorID, v model.ValueID) {
	d.setCells(places, f, v, d.Suite().WithValue)
}

// RespellCells is SetCells for a text that meant this value all along, so results stand.
func (d *Document) RespellCells(places []int, f model.FactorID, v model.ValueID) {
	d.setCells(places, f, v, d.Suite().Respelt)
}

func (d *Document) setCells(places []int, f model.FactorID, v model.ValueID, set func(Row, model.FactorID, model.ValueID) Row) {
	var keys []RowKey
	for _, at := range places {
		if r := d.Rows()[at]; r.Values[f] != v || r.Filled(f) || r.Awaits(f) {
			keys = append(keys, r.Key)
		}
	}
	if keys == nil {
		return
	}
	newInputs := keySet(keys)
	if d.Model().Factors[f].Result {
		newInputs = nil
	}
	d.changeByHand("edit "+d.nameOf(keys), d.withEach(keys, func(r Row) Row { return set(r, f, v) }), newInputs)
}

// nameOf names some rows for an undo step.
func (d *Document) nameOf(keys []RowKey) string {
	if len(keys) == 1 {
		if at, found := d.Find(keys[0]); found {
			return d.Rows()[at].ID
		}
	}
	return model.Plural(len(keys), "row")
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
	s, old := d.Suite(), d.Rows()[row]
	renamed, err := s.WithID(old, id)
	if err == nil && renamed.ID != old.ID {
		d.changeByHand("rename "+old.ID, s.Reserving(old.ID).WithRow(row, renamed), nil)
	}
	return err
}

// Notes, pins and results leave a live suite live: the row is kept from then on.

// SetOther changes a row's text in one of Columns.
func (d *Document) SetOther(row, column int, text string) {
	if s, r := d.Suite(), d.Rows()[row]; text != d.Other(row, column) {
		d.change("edit "+r.ID, s.WithRow(row, s.WithOther(r, column, text)))
	}
}

// TogglePinned pins or unpins a row.
func (d *Document) TogglePinned(row int) {
	d.SetPinned([]RowKey{d.Rows()[row].Key}, !d.Rows()[row].Pinned)
}

// SetPinned pins or unpins some rows as one undo step.
func (d *Document) SetPinned(keys []RowKey, pinned bool) {
	verb := "unpin "
	if pinned {
		verb = "pin "
	}
	d.change(verb+d.nameOf(keys), d.withEach(keys, func(r Row) Row { return d.Suite().WithPin(r, pinned) }))
}

// SetExpected gives a row its expected result.
func (d *Document) SetExpected(row int, text string) {
	if s, r := d.Suite(), d.Rows()[row]; text != r.Expected {
		d.change("edit what is expected of "+r.ID, s.WithRow(row, s.WithExpected(r, text)))
	}
}

// LikelyRename is a column that seems to be a renamed factor's.
type LikelyRename = suite.LikelyRename

// AcceptRename gives the column to its factor, under that name.
func (d *Document) AcceptRename(rename LikelyRename) {
	if slices.Contains(d.LikelyRenames(), rename) {
		d.change("rename the column "+rename.Title, d.Suite().AcceptRename(rename))
	}
}

// LikelyRenames lists such columns.
func (d *Document) LikelyRenames() []LikelyRename { return d.Suite().LikelyRenames() }
