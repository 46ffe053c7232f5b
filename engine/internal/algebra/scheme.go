package algebra

import (
	"slices"

	"pairlab/model"
)

// scheme is a difference scheme: a matrix over a group in which the differences
// between any two columns take each value equally often. Adding each element to
// each row gives an orthogonal array, with one more column for the row's number.
type scheme struct {
	width int
	// build returns a number of rows that divides the one asked for.
	build func() []model.Row
}

// addition is that of the field on s symbols where there is one, and else modulo s.
func addition(s int) func(a, b model.ValueID) model.ValueID {
	if !isFieldOrder(s) {
		return func(a, b model.ValueID) model.ValueID { return model.ValueID((int(a) + int(b)) % s) }
	}
	f := newField(s)
	return func(a, b model.ValueID) model.ValueID { return model.ValueID(f.add(element(a), element(b))) }
}

// scheme is the widest known for so many rows over s symbols.
func (w *orthogonalWork) scheme(rows, s int) scheme {
	key := [2]int{rows, s}
	best, known := w.schemes[key]
	if known {
		return best
	}
	best = directScheme(rows, s)
	for r := s; r*s <= rows; r += s {
		if rows%r != 0 {
			continue
		}
		if a, b := w.scheme(r, s), w.scheme(rows/r, s); a.width*b.width > best.width {
			best = kronecker(a, b, s)
		}
	}
	for r := s; r < rows; r += s {
		if rows%r == 0 && w.scheme(r, s).width > best.width {
			best = w.scheme(r, s)
		}
	}
	w.schemes[key] = best
	return best
}

// searchedSchemeRows is the one height, beyond the formulas, at which a search is quick.
const searchedSchemeRows = 12

func directScheme(rows, s int) scheme {
	// The low digits of a larger field of the same characteristic add as the field of order s.
	extends := func(q int) bool { return isFieldOrder(q) && q%s == 0 }
	switch {
	case rows%s != 0:
		return scheme{1, func() []model.Row { return []model.Row{{0}} }}
	case extends(rows):
		return scheme{rows, func() []model.Row {
			f := newField(rows)
			return tabulate(rows, rows, func(x, y int) model.ValueID { return model.ValueID(int(f.mul(element(x), element(y))) % s) })
		}}
	case s%2 == 1 && rows%2 == 0 && extends(rows/2):
		return scheme{rows, func() []model.Row { return addelmanKempthorne(rows/2, s) }}
	case s == 2 && hasHadamard(rows):
		return scheme{rows, func() []model.Row { return hadamard(rows) }}
	case rows == searchedSchemeRows && (s == 3 || s == 4):
		return scheme{rows, func() []model.Row { return searchScheme(rows, s) }}
	}
	return scheme{2, func() []model.Row {
		return tabulate(s, 2, func(r, c int) model.ValueID { return model.ValueID(r * c) })
	}}
}

func kronecker(a, b scheme, s int) scheme {
	return scheme{a.width * b.width, func() []model.Row {
		x, y, add := a.build(), b.build(), addition(s)
		return tabulate(len(x)*len(y), a.width*b.width, func(r, c int) model.ValueID {
			return add(x[r%len(x)][c%a.width], y[r/len(x)][c/a.width])
		})
	}}
}

// addelmanKempthorne has 2q rows and columns, for odd q. Between its left and
// right halves, the upper rows differ by the squares and the lower by the non-squares.
func addelmanKempthorne(q, s int) []model.Row {
	f := newField(q)
	n := element(slices.Index(squares(f), 0))
	two := f.add(1, 1)
	four := f.add(two, two)
	// For each quarter, the coefficients of x², xy and y².
	forms := [2][2][3]element{
		{{0, 1, 0}, {1, 1, 0}},
		{{0, 1, f.div(f.sub(1, f.inverse[n]), four)}, {n, n, f.div(f.sub(n, 1), four)}},
	}
	return tabulate(2*q, 2*q, func(r, c int) model.ValueID {
		x, y := element(r%q), element(c%q)
		return model.ValueID(int(f.dot(forms[r/q][c/q][:], []element{f.mul(x, x), f.mul(x, y), f.mul(y, y)})) % s)
	})
}

// hasHadamard reports whether one of Paley's two constructions gives order n.
func hasHadamard(n int) bool {
	return n%4 == 0 && isFieldOrder(n-1) || n%8 == 4 && isFieldOrder(n/2-1)
}

// hadamard writes the matrix in 0 and 1, with a first column of zeros.
func hadamard(n int) []model.Row {
	if isFieldOrder(n - 1) {
		rows := paleyRows(n - 1)
		for r, row := range rows {
			rows[r] = append(model.Row{0}, row...)
		}
		return rows
	}
	q := n/2 - 1
	f := newField(q)
	square := squares(f)
	sign := func(r, c int) model.ValueID {
		i, j, corner := r/2, c/2, model.ValueID(r&c&1)
		switch {
		case i == j:
			return model.ValueID((r | c) & 1)
		case i == q || j == q:
			return corner
		}
		return corner ^ 1 ^ square[f.sub(element(i), element(j))]
	}
	return tabulate(n, n, func(r, c int) model.ValueID { return sign(r, c) ^ sign(r, 0) })
}

// searchScheme finds a square scheme by backtracking over the columns that start
// with 0 and hold each symbol equally often.
func searchScheme(n, s int) []model.Row {
	f := newField(s)
	var columns [][]element
	left := slices.Repeat([]int{n / s}, s)
	var list func(column []element)
	list = func(column []element) {
		if len(column) == n {
			columns = append(columns, slices.Clone(column))
		}
		for symbol := range s {
			if left[symbol] > 0 && (len(column) > 0 || symbol == 0) {
				left[symbol]--
				list(append(column, element(symbol)))
				left[symbol]++
			}
		}
	}
	list(nil)
	found := append(extendScheme(f, columns, n-1), make([]element, n))
	return tabulate(n, n, func(r, c int) model.ValueID { return model.ValueID(found[c][r]) })
}

// extendScheme picks count candidates whose differences are all even; nil if it cannot.
func extendScheme(f *field, candidates [][]element, count int) [][]element {
	for i := 0; i+count <= len(candidates); i++ {
		pick := candidates[i]
		if count == 1 {
			return [][]element{pick}
		}
		var fitting [][]element
		for _, other := range candidates[i+1:] {
			var seen [searchedSchemeRows]int
			for r, symbol := range pick {
				seen[f.sub(symbol, other[r])]++
			}
			if slices.Max(seen[:]) == len(pick)/f.q {
				fitting = append(fitting, other)
			}
		}
		if rest := extendScheme(f, fitting, count-1); rest != nil {
			return append(rest, pick)
		}
	}
	return nil
}
