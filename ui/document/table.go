package document

import (
	"slices"

	"pairlab/model"
)

// table is the suite as it is saved. A file's columns keep their order, with
// new factors after its last; a suite with no file follows the model's order.
func (s *suite) table() *model.Table {
	columns := slices.DeleteFunc(s.order(), func(c int) bool { return !s.saves(c) })
	t := &model.Table{}
	for _, c := range columns {
		t.Header = append(t.Header, s.columns[c].Title)
	}
	for _, r := range s.rows {
		if r.Removed {
			continue
		}
		cells := make([]string, len(columns))
		for i, c := range columns {
			if cells[i] = r.cell(c); s.columns[c].Role == idRole && s.columns[c].Added {
				cells[i] = r.ID
			}
		}
		t.Rows = append(t.Rows, cells)
	}
	return t
}

func (s *suite) order() []int {
	var fixed, added, moving []int
	isFactor, end := make([]bool, len(s.columns)), 0
	for _, c := range s.factors {
		if isFactor[c] = true; s.columns[c].Added || !s.fileOrder {
			moving = append(moving, c)
		}
	}
	for c, col := range s.columns {
		switch {
		case col.Added && !isFactor[c]:
			added = append(added, c)
		case !col.Added && (s.fileOrder || !isFactor[c]):
			fixed = append(fixed, c)
		}
		if !col.Added && (isFactor[c] || (c == 0 && col.Role == idRole)) {
			end = len(fixed)
		}
	}
	return slices.Concat(fixed[:end], moving, fixed[end:], added)
}

func (s *suite) saves(c int) bool {
	hasText := func(r Row) bool { return !r.Removed && r.cell(c) != "" }
	return s.columns[c].Role != deletedRole && (!s.columns[c].Added || slices.ContainsFunc(s.rows, hasText))
}

func sameTable(a, b *model.Table) bool {
	return slices.Equal(a.Header, b.Header) && slices.EqualFunc(a.Rows, b.Rows, slices.Equal)
}
