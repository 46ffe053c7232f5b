package algebra

import (
	"slices"

	"pairlab/engine/internal/subset"
	"pairlab/model"
)

// sumArray crosses the t largest columns and gives a further one their sum.
// The sizes fall, and number at most t+1.
func sumArray(t int, sizes []int) recipe {
	crossed := sizes[:min(t, len(sizes))]
	height := product(crossed)
	return recipe{height, 0, func() []model.Row {
		rows := tabulate(height, len(sizes), func(r, c int) model.ValueID {
			if c == len(crossed) {
				return 0
			}
			return model.ValueID(r / product(crossed[:c]) % crossed[c])
		})
		if len(sizes) > t {
			for _, row := range rows {
				sum := 0
				for _, symbol := range row {
					sum += int(symbol)
				}
				row[t] = model.ValueID(sum % crossed[t-1])
			}
		}
		return rows
	}}
}

func zeroSum(s shape) recipe {
	if s.k > s.t+1 {
		return noRecipe
	}
	return sumArray(s.t, uniformSizes(s.v, max(s.k, s.t)))
}

// linearRows has a row for each vector x, in counting order, from the given
// number on; its cells are the products of x with the columns' vectors.
func linearRows(f *field, columns [][]element, from int) []model.Row {
	dimension := len(columns[0])
	var x []element
	return tabulate(power(f.q, dimension)-from, len(columns), func(r, c int) model.ValueID {
		if c == 0 {
			x = digits(from+r, f.q, dimension)
		}
		return model.ValueID(f.dot(x, columns[c]))
	})
}

// momentCurve lists the q vectors (1, a, a², ...) and then (0, ..., 0, 1). Any
// dimension-many of them are independent.
func momentCurve(f *field, dimension int) [][]element {
	curve := make([][]element, f.q+1)
	for a := range curve {
		curve[a] = make([]element, dimension)
	}
	for a := range f.q {
		term := element(1)
		for i := range dimension {
			curve[a][i] = term
			term = f.mul(term, element(a))
		}
	}
	curve[f.q][dimension-1] = 1
	return curve
}

// bush evaluates each polynomial of degree below t at the points of a field.
// Its first q rows are constant in the first q columns, and 0 in the next.
func bush(s shape) recipe {
	width := s.v + 1
	if s.t == 3 && s.v%2 == 0 {
		width++
	}
	if !isFieldOrder(s.v) || s.k > width || s.t > s.v {
		return noRecipe
	}
	disjoint := 1
	if s.k <= s.v {
		disjoint = s.v
	}
	return recipe{power(s.v, s.t), disjoint, func() []model.Row {
		f := newField(s.v)
		// In even order the tangents of a conic meet in one further point.
		columns := append(momentCurve(f, s.t), []element{0, 1, 0})
		return linearRows(f, columns[:s.k], 0)
	}}
}

// MostBinaryFactors is for how many two-valued factors so many rows can cover
// all pairs (Kleitman and Spencer; Katona).
func MostBinaryFactors(rows int) int { return binomial(rows-1, (rows+1)/2) }

// BinaryPairRows is the least number of rows that cover all pairs of k two-valued factors.
func BinaryPairRows(k int) int {
	n := 4
	for MostBinaryFactors(n) < k {
		n++
	}
	return n
}

// kleitmanSpencer gives each column its own half of the rows below a row of zeros.
func kleitmanSpencer(s shape) recipe {
	if s.t != 2 || s.v != 2 {
		return noRecipe
	}
	n := BinaryPairRows(s.k)
	return recipe{n, 1, func() []model.Row {
		rows := tabulate(n, s.k, func(int, int) model.ValueID { return 0 })
		column := 0
		for ones := range subset.All[int](n-1, (n+1)/2) {
			for _, r := range ones {
				rows[r+1][column] = 1
			}
			column++
			if column == s.k {
				break
			}
		}
		return rows
	}}
}

// squares has 1 for each square of the field, and 0 for the other elements.
func squares(f *field) []model.ValueID {
	square := make([]model.ValueID, f.q)
	for a := range f.q {
		square[f.mul(element(a), element(a))] = 1
	}
	return square
}

// paleyRows is a Hadamard matrix of order q+1, less its constant column, for a
// field order q that is 3 modulo 4.
func paleyRows(q int) []model.Row {
	f := newField(q)
	square := squares(f)
	return tabulate(q+1, q, func(r, c int) model.ValueID {
		if r == 0 {
			return 0
		}
		return square[f.sub(element(c), element(r-1))]
	})
}

