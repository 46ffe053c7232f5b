package model

import (
	"slices"
	"strings"
)

// pendingWord marks the rows that a run has yet to reach. It tells a stopped run,
// whose results are fresh, from a suite that has gained rows since it was last run.
const pendingWord = "pending"

// asPending marks the cell of a row that has no outcome, unless it says something of its own.
func asPending(cell string) string {
	text := strings.TrimSpace(cell)
	if remark, unrun := strings.CutPrefix(text, NotRun.String()); unrun || text == "" {
		return pendingWord + remark
	}
	return cell
}

// HasPending reports whether a run was stopped before it had reached each row.
func (s *Suite) HasPending() bool {
	column := s.OutcomeColumn()
	return column >= 0 && slices.ContainsFunc(s.Table.Cells(column), func(cell string) bool {
		return outcomeWord(cell) == pendingWord
	})
}
