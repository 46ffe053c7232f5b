package budget

import (
	"math"

	"pairlab/engine/internal/coverage"
	"pairlab/model"
)

// tier says how much a tuple matters.
type tier uint8

const (
	// An ordinary tuple is one of the problem's own.
	ordinary tier = iota
	// An essential one is worth more than any row's ordinary ones: a value, an outcome, or a tuple of the strength below.
	essential
)

// table has each tuple that counts, and how many rows hold it.
type table struct {
	sizes  []int
	scopes []scope
	// uses lists, by factor, the scopes that it is in.
	uses  [][]use
	cells []cell
	// missing lists, by tier, the tuples that count and that no row holds. place is each one's position there.
	missing [2][]int32
	place   []int32
	// score is the worth of the held tuples, and unit that of the least one.
	score, unit int64
	// essentialWorth is the worth of an essential tuple.
	essentialWorth int64
	// sampled says that the table has only some of the problem's scopes.
	sampled bool
}

// scope is a set of factors, whose tuples are numbered from offset with the last factor changing fastest.
type scope struct {
	factors []model.FactorID
	offset  int32
}

// use is a factor's place in a scope: one more in its value adds stride to the tuple's number.
type use struct{ scope, stride int32 }

type cell struct {
	holders int32
	// worth is 0 for an essential tuple.
	worth uint16
	// goals has a bit for each goal whose rows cover the tuple.
	goals uint8
}

// The table is kept to so many tuples, and to so many for all the rows that are picked from.
// A larger problem is judged on a sample of its scopes.
const (
	mostTuples    = 8_000_000
	mostRowTuples = 24_000_000
)

func newTable(job *Job) *table {
	sizes := job.Space.Index.Sizes()
	t := &table{sizes: sizes, uses: make([][]use, len(sizes)), unit: math.MaxUint16}
	if !job.Plain {
		t.addValues(job)
	}
	if job.Below != nil {
		t.addSpace(job.Below, 1, func(model.Tuple) uint16 { return 0 })
	}
	index := job.Space.Index
	step := 1 + max(index.Len()/mostTuples, index.Scopes()*len(job.Pool)/mostRowTuples)
	t.sampled = step > 1
	t.addSpace(job.Space, step, func(tuple model.Tuple) uint16 { return job.worth(tuple) })
	t.place = make([]int32, len(t.cells))
	most := int64(1)
	for id, c := range t.cells {
		if c.goals != 0 {
			t.addMissing(int32(id))
		}
		if c.worth > 0 {
			t.unit, most = min(t.unit, int64(c.worth)), max(most, int64(c.worth))
		}
	}
	t.essentialWorth = most * int64(len(t.scopes))
	return t
}

// addValues makes each value essential that some row can hold, whether or not that row has a negative value.
func (t *table) addValues(job *Job) {
	for i, factor := range job.Model.Factors {
		if factor.Helper {
			continue
		}
		f := model.FactorID(i)
		cells := t.addScope([]model.FactorID{f})
		for v := range factor.Values {
			for g, goal := range job.Space.Goals {
				if goal.Rules.Live(f, model.ValueID(v)) {
					cells[v].goals |= 1 << g
				}
			}
		}
	}
}

// addSpace adds one in so many of a space's scopes.
func (t *table) addSpace(space *coverage.Space, step int, worth func(model.Tuple) uint16) {
	var tuple model.Tuple
	for s := coverage.ScopeID(0); int(s) < space.Index.Scopes(); s += coverage.ScopeID(step) {
		tuple = space.Index.First(s, tuple)
		factors := make([]model.FactorID, len(tuple))
		for i, c := range tuple {
			factors[i] = c.Factor
		}
		cells, offset := t.addScope(factors), int(space.Index.Offset(s))
		for rank := range cells {
			for g, goal := range space.Goals {
				if goal.Required.Has(offset + rank) {
					cells[rank] = cell{worth: worth(tuple), goals: 1 << g}
				}
			}
			space.Index.Next(tuple)
		}
	}
}

func (t *table) addScope(factors []model.FactorID) []cell {
	offset, tuples := len(t.cells), 1
	for i := len(factors) - 1; i >= 0; i-- {
		t.uses[factors[i]] = append(t.uses[factors[i]], use{int32(len(t.scopes)), int32(tuples)})
		tuples *= t.sizes[factors[i]]
	}
	t.scopes, t.cells = append(t.scopes, scope{factors, int32(offset)}), append(t.cells, make([]cell, tuples)...)
	return t.cells[offset:]
}

