package greedy

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"pairlab/engine/internal/coverage"
	"pairlab/model"
)

// Plan is the order in which a goal's factors are added. It is never changed,
// so goroutines may share it.
type Plan struct {
	goal  *coverage.Goal
	sizes []int
	live  []int
	order []model.FactorID
	// closed lists, for each place in the order, the scopes whose other factors all come earlier.
	// A plain goal has no need of it.
	closed [][]coverage.ScopeID
	// firstBit numbers all values of all factors in one run; choices is its inverse.
	firstBit []int
	choices  []model.Choice
	// alive is the values that some valid row holds; suits gives, by value, those not known to clash with it, or nil for all.
	alive coverage.Bits
	suits []coverage.Bits
	// searchWork is how much work on the rules one call of Grow may do before it searches only for new rows.
	searchWork int64
}

// defaultSearchWork is about a second's worth. A search takes in the whole row, so under
// thousands of entangled rules, one for each cell that is tried would take minutes.
const defaultSearchWork = 1_000_000_000

// alwaysBit is set in every row, so that a tuple of one value has a partner like any other.
const alwaysBit = 0

// NewPlan orders the factors, hardest first. If the context ends meanwhile, the plan is of no use.
func NewPlan(ctx context.Context, goal *coverage.Goal) *Plan {
	p := &Plan{goal: goal, sizes: goal.Rules.Sizes(), searchWork: defaultSearchWork}
	p.live = make([]int, len(p.sizes))
	for i, size := range p.sizes {
		f := model.FactorID(i)
		p.order = append(p.order, f)
		for v := range model.ValueID(size) {
			if goal.Rules.Live(f, v) {
				p.live[f]++
			}
		}
	}
	declared := slices.Clone(p.order)
	p.sortFactors()
	if p.Plain() {
		p.numberValues(p.order)
		p.leaveOutHelpers()
		p.findClashes(ctx)
	} else {
		p.numberValues(declared)
		p.assignScopes(ctx)
	}
	return p
}

// leaveOutHelpers takes the factors that only serve the rules out of the order. To a construction they have one value.
func (p *Plan) leaveOutHelpers() {
	members := len(p.goal.Index.Members())
	for _, f := range p.order[members:] {
		p.live[f] = 1
	}
	p.order = p.order[:members]
}

// Plain reports whether the goal is every tuple of every valid row, at one strength of 2 or more.
// Such a goal is worked on without a look at its list of scopes.
func (p *Plan) Plain() bool {
	strength, uniform := p.goal.Index.Uniform()
	return uniform && strength >= 2 && !p.goal.Negative
}

// Order lists the factors, hardest first. The caller must not change it.
func (p *Plan) Order() []model.FactorID { return p.order }

// LiveSizes counts, for each factor, the values that some valid row holds. The caller must not change it.
func (p *Plan) LiveSizes() []int { return p.live }

// Core is how many of the first factors decide the size of a suite. In a plain goal those
// with no more than half the values of the largest tuples' least mostly find room in their rows.
func (p *Plan) Core() int {
	if !p.Plain() {
		return len(p.order)
	}
	least := p.live[p.order[p.goal.Index.Width()-1]]
	core := p.goal.Index.Width()
	for core < len(p.order) && 2*p.live[p.order[core]] > least {
		core++
	}
	return core
}

func (p *Plan) numberValues(factors []model.FactorID) {
	p.firstBit, p.choices = make([]int, len(factors)), make([]model.Choice, alwaysBit+1)
	for _, f := range factors {
		p.firstBit[f] = len(p.choices)
		for v := range model.ValueID(p.sizes[f]) {
			p.choices = append(p.choices, model.Choice{Factor: f, Value: v})
		}
	}
	p.alive = coverage.NewBits(len(p.choices))
	for bit, c := range p.choices {
		if bit != alwaysBit && p.goal.Rules.Live(c.Factor, c.Value) {
			p.alive.Set(bit)
		}
	}
}

