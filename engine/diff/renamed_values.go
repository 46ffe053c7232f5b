package diff

import (
	"pairlab/model"
	"pairlab/model/suite"
)

// matchValuesByRows takes a value that has gone and a new one for one renamed value, if each row
// that had the first now has the second, and none was marked to retest for it.
func (m *matching) matchValuesByRows(before, after *suite.Suite) {
	now := map[suite.Key]suite.Row{}
	for _, row := range after.Rows {
		now[row.Key] = row
	}
	for f, g := range m.factors {
		if g == unmatched {
			continue
		}
		became := map[model.ValueID]model.ValueID{}
		for _, old := range before.Rows {
			row, stays := now[old.Key]
			if v := old.Values[f]; stays && row.ID == old.ID && v >= 0 && m.values[f][v] == unmatched {
				w, seen := became[v]
				if became[v] = row.Values[g]; seen && w != row.Values[g] || row.AwaitsRetest() && !old.AwaitsRetest() {
					became[v] = model.Unknown
				}
			}
		}
		back := inverse(m.values[f], len(m.to.Factors[g].Values))
		for v := range m.values[f] {
			if w, found := became[model.ValueID(v)]; found && w >= 0 && back[w] == unmatched {
				m.values[f][v], back[w] = int(w), v
			}
		}
	}
}
