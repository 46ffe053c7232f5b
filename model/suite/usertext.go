package suite

import (
	"slices"

	"pairlab/model"
)

// UserText names a column in which a table holds text that generating a suite
// for the model does not write: results, notes, headings, or anything else.
func UserText(m *model.Model, t *model.Table) (title string, found bool) {
	s := Read(m, t)
	for c, col := range s.columns {
		if slices.ContainsFunc(s.Rows, func(r Row) bool {
			return !blank(r.cell(c)) && r.Kept() && (r.Heading || col.Role != factorRole && (col.Role != idRole || !isNumbered(r.ID)))
		}) {
			return col.Title, true
		}
	}
	return "", false
}

func isNumbered(id string) bool {
	_, _, numbered := splitID(id)
	return numbered
}
