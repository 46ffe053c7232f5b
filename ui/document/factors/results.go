package factors

import (
	"pairlab/model"
	"pairlab/model/suite"
)

// SetResult replaces the text of a row's result.
func (d *Document) SetResult(row int, text string) {
	if s, r := d.Suite(), d.Rows()[row]; text != r.Result {
		d.change("mark "+r.ID, s.WithRow(row, s.WithResultText(r, text)))
	}
}

// Mark gives some rows a result, in the suite's own words, as one undo step. It passes over those whose result is Unreadable.
func (d *Document) Mark(keys []RowKey, outcome model.Outcome) {
	outcomes := map[RowKey]model.Outcome{}
	for _, key := range keys {
		outcomes[key] = outcome
	}
	d.change("mark "+d.nameOf(keys), d.withResults(outcomes))
}

// Record is Mark for the results of a run. Those that follow each other, with no other change between, are one undo step.
func (d *Document) Record(outcomes map[RowKey]model.Outcome) {
	next := *d.Now()
	if next.suite = d.withResults(outcomes); d.resultsTurn == d.Turn() && d.Turn() > 0 {
		d.Extend(&next)
	} else {
		d.Do("record results", &next)
	}
	d.resultsTurn = d.Turn()
}

func (d *Document) withResults(outcomes map[RowKey]model.Outcome) *suite.Suite {
	places := map[int]model.Outcome{}
	for at, r := range d.Rows() {
		if outcome, found := outcomes[r.Key]; found && r.IsTest() && !r.Unreadable() {
			places[at] = outcome
		}
	}
	return d.Suite().WithResults(places)
}

// Retests counts the rows whose results were set aside when their values changed.
func (d *Document) Retests() int { return d.Suite().Count(Row.AwaitsRetest) }
