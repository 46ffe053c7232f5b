package algebra

import (
	"slices"

	"pairlab/engine/internal/subset"
	"pairlab/model"
)

// fusionReach is how many symbols are worth fusing away: each saves two rows,
// and costs far more.
const fusionReach = 3

// fusion builds on more symbols than needed, and drops two rows for each spare one.
func (c *catalogue) fusion(s shape) recipe {
	best := noRecipe
	for q := range fieldOrders(s.v + 1) {
		if power(q, s.t)-2*(q-s.v) >= best.rows || q > s.v+fusionReach && best.rows < countless {
			break
		}
		larger := c.unfused(shape{s.t, s.k, q})
		if larger.rows == countless {
			break
		}
		best = best.or(recipe{larger.rows - 2*(q-s.v), 0, func() []model.Row {
			rows := larger.build()
			for spare := q - 1; spare >= s.v; spare-- {
				rows = fuse(rows, model.ValueID(spare))
			}
			return rows
		}})
	}
	return best
}

// fuse removes the highest symbol. One row is made to hold nothing else; the
// cells that it frees then take over the tuples of a second row.
func fuse(rows []model.Row, spare model.ValueID) []model.Row {
	makeConstant(rows, 1, int(spare))
	second := rows[1]
	for _, row := range rows[2:] {
		for c, symbol := range row {
			if symbol != spare {
				continue
			}
			row[c] = second[c]
			if row[c] == spare {
				row[c] = model.Any
			}
		}
	}
	return rows[2:]
}

// orthogonalProduct multiplies orthogonal arrays of strength 2, which all share
// their first q rows (Colbourn, Martirosyan, Mullen, Shasha, Sherwood and Yucas
// 2006). A column picks one column of each, and the last column at most once.
func orthogonalProduct(s shape) recipe {
	if s.t != 2 || !isFieldOrder(s.v) {
		return noRecipe
	}
	q, depth := s.v, 1
	for power(q, depth)+depth*power(q, depth-1) < s.k {
		depth++
	}
	regular, disjoint := power(q, depth), q
	if s.k > regular {
		disjoint = 1
	}
	pick := func(column, level int) int {
		if column < regular {
			return column / power(q, level) % q
		}
		last, rest := (column-regular)%depth, (column-regular)/depth
		switch {
		case level == last:
			return q
		case level > last:
			level--
		}
		return rest / power(q, level) % q
	}
	return recipe{q + depth*(q*q-q), disjoint, func() []model.Row {
		base := bush(shape{2, q + 1, q}).build()
		rows := pickColumns(base[:q], s.k, func(column int) int { return column / max(regular, column) * q })
		for level := range depth {
			rows = append(rows, pickColumns(base[q:], s.k, func(column int) int { return pick(column, level) })...)
		}
		return rows
	}}
}

// columnProduct stacks two arrays of strength 2, with a column for each pair of
// their columns. Either array covers the constant pairs that the other drops.
func (c *catalogue) columnProduct(s shape) recipe {
	best := noRecipe
	if s.t != 2 || s.v == 2 {
		return best
	}
	// Wider factors are products themselves, and are reached through the other one.
	for width := 2; width <= min(ceilRoot(s.k, 2), 2*s.v+2); width++ {
		a, b := c.best(shape{2, width, s.v}), c.best(shape{2, ceilDiv(s.k, width), s.v})
		dropB := max(b.disjoint, 1)
		dropA := min(max(a.disjoint, 1), s.v-dropB)
		if a.rows == countless || b.rows == countless {
			continue
		}
		best = best.or(recipe{a.rows + b.rows - dropA - dropB, a.disjoint * (dropB / s.v), func() []model.Row {
			upper, lower := a.build(), b.build()
			makeConstant(upper, dropA, dropB)
			makeConstant(lower, dropB, 0)
			return slices.Concat(
				pickColumns(upper[dropA:], s.k, func(column int) int { return column % width }),
				pickColumns(lower[dropB:], s.k, func(column int) int { return column / width }))
		}})
	}
	return best
}

// symbolProduct writes each symbol as two digits, and crosses an array for each (MacNeish).
func (c *catalogue) symbolProduct(s shape) recipe {
	best := noRecipe
	for low := 2; low*low <= s.v && !isFieldOrder(s.v); low++ {
		if s.v%low != 0 {
			continue
		}
		a, b := c.unfused(shape{s.t, s.k, low}), c.unfused(shape{s.t, s.k, s.v / low})
		best = best.or(recipe{times(a.rows, b.rows), 0, func() []model.Row {
			lows, highs := a.build(), b.build()
			return tabulate(a.rows*b.rows, s.k, func(r, column int) model.ValueID {
				x, y := lows[r%a.rows][column], highs[r/a.rows][column]
				if x == model.Any || y == model.Any {
					return model.Any
				}
				return x + y*model.ValueID(low)
			})
		}})
	}
	return best
}

