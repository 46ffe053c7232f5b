package algebra

import (
	"context"
	"fmt"
	"slices"

	"pairlab/model"
)

// MaxOrthogonalRows is the largest orthogonal array that is looked for. One
// always exists, if only that of all combinations, but nobody runs a longer one.
const MaxOrthogonalRows = 100_000

// Orthogonal computes the smallest array that it can in which, for any t factors,
// each tuple stands in equally many rows. It reports false if that has more than
// MaxOrthogonalRows, or once cancelled.
func Orthogonal(ctx context.Context, sizes []int, t int) ([]model.Row, bool) {
	w := &orthogonalWork{schemes: map[[2]int]scheme{}, layouts: map[string]layout{}}
	step := OrthogonalStep(sizes, t)
	for n := step; n <= min(MaxOrthogonalRows, maxCells/max(len(sizes), 1)) && ctx.Err() == nil; n += step {
		if build := w.planAnyOrder(n, t, sizes); build != nil {
			return build(), true
		}
		if t == 2 && n <= maxSearchedRows && withinRao(n, sizes) {
			if rows := searchOrthogonal(ctx, n, sizes); rows != nil {
				return rows, true
			}
		}
	}
	return nil, false
}

// OrthogonalStep divides the row count of every orthogonal array for these sizes:
// it is the least common multiple of the products of t of them, or 2^30 if larger.
func OrthogonalStep(sizes []int, t int) int {
	step := 1
	for rest := slices.Clone(sizes); len(rest) > 0 && slices.Max(rest) > 1; {
		parts := primeParts(rest, smallestPrime(slices.Max(rest)))
		for i, part := range parts {
			rest[i] /= part
		}
		slices.Sort(parts)
		step = times(step, product(parts[max(len(parts)-t, 0):]))
	}
	return step
}

// primeParts gives the highest power of p in each size.
func primeParts(sizes []int, p int) []int {
	parts := make([]int, len(sizes))
	for i, size := range sizes {
		for parts[i] = 1; size%p == 0; size /= p {
			parts[i] *= p
		}
	}
	return parts
}

// layout builds an orthogonal array for the sizes that it was planned for; nil if none is known.
type layout func() []model.Row

// orthogonalWork remembers the answers to the smaller questions of one request.
type orthogonalWork struct {
	schemes map[[2]int]scheme
	layouts map[string]layout
}

// withinRao reports whether n rows have the degrees of freedom for strength 2.
func withinRao(n int, sizes []int) bool {
	for _, size := range sizes {
		n -= size - 1
	}
	return n > 0
}

// plan lays out exactly n rows for sizes that fall and are all above 1.
func (w *orthogonalWork) plan(n, t int, sizes []int) layout {
	if n%OrthogonalStep(sizes, t) != 0 || t > 1 && !withinRao(n, sizes) {
		return nil
	}
	if t < 2 || len(sizes) <= t {
		return func() []model.Row {
			return tabulate(n, len(sizes), func(r, c int) model.ValueID {
				if t > 1 {
					r /= product(sizes[:c])
				}
				return model.ValueID(r % sizes[c])
			})
		}
	}
	key := fmt.Sprint(n, t, sizes)
	build, known := w.layouts[key]
	if !known {
		if t == 2 {
			build = w.bySchemes(n, sizes)
		} else {
			build = w.byCode(n, t, sizes)
		}
		if build == nil {
			build = w.byPrimes(n, t, sizes)
		}
		w.layouts[key] = build
	}
	return build
}

// byPrimes crosses an array for one prime's share of each size with one for the rest.
func (w *orthogonalWork) byPrimes(n, t int, sizes []int) layout {
	p := smallestPrime(n)
	lowRows, low := primeParts([]int{n}, p)[0], primeParts(sizes, p)
	if lowRows == n {
		return nil
	}
	high := make([]int, len(sizes))
	for i := range high {
		high[i] = sizes[i] / low[i]
	}
	a, b := w.planAnyOrder(lowRows, t, low), w.planAnyOrder(n/lowRows, t, high)
	if a == nil || b == nil {
		return nil
	}
	return func() []model.Row {
		x, y := a(), b()
		return tabulate(n, len(sizes), func(r, c int) model.ValueID {
			return x[r%lowRows][c] + y[r/lowRows][c]*model.ValueID(low[c])
		})
	}
}

