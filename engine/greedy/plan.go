package greedy

import (
	"cmp"
	"iter"
	"slices"

	"pairlab/engine/coverage"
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
	closed [][]coverage.ScopeID
	// firstBit numbers all values of all factors in one run; choices is its inverse.
	firstBit []int
	choices  []model.Choice
}

// alwaysBit is set in every row, so that a tuple of one value has a partner like any other.
const alwaysBit = 0

// NewPlan orders the factors, hardest first.
func NewPlan(goal *coverage.Goal) *Plan {
	p := &Plan{goal: goal, sizes: goal.Rules.Sizes(), choices: make([]model.Choice, alwaysBit+1)}
	p.live = make([]int, len(p.sizes))
	for i, size := range p.sizes {
		f := model.FactorID(i)
		p.order = append(p.order, f)
		p.firstBit = append(p.firstBit, len(p.choices))
		for v := range model.ValueID(size) {
			p.choices = append(p.choices, model.Choice{Factor: f, Value: v})
			if goal.Rules.Live(f, v) {
				p.live[f]++
			}
		}
	}
	p.sortFactors()
	p.assignScopes()
	return p
}

// Order lists the factors, hardest first. The caller must not change it.
func (p *Plan) Order() []model.FactorID { return p.order }

// Scopes lists the scopes among the first so many factors of the order.
func (p *Plan) Scopes(factors int) []coverage.ScopeID { return slices.Concat(p.closed[:factors]...) }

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

func (p *Plan) assignScopes() {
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
		counts[last(s)]++
	}
	p.closed = make([][]coverage.ScopeID, len(p.order))
	for i, count := range counts {
		p.closed[i] = make([]coverage.ScopeID, 0, count)
	}
	for s := range coverage.ScopeID(index.Scopes()) {
		i := last(s)
		p.closed[i] = append(p.closed[i], s)
	}
}
