package algebra

import "pairlab/model"

// byCode lays out an array of strength 3 or more for sizes that all divide the largest.
func (w *orthogonalWork) byCode(n, t int, sizes []int) layout {
	for i := 1; i < len(sizes); i++ {
		if sizes[i-1]%sizes[i] != 0 {
			return nil
		}
	}
	q, k := sizes[0], len(sizes)
	collapse := func(build layout) layout {
		return func() []model.Row {
			rows := build()
			return tabulate(n, k, func(r, c int) model.ValueID { return rows[r%len(rows)][c] % model.ValueID(sizes[c]) })
		}
	}
	for _, r := range []recipe{bush(shape{t, k, q}), sumArray(k-1, sizes)} {
		if n%r.rows == 0 {
			return collapse(r.build)
		}
	}
	if t == 3 && sizes[1] == 2 && n%(2*q) == 0 {
		if build := w.foldOver(n, q, k); build != nil {
			return build
		}
	}
	if columns := independentVectors(n, q, k, t); columns != nil {
		return collapse(func() []model.Row { return linearRows(newField(q), columns, 0) })
	}
	return nil
}

// foldOver repeats a binary array of strength 2 for each of the q values of the
// first factor, complemented for the odd ones. That cancels each odd product of columns.
func (w *orthogonalWork) foldOver(n, q, k int) layout {
	half := w.plan(n/q, 2, uniformSizes(2, k-1))
	if half == nil {
		return nil
	}
	return func() []model.Row {
		rows := half()
		return tabulate(n, k, func(r, c int) model.ValueID {
			if c == 0 {
				return model.ValueID(r % q)
			}
			return rows[r/q][c-1] ^ model.ValueID(r%2)
		})
	}
}

// independentVectors picks k vectors, any t of them independent, from a space of
// n vectors over the field of order q: each time the first that no t-1 earlier
// ones span. It is nil if there is no such space, or they run out.
func independentVectors(n, q, k, t int) [][]element {
	dimension := 1
	for power(q, dimension) < n {
		dimension++
	}
	if !isFieldOrder(q) || power(q, dimension) != n {
		return nil
	}
	f := newField(q)
	// spanned lists the vectors that fewer than t picks add up to, and terms how few do.
	spanned, terms := []int{0}, map[int]int{0: 0}
	var picks [][]element
	for next := 1; next < n && len(picks) < k; next++ {
		if _, taken := terms[next]; taken {
			continue
		}
		pick := digits(next, q, dimension)
		picks = append(picks, pick)
		for _, from := range spanned {
			for scale := 1; scale < q && terms[from] < t-1; scale++ {
				sum := 0
				for i, digit := range digits(from, q, dimension) {
					sum += int(f.add(digit, f.mul(element(scale), pick[i]))) * power(q, i)
				}
				old, known := terms[sum]
				if !known {
					spanned = append(spanned, sum)
				}
				if !known || terms[from]+1 < old {
					terms[sum] = terms[from] + 1
				}
			}
		}
	}
	if len(picks) < k {
		return nil
	}
	return picks
}