// planAnyOrder is plan for sizes in any order, and of 1 too.
func (w *orthogonalWork) planAnyOrder(n, t int, sizes []int) layout {
	r := Request{Sizes: sizes}
	factors := slices.DeleteFunc(r.largestFirst(), func(f model.FactorID) bool { return sizes[f] == 1 })
	build := w.plan(n, t, r.sizesOf(factors))
	if build == nil {
		return nil
	}
	return func() []model.Row { return r.fit(build(), factors) }
}

// bySchemes tries each difference scheme that develops into n rows. Each column
// of the result is replaced by the rows of a smaller orthogonal array, so that it
// carries one factor whose size divides its own, or several.
func (w *orthogonalWork) bySchemes(n int, sizes []int) layout {
	if sizes[0] == 2 && hasHadamard(n) {
		return func() []model.Row { return pickColumns(hadamard(n), len(sizes), func(c int) int { return c + 1 }) }
	}
	for s := 2; s < n; s++ {
		if n%s != 0 {
			continue
		}
		d := w.scheme(n/s, s)
		guests, rest := w.pack(d.width, s, sizes)
		if len(guests) == 0 {
			continue
		}
		if remainder := w.plan(n/s, 2, sizesAt(sizes, rest)); remainder != nil {
			return func() []model.Row { return w.develop(n, s, d, sizes, guests, rest, remainder) }
		}
	}
	return nil
}

// pack fills up to width columns of s symbols with factors, largest first. It
// returns the factors of each column, and those left over.
func (w *orthogonalWork) pack(width, s int, sizes []int) (guests [][]int, rest []int) {
	for f := range sizes {
		rest = append(rest, f)
	}
	for len(guests) < width {
		var column, left []int
		refused := 0
		for _, f := range rest {
			if sizes[f] != refused && w.plan(s, 2, append(sizesAt(sizes, column), sizes[f])) != nil {
				column = append(column, f)
			} else {
				left = append(left, f)
				refused = sizes[f]
			}
		}
		if column == nil {
			break
		}
		guests = append(guests, column)
		rest = left
	}
	return guests, rest
}

func (w *orthogonalWork) develop(n, s int, d scheme, sizes []int, guests [][]int, rest []int, remainder layout) []model.Row {
	rows := tabulate(n, len(sizes), func(int, int) model.ValueID { return 0 })
	replace := func(factors []int, inner []model.Row, symbol func(r int) int) {
		for r, row := range rows {
			for i, f := range factors {
				row[f] = inner[symbol(r)][i]
			}
		}
	}
	matrix, add := d.build(), addition(s)
	for c, factors := range guests {
		inner := w.plan(s, 2, sizesAt(sizes, factors))
		replace(factors, inner(), func(r int) int { return int(add(matrix[r/s%len(matrix)][c], model.ValueID(r%s))) })
	}
	replace(rest, remainder(), func(r int) int { return r / s })
	return rows
}

func sizesAt(sizes, factors []int) []int {
	picked := make([]int, len(factors))
	for i, f := range factors {
		picked[i] = sizes[f]
	}
	return picked
}

// NearlyOrthogonal is for sizes that have no usable orthogonal array. It pads them
// to the powers of one prime, whichever gives fewest rows, and lets the spare
// symbols repeat real ones. It has no rows if even that is too large.
func NearlyOrthogonal(ctx context.Context, sizes []int, t int) []model.Row {
	var best []model.Row
	for p := range fieldOrders(2) {
		if smallestPrime(p) < p {
			continue
		}
		padded := make([]int, len(sizes))
		for f, size := range sizes {
			for padded[f] = 1; padded[f] < size; {
				padded[f] *= p
			}
		}
		if rows, ok := Orthogonal(ctx, padded, t); ok && (best == nil || len(rows) < len(best)) {
			best = rows
		}
		if p >= slices.Max(sizes) {
			break
		}
	}
	return tabulate(len(best), len(sizes), func(r, f int) model.ValueID { return best[r][f] % model.ValueID(sizes[f]) })
}
