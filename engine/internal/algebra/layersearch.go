package algebra

import (
	"math/rand/v2"
	"slices"
)

// layerSearch gives each column a point, so that few of some sets of columns are dependent.
// It is simulated annealing in which a column draws a new point, with all points rated at once.
type layerSearch struct {
	*geometry
	random *rand.Rand
	layer  []point
	// options lists the points that a column may take.
	options []point
	// sets has, for each column, the sets that hold it.
	sets [][]columnSet
	// misses counts the dependent sets. costs is scratch, by point.
	misses int
	costs  []int32
	work   int
}

func newLayerSearch(g *geometry, random *rand.Rand, sets []columnSet, start, options []point) *layerSearch {
	s := &layerSearch{
		geometry: g, random: random, layer: slices.Clone(start), options: options,
		sets: make([][]columnSet, len(start)), costs: make([]int32, len(g.vectors)), work: len(sets) * (g.testCost() + 2*g.t),
	}
	for i, set := range sets {
		for _, c := range set[:g.t] {
			s.sets[c] = append(s.sets[c], set)
		}
		if g.dependent(&sets[i], start) {
			s.misses++
		}
	}
	return s
}

// heat is the chance, in 256ths, of a move that leaves one more set dependent against one that does not.
type heat int

// anneal cools from one heat to another within so much work, and ends on the best layer that it has seen.
func (s *layerSearch) anneal(from, to heat, work int) {
	best, fewest := slices.Clone(s.layer), s.misses
	for start, c := s.work, 0; s.work-start < work && fewest > 0; c = (c + 1) % len(s.layer) {
		s.redraw(c, from+heat(int(to-from)*(s.work-start)/work))
		if s.misses < fewest {
			fewest = s.misses
			copy(best, s.layer)
		}
	}
	s.layer, s.misses = best, fewest
}

// redraw gives a column a point at random, each miss making it less likely.
func (s *layerSearch) redraw(c int, h heat) {
	clear(s.costs)
	costs, sets := s.costs, s.sets[c]
	for i := range sets {
		if plane := s.span(&sets[i], uint8(c), s.layer); plane >= 0 {
			for _, p := range s.on[plane] {
				costs[p]++
			}
		}
	}
	least := costs[s.layer[c]]
	for _, p := range s.options {
		least = min(least, costs[p])
	}
	odds := [...]int{1 << 16, int(h) << 8, int(h * h), int(h * h * h >> 8)}
	chosen, total := s.layer[c], 0
	for _, p := range s.options {
		if over := costs[p] - least; int(over) < len(odds) && odds[over] > 0 {
			if total += odds[over]; s.random.IntN(total) < odds[over] {
				chosen = p
			}
		}
	}
	s.misses += int(costs[chosen] - costs[s.layer[c]])
	s.layer[c] = chosen
	s.work += 20 + len(sets)*(s.testCost()+len(s.on[0])/6) + len(s.options)/2
}
