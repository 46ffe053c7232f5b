package harness

import (
	"slices"

	"pairlab/model"
)

// NewRows lists the extra runs but for repeats, and none if they would mislead a later diagnosis.
func (h *Harness) NewRows() []Test {
	if h.misleading {
		return nil
	}
	var fresh []Test
	for _, test := range h.Extra {
		if !slices.ContainsFunc(h.Tests, test.sameRow) && !slices.ContainsFunc(fresh, test.sameRow) {
			fresh = append(fresh, test)
		}
	}
	return fresh
}

// Evidence is a table of what was run but is not in the suite as it was given:
// the extra rows, and the rows whose blanks were filled. It is nil if there is none.
func (h *Harness) Evidence() *model.Table {
	var (
		rows     []model.Row
		outcomes []model.Outcome
	)
	for i, test := range slices.Concat(h.Tests, h.NewRows()) {
		if i >= len(h.Tests) || test.Result != nil && !slices.Equal(test.Row, h.suite.Rows[i]) {
			rows, outcomes = append(rows, test.Row), append(outcomes, test.Outcome)
		}
	}
	if rows == nil {
		return nil
	}
	table := h.problem.Model.Table(rows)
	h.problem.Model.Bind(table).Record(table, outcomes)
	return table
}

// Table is the suite with its results, followed by more rows. A blank is filled
// in each row that was run, so that the table says what was tested.
func (h *Harness) Table(more ...Test) *model.Table {
	tests := slices.Concat(h.Tests, more)
	rows, outcomes := make([]model.Row, len(tests)), make([]model.Outcome, len(tests))
	for i, test := range tests {
		if outcomes[i] = test.Outcome; test.Result != nil || i >= len(h.Tests) {
			rows[i] = test.Row
		}
	}
	table := h.suite.Extend(h.problem.Model, rows)
	columns := h.problem.Model.Bind(table).Columns
	for i, test := range tests {
		switch {
		case test.Result == nil:
		case i < len(h.Tests):
			h.spell(table.Rows[i], columns, test, h.suite.Rows[i])
		default:
			h.spell(table.Rows[i], columns, test, nil)
		}
	}
	var pending []int
	for i, test := range tests {
		if test.Row != nil && test.Outcome == model.NotRun {
			pending = append(pending, i)
		}
	}
	h.suite.Record(table, outcomes, pending...)
	return table
}

// spell puts the names that a test was run with into the cells that were filled
// for it, where a generated table takes a value's names in turn.
func (h *Harness) spell(cells []string, columns []int, test Test, given model.Row) {
	for _, c := range test.Row.Tuple() {
		value := &h.problem.Model.Factors[c.Factor].Values[c.Value]
		if len(value.Aliases) > 0 && (given == nil || given[c.Factor] == model.Any) {
			cells[columns[c.Factor]] = h.problem.Model.Mark(value) + test.values[c.Factor]
		}
	}
}
