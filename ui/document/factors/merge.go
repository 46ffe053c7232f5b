package factors

import (
	"fmt"
	"slices"

	"pairlab/engine"
	"pairlab/model"
)

// merge lays the engine's suite over the rows that it started from. Those that
// are left stay in place with their IDs, and new rows go below them.
func (q *search) merge(found *engine.Suite) *suite {
	s := q.from
	rows := slices.Clone(s.rows)
	stays := make([]bool, len(rows))
	texts := s.model.Table(found.Rows).Rows
	var fresh []model.Row
	for i, origin := range found.Origins {
		switch origin.Source {
		case engine.Kept:
			at := q.keep[origin.Index]
			rows[at] = s.completed(rows[at], found.Rows[i], func(model.FactorID) bool { return true })
		case engine.Started:
			at := q.start[origin.Index]
			stays[at] = true
			if !slices.Equal(rows[at].Values, found.Rows[i]) {
				rows[at] = s.newRow(rows[at].Key, rows[at].ID, found.Rows[i], texts[i])
			}
		default:
			fresh = append(fresh, found.Rows[i])
		}
	}
	if q.task == startAfresh {
		return s.withRows(rows).replacing(fresh, q.renumber)
	}
	var left []Row
	for i, r := range rows {
		if stays[i] || r.Kept() || q.task == fillGaps {
			left = append(left, r)
		}
	}
	s = s.withRows(s.appended(left, fresh, nil))
	if q.renumber && q.task == followModel && s.count(Row.Kept) == 0 && len(s.carried()) == 0 {
		return s.numberedInTurn()
	}
	return s
}

// numberedInTurn closes the gaps that edits leave among IDs which nothing refers to yet.
func (s *suite) numberedInTurn() *suite {
	rows, next := slices.Clone(s.rows), model.NextID(nil)
	for i, r := range rows {
		if id := next(); id != r.ID {
			rows[i] = s.withText(r, s.column(idRole), id)
		}
	}
	return s.withRows(rows)
}

// replacedBy makes the suite these rows, beside any others that carry work.
func (s *suite) replacedBy(values []model.Row, renumber bool) *suite {
	kept := indexRows(s.rows, presentKept)
	return s.replacing(slices.DeleteFunc(slices.Clone(values), func(v model.Row) bool {
		_, there := kept.take(v)
		return there
	}), renumber)
}

// replacing puts fresh rows in the place of those that carry no work. One that
// comes again keeps its ID and text, and no other row gets an ID that was in use.
func (s *suite) replacing(fresh []model.Row, renumber bool) *suite {
	kept := slices.DeleteFunc(slices.Clone(s.rows), func(r Row) bool { return !presentKept(r) })
	if renumber && len(kept) == 0 && len(s.carried()) == 0 {
		return s.withRows(s.withRows(nil).appended(nil, fresh, nil))
	}
	return s.withRows(s.appended(kept, fresh, indexRows(s.rows, func(r Row) bool { return !r.Removed && !r.Kept() })))
}

// appended adds a row for each of the values: an old one that has them, or a new one.
func (s *suite) appended(rows []Row, values []model.Row, old rowIndex) []Row {
	nextID := s.nextID()
	for i, texts := range s.model.Table(values).Rows {
		r, found := old.take(values[i])
		if !found {
			r = s.newRow(newKey(), nextID(), values[i], texts)
		}
		rows = append(rows, r)
	}
	return rows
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