// paley uses the Hadamard matrix of order 12, the one order at which these beat
// other methods. It has strength 3, and strength 4 above its own complement.
func paley(s shape) recipe {
	const q = 11
	switch {
	case s.v == 2 && s.t == 3 && s.k <= q:
		return recipe{q + 1, 1, func() []model.Row { return paleyRows(q) }}
	case s.v == 2 && s.t == 4 && s.k <= q+1:
		return recipe{2 * (q + 1), 2, func() []model.Row {
			half := paleyRows(q)
			return tabulate(2*(q+1), q+1, func(r, c int) model.ValueID {
				if c == q {
					return model.ValueID(r % 2)
				}
				return half[r/2][c] ^ model.ValueID(r%2)
			})
		}}
	}
	return noRecipe
}

// projection trades x symbols of an orthogonal array for x columns (Colbourn
// 2008). A new column tells in which old one its symbol stood.
func projection(s shape) recipe {
	if s.t != 2 {
		return noRecipe
	}
	for q := range fieldOrders(s.v + 1) {
		if x := q - s.v; q+1+x >= s.k {
			return recipe{q*q - x, s.v, func() []model.Row { return project(q, s.v) }}
		}
	}
	return noRecipe
}

func project(q, v int) []model.Row {
	width := 2*q + 1 - v
	rows := constantRows(v, width)
	kept := func(symbol int) model.ValueID {
		if symbol >= v {
			return model.Any
		}
		return model.ValueID(symbol)
	}
	for _, line := range bush(shape{2, q + 1, q}).build()[q:] {
		row := model.BlankRow(width)
		slope := kept(int(line[q]) - 1)
		row[q] = slope
		for c, symbol := range line[:q] {
			row[c] = symbol
			if int(symbol) >= v {
				// The lines through this cell differ in slope, so they refill it with every symbol.
				row[c], row[q+1+int(symbol)-v] = slope, kept(c)
			}
		}
		rows = append(rows, row)
	}
	return rows
}

// singerPair walks the projective plane forwards and backwards along a Singer
// cycle: no three points are in line both ways (Raaphorst, Moura and Stevens 2014).
func singerPair(s shape) recipe {
	if s.t != 3 || !isFieldOrder(s.v) || s.k > s.v*s.v+s.v+1 {
		return noRecipe
	}
	return recipe{times(2, power(s.v, 3)) - 1, 1, func() []model.Row {
		f := newField(s.v)
		points := singerCycle(f)
		rows := linearRows(f, points[:s.k], 0)
		slices.Reverse(points)
		return append(rows, linearRows(f, points[:s.k], 1)...)
	}}
}

// affineSingerPair leaves out the points on one line of either walk. The rest can
// be scaled to begin with 1 in both, so that the q constant rows are shared.
func affineSingerPair(s shape) recipe {
	if s.t != 3 || !isFieldOrder(s.v) || s.k > s.v*s.v-s.v+1 {
		return noRecipe
	}
	return recipe{times(2, power(s.v, 3)) - s.v, s.v, func() []model.Row {
		f := newField(s.v)
		points := singerCycle(f)
		affine := func(p []element) []element { return []element{1, f.div(p[1], p[0]), f.div(p[2], p[0])} }
		// The two lines have up to two points in common, by where the backward walk starts.
		for start := 0; ; start++ {
			var forward, backward [][]element
			for i, p := range points {
				if other := points[(start+len(points)-i)%len(points)]; p[0] != 0 && other[0] != 0 {
					forward, backward = append(forward, affine(p)), append(backward, affine(other))
				}
			}
			if len(forward) >= s.k {
				return append(linearRows(f, forward[:s.k], 0), linearRows(f, backward[:s.k], s.v)...)
			}
		}
	}}
}

// singerCycle lists 1, x, x², ... modulo the first cubic for which they pass
// through all points of the plane.
func singerCycle(f *field) [][]element {
	count := f.q*f.q + f.q + 1
	for code := 1; ; code++ {
		cubic := digits(code, f.q, 3)
		if cubic[0] == 0 {
			continue
		}
		points := powersOfX(f, cubic, count+1)
		if len(points) == count {
			return points
		}
	}
}
