package algebra

import (
	"context"
	"math/rand/v2"

	"pairlab/model"
)

const (
	// Above maxSearchedRows a search seldom finds an array that the schemes do not.
	maxSearchedRows = 72
	// orthogonalSearchWork, for each number of rows, is about a tenth of a second.
	orthogonalSearchWork = 30_000_000
	// swapsPerRow is how long a column is worked on before the array is begun anew.
	swapsPerRow = 12
)

// searchOrthogonal adds one column after another, largest first, and swaps cells
// within it until it is orthogonal to those before (Xu 2002). It is nil on failure.
func searchOrthogonal(ctx context.Context, n int, sizes []int) []model.Row {
	s := columnSearch{random: rand.New(rand.NewPCG(0, 0)), sizes: sizes}
	s.rows = tabulate(n, len(sizes), func(r, c int) model.ValueID { return model.ValueID(r % sizes[c]) })
	factors := Request{Sizes: sizes}.largestFirst()
	for placed := 1; placed < len(factors); {
		switch {
		case s.work > orthogonalSearchWork || ctx.Err() != nil:
			return nil
		case s.balance(factors[placed], factors[:placed]):
			placed++
		default:
			placed = max(1, placed-s.random.IntN(placed)*s.random.IntN(2))
		}
	}
	return s.rows
}

type columnSearch struct {
	random *rand.Rand
	sizes  []int
	rows   []model.Row
	work   int
}

// balance minimises the sum of the squared counts of the column's pairs. That is
// the sum, over rows with the same symbol in it, of the columns where they also agree.
func (s *columnSearch) balance(f model.FactorID, placed []model.FactorID) bool {
	n, rows := len(s.rows), s.rows
	s.random.Shuffle(n, func(a, b int) { rows[a][f], rows[b][f] = rows[b][f], rows[a][f] })
	// pull sums, for each row and symbol, its agreement with the rows that hold the symbol.
	var agree, pull [maxSearchedRows][maxSearchedRows]int32
	var excess int32
	for _, g := range placed {
		excess -= int32(n * n / (s.sizes[f] * s.sizes[g]))
		for a := range rows {
			for b := range rows {
				if rows[a][g] == rows[b][g] {
					agree[a][b]++
					pull[a][rows[b][f]]++
				}
			}
		}
	}
	for a := range rows {
		excess += pull[a][rows[a][f]]
	}
	s.work += n * n * len(placed)
	var barredUntil [maxSearchedRows]int
	for step := 1; step < swapsPerRow*n && excess > 0; step++ {
		a, b, change := s.bestSwap(f, &agree, &pull, func(r int) bool { return barredUntil[r] > step })
		x, y := rows[a][f], rows[b][f]
		for r := range rows {
			pull[r][x] += agree[r][b] - agree[r][a]
			pull[r][y] += agree[r][a] - agree[r][b]
		}
		rows[a][f], rows[b][f], excess = y, x, excess+change
		barredUntil[a], barredUntil[b] = step+2, step+2+s.random.IntN(3)
		s.work += n * n
	}
	return excess == 0
}

func (s *columnSearch) bestSwap(
	f model.FactorID, agree, pull *[maxSearchedRows][maxSearchedRows]int32, barred func(row int) bool,
) (first, second int, change int32) {
	ties := 0
	for a, rowA := range s.rows {
		for b, rowB := range s.rows[:a] {
			x, y := rowA[f], rowB[f]
			if x == y {
				continue
			}
			delta := 2 * (pull[a][y] - pull[a][x] + pull[b][x] - pull[b][y] + 2*(agree[a][a]-agree[a][b]))
			if ties > 0 && delta > change || barred(a) || barred(b) {
				continue
			}
			if delta < change {
				ties = 0
			}
			ties++
			if s.random.IntN(ties) == 0 {
				first, second, change = a, b, delta
			}
		}
	}
	return first, second, change
}
