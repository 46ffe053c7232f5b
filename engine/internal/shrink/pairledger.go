package shrink

import (
	"context"
	"math/bits"

	"pairlab/engine/internal/coverage"
	"pairlab/model"
)

// talliedPeers is how many of the rows with a value are tallied 64 pairs at a time. The few
// pairs that these leave in doubt are then counted one by one, 64 rows at a time.
const talliedPeers = 10

// pairLedger is the ledger for pairs under dense rules. It answers only for the needed
// pairs, which bring all others with them, and like the sieve it stores no counts.
type pairLedger struct {
	*grid
	pairs   *coverage.Pairs
	needed  []coverage.Bits
	weights weights
	// held has the values of each row, in the numbers of pairs. cellOf gives a number's column and value.
	held   []coverage.Bits
	cellOf []cell
	// tracked is the values whose factors have a column.
	tracked coverage.Bits
	// costly gives, by column, the rows whose cell has a loss.
	costly      []coverage.Bits
	once, twice coverage.Bits
}

// neededFactors keeps, of some factors, those that are in a needed pair.
func neededFactors(pairs *coverage.Pairs, order []model.FactorID) (kept []model.FactorID) {
	for _, f := range order {
		for _, partners := range pairs.Needed()[pairs.First[f]:][:pairs.Rules.Sizes()[f]] {
			if partners.From(0) >= 0 {
				kept = append(kept, f)
				break
			}
		}
	}
	return kept
}

func newPairLedger(g *grid, pairs *coverage.Pairs) *pairLedger {
	values := len(pairs.Values)
	l := &pairLedger{
		grid: g, pairs: pairs, needed: pairs.Needed(), cellOf: make([]cell, values),
		tracked: coverage.NewBits(values), once: coverage.NewBits(values), twice: coverage.NewBits(values),
	}
	for a, c := range pairs.Values {
		if column := g.of[c.Factor]; column >= 0 {
			l.cellOf[a] = cell{uint16(column), c.Value}
			l.tracked.Set(a)
		}
	}
	return l
}

func (l *pairLedger) number(c cell) int {
	return int(l.pairs.First[l.factors[c.column]]) + int(c.value)
}

func (l *pairLedger) holders(a int) coverage.Bits {
	return l.rowsWith(int(l.cellOf[a].column), l.cellOf[a].value)
}

// pairKey mixes two numbers into a key that is the same either way round, and different for each pair.
func pairKey(a, b int) uint64 {
	key := (uint64(min(a, b))<<32 | uint64(max(a, b))) * 0x9e3779b97f4a7c15
	return key ^ key>>32
}

func (l *pairLedger) open(ctx context.Context) {
	l.weights = weights{}
	l.held, l.costly = coverage.NewMatrix(l.height, len(l.cellOf)), coverage.NewMatrix(l.width, l.height)
	for r := range l.height {
		for column, v := range l.row(r) {
			l.held[r].Set(l.number(cell{uint16(column), v}))
		}
	}
	l.work += Work(3 * len(l.cells))
	for a := range l.tracked.All() {
		if ctx.Err() != nil {
			return
		}
		l.work += Work(len(l.once))
		for w, needed := range l.needed[a] {
			l.twice[w] = ^needed | (1<<min(max(0, a-w*64), 64) - 1) // earlier values have counted their pairs
		}
		l.scarce(a, -1, func(b, holder int) { l.credit(holder, a, b, firstWeight) })
	}
}

// scarce finds the pairs of a value that at most one row holds, apart from one row that is ignored.
// It passes over the partners in twice. The holder is -1 where there is none.
func (l *pairLedger) scarce(a, ignored int, visit func(b, holder int)) {
	clear(l.once)
	mine, peers := l.holders(a), 0
	for r := range mine.All() {
		if r == ignored {
			continue
		}
		l.work += Work(10 + len(l.once))
		if coverage.Tally(l.held[r], l.once, l.twice) {
			return
		}
		if peers++; peers == talliedPeers {
			break
		}
	}
	steps := len(l.once)
	for w, twice := range l.twice {
		for word := ^twice; word != 0; word &= word - 1 {
			b := w*64 + bits.TrailingZeros64(word)
			holder, count := -1, 0
			for i, theirs := range l.holders(b) {
				both := mine[i] & theirs
				if steps++; i == ignored>>6 {
					both &^= 1 << (ignored & 63)
				}
				if both != 0 {
					if count += bits.OnesCount64(both); count > 1 {
						break
					}
					holder = i*64 + bits.TrailingZeros64(both)
				}
			}
			if steps += 8; count <= 1 {
				visit(b, holder)
			}
		}
	}
	l.work += Work(steps)
}

func (l *pairLedger) settle(g *gap) { l.weights.set(g.key, g.weight) }

func (l *pairLedger) change(r, column int, to model.ValueID) {
	if from := l.row(r)[column]; from >= 0 {
		a := l.number(cell{uint16(column), from})
		l.held[r].Clear(a)
		l.scan(r, a, leaving)
	}
	if to >= 0 {
		a := l.number(cell{uint16(column), to})
		l.scan(r, a, entering)
		l.held[r].Set(a)
	}
}

// scan accounts for the pairs of one value with the other cells of a row.
func (l *pairLedger) scan(r, a int, act action) {
	held := l.held[r][:len(l.twice)]
	for w, needed := range l.needed[a][:len(held)] {
		l.twice[w] = ^(needed & held[w])
	}
	l.work += Work(20 + len(held))
	l.scarce(a, r, func(b, holder int) {
		key := pairKey(a, b)
		weight := l.weights.get(key)
		if holder >= 0 {
			l.credit(holder, a, b, -int32(act)*weight)
			return
		}
		if l.credit(r, a, b, int32(act)*weight); act == leaving {
			l.gaps = append(l.gaps, gap{cells: [maxWidth]cell{l.cellOf[a], l.cellOf[b]}, width: 2, weight: weight, key: key})
		}
	})
}

// credit adds to the loss of two cells of a row.
func (l *pairLedger) credit(r, a, b int, weight int32) {
	loss := l.lossOf(r)
	for _, column := range [...]uint16{l.cellOf[a].column, l.cellOf[b].column} {
		if loss[column] += weight; loss[column] == 0 {
			l.costly[column].Clear(r)
		} else {
			l.costly[column].Set(r)
		}
	}
	l.work += 25
}
