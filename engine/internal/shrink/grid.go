package shrink

import (
	"context"

	"pairlab/engine/internal/coverage"
	"pairlab/model"
)

// Work is an amount of computing. One unit takes roughly a nanosecond.
type Work int64

// maxWidth is the most cells that a tuple of the search can have.
const maxWidth = int(model.MaxStrength)

// cell is a value in one of the columns that the search covers.
type cell struct {
	column uint16
	value  model.ValueID
}

// gap is a required tuple that no row holds.
type gap struct {
	cells  [maxWidth]cell
	width  int32
	weight int32
	// key is the ledger's name for the tuple.
	key uint64
}

func (g *gap) tuple() []cell { return g.cells[:g.width] }

func (g *gap) heldBy(row []model.ValueID) bool {
	for _, c := range g.tuple() {
		if row[c.column] != c.value {
			return false
		}
	}
	return true
}

// columns is the factors that a search covers, hardest first. The others only keep rows valid.
type columns struct {
	factors []model.FactorID
	sizes   []int
	// of gives a factor's column, or -1.
	of []int32
	// first numbers the values of all columns in one run.
	first  []int
	values int
}

func newColumns(factors []model.FactorID, sizes []int) *columns {
	c := &columns{factors: factors, of: make([]int32, len(sizes))}
	for f := range c.of {
		c.of[f] = -1
	}
	for column, f := range factors {
		c.of[f] = int32(column)
		c.sizes = append(c.sizes, sizes[f])
		c.first = append(c.first, c.values)
		c.values += sizes[f]
	}
	return c
}

// grid is the state that a searcher and its ledger share.
type grid struct {
	*columns
	width, height int
	cells         []model.ValueID
	// loss is, for each cell, the weight of the tuples through it that only its row holds.
	loss []int32
	// holding is a bitset of rows for each value, each of so many words.
	holding []uint64
	words   int
	// standing is the rows that have not been dropped.
	standing coverage.Bits
	gaps     []gap
	work     Work
}

func (g *grid) load(rows []model.Row) {
	g.width, g.height, g.words = len(g.factors), len(rows), (len(rows)+63)/64
	g.cells = make([]model.ValueID, g.height*g.width)
	g.loss = make([]int32, len(g.cells))
	g.holding = make([]uint64, g.values*g.words)
	g.standing, g.gaps = coverage.FullBits(g.height), g.gaps[:0]
	for r, row := range rows {
		for column, f := range g.factors {
			g.cells[r*g.width+column] = row[f]
			g.rowsWith(column, row[f])[r/64] |= 1 << (r % 64)
		}
	}
	g.work += Work(4 * len(g.cells))
}

func (g *grid) row(r int) []model.ValueID { return g.cells[r*g.width:][:g.width] }

func (g *grid) lossOf(r int) []int32 { return g.loss[r*g.width:][:g.width] }

func (g *grid) rowsWith(column int, v model.ValueID) []uint64 {
	return g.holding[(g.first[column]+int(v))*g.words:][:g.words]
}

// put writes a cell, or blanks it with model.Any.
func (g *grid) put(r, column int, v model.ValueID) {
	at := &g.cells[r*g.width+column]
	if *at >= 0 {
		g.rowsWith(column, *at)[r/64] &^= 1 << (r % 64)
	}
	if *at = v; v >= 0 {
		g.rowsWith(column, v)[r/64] |= 1 << (r % 64)
	}
}

// A ledger keeps a grid's losses true and the tuples' weights. Only one row at
// a time may be partly blank.
type ledger interface {
	// open accounts for a freshly loaded grid, with every weight at firstWeight.
	open(ctx context.Context)
	// change is told of a cell's new value before the grid is, and appends the gaps that open.
	// Either value may be model.Any.
	change(r, column int, to model.ValueID)
	// settle records the weight of a gap that is about to be closed.
	settle(g *gap)
}