// doubling gives each column of a strength-3 array a twin, and sets the twins
// apart by each shift of a strength-2 array (Roux; Chateauneuf and Kreher 2002).
func (c *catalogue) doubling(s shape) recipe {
	if s.t != 3 {
		return noRecipe
	}
	half := ceilDiv(s.k, 2)
	triples, pairs := c.best(shape{3, half, s.v}), c.best(shape{2, half, s.v})
	return recipe{plus(triples.rows, times(s.v-1, pairs.rows)), triples.disjoint, func() []model.Row {
		rows := pickColumns(triples.build(), s.k, func(column int) int { return column / 2 })
		base := pairs.build()
		return append(rows, tabulate((s.v-1)*len(base), s.k, func(r, column int) model.ValueID {
			symbol := base[r%len(base)][column/2]
			if symbol == model.Any || column%2 == 0 {
				return symbol
			}
			return model.ValueID((int(symbol) + 1 + r/len(base)) % s.v)
		})...)
	}}
}

// multiplication is doubling with a copy of each column for each element of a field.
// Three copies of one column are set apart by the quadratics (Colbourn, Martirosyan,
// van Trung and Walker 2006).
func (c *catalogue) multiplication(s shape) recipe {
	q := s.v
	if s.t != 3 || q == 2 || !isFieldOrder(q) {
		return noRecipe
	}
	narrow := ceilDiv(s.k, q)
	triples, pairs := c.best(shape{3, narrow, q}), c.best(shape{2, narrow, q})
	height := plus(triples.rows, times(q-1, plus(pairs.rows, q*q)))
	return recipe{height, triples.disjoint, func() []model.Row {
		f, base := newField(q), pairs.build()
		return slices.Concat(
			pickColumns(triples.build(), s.k, func(column int) int { return column / q }),
			tabulate((q-1)*len(base), s.k, func(r, column int) model.ValueID {
				symbol := base[r%len(base)][column/q]
				if symbol == model.Any {
					return symbol
				}
				return model.ValueID(f.add(element(symbol), f.mul(element(1+r/len(base)), element(column%q))))
			}),
			pickColumns(linearRows(f, momentCurve(f, 3)[:q], q*q), s.k, func(column int) int { return column % q }))
	}}
}

// orderedDesign covers triples of distinct symbols with the maps of a projective
// line, and the rest with a binary array for each two symbols (Cohen, Colbourn
// and Ling 2008).
func (c *catalogue) orderedDesign(s shape) recipe {
	if s.t != 3 || s.k > s.v || !isFieldOrder(s.v-1) {
		return noRecipe
	}
	binary := c.best(shape{3, s.k, 2})
	height := plus(times(s.v*(s.v-1), s.v-2), times(binomial(s.v, 2), binary.rows-1))
	return recipe{height, 0, func() []model.Row {
		rows, base := projectiveGroup(s.v-1), binary.build()
		makeConstant(base, 1, 0)
		for pair := range subset.All[int](s.v, 2) {
			// Only pair[1] keeps its constant triples, so symbol 0 must take that place once.
			symbols := model.Row{model.Any, model.ValueID(pair[0]), model.ValueID(pair[1])}
			if pair[0] == 0 && pair[1] == s.v-1 {
				slices.Reverse(symbols[1:])
			}
			rows = append(rows, tabulate(len(base)-1, s.k, func(r, column int) model.ValueID {
				return symbols[base[r+1][column]+1]
			})...)
		}
		return rows
	}}
}

// hashPower numbers the columns by polynomials over a field, and stacks a copy
// of a narrow array for each of several points. Two polynomials agree at few
// points, so some copy keeps apart all the columns whose symbols differ.
func (c *catalogue) hashPower(s shape) recipe {
	best := noRecipe
	for degree := 1; degree <= 3 && s.t > 2; degree++ {
		copies := degree*unequalPairs(s.t, s.v) + 1
		for q := range fieldOrders(max(ceilRoot(s.k, degree+1), copies-1)) {
			if q < s.k {
				best = best.or(stackCopies(c.best(shape{s.t, q, s.v}), s.k, q, degree, copies))
			}
			break
		}
	}
	return best
}

// unequalPairs is the most pairs of cells that can differ in a t-tuple of v symbols.
func unequalPairs(t, v int) int {
	pairs := binomial(t, 2)
	for symbol := range min(t, v) {
		pairs -= binomial((t-symbol+v-1)/v, 2)
	}
	return pairs
}

func stackCopies(narrow recipe, k, q, degree, copies int) recipe {
	return recipe{times(copies, narrow.rows-1), 0, func() []model.Row {
		f := newField(q)
		var rows []model.Row
		for i, point := range momentCurve(f, degree+1)[:copies] {
			// Each copy drops a constant row whose symbol its neighbour keeps.
			base := narrow.build()
			makeConstant(base, 1, i%2)
			rows = append(rows, pickColumns(base[1:], k, func(column int) int {
				return int(f.dot(digits(column, q, degree+1), point))
			})...)
		}
		return rows
	}}
}
