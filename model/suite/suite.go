package suite

import (
	"slices"

	"pairlab/model"
)

// Suite is rows of text, and their reading against a model. Callers must not change its fields.
type Suite struct {
	Model *model.Model
	// Rows has the tests in order, with any headings and removed rows among them.
	Rows []Row
	// Faults is what was wrong with the header and the factors' cells when the table was read.
	Faults model.Diagnostics

	// columns are in the order of the file, and only ever grow at the end.
	columns []column
	// factors gives each factor's column.
	factors []int
	layout  layout
	// lastIDs has the highest ID of each style that no new row may get, though its row may be gone.
	lastIDs []string
}

// New has no rows, an ID column, and the factors' columns in the model's order, whatever that becomes.
func New(m *model.Model) *Suite {
	s := Read(m, m.Table(nil))
	id := s.column(idRole)
	s.columns[id].Added, s.layout, s.Faults = false, modelOrder, nil
	return s
}

// Of makes a suite of the engine's rows, with a column for each factor and no other.
func Of(m *model.Model, rows []model.Row) *Suite { return Read(m, m.Table(nil)).Append(rows) }

// Read reads a table against a model. A factor that has no column is blank in each row.
func Read(m *model.Model, t *model.Table) *Suite { return From(m.Bind(t)) }

// From is Read for a table that is bound already.
func From(bound *model.Binding) *Suite {
	m, t := bound.Model, bound.Table
	s := &Suite{Model: m, Faults: bound.Faults, Rows: make([]Row, len(t.Rows)), factors: slices.Clone(bound.Columns)}
	s.columns = columnsOf(bound)
	for f, c := range s.factors {
		if c < 0 {
			s.factors[f] = len(s.columns)
			s.columns = append(s.columns, column{Title: m.Factors[f].Name, Role: factorRole, Added: true})
		}
	}
	for i, cells := range t.Rows {
		s.Rows[i] = s.reread(Row{
			Key: newKey(), Values: bound.Rows[i], Line: t.Line(i),
			cells: cells, origin: t.RowOrigin(i), remarked: i < len(t.Remarked) && t.Remarked[i],
		})
	}
	s.nameRows()
	s.Faults = append(s.otherResults(t), s.Faults...)
	return s
}

// Values lists each row's values as the engine takes them, with nil for what is no test.
func (s *Suite) Values() []model.Row { return s.ValuesOf(Row.IsTest) }

// ValuesOf is Values for some of the rows.
func (s *Suite) ValuesOf(include func(Row) bool) []model.Row {
	values := make([]model.Row, len(s.Rows))
	for i, r := range s.Rows {
		if include(r) {
			values[i] = r.Values
		}
	}
	return values
}

// Size counts the tests.
func (s *Suite) Size() int { return s.Count(Row.IsTest) }

// Count counts the rows that match and are not removed.
func (s *Suite) Count(matches func(Row) bool) int {
	n := 0
	for _, r := range s.Rows {
		if !r.Removed && matches(r) {
			n++
		}
	}
	return n
}

// Find gives the place of a row.
func (s *Suite) Find(key Key) (row int, ok bool) {
	row = slices.IndexFunc(s.Rows, func(r Row) bool { return r.Key == key })
	return row, row >= 0
}

// Name is what a message about the suite's file calls a row: its ID there, or else "row 3".
func (s *Suite) Name(row int) string { return model.RowName(s.Rows[row].cell(s.column(idRole)), row) }

// HasID reports whether the file gives a row an ID.
func (s *Suite) HasID(row int) bool { return !blank(s.Rows[row].cell(s.column(idRole))) }

// Names is Name for every row.
func (s *Suite) Names() []string {
	names, id := make([]string, len(s.Rows)), s.column(idRole)
	for i, r := range s.Rows {
		names[i] = model.RowName(r.cell(id), i)
	}
	return names
}

// Cell is a row's text for a factor as it is saved, also where it names no value.
func (s *Suite) Cell(row int, f model.FactorID) string { return s.Rows[row].cell(s.factors[f]) }

// Others names the user's own columns, which mean nothing to pairlab.
func (s *Suite) Others() []string {
	var titles []string
	for _, c := range s.others() {
		titles = append(titles, s.columns[c].Title)
	}
	return titles
}

// Other is a row's text in one of Others.
func (s *Suite) Other(row, other int) string { return s.Rows[row].cell(s.others()[other]) }

// WithRows returns the suite with other rows, which must be its own or come from NewRow.
func (s *Suite) WithRows(rows []Row) *Suite {
	next := *s
	next.Rows = rows
	return &next
}

// WithRow returns the suite with another row in one place.
func (s *Suite) WithRow(at int, row Row) *Suite {
	rows := slices.Clone(s.Rows)
	rows[at] = row
	return s.WithRows(rows)
}

func (s *Suite) withColumn(c int, change func(*column)) *Suite {
	next := *s
	next.columns = slices.Clone(s.columns)
	change(&next.columns[c])
	return &next
}
