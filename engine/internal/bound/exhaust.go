package bound

import (
	"context"
	"math/bits"
	"slices"

	"pairlab/engine/internal/coverage"
	"pairlab/engine/internal/rules"
	"pairlab/model"
)

const (
	// Beyond maxProofTuples no proof ends within proofWork, some tens of milliseconds.
	maxProofTuples = 600
	proofWork      = 3_000_000
	// maxProofRows lets a set of rows be one word.
	maxProofRows = 64
)

// rowSet has a bit for each row.
type rowSet = uint64

// proof tries every way to deal the tuples out to a number of rows.
type proof struct {
	ctx     context.Context
	session *rules.Session
	sizes   []int
	first   []int
	tuples  []model.Tuple
	rows    []model.Row
	// holding and open give, for each value, the rows that have it and those that still could.
	holding, open []rowSet
	// refused gives, for each tuple, the rows in which it has been tried in vain.
	refused []rowSet
	work    int
}

// exhaust raises a bound for as long as it can show that no suite of that size exists.
func (t task) exhaust(ctx context.Context, known Bound) Bound {
	tuples := t.fewTuples()
	if tuples == nil || known.Rows >= maxProofRows {
		return Bound{}
	}
	p := proof{ctx: ctx, session: t.Rules.NewSession(ctx), sizes: t.Index.Sizes(), first: t.Rules.FirstValues(), tuples: tuples}
	apart := known.Tuples
	if len(apart) == 0 {
		scope, _ := t.largestScope()
		apart = t.tuplesOf(scope)
	}
	rows := known.Rows
	for rows < min(t.enough, maxProofRows) && p.refutes(rows, apart) {
		rows++
	}
	return Bound{Rows: rows, Kind: Exhaustive}
}

// fewTuples lists required tuples that bring all the others with them; nil if there are too many.
func (t task) fewTuples() (tuples []model.Tuple) {
	if t.Count <= maxProofTuples {
		return slices.Collect(t.Index.Spell(t.Required.All()))
	}
	if t.Pairs == nil {
		return nil
	}
	for a, partners := range t.Pairs.Needed() {
		for b := partners.From(a); b >= 0; b = partners.From(b + 1) {
			if pair := t.Pairs.Tuple(coverage.Pair{int32(a), int32(b)}); t.requires(pair) {
				tuples = append(tuples, pair)
			}
			if len(tuples) > maxProofTuples {
				return nil
			}
		}
	}
	return tuples
}

// refutes reports whether it has shown that so many rows are too few. The tuples
// that are apart need a row each, and it does not matter which.
func (p *proof) refutes(rows int, apart []model.Tuple) bool {
	choices := p.first[len(p.sizes)]
	p.holding, p.open = make([]rowSet, choices), slices.Repeat([]rowSet{1<<rows - 1}, choices)
	p.refused, p.rows = make([]rowSet, len(p.tuples)), make([]model.Row, rows)
	for r := range p.rows {
		p.rows[r] = model.BlankRow(len(p.sizes))
	}
	for r, tuple := range apart {
		p.put(r, tuple)
	}
	return p.fails(len(apart)) && p.ctx.Err() == nil
}

// fails reports whether no way of going on covers all tuples; out of work, it
// says no. The rows from used on are empty, and so all alike.
func (p *proof) fails(used int) bool {
	p.work += len(p.tuples)
	if p.work > proofWork || p.ctx.Err() != nil {
		return false
	}
	tuple, options := p.hardest(used)
	if tuple < 0 {
		return false
	}
	refused := p.refused[tuple]
	for ; options != 0; options &= options - 1 {
		r := bits.TrailingZeros64(options)
		before := p.rows[r]
		if p.put(r, p.tuples[tuple]) {
			if !p.fails(max(used, r+1)) {
				return false
			}
			p.set(r, before)
		}
		p.refused[tuple] |= 1 << r
	}
	p.refused[tuple] = refused
	return true
}

// hardest picks the uncovered tuple that the fewest rows can take; -1 if all are covered.
func (p *proof) hardest(used int) (hardest int, options rowSet) {
	hardest = -1
	for i, tuple := range p.tuples {
		holding, open := ^rowSet(0), rowSet(1)<<(used+1)-1
		for _, c := range tuple {
			holding &= p.holding[p.first[c.Factor]+int(c.Value)]
			open &= p.open[p.first[c.Factor]+int(c.Value)]
		}
		open &^= p.refused[i]
		switch {
		case holding&p.refused[i] != 0, holding == 0 && open == 0:
			return i, 0
		case holding == 0 && (hardest < 0 || bits.OnesCount64(open) < bits.OnesCount64(options)):
			hardest, options = i, open
		}
	}
	return hardest, options
}

// put writes a tuple into a row, if some valid row extends the result.
func (p *proof) put(r int, tuple model.Tuple) bool {
	row := slices.Clone(p.rows[r])
	for _, c := range tuple {
		row[c.Factor] = c.Value
	}
	return p.set(r, row)
}

func (p *proof) set(r int, row model.Row) bool {
	p.work += 8 * len(p.open)
	p.session.Begin()
	if !p.session.Choose(row.Tuple()...) {
		return false
	}
	p.rows[r] = row
	bit := rowSet(1) << r
	for f, size := range p.sizes {
		fixed := p.session.Fixed(model.FactorID(f))
		for v := range model.ValueID(size) {
			c := p.first[f] + int(v)
			p.holding[c] &^= bit
			p.open[c] &^= bit
			if fixed == v {
				p.holding[c] |= bit
			}
			if p.session.Open(model.FactorID(f), v) {
				p.open[c] |= bit
			}
		}
	}
	return true
}
