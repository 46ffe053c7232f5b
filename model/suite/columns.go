package suite

import (
	"slices"
	"strings"

	"pairlab/model"
)

// role is what a column holds. Recovery copies store these words.
type role string

const (
	factorRole   role = "factor"
	idRole       role = model.IDColumn
	expectedRole role = model.ExpectedColumn
	resultRole   role = model.ResultColumn
	pinnedRole   role = model.PinnedColumn
	// otherRole is for the user's own columns.
	otherRole role = "carried"
	// formerRole is for a column whose factor has left the model. It is saved, but its text keeps no row.
	formerRole role = "former"
	// deletedRole hides a deleted factor's column, so that the others keep their numbers.
	deletedRole role = "deleted"
)

// singleRoles each have exactly one column, which is added if the file lacks it.
var singleRoles = []role{idRole, expectedRole, resultRole, pinnedRole}

// column is one column of the suite. The fields are exported for Stored.
type column struct {
	Title string
	Role  role
	// Added marks a column that the suite's file lacks. It is saved once it has text.
	Added  bool
	Origin model.Origin `json:",omitempty"`
}

func (c column) isOther() bool { return c.Role == otherRole || c.Role == formerRole }

// columnsOf gives each column of a table its role.
func columnsOf(bound *model.Binding) []column {
	t := bound.Table
	columns, spare := make([]column, len(t.Header)), map[model.TitleKind][]int{}
	for _, c := range bound.Columns {
		if c >= 0 {
			columns[c].Role = factorRole
		}
	}
	for c, title := range t.Header {
		if columns[c].Title, columns[c].Origin = title, t.ColumnOrigin(c); columns[c].Role != factorRole {
			kind := model.KindOfTitle(title)
			columns[c].Role, spare[kind] = otherRole, append(spare[kind], c)
		}
	}
	found := map[role]int{
		idRole: bound.IDColumn(), expectedRole: first(spare[model.ExpectedTitle]),
		resultRole: resultColumn(t, spare), pinnedRole: first(spare[model.PinnedTitle]),
	}
	for _, r := range singleRoles {
		if c := found[r]; c >= 0 {
			columns[c].Role = r
		} else {
			columns = append(columns, column{Title: string(r), Role: r, Added: true})
		}
	}
	return columns
}

func first(columns []int) int {
	if len(columns) == 0 {
		return -1
	}
	return columns[0]
}

// resultColumn picks, by titles and contents, the column that says which tests passed; -1 if there is none.
// One that holds verdicts wins over one that is still empty.
func resultColumn(t *model.Table, spare map[model.TitleKind][]int) int {
	// Beside an expected "false" or "error", an actual one is the program's answer, not a verdict.
	answersLookLikeVerdicts := slices.ContainsFunc(spare[model.ExpectedTitle], func(c int) bool {
		return surveyOf(t, c).verdicts > 0
	})
	waiting := first(spare[model.ResultTitle])
	for _, kind := range []model.TitleKind{model.ResultTitle, model.StatusTitle, model.ActualTitle} {
		for _, c := range spare[kind] {
			switch cells := surveyOf(t, c); {
			case kind == model.ActualTitle && (answersLookLikeVerdicts || cells.unknown > 0):
			case cells.verdicts > 0 && (kind != model.StatusTitle || cells.readAsResults()):
				return latestRound(t, spare[kind], c)
			case waiting < 0 && cells.verdicts+cells.unknown == 0:
				waiting = c
			}
		}
	}
	return waiting
}

// survey counts the cells of a column by how they read as results.
type survey struct {
	// plain counts the verdicts that could hardly be anything else: "pass", but not "yes".
	verdicts, plain, notRun, unknown int
}

func surveyOf(t *model.Table, column int) (s survey) {
	counts := map[string]int{}
	for _, row := range t.Rows {
		counts[row[column]]++
	}
	for cell, n := range counts {
		switch outcome, known := model.ParseOutcome(cell); {
		case !known:
			s.unknown += n
		case outcome != model.NotRun:
			if s.verdicts += n; model.IsPlainVerdict(cell) {
				s.plain += n
			}
		case !blank(cell):
			s.notRun += n
		}
	}
	return s
}

// readAsResults allows a few cells such as "ask Ann" among the verdicts.
func (s survey) readAsResults() bool { return s.plain > 0 && s.unknown <= s.verdicts+s.notRun }

// passesAndFailures reports whether the cells are plainly nothing else.
func (s survey) passesAndFailures() bool {
	return s.plain > 0 && s.plain == s.verdicts && s.unknown == 0
}

// latestRound is the last column with the same title: testers add one for each round.
func latestRound(t *model.Table, columns []int, c int) int {
	for _, later := range columns {
		if later > c && strings.EqualFold(t.Header[later], t.Header[c]) {
			c = later
		}
	}
	return c
}

func (s *Suite) column(r role) int {
	return slices.IndexFunc(s.columns, func(c column) bool { return c.Role == r })
}

func (s *Suite) others() []int {
	var others []int
	for c := range s.columns {
		if s.columns[c].isOther() {
			others = append(others, c)
		}
	}
	return others
}

func (s *Suite) hasText(c int) bool {
	return slices.ContainsFunc(s.Rows, func(r Row) bool { return !r.Removed && r.cell(c) != "" })
}

// Field is a column that is neither a factor's nor the ID's.
type Field struct {
	Title string
	// Expected marks the column of expected results.
	Expected bool
	column   int
}

// Fields lists the columns that a command may name beside the factors and the ID.
func (s *Suite) Fields() []Field {
	var fields []Field
	for c, col := range s.columns {
		expected := col.Role == expectedRole
		if col.Role != factorRole && col.Role != idRole && (s.saves(c) || expected && s.HasOutcomes()) {
			fields = append(fields, Field{s.savedTitle(col), expected, c})
		}
	}
	return fields
}

// Text is a row's text in one of Fields.
func (s *Suite) Text(row int, f Field) string {
	if f.Expected {
		return s.ExpectedOf(row)
	}
	return s.Rows[row].cell(f.column)
}
