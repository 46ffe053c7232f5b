package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"pairlab/engine/internal/greedy"
	"pairlab/engine/internal/polish"
	"pairlab/model"
)

// maxSuiteBytes bounds the memory that building a suite may take. It allows
// millions of rows, far more than anyone runs.
const maxSuiteBytes = 1 << 30

// shortestProof is the time that the bound gets under any time limit. Small models need no more.
const shortestProof = 200 * time.Millisecond

// balanced returns an orthogonal array as a suite.
func (p *Problem) balanced(ctx context.Context, o Options) (*Suite, error) {
	if len(o.Keep) > 0 {
		return nil, errors.New("an orthogonal array has no room for kept rows; ask for the kept rows or for the array, not for both")
	}
	array, err := Orthogonal(ctx, p)
	if err != nil {
		return nil, err
	}
	suite := func() *Suite {
		return &Suite{Rows: cloneRows(array.Rows), Origins: make([]Origin, len(array.Rows)), Bound: p.lowerBoundBeside(ctx, array.Rows)}
	}
	o.report(suite)
	return suite(), nil
}

func (p *Problem) cover(ctx context.Context, o Options) (*Suite, error) {
	g, err := p.newGeneration(ctx, o)
	if err != nil {
		return nil, err
	}
	for _, part := range g.parts {
		if err := part.begin(ctx); err != nil {
			return nil, err
		}
	}
	g.report()
	if o.Effort == Quick && o.Time <= 0 {
		return g.suite(), nil
	}
	for i, part := range g.parts {
		part.improve(ctx, len(g.parts)-i)
	}
	g.prove(ctx)
	suite := g.suite()
	// Polishing moves rows and cells, which is just what Start is to prevent.
	if len(o.Start) == 0 && p.Strength != model.Exhaustive && ctx.Err() == nil {
		suite.Rows = polish.Suite(ctx, p.Model, p.Space, suite.Rows, len(g.kept))
	}
	return suite, nil
}

// generation is one call of Generate. Each goal of the problem is a part, solved on its own.
type generation struct {
	problem  *Problem
	options  Options
	clock    clock
	weights  greedy.Weights
	parts    []*part
	kept     []model.Row
	rejected []int
	// lowerBound is for the model, and bound for a suite with the kept rows. Until proved, both only count.
	lowerBound, bound Bound
	proved            bool
}

func (p *Problem) newGeneration(ctx context.Context, o Options) (*generation, error) {
	g := &generation{problem: p, options: o, clock: startClock(o.Time), weights: greedy.WeightsOf(p.Model)}
	byGoal, rejected := p.sortGiven(ctx, o)
	g.rejected = rejected
	for i, row := range o.Keep {
		if _, found := slices.BinarySearch(rejected, i); !found {
			g.kept = append(g.kept, row)
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if g.lowerBound = p.countedBound(nil); len(g.kept) > 0 {
		g.bound = p.countedBound(g.kept)
	} else {
		g.bound = g.lowerBound
	}
	if err := p.checkSize(g.bound.Rows); err != nil {
		return nil, err
	}
	for i, goal := range p.Space.Goals {
		g.parts = append(g.parts, newPart(g, i, goal, byGoal[i]))
	}
	return g, nil
}

// checkSize refuses a suite, of at least so many rows, that is likely to outgrow memory.
func (p *Problem) checkSize(rows int) error {
	values := 0
	for _, size := range p.Rules.Sizes() {
		values += size
	}
	// The more scopes are about as large as the largest, the further a first suite is above the bound.
	likely := float64(rows) * max(1, math.Log(float64(p.Space.Reachable+1)/float64(rows+1))/2)
	// A row in the making is held three times as cells and three times as a bitset of values.
	const rowOverhead = 200
	if bytes := likely * float64(rowOverhead+6*len(p.Model.Factors)+3*values/8); bytes > maxSuiteBytes {
		return fmt.Errorf("the suite would have at least %s and take about %.1f GB of memory to build, and the limit is %d GB; "+
			"lower the strength, or merge values of the largest factors",
			model.Plural(rows, "row"), math.Ceil(10*bytes/(1<<30))/10, maxSuiteBytes>>30)
	}
	return nil
}

func (g *generation) report() { g.options.report(g.suite) }

// prove works out the model's bound, and that for the kept rows, unless it has been tried before.
// Under a time limit it takes at most half of what is left.
func (g *generation) prove(ctx context.Context) {
	if g.proved || ctx.Err() != nil {
		return
	}
	g.proved = true
	if !g.clock.deadline.IsZero() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, max(time.Until(g.clock.deadline)/2, shortestProof))
		defer cancel()
	}
	rows := g.suite().Rows
	if g.lowerBound = g.problem.lowerBoundBeside(ctx, rows); len(g.kept) == 0 {
		g.bound = g.lowerBound
	} else if len(rows) > g.bound.Rows {
		g.bound = g.problem.strongBound(ctx, g.kept, rows)
	}
}

func (g *generation) size() (rows int) {
	for _, part := range g.parts {
		rows += len(part.rows)
	}
	return rows
}

// suite copies the parts' rows out: the kept ones first, then those started from, then the new.
func (g *generation) suite() *Suite {
	type placed struct {
		row    model.Row
		origin Origin
	}
	var given []placed
	for _, part := range g.parts {
		for r, row := range part.rows {
			if origin := part.origin(r); origin.Source != Generated {
				given = append(given, placed{row, origin})
			}
		}
	}
	slices.SortFunc(given, func(a, b placed) int {
		return cmp.Or(cmp.Compare(a.origin.Source, b.origin.Source), a.origin.Index-b.origin.Index)
	})
	size, width := g.size(), len(g.problem.Model.Factors)
	s := &Suite{Rows: make([]model.Row, 0, size), Origins: make([]Origin, size), Rejected: slices.Clone(g.rejected), Bound: g.lowerBound}
	cells := make(model.Row, 0, size*width)
	add := func(row model.Row) {
		cells = append(cells, row...)
		s.Rows = append(s.Rows, g.problem.Space.Export(slices.Clip(cells[len(cells)-width:])))
	}
	for r, one := range given {
		add(one.row)
		s.Origins[r] = one.origin
	}
	for _, part := range g.parts {
		for r, row := range part.rows {
			if part.origin(r).Source == Generated {
				add(row)
			}
		}
	}
	return s
}

func cloneRows(rows []model.Row) []model.Row {
	clones := make([]model.Row, len(rows))
	for r, row := range rows {
		clones[r] = slices.Clone(row)
	}
	return clones
}