// findClashes notes the values that each value plainly rules out. At strength 2
// that would cost more than it saves.
func (p *Plan) findClashes(ctx context.Context) {
	set := p.goal.Rules
	if p.suits = make([]coverage.Bits, len(p.choices)); p.goal.Index.Width() == 2 {
		return
	}
	session := set.NewSession(ctx)
	for bit := range p.alive.All() {
		c := p.choices[bit]
		if set.Free(c.Factor) {
			continue
		}
		if session.Begin(); !session.Choose(c) {
			return
		}
		p.suits[bit] = slices.Clone(p.alive)
		for _, f := range set.Components()[set.ComponentOf(c.Factor)] {
			for v := range p.sizes[f] {
				if !session.Open(f, model.ValueID(v)) {
					p.suits[bit].Clear(p.firstBit[f] + v)
				}
			}
		}
	}
}

func (p *Plan) bit(c model.Choice) int { return p.firstBit[c.Factor] + int(c.Value) }

// suiting returns the values that are not known to clash with one.
func (p *Plan) suiting(bit int) coverage.Bits {
	if p.suits[bit] == nil {
		return p.alive
	}
	return p.suits[bit]
}

// onlyScope returns the scope that the factor at a place in the order completes, if there is just one.
func (p *Plan) onlyScope(place int) (coverage.ScopeID, bool) {
	switch {
	case p.Plain() && place == p.goal.Index.Width()-1:
		return p.goal.Index.Find(slices.Sorted(slices.Values(p.order[:place+1])))
	case !p.Plain() && len(p.closed[place]) == 1:
		return p.closed[place][0], true
	}
	return 0, false
}

// required yields a scope's required tuples in a buffer that it reuses.
func (p *Plan) required(s coverage.ScopeID) iter.Seq[model.Tuple] {
	return func(yield func(model.Tuple) bool) {
		var tuple model.Tuple
		for id, end := p.goal.Index.Offset(s), p.goal.Index.Offset(s+1); id < end; id++ {
			if !p.goal.Required.Has(int(id)) {
				continue
			}
			if tuple = p.goal.Index.Tuple(id, tuple); !yield(tuple) {
				return
			}
		}
	}
}

func (p *Plan) sortFactors() {
	index := p.goal.Index
	strength := make([]int, len(p.sizes))
	for _, f := range index.Members() {
		strength[f] = index.Width()
	}
	if _, uniform := index.Uniform(); !uniform {
		for s := range coverage.ScopeID(index.Scopes()) {
			scope := index.Scope(s)
			for _, f := range scope {
				strength[f] = max(strength[f], len(scope))
			}
		}
	}
	entangled := make([]int, len(p.sizes))
	for _, component := range p.goal.Rules.Components() {
		for _, f := range component {
			entangled[f] = len(component)
		}
	}
	slices.SortStableFunc(p.order, func(a, b model.FactorID) int {
		return cmp.Or(strength[b]-strength[a], p.live[b]-p.live[a], entangled[b]-entangled[a])
	})
}

func (p *Plan) assignScopes(ctx context.Context) {
	index := p.goal.Index
	place := make([]int, len(p.order))
	for i, f := range p.order {
		place[f] = i
	}
	last := func(s coverage.ScopeID) (latest int) {
		for _, f := range index.Scope(s) {
			latest = max(latest, place[f])
		}
		return latest
	}
	counts := make([]int, len(p.order))
	for s := range coverage.ScopeID(index.Scopes()) {
		if counts[last(s)]++; ctx.Err() != nil {
			break
		}
	}
	p.closed = make([][]coverage.ScopeID, len(p.order))
	for i, count := range counts {
		p.closed[i] = make([]coverage.ScopeID, 0, count)
	}
	for s := range coverage.ScopeID(index.Scopes()) {
		if ctx.Err() != nil {
			return
		}
		i := last(s)
		p.closed[i] = append(p.closed[i], s)
	}
}
