package factors

import (
	"slices"

	"pairlab/model"
)

// table is the suite as it is saved. A file's columns keep their order, with
// new factors after its last; a suite with no file follows the model's order.
func (s *suite) table() *model.Table {
	columns, header := s.savedColumns()
	t := &model.Table{Header: header}
	for _, r := range s.rows {
		if !r.Removed {
			t.Rows = append(t.Rows, s.appendSaved(make([]string, 0, len(columns)), r, columns))
		}
	}
	return t
}

// savesAs reports whether the suite's table is the given one, without making it.
func (s *suite) savesAs(t *model.Table) bool {
	columns, header := s.savedColumns()
	if !slices.Equal(header, t.Header) || s.count(present) != len(t.Rows) {
		return false
	}
	rest, cells := t.Rows, []string(nil)
	for _, r := range s.rows {
		if r.Removed {
			continue
		}
		cells = s.appendSaved(cells[:0], r, columns)
		if !slices.Equal(cells, rest[0]) {
			return false
		}
		rest = rest[1:]
	}
	return true
}

func (s *suite) savedColumns() (columns []int, header []string) {
	columns = slices.DeleteFunc(s.order(), func(c int) bool { return !s.saves(c) })
	for _, c := range columns {
		header = append(header, s.savedTitle(s.columns[c]))
	}
	return columns, header
}

// savedTitle gives way to a factor of the same name, for which the column would be taken when it is read again.
func (s *suite) savedTitle(c column) string {
	if c.Role == factorRole || c.Role == carriedRole {
		return c.Title
	}
	for _, title := range append([]string{c.Title}, model.Titles(string(c.Role))...) {
		if _, taken := s.model.Factor(title); !taken {
			return title
		}
	}
	return c.Title
}

func (s *suite) appendSaved(cells []string, r Row, columns []int) []string {
	for _, c := range columns {
		if s.columns[c].Added && s.columns[c].Role == idRole {
			cells = append(cells, r.ID)
		} else {
			cells = append(cells, r.cell(c))
		}
	}
	return cells
}

func (s *suite) order() []int {
	var fixed, added, moving []int
	isFactor, end := make([]bool, len(s.columns)), 0
	for _, c := range s.factors {
		isFactor[c] = true
		if s.columns[c].Added || !s.fileOrder {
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
	return s.columns[c].Role != deletedRole && (!s.columns[c].Added || s.hasText(c))
}

func (s *suite) hasText(c int) bool {
	return slices.ContainsFunc(s.rows, func(r Row) bool { return !r.Removed && r.cell(c) != "" })
}
