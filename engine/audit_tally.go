package engine

import (
	"context"
	"slices"

	"pairlab/engine/internal/coverage"
	"pairlab/model"
)

const (
	// pollWork is how many small steps of an audit pass between looks at its context.
	pollWork = 1 << 14
	// mostTuplesProbed is the size of scope up to which a look at each tuple's
	// rows, 64 at a time, is quicker than a pass over the rows.
	mostTuplesProbed = 48
	// rowBatch is how many rows are ranked between looks at whether a scope is settled.
	rowBatch = 256
)

// tallyScopes finds each tuple's first row, and whether it has a second.
func (a *Audit) tallyScopes(ctx context.Context) error {
	index, work := a.Problem.Space.Index, 0
	var tuple model.Tuple
	var passes []*rowPass
	for s := range coverage.ScopeID(index.Scopes()) {
		tuples := int(index.Offset(s+1) - index.Offset(s))
		if tuples <= min(mostTuplesProbed, len(a.inner)) {
			tuple = a.tallyByTuple(s, tuple)
			work += tuples * (1 + len(a.valid))
		} else {
			if passes == nil {
				passes = a.rowPasses()
			}
			for _, pass := range passes {
				pass.tally(s)
			}
			work += 1 + len(a.inner)
		}
		if work > pollWork {
			if work = 0; ctx.Err() != nil {
				break
			}
		}
	}
	return ctx.Err()
}

// tallyByTuple returns its scratch tuple for the next call.
func (a *Audit) tallyByTuple(s coverage.ScopeID, t model.Tuple) model.Tuple {
	index := a.Problem.Space.Index
	t = index.First(s, t)
	for id := int(index.Offset(s)); ; id++ {
		if among := a.countedRows(id); among != nil {
			if row, shared := a.first(t, among); row >= 0 {
				a.covered.Set(id)
				if a.gains[row]++; shared {
					a.shared.Set(id)
				} else {
					a.OnlyHere[row]++
				}
			}
		}
		if !index.Next(t) {
			return t
		}
	}
}

// rowPass tallies the rows of one goal. It holds them by column, so that a scope reads memory in order.
type rowPass struct {
	*Audit
	required coverage.Bits
	rows     []int
	columns  [][]model.ValueID
	// firstHolder is the row that covered each tuple of the current scope.
	firstHolder []int32
	ranks       [rowBatch]int32
}

func (a *Audit) rowPasses() []*rowPass {
	var passes []*rowPass
	for g, goal := range a.Problem.Space.Goals {
		pass := &rowPass{Audit: a, required: goal.Required, rows: slices.Collect(a.ofGoal[g].All())}
		for range goal.Index.Sizes() {
			pass.columns = append(pass.columns, make([]model.ValueID, len(pass.rows)))
		}
		for i, row := range pass.rows {
			for f, v := range a.inner[row] {
				pass.columns[f][i] = v
			}
		}
		passes = append(passes, pass)
	}
	return passes
}

// tally stops early once each tuple of the scope is in two rows, which long suites soon reach.
func (p *rowPass) tally(s coverage.ScopeID) {
	index := p.Problem.Space.Index
	offset, end := int(index.Offset(s)), int(index.Offset(s+1))
	p.firstHolder = slices.Grow(p.firstHolder[:0], end-offset)[:end-offset]
	unsettled := p.required.Between(offset, end)
	for from := 0; from < len(p.rows) && unsettled > 0; from += rowBatch {
		for i, rank := range p.rank(s, from) {
			id := offset + int(rank)
			if rank < 0 || p.shared.Has(id) || !p.required.Has(id) {
				continue
			}
			if row := p.rows[from+i]; p.covered.Has(id) {
				p.shared.Set(id)
				p.OnlyHere[p.firstHolder[rank]]--
				unsettled--
			} else {
				p.covered.Set(id)
				p.firstHolder[rank] = int32(row)
				p.gains[row]++
				p.OnlyHere[row]++
			}
		}
	}
}

// rank gives the place in a scope of the tuple that each row of a batch holds, or -1 for a blank.
func (p *rowPass) rank(s coverage.ScopeID, from int) []int32 {
	index := p.Problem.Space.Index
	ranks := p.ranks[:min(rowBatch, len(p.rows)-from)]
	clear(ranks)
	for _, f := range index.Scope(s) {
		size := int32(index.Sizes()[f])
		for i, v := range p.columns[f][from:][:len(ranks)] {
			// A sign bit in either spreads over the whole result.
			ranks[i] = (ranks[i]*size + int32(v)) | (ranks[i]|int32(v))>>31
		}
	}
	return ranks
}
