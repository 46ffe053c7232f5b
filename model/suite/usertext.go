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
		if col.Role != factorRole && col.Role != idRole &&
			slices.ContainsFunc(s.Rows, func(r Row) bool { return r.Kept() && !blank(r.cell(c)) }) {
			return col.Title, true
		}
	}
	// What is left is a heading, a name for an ID, or a comment on a cell.
	if slices.ContainsFunc(s.Rows, Row.Kept) {
		return t.Header[0], true
	}
	return "", false
}
