package bound

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"pairlab/engine/internal/coverage"
	"pairlab/engine/internal/rules"
	"pairlab/model"
)

const (
	// The search by columns lists every column that fits the first two, so it is for short suites of small factors.
	maxColumnRows, maxColumnValues, maxColumnFactors = 16, 4, 24
	// columnWork is some tens of milliseconds.
	columnWork = 40_000_000
)

// column gives, for each value of a factor, the rows that hold it.
type column [maxColumnValues]uint16

// columnProof tries every way to fill a number of rows, a factor at a time. It keeps, for each factor
// still to come, the columns that would cover its pairs with the factors so far. That sees at
// once what a search by pairs must find out again for each order of some equal factors.
type columnProof struct {
	ctx     context.Context
	pairs   *pairTable
	set     *rules.Set
	session *rules.Session
	rows    []model.Row
	// known caches which values the rules leave to each factor beside a partial row.
	known map[[maxColumnFactors]int8][maxColumnFactors]uint8
	work  int64
}

// pairTable says which pairs of some factors are required. The factors are known by their place.
type pairTable struct {
	factors []model.FactorID
	sizes   []int
	// required has, for two factors and a value of the first, a bit for each value of the second.
	required [][][maxColumnValues]uint8
}

// pending is some factors that have no column yet and are all alike, with the columns that they could take.
type pending struct {
	factors []int
	columns []column
}

// exhaustColumns raises a bound for as long as it can show that no suite of that size exists.
func (t task) exhaustColumns(ctx context.Context, known Bound) Bound {
	width, uniform := t.Index.Uniform()
	factors := slices.Clone(t.Index.Members())
	if !uniform || width != 2 || len(factors) < 3 || len(factors) != len(t.Index.Sizes()) || len(factors) > maxColumnFactors ||
		slices.Max(t.Index.Sizes()) > maxColumnValues {
		return Bound{}
	}
	largest, _ := t.largestScope()
	first := t.Index.Scope(largest)
	factors = slices.Concat(first, slices.DeleteFunc(factors, func(f model.FactorID) bool { return slices.Contains(first, f) }))
	p := columnProof{ctx: ctx, pairs: t.pairTable(factors), set: t.Rules, session: t.Rules.NewSession(ctx)}
	p.known = map[[maxColumnFactors]int8][maxColumnFactors]uint8{}
	var possible []model.Tuple
	for pair, more := t.Index.First(largest, nil), true; more; more = t.Index.Next(pair) {
		possible = append(possible, slices.Clone(pair))
	}
	rows, required := known.Rows, t.tuplesOf(largest)
	for rows < t.enough && rows <= maxColumnRows && p.startsFail(required, possible, rows) && p.session.Err() == nil {
		rows++
	}
	return Bound{Rows: rows, Kind: Exhaustive}
}

func (t task) pairTable(factors []model.FactorID) *pairTable {
	table := &pairTable{factors: factors}
	for _, f := range factors {
		table.sizes = append(table.sizes, t.Index.Sizes()[f])
		table.required = append(table.required, make([][maxColumnValues]uint8, len(factors)))
	}
	for id := range t.Required.All() {
		pair := t.Index.Tuple(coverage.TupleID(id), nil)
		f, g := slices.Index(factors, pair[0].Factor), slices.Index(factors, pair[1].Factor)
		table.required[f][g][pair[0].Value] |= 1 << pair[1].Value
		table.required[g][f][pair[1].Value] |= 1 << pair[0].Value
	}
	return table
}

// covers reports whether the columns of two factors hold all their required pairs.
func (t *pairTable) covers(f, g int, one, other *column) bool {
	for v, wanted := range t.required[f][g][:t.sizes[f]] {
		for ; wanted != 0; wanted &= wanted - 1 {
			if one[v]&other[bits.TrailingZeros8(wanted)%maxColumnValues] == 0 {
				return false
			}
		}
	}
	return true
}

// startsFail tries each way to fill the first two columns: their required pairs, and any others in order.
// Like all that follow, it reports false if it finds a suite or runs out of work.
func (p *columnProof) startsFail(start, further []model.Tuple, rows int) bool {
	if len(start) < rows {
		for i := range further {
			if !p.startsFail(append(slices.Clip(start), further[i]), further[i:], rows) {
				return false
			}
		}
		return true
	}
	var first [2]column
	p.rows = p.rows[:0]
	for r, pair := range start {
		p.rows = append(p.rows, pair.Row(len(p.pairs.factors)))
		first[0][pair[0].Value] |= 1 << r
		first[1][pair[1].Value] |= 1 << r
	}
	var groups []pending
	for f := 2; f < len(p.pairs.factors); f++ {
		if at := slices.IndexFunc(groups, func(g pending) bool { return p.alike(g.factors[0], f) }); at >= 0 {
			groups[at].factors = append(groups[at].factors, f)
			continue
		}
		groups = append(groups, pending{[]int{f}, p.listColumns(f, &first)})
	}
	return p.fails(groups)
}

// anonymous reports whether the values of a factor can be renamed at will: no rule names it, and it is to meet all that any other can.
func (p *columnProof) anonymous(f int) bool {
	for g := range p.pairs.factors {
		for v := range p.pairs.sizes[f] {
			if p.pairs.required[f][g][v] != p.pairs.required[f][g][0] {
				return false
			}
		}
	}
	return p.set.Free(p.pairs.factors[f])
}

