// Package balance measures how evenly a suite uses values and pairs of values: how near it is to an orthogonal array.
package balance

import (
	"fmt"
	"slices"

	"pairlab/engine/internal/coverage"
	"pairlab/model"
)

// Measure says how evenly a suite uses values and pairs of values. Result factors
// have their values counted, and no other part in it.
type Measure struct {
	// Values counts, for each factor and value, the rows that hold it.
	Values [][]int `json:"values"`
	// EvenValues says that the values of each factor are used equally often.
	EvenValues bool `json:"even_values"`
	// Pairs is how many pairs of factors were looked at, and EvenPairs how many
	// of them show all their pairs of values equally often.
	Pairs     int `json:"factor_pairs"`
	EvenPairs int `json:"even_factor_pairs"`
	// Orthogonal says that all do.
	Orthogonal bool `json:"orthogonal"`
	// Score, up to 1 for an orthogonal array, is the share of the pairs in the
	// rows that could stay if each were to appear equally often.
	Score float64 `json:"score"`
}

// Of measures a suite. A nil row is skipped, and so is a cell without a value.
func Of(m *model.Model, rows []model.Row) Measure {
	b := Measure{Values: make([][]int, len(m.Factors))}
	rows = slices.DeleteFunc(slices.Clone(rows), func(row model.Row) bool { return row == nil })
	columns := make([]column, len(m.Factors))
	for f, factor := range m.Factors {
		columns[f] = columnOf(rows, model.FactorID(f), len(factor.Values))
		b.Values[f] = columns[f].uses
	}
	inputs := coverage.Inputs(m)
	b.EvenValues = len(rows) > 0 && !slices.ContainsFunc(inputs, func(f model.FactorID) bool {
		return evenShare(b.Values[f], len(rows)) < 1
	})
	var counts []int
	for i, f := range inputs {
		for _, g := range inputs[:i] {
			counts = countPairs(counts, &columns[f], &columns[g])
			share := evenShare(counts, len(rows))
			b.Pairs++
			b.Score += share
			if share == 1 {
				b.EvenPairs++
			}
		}
	}
	if b.Pairs > 0 {
		b.Score /= float64(b.Pairs)
	} else if len(inputs) == 1 {
		b.Score = evenShare(b.Values[inputs[0]], len(rows))
	}
	b.Orthogonal = b.EvenValues && b.EvenPairs == b.Pairs
	return b
}

// column is one factor's part of a suite.
type column struct {
	cells []model.ValueID
	uses  []int
	// holders has a bit for each value and row. It is nil for a factor of more than fewValues.
	holders []coverage.Bits
}

// fewValues is up to where pairs are counted sooner from bit sets than row by row.
const fewValues = 6

func columnOf(rows []model.Row, f model.FactorID, values int) column {
	c := column{cells: make([]model.ValueID, len(rows)), uses: make([]int, values)}
	for v := 0; v < values && values <= fewValues; v++ {
		c.holders = append(c.holders, coverage.NewBits(len(rows)))
	}
	for r, row := range rows {
		if c.cells[r] = row[f]; row[f] < 0 {
			continue
		}
		if c.uses[row[f]]++; c.holders != nil {
			c.holders[row[f]].Set(r)
		}
	}
	return c
}

func countPairs(counts []int, first, second *column) []int {
	counts = counts[:0]
	if first.holders == nil || second.holders == nil {
		counts = append(counts, make([]int, len(first.uses)*len(second.uses))...)
		for r, a := range first.cells {
			if b := second.cells[r]; a|b >= 0 {
				counts[int(a)*len(second.uses)+int(b)]++
			}
		}
		return counts
	}
	for _, a := range first.holders {
		for _, b := range second.holders {
			counts = append(counts, a.Common(b))
		}
	}
	return counts
}

// evenShare is the part of the rows that lies within an equal share for each count.
func evenShare(counts []int, rows int) float64 {
	within := 0
	for _, count := range counts {
		within += min(count*len(counts), rows)
	}
	return float64(within) / float64(max(rows*len(counts), 1))
}

// String sums the balance up in a line.
func (b Measure) String() string {
	if b.Orthogonal {
		return "orthogonal: the pairs of any two factors appear equally often"
	}
	values := "some values are used more than others"
	if b.EvenValues {
		values = "the values of each factor are used equally often"
	}
	const scale = 1_000_000
	return fmt.Sprintf("%s balanced; %s", model.Percent(int64(b.Score*scale), scale), values)
}
