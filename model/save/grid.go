package save

import (
	"slices"

	"pairlab/model"
)

// mostCells bounds the work of judging a table's rows. A larger table is not edited by hand.
const mostCells = 2_000_000

// grid is a table's rows as numbers, with a column for each factor.
type grid struct {
	rows [][]int32
	// negative is the column of each row's negative value, or -1.
	negative []int
	width    int
}

// grids gives the old and the new table in the factors that they share, and the new one in all its factors.
// A value has the same number in each, however it is spelt.
func (c *comparison) grids() (before, now, whole grid) {
	before, now, whole = newGrid(len(c.old.Rows)), newGrid(len(c.Table.Rows)), newGrid(len(c.Table.Rows))
	for f, column := range c.Model.Columns(c.Table.Header) {
		if column < 0 {
			continue
		}
		values, find, former := c.Model.Factors[f].Values, c.Model.Finder(model.FactorID(f)), map[string]int32{}
		number := func(cell string) (n int32, negative bool) {
			if v := find(cell); v >= 0 {
				return int32(v), values[v].Negative
			}
			if former[cell] == 0 {
				former[cell] = -int32(len(former)) - 1
			}
			return former[cell], len(cell) > 0 && cell[0] == '~'
		}
		whole.addColumn(c.Table.Cells(column), number)
		if c.factors[f] >= 0 {
			before.addColumn(c.old.Cells(c.factors[f]), number)
			now.addColumn(c.Table.Cells(column), number)
		}
	}
	return before, now, whole
}

func newGrid(rows int) grid {
	return grid{rows: make([][]int32, rows), negative: slices.Repeat([]int{-1}, rows)}
}

func (g *grid) addColumn(cells []string, number func(string) (int32, bool)) {
	for i, cell := range cells {
		n, negative := number(cell)
		if g.rows[i] = append(g.rows[i], n); negative {
			g.negative[i] = g.width
		}
	}
	g.width++
}

type tuple [model.MaxStrength]int32

// holders gives each tuple in some columns the one row that covers it, or -1 if several do.
// A row with a negative value covers only tuples with that value.
func (g grid) holders(columns []int) map[tuple]int {
	holders := map[tuple]int{}
	for i, row := range g.rows {
		if g.negative[i] >= 0 && !slices.Contains(columns, g.negative[i]) {
			continue
		}
		var t tuple
		for at, column := range columns {
			t[at] = row[column]
		}
		if _, seen := holders[t]; seen {
			holders[t] = -1
		} else {
			holders[t] = i
		}
	}
	return holders
}

// eachSet visits the sets of columns of a size, until visit returns false. It reports whether it had time for that.
func (g grid) eachSet(size int, visit func(columns []int) bool) (finished bool) {
	size, work := min(size, g.width), 0
	var extend func(columns []int, from int) bool
	extend = func(columns []int, from int) bool {
		if len(columns) == size {
			work += len(g.rows)
			return visit(columns) && work <= mostCells
		}
		for column := from; column < g.width; column++ {
			if !extend(append(columns, column), column+1) {
				return false
			}
		}
		return true
	}
	extend(make([]int, 0, size), 0)
	return work <= mostCells
}

// redundant lists the rows that cover nothing alone, unless the table is too large to tell.
func (g grid) redundant(strength model.Strength) (rows map[int]bool, known bool) {
	rows = map[int]bool{}
	for i := range g.rows {
		rows[i] = true
	}
	known = g.eachSet(int(strength), func(columns []int) bool {
		for _, row := range g.holders(columns) {
			delete(rows, row)
		}
		return len(rows) > 0
	})
	return rows, known
}

// lacks counts the pairs of another grid whose two values are in this one's valid rows, and those of them that it misses.
func (g grid) lacks(other grid) (missing, all int) {
	if g.width < 2 {
		return 0, 0
	}
	used := map[[2]int32]bool{}
	for i, row := range g.rows {
		for column, value := range row {
			if g.negative[i] < 0 {
				used[[2]int32{int32(column), value}] = true
			}
		}
	}
	g.eachSet(2, func(columns []int) bool {
		covered := g.holders(columns)
		for pair := range other.holders(columns) {
			if used[[2]int32{int32(columns[0]), pair[0]}] && used[[2]int32{int32(columns[1]), pair[1]}] {
				if _, found := covered[pair]; !found {
					missing++
				}
				all++
			}
		}
		return true
	})
	return missing, all
}
