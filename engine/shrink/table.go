package shrink

import (
	"context"
	"math"

	"pairlab/engine/coverage"
	"pairlab/model"
)

// maxRows is the most rows that a table's 16-bit counts can tell apart.
const maxRows = math.MaxUint16 - idleCount

// idleCount is where the count of a tuple that is not required starts, so that it never falls to 1 or 0.
const idleCount = 2

// table is the ledger for any goal: one entry for each tuple. A change costs
// one look-up for each scope through the column, however many rows there are.
type table struct {
	*grid
	*layout
	entries []entry
	// bases is scratch: where each of a column's links leads for the row in hand, or -1.
	bases []int32
}

type entry struct {
	count uint16
	// holders is the XOR of the rows that hold the tuple: the row itself when there is one.
	holders uint16
	weight  int32
}

// layout numbers the tuples among some columns. Searchers share it.
type layout struct {
	goal   *coverage.Goal
	scopes []coverage.ScopeID
	tuples int
	// links has a run of `stride` terms for each scope through a column. The first term is the
	// scope's first entry and the column's own step; the others are the other columns and their
	// steps, padded with steps of 0.
	links  [][]term
	stride int
}

type term struct{ at, step int32 }

func newLayout(ctx context.Context, goal *coverage.Goal, c *columns, scopes []coverage.ScopeID) *layout {
	l := &layout{goal: goal, scopes: scopes, links: make([][]term, len(c.factors)), stride: goal.Index.Width()}
	terms := make([]term, 0, l.stride)
	for _, s := range scopes {
		if ctx.Err() != nil {
			break
		}
		terms = terms[:0]
		step, scope := 1, goal.Index.Scope(s)
		for i := len(scope) - 1; i >= 0; i-- {
			column := c.of[scope[i]]
			terms = append(terms, term{column, int32(step)})
			step *= c.sizes[column]
		}
		for i, own := range terms {
			links := append(l.links[own.at], term{int32(l.tuples), own.step})
			links = append(append(links, terms[:i]...), terms[i+1:]...)
			for range l.stride - len(terms) {
				links = append(links, term{own.at, 0})
			}
			l.links[own.at] = links
		}
		l.tuples += step
	}
	return l
}

func (t *table) open(ctx context.Context) {
	if t.entries == nil {
		t.entries = make([]entry, t.tuples)
	}
	index, first := t.goal.Index, 0
	for _, s := range t.scopes {
		if ctx.Err() != nil {
			return
		}
		entries := t.entries[first:][:index.Offset(s+1)-index.Offset(s)]
		first += len(entries)
		for i := range entries {
			entries[i] = entry{weight: 1}
			if !t.goal.Required.Has(int(index.Offset(s)) + i) {
				entries[i].count = idleCount
			}
		}
		t.count(index.Scope(s), entries)
	}
	t.work += Work(4*t.tuples + 2*t.stride*t.height*len(t.scopes))
}

// count enters every row in one scope.
func (t *table) count(scope []model.FactorID, entries []entry) {
	var buffer [maxWidth]int32
	columns := buffer[:len(scope)]
	for i, f := range scope {
		columns[i] = t.of[f]
	}
	for r := range t.height {
		row, id := t.row(r), 0
		for _, column := range columns {
			id = id*t.sizes[column] + int(row[column])
		}
		entries[id].count++
		entries[id].holders ^= uint16(r)
	}
	for _, e := range entries {
		if e.count == 1 {
			for _, column := range columns {
				t.lossOf(int(e.holders))[column] += e.weight
			}
		}
	}
}

func (t *table) settle(g *gap) { t.entries[g.key].weight = g.weight }

func (t *table) change(r, column int, to model.ValueID) {
	links, stride, entries := t.links[column], t.stride, t.entries
	from, events := t.row(r)[column], 0
	bases := t.locate(t.row(r), links)
	for i, base := range bases {
		if base < 0 {
			continue
		}
		step := links[i*stride].step
		if from >= 0 {
			id := base + step*int32(from)
			e := &entries[id]
			e.count--
			e.holders ^= uint16(r)
			if e.count <= 1 {
				events++
				others := links[i*stride+1 : (i+1)*stride]
				if e.count == 1 {
					t.credit(int(e.holders), column, others, e.weight)
				} else {
					t.credit(r, column, others, -e.weight)
					t.openGap(r, column, others, id)
				}
			}
		}
		if to >= 0 {
			e := &entries[base+step*int32(to)]
			if e.count <= 1 {
				events++
				others := links[i*stride+1 : (i+1)*stride]
				if e.count == 1 {
					t.credit(int(e.holders), column, others, -e.weight)
				} else {
					t.credit(r, column, others, e.weight)
				}
			}
			e.count++
			e.holders ^= uint16(r)
		}
	}
	t.work += Work(len(bases)*lookupCost(t.tuples, stride) + 16*events)
}

// lookupCost is the work of one link in a table of so many tuples, which outgrows the caches in turn.
func lookupCost(tuples, width int) int {
	switch {
	case tuples < 1<<17:
		return 4 + width
	case tuples < 1<<20:
		return 12 + width
	}
	return 30 + width
}

// locate follows each link with the row's values, the column's own taken as 0.
func (t *table) locate(row []model.ValueID, links []term) []int32 {
	bases := t.bases[:0]
	for ; len(links) > 0; links = links[t.stride:] {
		base, blank := links[0].at, model.ValueID(0)
		for _, other := range links[1:t.stride] {
			if other.step != 0 {
				base += other.step * int32(row[other.at])
				blank |= row[other.at]
			}
		}
		bases = append(bases, base|int32(blank>>15))
	}
	t.bases = bases
	return bases
}

// credit adds to the loss of each cell of a tuple in one row.
func (t *table) credit(r, column int, others []term, weight int32) {
	loss := t.loss[r*t.width:]
	loss[column] += weight
	for _, other := range others {
		if other.step != 0 {
			loss[other.at] += weight
		}
	}
}

func (t *table) openGap(r, column int, others []term, id int32) {
	row := t.row(r)
	t.gaps = append(t.gaps, gap{width: 1, weight: t.entries[id].weight, key: uint64(id)})
	g := &t.gaps[len(t.gaps)-1]
	g.cells[0] = cell{uint16(column), row[column]}
	for _, other := range others {
		if other.step != 0 {
			g.cells[g.width] = cell{uint16(other.at), row[other.at]}
			g.width++
		}
	}
}
