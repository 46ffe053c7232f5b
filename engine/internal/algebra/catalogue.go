package algebra

import (
	"slices"

	"pairlab/model"
)

// shape asks for every t-tuple of k columns of v symbols.
type shape struct{ t, k, v int }

// recipe is an array that is sized but not yet built.
type recipe struct {
	rows int
	// disjoint is how many leading rows are known to differ in every column.
	disjoint int
	// build returns fresh rows, with at least as many columns as were asked for.
	build func() []model.Row
}

// noRecipe loses to every other.
var noRecipe = recipe{rows: countless}

// or picks the smaller recipe; among equals, the one that saves more in a product.
func (r recipe) or(other recipe) recipe {
	if other.rows < r.rows || other.rows == r.rows && other.disjoint > r.disjoint {
		return other
	}
	return r
}

// catalogue finds the smallest recipe for a shape.
type catalogue struct {
	known map[shape]recipe
	found []finding
}

// finding is an array that a search produced.
type finding struct {
	shape
	recipe
}

func newCatalogue() *catalogue { return &catalogue{known: map[shape]recipe{}} }

// best tries each construction. Those that ask for ingredients lower t or k, or
// else split v, so the recursion ends.
func (c *catalogue) best(s shape) recipe {
	if r, ok := c.known[s]; ok {
		return r
	}
	best := c.unfused(s)
	if best.rows > power(s.v, s.t) {
		best = best.or(c.fusion(s))
	}
	c.known[s] = best
	return best
}

// unfused is the best recipe that works on exactly v symbols.
func (c *catalogue) unfused(s shape) recipe {
	if s.t == 1 || s.v == 1 {
		return recipe{s.v, s.v, func() []model.Row { return constantRows(s.v, s.k) }}
	}
	best := bush(s).or(zeroSum(s))
	if best.rows < countless {
		return best
	}
	for _, f := range c.found {
		if f.t == s.t && f.v == s.v && f.k >= s.k {
			best = best.or(f.recipe)
		}
	}
	for _, construct := range []func(shape) recipe{
		kleitmanSpencer, paley, nordstromRobinson, projection, singerPair, affineSingerPair, oneFactorization, orthogonalProduct,
		c.columnProduct, c.symbolProduct, c.doubling, c.multiplication, c.orderedDesign, c.hashPower,
	} {
		best = best.or(construct(s))
	}
	return best
}

// add offers a searched array to all later recipes.
func (c *catalogue) add(s shape, rows []model.Row) {
	same := func(column int) int { return column }
	rows = pickColumns(rows, s.k, same)
	build := func() []model.Row { return pickColumns(rows, s.k, same) }
	c.found = append(c.found, finding{s, recipe{len(rows), frontDisjoint(rows), build}})
	clear(c.known)
}

// mixed is the best recipe for columns of the given sizes, largest first. A
// column may hold symbols beyond its size.
func (c *catalogue) mixed(t int, sizes []int) recipe {
	if len(sizes) <= t+1 {
		return sumArray(t, sizes)
	}
	best := c.best(shape{t, len(sizes), sizes[0]})
	if t > 1 && sizes[0] > sizes[1] {
		best = best.or(c.widenFirst(t, sizes))
	}
	return best
}

// widenFirst builds for a first column no larger than the second, then gives
// each further symbol of it an array of the next lower strength.
func (c *catalogue) widenFirst(t int, sizes []int) recipe {
	lower := c.mixed(t-1, sizes[1:])
	best := noRecipe
	// A slightly larger base may be a prime power, and cheaper than what it replaces.
	for v := sizes[1]; v < min(sizes[0], sizes[1]+fusionReach+1); v++ {
		base := c.best(shape{t, len(sizes), v})
		best = best.or(recipe{plus(base.rows, times(sizes[0]-v, lower.rows)), 0, func() []model.Row {
			rows, rest := base.build(), lower.build()
			for symbol := v; symbol < sizes[0]; symbol++ {
				for _, row := range rest {
					rows = append(rows, slices.Concat(model.Row{model.ValueID(symbol)}, row))
				}
			}
			return rows
		}})
	}
	return best
}
