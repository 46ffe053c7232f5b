package algebra

import (
	"context"
	"slices"
)

const (
	// maxGenerators bounds the polynomials that are tried, and maxCyclicChecks the
	// sets of columns checked for all of them: together some tens of milliseconds.
	maxGenerators   = 20_000
	maxCyclicChecks = 400_000
)

// cyclicLayer is the powers of x modulo a polynomial of degree t: a cyclic code, or a run of one.
type cyclicLayer struct {
	points [][]element
	// dependent has a bit for each set of t columns that holds the first. Any other set is a shift of one.
	dependent []uint64
}

// cyclicFamily looks for a hash family of two layers that are both cyclic codes, as
// the Golay codes and the ovoids are. These reach columns that a search does not
// (Tzanakis, Moura, Panario and Stevens 2016).
func (c *catalogue) cyclicFamily(ctx context.Context, s shape, beat int) {
	if s.t < 4 || !isFieldOrder(s.v) || power(s.v, s.t) > maxGenerators || 2*power(s.v, s.t)-1 >= beat {
		return
	}
	f, sets := newField(s.v), binomial(s.k-1, s.t-1)
	var layers []cyclicLayer
	for _, points := range shortCycles(ctx, f, s) {
		if times(len(layers)+1, sets) > maxCyclicChecks || ctx.Err() != nil {
			return
		}
		next := cyclicLayer{points[:s.k], dependentSets(f, points[:s.k], s.t)}
		for _, other := range layers {
			if !overlap(next.dependent, other.dependent) {
				c.add(s, slices.Concat(linearRows(f, other.points, 0), linearRows(f, next.points, 1)))
				return
			}
		}
		layers = append(layers, next)
	}
}

// shortCycles lists, shortest first, the powers of x for each polynomial under
// which they come back to a constant after k to 2k steps.
func shortCycles(ctx context.Context, f *field, s shape) (cycles [][][]element) {
	for code := 1; code < power(s.v, s.t) && ctx.Err() == nil; code++ {
		if reduction := digits(code, s.v, s.t); reduction[0] != 0 {
			if points := powersOfX(f, reduction, 2*s.k+1); len(points) >= s.k && len(points) <= 2*s.k {
				cycles = append(cycles, points)
			}
		}
	}
	slices.SortStableFunc(cycles, func(a, b [][]element) int { return len(a) - len(b) })
	return cycles
}

// powersOfX lists 1, x, x², ... until a constant comes again, but at most so many.
// The reduction is what the first power past the length of a vector equals.
func powersOfX(f *field, reduction []element, most int) [][]element {
	points := [][]element{digits(1, f.q, len(reduction))}
	for len(points) < most {
		last := points[len(points)-1]
		next := append([]element{0}, last[:len(last)-1]...)
		for i, coefficient := range reduction {
			next[i] = f.add(next[i], f.mul(last[len(last)-1], coefficient))
		}
		if slices.Max(next[1:]) == 0 {
			break
		}
		points = append(points, next)
	}
	return points
}

func dependentSets(f *field, points [][]element, t int) []uint64 {
	plan := familySearch{familyPlan: familyPlan{shape: shape{t, len(points), f.q}, layers: 1}, field: f}
	plan.findNormals(points[1:])
	dependent := make([]uint64, len(plan.free)/64+1)
	for set, normal := range plan.normals[0] {
		if f.dot(points[0], normal[:]) == 0 {
			dependent[set/64] |= 1 << (set % 64)
		}
	}
	return dependent
}

func overlap(a, b []uint64) bool {
	for i, word := range a {
		if word&b[i] != 0 {
			return true
		}
	}
	return false
}
