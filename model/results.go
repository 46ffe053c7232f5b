package model

import (
	"fmt"
	"slices"
	"strings"
)

// CodeUnknownOutcome is the fault of a Result cell that ParseOutcome cannot read.
const CodeUnknownOutcome Code = "unknown-result"

var actualTitles = []string{"Actual result", "Actual"}

// OutcomeColumn finds the Result column, or else one of actual results that holds only outcomes; -1 if there is none.
func (s *Suite) OutcomeColumn() int {
	if column := s.Column(ResultColumn); column >= 0 {
		return column
	}
	// Beside an expected "false" or "error", an actual one is the program's answer, not a verdict.
	if expected := s.Column(ExpectedColumn); expected >= 0 && slices.ContainsFunc(s.Table.Cells(expected), isVerdict) {
		return -1
	}
	for _, title := range actualTitles {
		if column := s.Column(title); column >= 0 && s.holdsOnlyOutcomes(column) {
			return column
		}
	}
	return -1
}

// LikelyOutcomeColumn finds a column of any name that reads as passes and failures; -1 if there is none.
func (s *Suite) LikelyOutcomeColumn() int {
	for column, title := range s.Table.Header {
		if !slices.Contains(s.Columns, column) && !isCarried(title) && s.holdsOnlyOutcomes(column) &&
			slices.ContainsFunc(s.Table.Cells(column), isVerdict) {
			return column
		}
	}
	return -1
}

func (s *Suite) holdsOnlyOutcomes(column int) bool {
	return !slices.ContainsFunc(s.Table.Cells(column), func(cell string) bool {
		_, known := ParseOutcome(cell)
		return !known
	})
}

func isVerdict(cell string) bool {
	outcome, _ := ParseOutcome(cell)
	return outcome != NotRun
}

// Outcomes reads the suite's Result column. A cell that it cannot read counts as NotRun, and is a fault.
func (s *Suite) Outcomes() ([]Outcome, Diagnostics) {
	outcomes := make([]Outcome, len(s.Rows))
	column := s.OutcomeColumn()
	if column < 0 {
		return outcomes, nil
	}
	var faults Diagnostics
	for row, cell := range s.Table.Cells(column) {
		var known bool
		if outcomes[row], known = ParseOutcome(cell); !known {
			faults = append(faults, Diagnostic{
				Span: Span{Line: s.Table.Line(row), Column: column + 1}, Severity: Error, Code: CodeUnknownOutcome,
				Problem: fmt.Sprintf("%s has %q in column %s, which is neither a pass nor a failure", s.ID(row), cell, ResultColumn),
				Remedy:  "write pass or fail, leave it blank, or rename the column if it holds something else",
			})
		}
	}
	return outcomes, faults
}

// Skipped reports, for each row, whether its result asks that it not be run.
func (s *Suite) Skipped() []bool {
	skipped := make([]bool, len(s.Rows))
	if column := s.OutcomeColumn(); column >= 0 {
		for row, cell := range s.Table.Cells(column) {
			skipped[row] = slices.Contains(skipWords, outcomeWord(cell))
		}
	}
	return skipped
}

// Annotated finds a column in which people have written results or notes.
func (m *Model) Annotated(t *Table) (title string, found bool) {
	s := &Suite{Table: t, Columns: m.Columns(t.Header)}
	for _, name := range annotationTitles {
		if column := s.Column(name); column >= 0 && strings.TrimSpace(strings.Join(t.Cells(column), "")) != "" {
			return t.Header[column], true
		}
	}
	return "", false
}

// Record writes an outcome for each row of a table that Extend has made from the
// suite, adding a Result column if need be. It marks the pending rows as not yet reached.
func (s *Suite) Record(t *Table, outcomes []Outcome, pending ...int) {
	column := s.OutcomeColumn()
	if column < 0 {
		column, t.Header = len(t.Header), append(t.Header, ResultColumn)
		for row := range t.Rows {
			t.Rows[row] = append(t.Rows[row], "")
		}
	}
	was := t.Cells(column)
	words := map[Outcome]string{Passed: Passed.Cell(was), Failed: Failed.Cell(was), Flaky: Flaky.Cell(was)}
	for row, outcome := range outcomes {
		t.Rows[row][column] = outcome.Over(was[row], words[outcome])
	}
	for _, row := range pending {
		t.Rows[row][column] = asPending(t.Rows[row][column])
	}
}
