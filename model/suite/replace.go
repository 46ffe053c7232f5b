package suite

import (
	"fmt"
	"slices"

	"pairlab/model"
)

// Append adds a row for each of the values, with new IDs.
func (s *Suite) Append(values []model.Row) *Suite {
	return s.appending(slices.Clip(s.Rows), values, nil)
}

// appending adds to rows one for each of the values: an old one that has them, or a new one.
func (s *Suite) appending(rows []Row, values []model.Row, old rowIndex) *Suite {
	rows, nextID := slices.Grow(rows, len(values)), s.nextID()
	for i, texts := range s.Model.Cells(values) {
		r, found := old.take(s.withoutHelpers(values[i]))
		if !found {
			r = s.newRow(newKey(), nextID(), values[i], texts)
		}
		rows = append(rows, r)
	}
	return s.WithRows(rows)
}

// InOrder returns the rows in another order, given as their places.
func (s *Suite) InOrder(places []int) *Suite {
	rows := make([]Row, len(places))
	for i, at := range places {
		rows[i] = s.Rows[at]
	}
	return s.WithRows(rows)
}

// Only drops the rows that do not match. Their IDs go to no other row, unless nobody can know them.
func (s *Suite) Only(stays func(Row) bool) *Suite {
	return s.reservingKnownIDs().WithRows(slices.DeleteFunc(slices.Clone(s.Rows), func(r Row) bool { return !stays(r) }))
}

// Replace makes the suite these tests, beside any other rows that are kept.
// A test that is there already stays with its ID.
func (s *Suite) Replace(values []model.Row) *Suite {
	left := s.Only(func(r Row) bool { return !r.Removed && r.Kept() })
	kept := indexRows(left.Rows, Row.IsTest)
	values = slices.DeleteFunc(slices.Clone(values), func(v model.Row) bool {
		_, there := kept.take(s.withoutHelpers(v))
		return there
	})
	if left.Anonymous() {
		return left.Append(values)
	}
	return left.appending(left.Rows, values, indexRows(s.Rows, func(r Row) bool { return !r.Removed && !r.Kept() }))
}

// Repair gives some rows, which must not be kept, other values. A row that only
// gains values, or another outcome, is the same test. Any other gets a new ID, if its old one may be known.
func (s *Suite) Repair(values map[int]model.Row) *Suite {
	s = s.reservingKnownIDs()
	rows, nextID := slices.Clone(s.Rows), s.nextID()
	for at, r := range rows {
		full, repaired := values[at]
		if !repaired || slices.Equal(r.Values, full) {
			continue
		}
		rows[at] = s.newRow(r.Key, r.ID, full, s.Model.Cells([]model.Row{full})[0])
		if s.sameInputs(r.Values, full) {
			rows[at].origin, rows[at].Line = r.origin, r.Line
		} else if len(s.lastIDs) > 0 {
			rows[at] = s.renamed(rows[at], nextID())
		}
	}
	return s.WithRows(rows)
}

func (s *Suite) sameInputs(partial, full model.Row) bool {
	for f, v := range partial {
		if v != model.Any && v != full[f] && !s.Model.Factors[f].Result {
			return false
		}
	}
	return true
}

// InPlaceOf puts back the engine's rows from the previous keystroke of a draft,
// if the model has kept its shape, so that the suite does not jump with each key.
func (s *Suite) InPlaceOf(shown *Suite) *Suite {
	sameSize := func(a, b model.Factor) bool { return len(a.Values) == len(b.Values) }
	if !slices.EqualFunc(s.Model.Factors, shown.Model.Factors, sameSize) {
		return s
	}
	own := map[Key]Row{}
	for _, r := range s.Rows {
		own[r.Key] = r
	}
	rows, texts := slices.Clone(shown.Rows), s.Model.Cells(shown.Values())
	for i, r := range rows {
		if was, found := own[r.Key]; found && (was.Kept() || slices.Equal(was.Values, r.Values)) {
			rows[i] = was
		} else {
			rows[i] = s.newRow(r.Key, r.ID, r.Values, texts[i])
			rows[i].origin = r.origin
		}
	}
	return s.WithRows(rows).Reserving(shown.lastIDs...)
}

// rowIndex finds rows by their values.
type rowIndex map[string][]Row

func indexRows(rows []Row, include func(Row) bool) rowIndex {
	index := rowIndex{}
	for _, r := range rows {
		if include(r) {
			key := fmt.Sprint(r.Values)
			index[key] = append(index[key], r)
		}
	}
	return index
}

// take gives out each row once.
func (index rowIndex) take(values model.Row) (Row, bool) {
	if len(index) == 0 {
		return Row{}, false
	}
	key := fmt.Sprint(values)
	rows := index[key]
	if len(rows) == 0 {
		return Row{}, false
	}
	index[key] = rows[1:]
	return rows[0], true
}
