package suite

import (
	"errors"
	"slices"

	"pairlab/model"
)

// Stored is a suite as a recovery copy holds it, in JSON. Its fields must keep their names and meaning.
type Stored struct {
	Columns   []column
	FileOrder bool
	Rows      []storedRow
	LastIDs   []string `json:",omitempty"`
}

type storedRow struct {
	ID      string
	Cells   []string
	Filled  []model.FactorID `json:",omitempty"`
	Removed bool             `json:",omitempty"`
	Origin  model.Origin     `json:",omitempty"`
}

// Store gives the suite with its removed rows and marks.
func (s *Suite) Store() Stored {
	stored := Stored{Columns: s.columns, FileOrder: s.layout != modelOrder, LastIDs: s.lastIDs}
	for _, r := range s.Rows {
		stored.Rows = append(stored.Rows, storedRow{r.ID, r.cells, r.filled, r.Removed, r.origin})
	}
	return stored
}

// Restore undoes Store.
func (stored Stored) Restore(m *model.Model) (*Suite, error) {
	s := &Suite{Model: &model.Model{}, columns: stored.Columns, layout: modelOrder, lastIDs: stored.LastIDs}
	if stored.FileOrder {
		s.layout = factorsTogether
	}
	if slices.ContainsFunc(singleRoles, func(r role) bool { return s.column(r) < 0 }) {
		return nil, errors.New("its suite is incomplete")
	}
	for _, r := range stored.Rows {
		s.Rows = append(s.Rows, Row{Key: newKey(), ID: r.ID, Removed: r.Removed, cells: r.Cells, origin: r.Origin})
	}
	s = s.Rebind(m, false)
	outside := func(f model.FactorID) bool { return f < 0 || int(f) >= len(m.Factors) }
	for i, r := range stored.Rows {
		s.Rows[i].filled = slices.DeleteFunc(slices.Sorted(slices.Values(r.Filled)), outside)
		s.Rows[i] = s.reread(s.Rows[i])
	}
	s.nameRows()
	return s, nil
}

// WithOriginsOf finds the file's rows and columns again, for a suite that was stored without
// their origins: columns by their places, and rows by their IDs.
func (s *Suite) WithOriginsOf(file *Suite) *Suite {
	if slices.ContainsFunc(s.columns, func(c column) bool { return c.Origin != 0 }) {
		return s
	}
	next := s.WithRows(slices.Clone(s.Rows))
	next.columns = slices.Clone(s.columns)
	// A renamed column is still in its place, since columns are only ever added at the end.
	for c := range min(len(s.columns), len(file.columns)) {
		if !s.columns[c].Added {
			next.columns[c].Origin = file.columns[c].Origin
		}
	}
	origins := map[string][]model.Origin{}
	for _, r := range file.Rows {
		origins[r.ID] = append(origins[r.ID], r.origin)
	}
	for i, r := range next.Rows {
		if found := origins[r.ID]; len(found) > 0 {
			next.Rows[i].origin, origins[r.ID] = found[0], found[1:]
		}
	}
	return next
}
