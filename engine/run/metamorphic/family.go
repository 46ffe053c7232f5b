package metamorphic

import (
	"cmp"
	"slices"

	"pairlab/model/relation"
)

// Family is the cases that one statement gives.
type Family struct {
	*relation.Case
	Cases []*Case
}

// Use is the values that the cases give one setting or column.
type Use struct {
	Name   string
	Values []string
}

// Uses lists the settings and columns of a family, with their values.
func (f Family) Uses() []Use {
	var uses []Use
	type sighting struct {
		at    int
		value string
	}
	seen := map[sighting]bool{}
	note := func(at int, name, value string) {
		if at == len(uses) {
			uses = append(uses, Use{Name: name})
		}
		if key := (sighting{at, value}); !seen[key] {
			seen[key], uses[at].Values = true, append(uses[at].Values, value)
		}
	}
	for _, c := range f.Cases {
		for i, s := range c.Settings {
			note(i, s.Name, s.Value)
		}
		for row := range c.Rows() {
			for i, cell := range c.Table.Rows[row] {
				note(len(c.Settings)+i, c.Table.Header[i], cell)
			}
		}
	}
	for _, use := range uses {
		// Shorter first puts whole numbers, and names that end in one, in their natural order.
		slices.SortFunc(use.Values, func(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) })
	}
	return uses
}

// Sizes gives the rows of the family's smallest and largest table.
func (f Family) Sizes() (least, most int) {
	least = f.Cases[0].Rows()
	for _, c := range f.Cases {
		least, most = min(least, c.Rows()), max(most, c.Rows())
	}
	return least, most
}
