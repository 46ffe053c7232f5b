package shrink

import (
	"cmp"
	"math/bits"
	"slices"

	"pairlab/engine/internal/coverage"
	"pairlab/engine/internal/rules"
	"pairlab/model"
)

// pairMover chooses the moves of a searcher with a pairLedger. Under dense rules a pair seldom
// goes in by one change, so it rates every row, by the changes that the pair is known to force there.
type pairMover struct {
	*searcher
	ledger *pairLedger
	sketch *rules.Sketch
	// closed is the values that the target rules out, and implied those that it forces.
	closed, implied coverage.Bits
	// rating is, by row, the score of the move if it needs no further change.
	rating  []int64
	leaders []candidate
	costly  []int
	rebuilt model.Row
}

// Of the rows with the best ratings, so many are tried, and so many of those rebuilt by a search.
const mostTried, mostRebuilt = 4, 1

func (m *pairMover) weigh() {
	m.rate()
	rebuilt := 0
	for _, c := range m.bestRated() {
		if c.score <= m.chosen.score {
			return
		}
		if m.weighRepaired(c.row, true); m.chosen.score < c.score && rebuilt < mostRebuilt {
			rebuilt++
			m.rebuild(c.row)
		}
	}
}

func (m *pairMover) rate() {
	l := m.ledger
	a, b := l.number(m.target.cells[0]), l.number(m.target.cells[1])
	with, implied := l.pairs.With, l.pairs.Implied()
	for w := range m.closed {
		m.closed[w] = l.tracked[w] & l.pairs.Live[w] &^ (with[a][w] & with[b][w])
		m.implied[w] = implied[a][w] | implied[b][w]
	}
	m.rating = append(m.rating[:0], make([]int64, m.height)...)
	steps := 2*len(m.closed) + m.height
	for v := range m.closed.All() {
		column := int(l.cellOf[v].column)
		costly := l.costly[column]
		for w, word := range l.holders(v) {
			for word &= costly[w]; word != 0; word &= word - 1 {
				r := w*64 + bits.TrailingZeros64(word)
				m.rating[r] -= int64(m.loss[r*m.width+column])
				steps += 4
			}
		}
		steps += 5 + m.words
	}
	var everywhere int64
	for i := range m.gaps {
		g := &m.gaps[i]
		x, y := l.number(g.cells[0]), l.number(g.cells[1])
		if m.implied.Has(y) {
			x, y = y, x
		}
		switch steps += 6; {
		case !m.implied.Has(x) || m.closed.Has(y):
		case m.implied.Has(y):
			everywhere += int64(g.weight)
		default:
			for r := range l.holders(y).All() {
				m.rating[r] += int64(g.weight)
				steps += 2
			}
		}
	}
	for r := range m.rating {
		m.rating[r] += everywhere
	}
	m.work += Work(steps)
}

// bestRated lists the rows with the highest ratings, without those that changed in the last steps or may not change.
func (m *pairMover) bestRated() []candidate {
	m.leaders = m.leaders[:0]
	for r := range m.standing.All() {
		next := candidate{r, m.rating[r], m.rowChanged[r]}
		if len(m.leaders) == mostTried && !next.beats(m.leaders[mostTried-1]) || m.barred(r) {
			continue
		}
		at := 0
		for at < len(m.leaders) && !next.beats(m.leaders[at]) {
			at++
		}
		m.leaders = slices.Insert(m.leaders, at, next)[:min(len(m.leaders)+1, mostTried)]
	}
	m.work += Work(50 + 4*m.height)
	return m.leaders
}

// barred reports whether the target rules out a cell of a row that is locked or resting.
func (m *pairMover) barred(r int) bool {
	locked := m.locked(r)
	if locked == nil && m.steps-m.rowChanged[r] > restSteps {
		return false
	}
	m.work += Work(2 * len(m.closed))
	for w, word := range m.ledger.held[r] {
		for word &= m.closed[w]; word != 0; word &= word - 1 {
			column := int(m.ledger.cellOf[w*64+bits.TrailingZeros64(word)].column)
			if m.resting(r*m.width+column) || locked != nil && locked[m.factors[column]] >= 0 {
				return true
			}
		}
	}
	return false
}

// rebuild weighs the row that holds the target and then as much as it can of another, the costliest cells first.
func (m *pairMover) rebuild(r int) {
	before, row, loss := m.sketch.Work(), m.rows[r], m.lossOf(r)
	defer func() { m.work += Work(m.sketch.Work()-before) + Work(2*len(row)+30*len(m.costly)) }()
	m.sketch.Clear()
	if !m.sketch.Add(m.locked(r).Tuple()...) || !m.sketch.Add(m.tuple...) {
		return
	}
	m.costly = m.costly[:0]
	for column := range loss {
		if loss[column] > 0 {
			m.costly = append(m.costly, column)
		}
	}
	slices.SortFunc(m.costly, func(a, b int) int { return cmp.Or(cmp.Compare(loss[b], loss[a]), a-b) })
	for _, column := range m.costly {
		m.sketch.Add(model.Choice{Factor: m.factors[column], Value: row[m.factors[column]]})
	}
	if !m.sketch.Finish(m.rebuilt, row) || !m.rebuilt.Holds(m.tuple) {
		return
	}
	m.repairs = m.repairs[:0]
	for f, v := range m.rebuilt {
		if v != row[f] {
			m.repairs = append(m.repairs, model.Choice{Factor: model.FactorID(f), Value: v})
		}
	}
	m.weighChanges(r, false)
}
