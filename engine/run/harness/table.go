package harness

import (
	"slices"

	"pairlab/model"
	"pairlab/model/suite"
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
	var rows []model.Row
	outcomes := map[int]model.Outcome{}
	for i, test := range slices.Concat(h.Tests, h.NewRows()) {
		if i >= len(h.Tests) || test.Result != nil && !slices.Equal(test.Row, h.suite.Rows[i].Values) {
			outcomes[len(rows)], rows = test.Outcome, append(rows, test.Row)
		}
	}
	if rows == nil {
		return nil
	}
	return suite.Of(h.problem.Model, rows).WithResults(outcomes).Table()
}

// Results is the suite with its results, followed by more rows. A blank is filled
// in each row that was run, so that the suite says what was tested.
func (h *Harness) Results(more ...Test) *suite.Suite {
	var added []model.Row
	for _, test := range more {
		added = append(added, test.Row)
	}
	s, tests := h.suite.Append(added), slices.Concat(h.Tests, more)
	rows, outcomes := slices.Clone(s.Rows), map[int]model.Outcome{}
	for i, test := range tests {
		if test.Row != nil {
			outcomes[i] = test.Outcome
		}
		if test.Result != nil {
			rows[i] = spelt(s, s.Completed(rows[i], test.Row), test, i >= len(h.Tests))
		}
	}
	s = s.WithRows(rows).WithResults(outcomes)
	rows = slices.Clone(s.Rows)
	for i, outcome := range outcomes {
		if outcome == model.NotRun {
			rows[i] = s.WithPending(rows[i])
		}
	}
	return s.WithRows(rows)
}

// spelt puts the names that a test was run with into the cells that were filled for it, which are all those of a new row.
func spelt(s *suite.Suite, row suite.Row, test Test, isNew bool) suite.Row {
	for _, c := range test.Row.Tuple() {
		if len(s.Model.Factors[c.Factor].Values[c.Value].Aliases) > 0 && (isNew || row.Filled(c.Factor)) {
			row = s.WithAlias(row, c.Factor, test.values[c.Factor])
		}
	}
	return row
}
