package shrink

import (
	"context"
	"math/rand/v2"
	"slices"

	"pairlab/engine/internal/algebra"
	"pairlab/model"
)

// start is a covering array for the first so many columns, with so many symbols in each.
type start struct {
	rows             []model.Row
	columns, symbols int
	// yield is how many of the stage's tuples each row covers.
	yield int
}

// findStarts lists the arrays near the size of a stage's suite that no other outdoes, by yield.
func findStarts(ctx context.Context, st *stage) []start {
	strength, live := st.job.Goal.Index.Width(), st.liveSizes()
	// An array for a small part of the columns does not shape the suite.
	fewest := max(min(strength+2, len(live)), len(live)/4)
	var starts []start
	for symbols := live[0] + 2; symbols >= 2 && 3*symbols >= 2*live[strength-1]; symbols-- {
		for columns := min(len(live), mostStartColumns); columns >= fewest && ctx.Err() == nil; columns-- {
			beat := st.size() * 3 / 2
			for _, other := range starts {
				if other.columns >= columns {
					// An array that is barely smaller is the same one, cut down.
					beat = min(beat, len(other.rows)-len(other.rows)/50-2*(other.symbols-symbols))
				}
			}
			sizes := slices.Repeat([]int{symbols}, columns)
			request := algebra.Request{Sizes: sizes, Strength: strength, Seed: st.job.Seed, Beat: max(beat, 1)}
			if symbols <= live[strength-1] && fitsClosely(live, columns, symbols) {
				request.Effort = st.job.Constructions
			}
			array, ok := algebra.Construct(ctx, request)
			if !ok {
				continue
			}
			for column := range sizes {
				sizes[column] = min(symbols, live[column])
			}
			starts = append(starts, start{array.Rows, columns, symbols, countTuples(sizes, strength) * 100 / len(array.Rows)})
		}
	}
	starts = slices.DeleteFunc(starts, func(s start) bool { return 4*len(s.rows) < st.size() })
	slices.SortStableFunc(starts, func(a, b start) int { return b.yield - a.yield })
	return starts
}

// fitsClosely reports whether an array spans just the columns that have all of its symbols,
// or all but one. Only such an array is worth a search of its own.
func fitsClosely(sizes []int, columns, symbols int) bool {
	last := sizes[columns-1]
	return (last == symbols || last == symbols-1) && (columns == len(sizes) || sizes[columns] < last) && slices.Contains(sizes, symbols)
}

// mostStartColumns is the widest array that is asked for. Wider ones are products with little structure to keep.
const mostStartColumns = 32

// place writes the array as rows of the model, with its columns and symbols shuffled if asked.
func (a start) place(c *columns, rng *rand.Rand, shuffled bool) []model.Row {
	rows := make([]model.Row, len(a.rows))
	for r := range rows {
		rows[r] = model.BlankRow(len(c.of))
	}
	order := rng.Perm(a.columns)
	for column, f := range c.factors[:a.columns] {
		symbols := rng.Perm(a.symbols)
		if !shuffled {
			order[column] = column
			slices.Sort(symbols)
		}
		for r, row := range a.rows {
			if v := row[order[column]]; v >= 0 {
				rows[r][f] = model.ValueID(symbols[v])
			}
		}
	}
	return rows
}
