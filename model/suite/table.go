package suite

import (
	"slices"

	"pairlab/model"
)

// layout says where the factors' columns stand in a saved table.
type layout int

const (
	// newLast keeps a file's columns where they are, and adds others at the end.
	newLast layout = iota
	// factorsTogether puts a new factor after the file's last one.
	factorsTogether
	// modelOrder is for a suite that came from no file.
	modelOrder
)

// WithFactorsTogether returns a suite that saves a new factor's column beside those of
// the other factors. Otherwise it comes last, so that no column that a script reads moves.
func (s *Suite) WithFactorsTogether() *Suite {
	next := *s
	next.layout = max(s.layout, factorsTogether)
	return &next
}

// Table is the suite as it is saved.
func (s *Suite) Table() *model.Table { return s.tableOf(s.savedColumns()) }

// Body is Table without the ID column, for output that heads each row by its name.
func (s *Suite) Body() *model.Table {
	return s.tableOf(slices.DeleteFunc(s.savedColumns(), func(c int) bool { return s.columns[c].Role == idRole }))
}

// Header is that of Table once each factor has a value in some row.
func (s *Suite) Header() []string {
	return s.titles(slices.DeleteFunc(s.order(), func(c int) bool {
		f := slices.Index(s.factors, c)
		return !s.saves(c) && (f < 0 || s.Model.Factors[f].Helper)
	}))
}

func (s *Suite) tableOf(columns []int) *model.Table {
	t := &model.Table{Header: s.titles(columns)}
	var rowOrigins, columnOrigins []model.Origin
	for _, c := range columns {
		columnOrigins = append(columnOrigins, s.columns[c].Origin)
	}
	for _, r := range s.Rows {
		if !r.Removed {
			t.Rows = append(t.Rows, s.appendSaved(make([]string, 0, len(columns)), r, columns))
			rowOrigins = append(rowOrigins, r.origin)
		}
	}
	if slices.ContainsFunc(columnOrigins, func(o model.Origin) bool { return o != 0 }) {
		t.RowOrigins, t.ColumnOrigins = rowOrigins, columnOrigins
	}
	return t
}

// SavesAs reports whether the suite's table is the given one, without making it.
func (s *Suite) SavesAs(t *model.Table) bool {
	columns := s.savedColumns()
	if !slices.Equal(s.titles(columns), t.Header) {
		return false
	}
	rest, cells := t.Rows, []string(nil)
	for _, r := range s.Rows {
		if r.Removed {
			continue
		}
		if cells = s.appendSaved(cells[:0], r, columns); len(rest) == 0 || !slices.Equal(cells, rest[0]) {
			return false
		}
		rest = rest[1:]
	}
	return len(rest) == 0
}

func (s *Suite) savedColumns() []int {
	return slices.DeleteFunc(s.order(), func(c int) bool { return !s.saves(c) })
}

func (s *Suite) saves(c int) bool {
	return s.columns[c].Role != deletedRole && (!s.columns[c].Added || s.hasText(c))
}

func (s *Suite) titles(columns []int) (titles []string) {
	for _, c := range columns {
		titles = append(titles, s.savedTitle(s.columns[c]))
	}
	return titles
}

// secondTitles are for the columns that pairlab adds, where a factor has the first.
var secondTitles = map[role]string{idRole: "Test ID", expectedRole: "Expected result", resultRole: "Test result"}

// savedTitle gives way to a factor of the same name, for which the column would be taken when it is read again.
func (s *Suite) savedTitle(c column) string {
	second, has := secondTitles[c.Role]
	if !has || s.layout == newLast && !c.Added {
		return c.Title
	}
	if _, taken := s.Model.Factor(c.Title); taken {
		return second
	}
	return c.Title
}

func (s *Suite) appendSaved(cells []string, r Row, columns []int) []string {
	for _, c := range columns {
		if s.columns[c].Added && s.columns[c].Role == idRole {
			cells = append(cells, r.ID)
		} else {
			cells = append(cells, r.cell(c))
		}
	}
	return cells
}

func (s *Suite) order() []int {
	var fixed, added, moving []int
	isFactor, end := make([]bool, len(s.columns)), 0
	for _, c := range s.factors {
		isFactor[c] = true
		if s.columns[c].Added || s.layout == modelOrder {
			moving = append(moving, c)
		}
	}
	for c, col := range s.columns {
		switch {
		case col.Added && !isFactor[c]:
			added = append(added, c)
		case !col.Added && (s.layout != modelOrder || !isFactor[c]):
			fixed = append(fixed, c)
		}
		if !col.Added && (isFactor[c] || s.layout == newLast || (c == 0 && col.Role == idRole)) {
			end = len(fixed)
		}
	}
	if s.layout == modelOrder {
		end = slices.Index(fixed, s.column(idRole)) + 1
	}
	return slices.Concat(fixed[:end], moving, fixed[end:], added)
}
