package algebra

import "math/bits"

// maxPoints keeps the tables of a geometry to some milliseconds of work.
const maxPoints = 1500

// point is the number of a vector up to a factor. The hyperplane at right angles to it has the same number.
type point = int16

// geometry is the points and hyperplanes of the vectors of length t over a field. It answers
// by table what would otherwise take elimination: t points are dependent just when one hyperplane holds them all.
type geometry struct {
	field   *field
	t       int
	vectors [][]element
	// pointOf gives the point of each vector, as a number with its first coordinate lowest; -1 for zero.
	pointOf []point
	// through has, for each point, a bitset of so many words of the hyperplanes through it. on lists the points of each hyperplane.
	through []uint64
	words   int
	on      [][]point
}

func countPoints(q, t int) int { return (power(q, t) - 1) / (q - 1) }

func newGeometry(q, t int) *geometry {
	g := &geometry{field: newField(q), t: t, pointOf: make([]point, power(q, t))}
	g.pointOf[0] = -1
	seen := make([]bool, len(g.pointOf))
	for code := 1; code < len(seen); code++ {
		if seen[code] {
			continue
		}
		v := digits(code, q, t)
		for factor := 1; factor < q; factor++ {
			multiple := 0
			for i := t - 1; i >= 0; i-- {
				multiple = multiple*q + int(g.field.mul(element(factor), v[i]))
			}
			seen[multiple], g.pointOf[multiple] = true, point(len(g.vectors))
		}
		g.vectors = append(g.vectors, v)
	}
	g.words = (len(g.vectors) + 63) / 64
	g.through, g.on = make([]uint64, len(g.vectors)*g.words), make([][]point, len(g.vectors))
	meet := func(a, b int) {
		g.through[a*g.words+b/64] |= 1 << (b % 64)
		g.on[a] = append(g.on[a], point(b))
	}
	for a, v := range g.vectors {
		for b, w := range g.vectors[:a+1] {
			if g.field.dot(v, w) != 0 {
				continue
			}
			if meet(a, b); a != b {
				meet(b, a)
			}
		}
	}
	return g
}

// code numbers a vector, or the start of one, for pointOf.
func (g *geometry) code(v []element) (code int) {
	for i := len(v) - 1; i >= 0; i-- {
		code = code*g.field.q + int(v[i])
	}
	return code
}

// columnSet is t columns of a hash family.
type columnSet [maxStrength]uint8

func setOf(columns []int) (set columnSet) {
	for i, c := range columns {
		set[i] = uint8(c)
	}
	return set
}

// dependent reports whether a layer gives the columns of a set dependent points.
func (g *geometry) dependent(set *columnSet, layer []point) bool {
	var at [maxStrength]int
	for i, c := range set[:g.t] {
		at[i] = int(layer[c]) * g.words
	}
	for w := range g.words {
		word := g.through[at[0]+w] & g.through[at[1]+w]
		for _, start := range at[2:g.t] {
			word &= g.through[start+w]
		}
		if word != 0 {
			return true
		}
	}
	return false
}

// span is the hyperplane through the points of a set's columns but one; -1 if those are dependent.
func (g *geometry) span(set *columnSet, without uint8, layer []point) int {
	var at [maxStrength]int
	n, plane := 0, -1
	for _, c := range set[:g.t] {
		if at[n] = int(layer[c]) * g.words; c != without {
			n++
		}
	}
	for w := range g.words {
		word := g.through[at[0]+w] & g.through[at[1]+w]
		for _, start := range at[2:n] {
			word &= g.through[start+w]
		}
		if word != 0 {
			if plane >= 0 || word&(word-1) != 0 {
				return -1
			}
			plane = w*64 + bits.TrailingZeros64(word)
		}
	}
	return plane
}

// testCost is the work of dependent or span.
func (g *geometry) testCost() int { return 2 + g.words*g.t/4 }
