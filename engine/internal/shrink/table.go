package shrink

import (
	"context"
	"math"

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
	// reached and scarce are scratch: the tuples of the cell in hand, and those of them that at most one other row holds.
	reached, scarce []visit
}

type entry struct {
	count uint16
	// holders is the XOR of the rows that hold the tuple: the row itself when there is one.
	holders uint16
	weight  int32
}

// visit is a tuple, and where its link begins among a column's terms.
type visit struct{ id, link int32 }

func (t *table) open(ctx context.Context) {
	if t.entries == nil {
		t.entries = make([]entry, t.tuples)
		most := 0
		for _, links := range t.links {
			most = max(most, len(links)/t.stride)
		}
		t.reached, t.scarce = make([]visit, most), make([]visit, most)
	}
	first := 0
	for scope := range t.scopes {
		if ctx.Err() != nil {
			return
		}
		size := 1
		for _, column := range scope {
			size *= t.sizes[column]
		}
		entries := t.entries[first:][:size]
		for i := range entries {
			entries[i] = entry{weight: firstWeight}
			if t.required != nil && !t.required.Has(first+i) {
				entries[i].count = idleCount
			}
		}
		t.count(scope, entries)
		first += size
	}
}

// count enters every row in one scope.
func (t *table) count(scope []int32, entries []entry) {
	for r := range t.height {
		row, id := t.row(r), 0
		for _, column := range scope {
			id = id*t.sizes[column] + int(row[column])
		}
		entries[id].count++
		entries[id].holders ^= uint16(r)
	}
	for _, e := range entries {
		if e.count == 1 {
			for _, column := range scope {
				t.lossOf(int(e.holders))[column] += e.weight
			}
		}
	}
	t.work += Work(4*len(entries) + 2*len(scope)*t.height)
}

func (t *table) settle(g *gap) { t.entries[g.key].weight = g.weight }

func (t *table) change(r, column int, to model.ValueID) {
	links, from, events := t.links[column], t.row(r)[column], 0
	reached := t.locate(t.row(r), links)
	if from >= 0 {
		for _, v := range t.leave(reached, links, from, uint16(r)) {
			others := links[v.link+1:][:t.stride-1]
			if e := t.entries[v.id]; e.count == 1 {
				t.credit(int(e.holders), column, others, e.weight)
			} else {
				t.credit(r, column, others, -e.weight)
				t.openGap(r, column, others, v.id)
			}
			events++
		}
	}
	if to >= 0 {
		for _, v := range t.enter(reached, links, to, uint16(r)) {
			others := links[v.link+1:][:t.stride-1]
			if e := t.entries[v.id]; e.count == 2 {
				t.credit(int(e.holders)^r, column, others, -e.weight)
			} else {
				t.credit(r, column, others, e.weight)
			}
			events++
		}
	}
	t.work += Work(100 + len(reached)*lookupCost(t.tuples, t.stride) + 12*events)
}

// leave takes a row out of the tuples with a value, and returns those that are now held once or never.
// Which those are is beyond a processor's guessing, so they are gathered without a branch.
func (t *table) leave(reached []visit, links []term, value model.ValueID, r uint16) []visit {
	entries, scarce, n := t.entries, t.scarce, uint32(0)
	for _, v := range reached {
		v.id += links[v.link].step * int32(value)
		e := &entries[v.id]
		count := e.count - 1
		e.count, e.holders, scarce[n] = count, e.holders^r, v
		n += (uint32(count) - 2) >> 31
	}
	return scarce[:n]
}

// enter is the reverse of leave, and returns the tuples that were held once or never.
func (t *table) enter(reached []visit, links []term, value model.ValueID, r uint16) []visit {
	entries, scarce, n := t.entries, t.scarce, uint32(0)
	for _, v := range reached {
		v.id += links[v.link].step * int32(value)
		e := &entries[v.id]
		count := e.count
		e.count, e.holders, scarce[n] = count+1, e.holders^r, v
		n += (uint32(count) - 2) >> 31
	}
	return scarce[:n]
}

// lookupCost is the work of one link in a table of so many tuples, which outgrows the caches in turn.
func lookupCost(tuples, width int) int {
	switch {
	case tuples < 1<<17:
		return 2 + width
	case tuples < 1<<20:
		return 9 + width
	}
	return 35 + width
}

// locate follows each link that meets no blank with the row's values, the column's own taken as 0.
func (t *table) locate(row []model.ValueID, links []term) []visit {
	reached, n, stride := t.reached, 0, t.stride
	if stride == 3 && t.required == nil {
		for i := 0; i+2 < len(links); i += 3 {
			a, b := links[i+1], links[i+2]
			x, y := row[a.at], row[b.at]
			reached[n] = visit{links[i].at + a.step*int32(x) + b.step*int32(y), int32(i)}
			n += 1 + int((x|y)>>15)
		}
		return reached[:n]
	}
	for i := 0; i < len(links); i += stride {
		id, blank := links[i].at, model.ValueID(0)
		for _, other := range links[i+1 : i+stride] {
			if other.step != 0 {
				id += other.step * int32(row[other.at])
				blank |= row[other.at]
			}
		}
		reached[n] = visit{id, int32(i)}
		n += 1 + int(blank>>15)
	}
	return reached[:n]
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