// alike reports whether two factors can trade columns.
func (p *columnProof) alike(f, g int) bool {
	for other := range p.pairs.factors {
		if other != f && other != g && p.pairs.required[f][other] != p.pairs.required[g][other] {
			return false
		}
	}
	return p.pairs.sizes[f] > 1 && p.pairs.sizes[f] == p.pairs.sizes[g] &&
		p.anonymous(f) && p.anonymous(g) && p.pairs.required[f][g][0] != 0
}

// listColumns finds the columns of a factor that cover its pairs with the first two.
// Of columns that differ only in the names of anonymous values it lists one.
func (p *columnProof) listColumns(f int, first *[2]column) (columns []column) {
	var c column
	anonymous, size := p.anonymous(f), p.pairs.sizes[f]
	var extend func(r, used int)
	extend = func(r, used int) {
		rest := uint16(1<<len(p.rows) - 1<<r)
		for g := range first {
			for v, rows := range first[g][:p.pairs.sizes[g]] {
				lacking := 0
				for w := range size {
					if p.pairs.required[g][f][v]>>w&1 != 0 && c[w]&rows == 0 {
						lacking++
					}
				}
				if p.work += 8; lacking > bits.OnesCount16(rows&rest) {
					return
				}
			}
		}
		if r == len(p.rows) {
			columns = append(columns, c)
			return
		}
		for v := 0; v < size && (v <= used || !anonymous) && p.work < columnWork; v++ {
			c[v] |= 1 << r
			extend(r+1, max(used, v+1))
			c[v] &^= 1 << r
		}
	}
	extend(0, 0)
	return columns
}

// fails reports whether no choice of columns for the groups covers all pairs in valid rows.
func (p *columnProof) fails(groups []pending) bool {
	if len(groups) == 0 || p.work >= columnWork || p.ctx.Err() != nil {
		return false
	}
	if !p.obey(groups) {
		return true
	}
	slices.SortStableFunc(groups, func(a, b pending) int {
		return cmp.Compare(len(a.columns)*len(b.factors)*len(b.factors), len(b.columns)*len(a.factors)*len(a.factors))
	})
	group := groups[0]
	f, rest := group.factors[0], make([]pending, 0, len(groups))
	buffers := make([][]column, len(groups))
next:
	for i := range group.columns[:len(group.columns)-len(group.factors)+1] {
		chosen := &group.columns[i]
		// Factors that are alike take their columns in order.
		groups[0], rest = pending{group.factors[1:], group.columns[i+1:]}, rest[:0]
		for at, g := range groups {
			if len(g.factors) == 0 {
				continue
			}
			buffers[at] = buffers[at][:0]
			for j := range g.columns {
				if p.pairs.covers(f, g.factors[0], chosen, &g.columns[j]) {
					buffers[at] = append(buffers[at], g.columns[j])
				}
			}
			if p.work += int64(20 + 8*len(g.columns)); len(buffers[at]) < len(g.factors) {
				continue next
			}
			rest = append(rest, pending{g.factors, buffers[at]})
		}
		p.write(f, chosen)
		if !p.fails(rest) {
			return false
		}
		p.write(f, &column{})
	}
	return true
}

// write puts a column into the rows, unless no rule reads it. An empty column blanks the factor.
func (p *columnProof) write(f int, c *column) {
	factor := p.pairs.factors[f]
	for r := 0; r < len(p.rows) && !p.set.Free(factor); r++ {
		p.rows[r][factor] = model.ValueID(slices.IndexFunc(c[:], func(rows uint16) bool { return rows>>r&1 != 0 }))
	}
}

// obey drops the columns that would break a rule in some row, and reports whether each group has enough left.
func (p *columnProof) obey(groups []pending) bool {
	var barred [maxColumnFactors]column
	for r := 0; r < len(p.rows) && !p.set.Unconstrained(); r++ {
		closed := p.closedBeside(p.rows[r])
		for _, g := range groups {
			for values := closed[g.factors[0]]; values != 0; values &= values - 1 {
				barred[g.factors[0]][bits.TrailingZeros8(values)] |= 1 << r
			}
		}
	}
	for i, g := range groups {
		b := barred[g.factors[0]]
		groups[i].columns = slices.DeleteFunc(g.columns, func(c column) bool { return c[0]&b[0]|c[1]&b[1]|c[2]&b[2]|c[3]&b[3] != 0 })
		if p.work += int64(100 + 2*len(g.columns)); len(groups[i].columns) < len(g.factors) {
			return false
		}
	}
	return true
}

// closedBeside has, for each factor, a bit for each value that no valid row holds beside a partial one.
func (p *columnProof) closedBeside(row model.Row) (closed [maxColumnFactors]uint8) {
	var key [maxColumnFactors]int8
	for f, v := range row {
		key[f] = int8(v)
	}
	closed, known := p.known[key]
	if p.work += 40; known {
		return closed
	}
	before, trial := p.session.Work(), slices.Clone(row)
	for f, factor := range p.pairs.factors {
		for v := 0; v < p.pairs.sizes[f] && row[factor] < 0 && !p.set.Free(factor); v++ {
			if trial[factor] = model.ValueID(v); !p.session.Completable(trial) {
				closed[f] |= 1 << v
			}
			trial[factor] = model.Any
			p.work += 100
		}
	}
	p.work += p.session.Work() - before
	p.known[key] = closed
	return closed
}