// tuplesOf lists, by scope, the tuples of a complete row.
func (t *table) tuplesOf(row model.Row) []int32 {
	ids := make([]int32, len(t.scopes))
	for s, sc := range t.scopes {
		rank := 0
		for _, f := range sc.factors {
			rank = rank*t.sizes[f] + int(row[f])
		}
		ids[s] = sc.offset + int32(rank)
	}
	return ids
}

// spell writes a tuple into into's memory.
func (t *table) spell(id int32, into model.Tuple) model.Tuple {
	low, high := 0, len(t.scopes)
	for high-low > 1 {
		if middle := (low + high) / 2; t.scopes[middle].offset <= id {
			low = middle
		} else {
			high = middle
		}
	}
	factors, rank := t.scopes[low].factors, int(id-t.scopes[low].offset)
	into = into[:0]
	for i := len(factors) - 1; i >= 0; i-- {
		into = append(into, model.Choice{Factor: factors[i], Value: model.ValueID(rank % t.sizes[factors[i]])})
		rank /= t.sizes[factors[i]]
	}
	return into
}

func (t *table) worth(c cell) int64 {
	if c.worth == 0 {
		return t.essentialWorth
	}
	return int64(c.worth)
}

func (c cell) tier() tier {
	if c.worth == 0 {
		return essential
	}
	return ordinary
}

func (t *table) addMissing(id int32) {
	list := &t.missing[t.cells[id].tier()]
	t.place[id], *list = int32(len(*list)), append(*list, id)
}

// hold counts one more holder of a tuple, a row of the goal with this bit.
func (t *table) hold(id int32, goal uint8) {
	c := &t.cells[id]
	if c.goals&goal == 0 {
		return
	}
	if c.holders++; c.holders == 1 {
		list := &t.missing[c.tier()]
		last := (*list)[len(*list)-1]
		(*list)[t.place[id]], t.place[last] = last, t.place[id]
		*list = (*list)[:len(*list)-1]
		t.score += t.worth(*c)
	}
}

func (t *table) release(id int32, goal uint8) {
	c := &t.cells[id]
	if c.goals&goal == 0 {
		return
	}
	if c.holders--; c.holders == 0 {
		t.addMissing(id)
		t.score -= t.worth(*c)
	}
}

// worthAt adds up the worth of those of a row's tuples that have so many holders.
func (t *table) worthAt(r *row, holders int32) (sum int64) {
	for _, id := range r.tuples {
		if c := t.cells[id]; c.holders == holders && c.goals&r.bit() != 0 {
			sum += t.worth(c)
		}
	}
	return sum
}

// row is a complete valid row, in its goal's terms.
type row struct {
	cells model.Row
	goal  int
	// locked has the cells that must stay, and is nil unless the row is kept.
	locked model.Row
	tuples []int32
}

func (r *row) bit() uint8 { return 1 << r.goal }

func (t *table) add(r *row) {
	for _, id := range r.tuples {
		t.hold(id, r.bit())
	}
}

func (t *table) remove(r *row) {
	for _, id := range r.tuples {
		t.release(id, r.bit())
	}
}

// gain is what set would add to the score.
func (t *table) gain(r *row, c model.Choice) (gain int64) {
	step, goal := int32(c.Value-r.cells[c.Factor]), r.bit()
	for _, u := range t.uses[c.Factor] {
		id := r.tuples[u.scope]
		if old := t.cells[id]; old.holders == 1 && old.goals&goal != 0 {
			gain -= t.worth(old)
		}
		if next := t.cells[id+step*u.stride]; next.holders == 0 && next.goals&goal != 0 {
			gain += t.worth(next)
		}
	}
	return gain
}

// set changes one cell of a row that the table counts.
func (t *table) set(r *row, c model.Choice) {
	step := int32(c.Value - r.cells[c.Factor])
	for _, u := range t.uses[c.Factor] {
		t.release(r.tuples[u.scope], r.bit())
		r.tuples[u.scope] += step * u.stride
		t.hold(r.tuples[u.scope], r.bit())
	}
	r.cells[c.Factor] = c.Value
}
