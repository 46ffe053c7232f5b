// Package refill chooses better values for some cells of a suite, and leaves the others as they are.
package refill

import (
	"context"
	"math/rand/v2"
	"slices"

	"pairlab/engine"
	"pairlab/engine/internal/coverage"
	"pairlab/engine/internal/rules"
	"pairlab/model"
)

// Cell is a place in a suite.
type Cell struct {
	Row    int
	Factor model.FactorID
}

const (
	// refillMoves is how many changes are tried for each free cell.
	refillMoves = 2000
	// refillWork bounds the tuples looked at, to some tens of milliseconds.
	refillWork = 4_000_000
	// refillSetback is how seldom a change that loses one tuple is kept, to get off a plateau.
	refillSetback = 50
)

// Cells changes the free cells, and no others, so that the rows cover as much
// as it can find and stay valid. Nil and invalid rows, and blank cells, are left alone.
func Cells(ctx context.Context, p *engine.Problem, rows []model.Row, free []Cell) ([]model.Row, error) {
	held := sortRows(ctx, p, rows)
	free = slices.DeleteFunc(slices.Clone(free), func(c Cell) bool {
		return held.inner[c.Row] == nil || rows[c.Row][c.Factor] < 0 || p.Model.Factors[c.Factor].Result
	})
	filled := slices.Clone(rows)
	for i, v := range newRefiller(ctx, p, held, free).climb(ctx, free) {
		filled[free[i].Row] = slices.Clone(filled[free[i].Row])
		filled[free[i].Row][free[i].Factor] = v
	}
	return filled, ctx.Err()
}

// sorted has each valid row in the terms of its goal, and nil for the others.
type sorted struct {
	inner  []model.Row
	goalOf []int
}

func sortRows(ctx context.Context, p *engine.Problem, rows []model.Row) *sorted {
	s, sorter := &sorted{make([]model.Row, len(rows)), make([]int, len(rows))}, p.Space.NewSorter(ctx)
	for r, row := range rows {
		if row != nil {
			s.goalOf[r], s.inner[r], _ = sorter.Import(row)
		}
	}
	return s
}

// refiller counts the holders of each tuple that a free cell is part of.
type refiller struct {
	*sorted
	space    *coverage.Space
	sessions []*rules.Session
	scopes   map[model.FactorID][]coverage.ScopeID
	holders  map[int]int32
}

func newRefiller(ctx context.Context, p *engine.Problem, held *sorted, free []Cell) *refiller {
	r := &refiller{sorted: held, space: p.Space, scopes: map[model.FactorID][]coverage.ScopeID{}, holders: map[int]int32{}}
	for _, goal := range p.Space.Goals {
		r.sessions = append(r.sessions, goal.Rules.NewSession(ctx))
	}
	isFree := make([]bool, len(p.Model.Factors))
	for _, c := range free {
		isFree[c.Factor] = true
	}
	work := 0
	for s := range coverage.ScopeID(p.Space.Index.Scopes()) {
		touched := false
		for _, f := range p.Space.Index.Scope(s) {
			if isFree[f] {
				r.scopes[f], touched = append(r.scopes[f], s), true
			}
		}
		if !touched {
			continue
		}
		if work += len(held.inner); work > refillWork {
			return &refiller{}
		}
		for row, cells := range held.inner {
			if cells != nil {
				r.count(row, []coverage.ScopeID{s}, 1)
			}
		}
	}
	return r
}

// count adds a row to the holders of its tuples, or takes it away, and returns the change in the number covered.
func (r *refiller) count(row int, scopes []coverage.ScopeID, step int32) (change int) {
	for _, s := range scopes {
		if id := int(r.space.Index.In(s, r.inner[row])); id >= 0 && r.space.Goals[r.goalOf[row]].Required.Has(id) {
			before := r.holders[id]
			if r.holders[id] += step; before == 0 || before+step == 0 {
				change += int(step)
			}
		}
	}
	return change
}

func (r *refiller) set(c Cell, v model.ValueID) (gain int) {
	gain = r.count(c.Row, r.scopes[c.Factor], -1)
	r.inner[c.Row][c.Factor] = v
	return gain + r.count(c.Row, r.scopes[c.Factor], 1)
}

// climb returns the best values that it meets for the cells; none if there is no better choice than theirs.
func (r *refiller) climb(ctx context.Context, free []Cell) (best []model.ValueID) {
	if len(r.scopes) == 0 {
		return nil
	}
	random := rand.New(rand.NewPCG(0, 0))
	gained, mostGained := 0, 0
	for move, work := 0, 0; move < refillMoves*len(free) && work < refillWork && ctx.Err() == nil; move++ {
		c := free[random.IntN(len(free))]
		was, v := r.inner[c.Row][c.Factor], model.ValueID(random.IntN(r.space.Index.Sizes()[c.Factor]))
		if v == was {
			continue
		}
		gain := r.set(c, v)
		work += 4*len(r.scopes[c.Factor]) + len(r.inner[c.Row])
		wanted := gain >= 0 || gain == -1 && random.IntN(refillSetback) == 0
		if !wanted || !r.sessions[r.goalOf[c.Row]].Completable(r.inner[c.Row]) {
			r.set(c, was)
			continue
		}
		if gained += gain; gained > mostGained {
			mostGained, best = gained, best[:0]
			for _, c := range free {
				best = append(best, r.inner[c.Row][c.Factor])
			}
		}
	}
	return best
}
