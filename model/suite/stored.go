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
	ID       string
	Cells    []string
	Filled   []model.FactorID `json:",omitempty"`
	Removed  bool             `json:",omitempty"`
	Origin   model.Origin     `json:",omitempty"`
	Remarked bool             `json:",omitempty"`
}

// Store gives the suite with its removed rows and marks.
func (s *Suite) Store() Stored {
	stored := Stored{Columns: s.columns, FileOrder: s.layout != modelOrder, LastIDs: s.lastIDs}
	for _, r := range s.Rows {
		stored.Rows = append(stored.Rows, storedRow{r.ID, r.cells, r.filled, r.Removed, r.origin, r.remarked})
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
		s.Rows = append(s.Rows, Row{Key: newKey(), ID: r.ID, Removed: r.Removed, cells: r.Cells, origin: r.Origin,
			remarked: r.Remarked})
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
