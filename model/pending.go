package model

import (
	"slices"
	"strings"
)

// pendingWord marks the rows that a run has yet to reach. It tells a stopped run,
// whose results are fresh, from a suite that has gained rows since it was last run.
const pendingWord = "pending"

// MarkPending marks a row as not yet reached, in a table that Record has written to.
func (s *Suite) MarkPending(t *Table, row int) {
	column := s.OutcomeColumn()
	if column < 0 {
		column = len(t.Header) - 1
	}
	cell := strings.TrimSpace(t.Rows[row][column])
	if remark, unrun := strings.CutPrefix(cell, NotRun.String()); unrun || cell == "" {
		t.Rows[row][column] = pendingWord + remark
	}
}

// HasPending reports whether a run was stopped before it had reached each row.
func (s *Suite) HasPending() bool {
	column := s.OutcomeColumn()
	return column >= 0 && slices.ContainsFunc(s.Table.Cells(column), func(cell string) bool { return outcomeWord(cell) == pendingWord })
}
