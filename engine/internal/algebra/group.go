package algebra

import (
	"slices"

	"pairlab/model"
)

// symmetry is a group of permutations of the symbols, each written as the row of its images.
type symmetry struct {
	name    string
	members []model.Row
	// fixed is how many symbols, the lowest, no member moves.
	fixed int
}

// Larger groups leave too few starter rows to search, and take long to list.
const (
	maxFixedSymbols = 4
	maxGroupOrder   = 1500
)

// symmetries lists the groups on v symbols that are worth a search at strength t.
func symmetries(t, v int) []symmetry {
	var groups []symmetry
	if v <= 3 {
		groups = append(groups, symmetry{"plain", cyclicGroup(1), 0}.padded(v))
	}
	for fixed := 0; fixed <= min(maxFixedSymbols, v-2); fixed++ {
		moved := v - fixed
		groups = append(groups, symmetry{"cyclic", cyclicGroup(moved), fixed}.padded(v))
		if !isFieldOrder(moved) || moved == 2 || fixed > 1 {
			continue
		}
		if smallestPrime(moved) < moved {
			groups = append(groups, symmetry{"additive", affineGroup(moved)[:moved], fixed}.padded(v))
		}
		if t > 2 && moved*moved <= maxGroupOrder {
			groups = append(groups, symmetry{"Frobenius", affineGroup(moved), fixed}.padded(v))
		}
	}
	if t > 2 && v > 3 && isFieldOrder(v-1) && power(v-1, 3) <= maxGroupOrder {
		groups = append(groups, symmetry{"projective", projectiveGroup(v - 1), 0})
	}
	return groups
}

// padded makes the group act on the highest of v symbols.
func (g symmetry) padded(v int) symmetry {
	moved := g.members
	low := v - len(moved[0])
	g.members = tabulate(len(moved), v, func(r, symbol int) model.ValueID {
		if symbol < low {
			return model.ValueID(symbol)
		}
		return moved[r][symbol-low] + model.ValueID(low)
	})
	return g
}

func cyclicGroup(n int) []model.Row {
	return tabulate(n, n, func(shift, x int) model.ValueID { return model.ValueID((x + shift) % n) })
}

// affineGroup lists the maps ax+b of a field, the translations first.
func affineGroup(q int) []model.Row {
	return bush(shape{2, q, q}).build()[q:]
}

// projectiveGroup lists the maps (ax+b)/(cx+d) of a field and its infinity,
// symbol q. Exactly one takes any three distinct symbols to any other three.
func projectiveGroup(q int) []model.Row {
	f, affine := newField(q), affineGroup(q)
	// Each is an affine map after 1/(x-pole); the pole at infinity leaves x alone.
	return tabulate((q+1)*len(affine), q+1, func(r, x int) model.ValueID {
		outer, pole := affine[r%len(affine)], r/len(affine)
		switch {
		case x == pole:
			return model.ValueID(q)
		case pole == q:
			return outer[x]
		case x == q:
			return outer[0]
		}
		return outer[f.inverse[f.sub(element(x), element(pole))]]
	})
}

// orbits sorts the t-tuples of symbols, numbered in base v, by what a group makes of them.
type orbits struct {
	// of gives each tuple's orbit. Orbit 0 is the tuples that starters need not cover.
	of []int32
	// sizes counts the tuples in each orbit.
	sizes []int
}

// orbits exempts the tuples of fixed symbols and, if asked, the constant ones.
func (g symmetry) orbits(t int, constants bool) orbits {
	v := len(g.members[0])
	o := orbits{of: make([]int32, power(v, t)), sizes: []int{0}}
	for code := range o.of {
		if o.of[code] != 0 {
			continue
		}
		tuple := digits(code, v, t)
		allFixed, constant := true, true
		for _, symbol := range tuple {
			allFixed = allFixed && int(symbol) < g.fixed
			constant = constant && symbol == tuple[0]
		}
		if allFixed || constant && constants {
			continue
		}
		orbit := len(o.sizes)
		o.sizes = append(o.sizes, 0)
		for _, member := range g.members {
			image := 0
			for i := t - 1; i >= 0; i-- {
				image = image*v + int(member[tuple[i]])
			}
			if o.of[image] == 0 {
				o.of[image] = int32(orbit)
				o.sizes[orbit]++
			}
		}
	}
	return o
}

// rotation turns the columns in cycles of one length; columns after the last whole cycle stay.
type rotation struct{ columns, cycle int }

func (r rotation) turn(column, steps int) int {
	start := column - column%r.cycle
	if start+r.cycle > r.columns {
		return column
	}
	return start + (column+steps)%r.cycle
}

// leads reports whether a rising set of columns is the first of those that the rotation makes of it.
func (r rotation) leads(set []int) bool {
	if set[0]%r.cycle != 0 {
		return false
	}
	turned := make([]int, len(set), maxStrength)
	for _, column := range set {
		// The least turn of a set has a column at the start of its cycle.
		for i := range set {
			turned[i] = r.turn(set[i], r.cycle-column%r.cycle)
		}
		if slices.Sort(turned); slices.Compare(turned, set) < 0 {
			return false
		}
	}
	return true
}

// maxSpareColumns is how many surplus columns are tried: starters exist for
// some lengths and not for their neighbours.
const maxSpareColumns = 3

// Past maxCycles the search is little smaller than one without rotation.
const maxCycles = 10

// rotations lists the ways to turn k or a few more columns: in one or
// more cycles, with at most one column still, or not at all.
func rotations(k int) []rotation {
	all := []rotation{{k, 1}}
	for columns := k; columns <= k+maxSpareColumns; columns++ {
		for cycles := 1; cycles <= maxCycles; cycles++ {
			for still := range 2 {
				cycle := (columns - still) / cycles
				if cycle > 2 && cycle*cycles+still == columns && (cycles == 1 || columns <= k+1) {
					all = append(all, rotation{columns, cycle})
				}
			}
		}
	}
	return all
}
