package factors

import (
	"slices"

	"pairlab/model"
)

// SetResults records results of a run, by row.
func (d *Document) SetResults(results map[RowKey]string) {
	next := *d.now()
	s := next.suite
	rows, column := slices.Clone(s.rows), s.column(resultRole)
	for i, r := range rows {
		if text, found := results[r.Key]; found {
			rows[i] = s.withText(r, column, text)
		}
	}
	next.suite = s.withRows(rows)
	d.record(next)
}

// Retests counts the rows whose results were set aside when their values changed.
func (d *Document) Retests() int {
	return d.now().suite.count(func(r Row) bool { return !r.Removed && r.AwaitsRetest() })
}

// AddTried appends a row that has been tried, with its result, and returns its place.
func (d *Document) AddTried(values model.Row, result string) int {
	s := d.now().suite
	return d.add(s.withText(d.rowOf(values), s.column(resultRole), result))
}

// record makes one undo step of results that follow each other with no other change between.
func (d *Document) record(next state) {
	if d.resultsTurn == d.turn && d.turn > 0 {
		d.history.Replace(&next)
		d.turn++
	} else {
		d.do("record results", next)
	}
	d.resultsTurn = d.turn
}
