package factors

import (
	"slices"

	"pairlab/model"
)

// Stray is a carried column that holds only values of a factor which the suite's
// file lacks, as when the factor was renamed while the suite was closed.
type Stray struct {
	Title, Factor string
}

// Strays pairs such columns with their factors, in order.
func (d *Document) Strays() []Stray {
	s := d.now().suite
	var strays []Stray
	spare := s.carried()
	for i, c := range s.factors {
		if !s.columns[c].Added || len(spare) == 0 || s.hasText(c) {
			continue
		}
		find := s.model.Finder(model.FactorID(i))
		at := slices.IndexFunc(spare, func(c int) bool {
			return s.hasText(c) && !slices.ContainsFunc(s.rows, func(r Row) bool { return find(r.cell(c)) == model.Unknown })
		})
		if at >= 0 {
			strays = append(strays, Stray{s.columns[spare[at]].Title, s.model.Factors[i].Name})
			spare = slices.Delete(spare, at, at+1)
		}
	}
	return strays
}

// TakeStray gives the column to its factor, under that name.
func (d *Document) TakeStray(stray Stray) {
	if !slices.Contains(d.Strays(), stray) {
		return
	}
	s := *d.now().suite
	f, _ := s.model.Factor(stray.Factor)
	s.columns = slices.Clone(s.columns)
	s.columns[s.factors[f]].Role = deletedRole
	s.columns[s.carried()[slices.Index(d.Columns(), stray.Title)]].Title = stray.Factor
	d.change("rename the column "+stray.Title, s.rebound(s.model, false))
}
