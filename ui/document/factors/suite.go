package factors

import (
	"slices"
	"strings"

	"pairlab/model"
)

// role is what a column holds.
type role string

const (
	factorRole   role = "factor"
	idRole       role = model.IDColumn
	expectedRole role = model.ExpectedColumn
	resultRole   role = model.ResultColumn
	pinnedRole   role = model.PinnedColumn
	carriedRole  role = "carried"
	// deletedRole hides a deleted factor's column, so that the others keep their numbers.
	deletedRole role = "deleted"
)

// roleTitles lists the titles under which each role is found, best first.
var roleTitles = []struct {
	role   role
	titles []string
}{
	{idRole, model.Titles(model.IDColumn)},
	{expectedRole, model.Titles(model.ExpectedColumn)},
	{resultRole, model.Titles(model.ResultColumn)},
	{pinnedRole, []string{model.PinnedColumn}},
}

// column is one column of the suite. The fields are exported for recovery copies.
type column struct {
	Title string
	Role  role
	// Added marks a column that the suite's file lacks. It is saved once it has text.
	Added bool
}

// suite is rows of text, and their reading against a model. It never changes
// once a state holds it.
type suite struct {
	model *model.Model
	// columns are in the order of the file, and only ever grow at the end.
	columns []column
	// factors gives each factor's column.
	factors []int
	rows    []Row
	// fileOrder keeps the factors' columns where a file had them, when the model's order changes.
	fileOrder bool
}

// emptySuite has no rows, and the columns of a new file.
func emptySuite(m *model.Model) *suite {
	s := readSuite(m, &model.Table{Header: append([]string{model.IDColumn}, m.FactorNames()...)})
	s.fileOrder = false
	return s
}

// readSuite reads a table against a model.
func readSuite(m *model.Model, t *model.Table) *suite {
	s := &suite{model: &model.Model{}, fileOrder: true}
	for _, title := range t.Header {
		s.columns = append(s.columns, column{Title: title, Role: carriedRole})
	}
	for _, cells := range t.Rows {
		s.rows = append(s.rows, Row{Key: newKey(), cells: cells})
	}
	s = s.rebound(m, false)
	s.findRoles()
	s.readRoles()
	return s
}

func (s *suite) findRoles() {
	for _, known := range roleTitles {
		at := -1
		for i := 0; at < 0 && i < len(known.titles); i++ {
			at = slices.IndexFunc(s.columns, func(c column) bool {
				return c.Role == carriedRole && strings.EqualFold(c.Title, known.titles[i])
			})
		}
		if at < 0 {
			s.columns = append(s.columns, column{Title: string(known.role), Role: known.role, Added: true})
		} else {
			s.columns[at].Role = known.role
		}
	}
}

// readRoles sets each row's fields from its cells. A row with no ID gets one
// for the screen, which is not saved.
func (s *suite) readRoles() {
	for i := range s.rows {
		for c := range s.columns {
			s.rows[i].read(s.columns[c].Role, s.rows[i].cell(c))
		}
	}
	next := s.nextID()
	for i := range s.rows {
		if s.rows[i].ID == "" {
			s.rows[i].ID = next()
		}
	}
}

func (r *Row) read(role role, text string) {
	switch role {
	case idRole:
		if !blank(text) {
			r.ID = strings.TrimSpace(text)
		}
	case expectedRole:
		r.Expected = text
	case resultRole:
		r.Result = text
	case pinnedRole:
		r.Pinned = readsAsPinned(text)
	}
}

func (s *suite) column(r role) int {
	return slices.IndexFunc(s.columns, func(c column) bool { return c.Role == r })
}

func (s *suite) carried() []int {
	var carried []int
	for c := range s.columns {
		if s.columns[c].Role == carriedRole {
			carried = append(carried, c)
		}
	}
	return carried
}

func (s *suite) nextID() func() string {
	ids := make([]string, len(s.rows))
	for i := range s.rows {
		ids[i] = s.rows[i].ID
	}
	return model.NextID(ids)
}

func (s *suite) withRows(rows []Row) *suite {
	next := *s
	next.rows = rows
	return &next
}

func (s *suite) withRow(at int, row Row) *suite {
	rows := slices.Clone(s.rows)
	rows[at] = row
	return s.withRows(rows)
}

// cellsOf returns a copy of a row's text with a cell for each column.
func (s *suite) cellsOf(r Row) []string {
	cells := make([]string, len(s.columns))
	copy(cells, r.cells)
	return cells
}

// withText returns the row with other text in one column. It leaves Values alone.
func (s *suite) withText(r Row, column int, text string) Row {
	r.cells = s.cellsOf(r)
	r.cells[column] = text
	r.read(s.columns[column].Role, text)
	return r
}

// newRow makes a row of values, and their texts in factor order.
func (s *suite) newRow(key RowKey, id string, values model.Row, texts []string) Row {
	r := Row{Key: key, ID: id, Values: values, cells: make([]string, len(s.columns))}
	for f, column := range s.factors {
		r.cells[column] = texts[f]
	}
	if column := s.column(idRole); !s.columns[column].Added {
		r.cells[column] = id
	}
	return r
}

// completed returns the row with the wanted ones of its blank cells taken from
// a full row, and marked.
func (s *suite) completed(r Row, full model.Row, wanted func(model.FactorID) bool) Row {
	done := r
	done.cells, done.Values, done.filled = s.cellsOf(r), slices.Clone(r.Values), nil
	for i, v := range full {
		f := model.FactorID(i)
		fill := r.Values[f] == model.Any && v >= 0 && wanted(f)
		if fill {
			done.Values[f], done.cells[s.factors[f]] = v, s.model.Label(f, v)
			done = s.untried(done, f)
		}
		if fill || r.marked(f) {
			done.filled = append(done.filled, f)
		}
	}
	return done
}

// untried sets aside the result of a row that has got a value with which it was not run.
func (s *suite) untried(r Row, changed model.FactorID) Row {
	if s.model.Factors[changed].Result || r.Outcome() == model.NotRun {
		return r
	}
	return s.withText(r, s.column(resultRole), model.Retest(r.Result))
}

// isNote reports whether a row is a heading or a remark in the user's file, which must not be filled in.
func (s *suite) isNote(r Row) bool {
	if len(r.filled) > 0 || slices.ContainsFunc(r.Values, func(v model.ValueID) bool { return v != model.Any }) {
		return false
	}
	alone := &model.Table{Header: []string{model.IDColumn}, Rows: [][]string{{r.cell(s.column(idRole))}}}
	return (&model.Suite{Table: alone, Rows: []model.Row{r.Values}}).IsNote(0) && !blank(strings.Join(r.cells, ""))
}

func (s *suite) count(matches func(Row) bool) int {
	n := 0
	for _, r := range s.rows {
		if matches(r) {
			n++
		}
	}
	return n
}

func present(r Row) bool     { return !r.Removed }
func presentKept(r Row) bool { return !r.Removed && r.Kept() }

// values lists each row's values for the engine, with nil for those left out.
func (s *suite) values(include func(Row) bool) []model.Row {
	values := make([]model.Row, len(s.rows))
	for i, r := range s.rows {
		if include(r) {
			values[i] = r.Values
		}
	}
	return values
}
