package engine

import (
	"context"
	"math/rand/v2"

	"pairlab/engine/internal/algebra"
	"pairlab/engine/internal/coverage"
	"pairlab/engine/internal/greedy"
	"pairlab/model"
)

// part is the rows for one goal.
type part struct {
	*generation
	number int
	goal   *coverage.Goal
	plan   *greedy.Plan
	rng    *rand.Rand
	// given is the rows to keep, of which there are pinned, and then those to start from.
	given  []given
	pinned int
	// rows is the best complete suite so far, and from says which given row each was, if any.
	rows []model.Row
	from []int
	// hidden marks a trial whose suites are not reported.
	hidden bool
}

func newPart(g *generation, number int, goal *coverage.Goal, rows []given) *part {
	p := &part{generation: g, number: number, goal: goal, given: rows}
	p.rng = rand.New(rand.NewPCG(g.options.Seed, uint64(number)))
	for _, row := range rows {
		if row.origin.Source == Kept {
			p.pinned++
		}
	}
	return p
}

func (p *part) origin(r int) Origin {
	if from := p.from[r]; from >= 0 && from < len(p.given) {
		return p.given[from].origin
	}
	return Origin{}
}

func (p *part) floor() int { return max(p.bound.Goals[p.number], p.pinned) }

func (p *part) givenCells() []model.Row {
	cells := make([]model.Row, len(p.given))
	for i, row := range p.given {
		cells[i] = row.cells
	}
	return cells
}

// take makes a suite the best so far. Its first rows are the given ones, in order.
func (p *part) take(rows []model.Row) {
	p.rows, p.from = rows, make([]int, len(rows))
	for r := range rows {
		p.from[r] = r
	}
}

// begin finds the first complete suite: the smaller of a construction and a greedy one.
func (p *part) begin(ctx context.Context) error {
	p.plan = greedy.NewPlan(ctx, p.goal)
	if rows := p.coverPairs(ctx); rows != nil {
		p.take(rows)
		return nil
	}
	if rows := p.construct(ctx, algebra.Construct, algebra.Instant, p.floor()+1); rows != nil {
		if p.take(rows); len(rows) <= p.floor() {
			return nil
		}
	}
	rows, err := p.grow(ctx)
	if err != nil {
		return err
	}
	if p.rows == nil || len(rows) < len(p.rows) {
		p.take(rows)
	}
	if rows := p.construct(ctx, algebra.Construct, algebra.Instant, len(p.rows)); rows != nil && len(rows) < len(p.rows) {
		p.take(rows)
	}
	return nil
}

// dense reports whether the goal is pairs under so many rules that it is best worked on row by row.
func (p *part) dense() bool { return p.goal.Pairs != nil && p.goal.Pairs.Dense() }

// coverPairs builds a suite row by row, where that is the better way. Otherwise it returns nil.
func (p *part) coverPairs(ctx context.Context) []model.Row {
	if !p.dense() {
		return nil
	}
	if len(p.given) == 0 && p.options.Seed == 0 {
		return p.goal.Pairs.Proof.Rows
	}
	cover, _ := p.goal.Pairs.Cover(ctx, p.givenCells(), nil, p.options.Seed)
	return cover.Rows
}

// grow returns a complete suite that begins with the given rows. The factors that decide its size
// go in both from nothing and on a foundation, and the rest are added to whichever came out smaller.
func (p *part) grow(ctx context.Context) ([]model.Row, error) {
	drafts, err := p.plan.Drafts(ctx, p.givenCells())
	if err != nil {
		return nil, err
	}
	core := p.plan.Core()
	if drafts, err = p.plan.Grow(ctx, drafts, 0, core, p.rng); err != nil {
		return nil, err
	}
	if founded, covered := p.admit(ctx, algebra.Foundation, algebra.Instant, len(drafts)); founded != nil {
		if founded, err = p.plan.Grow(ctx, founded, covered, core, p.rng); err == nil && len(founded) < len(drafts) {
			drafts = founded
		}
	}
	return p.complete(ctx, drafts, core)
}

// complete finishes drafts that cover the tuples among the plan's first so many factors.
func (p *part) complete(ctx context.Context, drafts []greedy.Draft, covered int) ([]model.Row, error) {
	drafts, err := p.plan.Grow(ctx, drafts, covered, len(p.plan.Order()), p.rng)
	if err != nil {
		return nil, err
	}
	rows := p.plan.Fill(ctx, drafts, p.weights, p.rng)
	return rows, ctx.Err()
}

// ruleBound reports whether the rules forbid so many rows, among the factors that decide the
// suite's size, that they would leave little of a construction.
func (p *part) ruleBound(ctx context.Context) bool {
	const samples, fewestValid = 32, 4
	rules, random := p.goal.Rules, rand.New(rand.NewPCG(0, 0))
	session, row, valid := rules.NewSession(ctx), model.BlankRow(len(rules.Sizes())), 0
	for range samples {
		for _, f := range p.plan.Order()[:p.plan.Core()] {
			for row[f] = model.Any; row[f] < 0 || !rules.Live(f, row[f]); {
				row[f] = model.ValueID(random.IntN(rules.Sizes()[f]))
			}
		}
		if session.Completable(row) {
			valid++
		}
	}
	return valid < fewestValid
}

type construction func(context.Context, algebra.Request) (algebra.Array, bool)

func (p *part) request(effort algebra.Effort, beat int) algebra.Request {
	return algebra.Request{Sizes: p.plan.LiveSizes(), Strength: p.goal.Index.Width(), Seed: p.options.Seed, Effort: effort, Beat: beat}
}

// construct makes a complete suite from an array of fewer than beat rows, or
// returns nil. Obeying the rules and adding further factors may cost more rows.
func (p *part) construct(ctx context.Context, method construction, effort algebra.Effort, beat int) []model.Row {
	drafts, covered := p.admit(ctx, method, effort, beat)
	if drafts == nil {
		return nil
	}
	rows, err := p.complete(ctx, drafts, covered)
	if err != nil {
		return nil
	}
	return rows
}

// admit makes drafts of an array of fewer than beat rows, if there is one, and
// says among how many of the plan's first factors they cover every tuple.
func (p *part) admit(ctx context.Context, method construction, effort algebra.Effort, beat int) (drafts []greedy.Draft, covered int) {
	_, uniform := p.goal.Index.Uniform()
	if !uniform || p.goal.Negative || len(p.given) > 0 || len(p.rows) > 0 && len(p.rows) <= p.floor() || p.ruleBound(ctx) {
		return nil, 0
	}
	array, ok := method(ctx, p.request(effort, beat))
	if !ok {
		return nil, 0
	}
	if p.goal.Rules.Unconstrained() {
		covered = len(array.Factors)
	}
	return p.plan.Admit(ctx, array.Rows), covered
}
