package rules

import (
	"context"
	"math"
	"slices"

	"pairlab/model"
)

const (
	// A diagram may take so many steps to build, of some nanoseconds each: more
	// where arithmetic or a failed search shows that there is no other quick way.
	stepsWhereUseful = 10_000_000
	stepsWhereNeeded = 120_000_000
	// A component is dense if its clauses name so many values for each factor, as comparisons of factors do.
	denseValues = 40
	// A component past both limits with two values to most factors, such as a feature model, has no diagram of a useful size.
	vastFactors, vastClauses = 64, 256
)

// diagramPolicy says which components get a diagram.
type diagramPolicy int

const (
	// forArithmetic leaves ordinary rules to the clauses, which repair a row with fewer changes.
	forArithmetic diagramPolicy = iota
	forAll
)

// buildDiagrams gives components their diagrams, and leaves the other clauses in s.searched.
func (s *Set) buildDiagrams(ctx context.Context, policy diagramPolicy) error {
	byComponent := make([][]clause, len(s.components))
	for _, c := range s.clauses {
		if len(c.factors) > 0 {
			component := s.componentOf[c.factors[0]]
			byComponent[component] = append(byComponent[component], c)
		}
	}
	for component, clauses := range byComponent {
		factors := s.components[component]
		steps := s.stepsFor(factors, clauses, policy)
		if steps <= s.stepsTried[component] || s.diagramOf(factors[0]) != nil {
			continue
		}
		s.stepsTried[component] = steps
		d := s.buildDiagram(ctx, clauses, s.layerOrder(factors, clauses), steps)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case d == nil && steps == stepsWhereNeeded:
			s.hard = append(s.hard, factors...)
		case d == nil:
		case d.layers == nil:
			return ErrNoRow
		default:
			s.diagrams = append(s.diagrams, d)
			for _, f := range factors {
				s.diagramByFactor[f] = d
			}
		}
	}
	s.searched = s.searched[:0]
	for i, c := range s.clauses {
		if len(c.factors) == 0 || s.diagramOf(c.factors[0]) == nil {
			s.searched = append(s.searched, int32(i))
		}
	}
	return nil
}

// stepsFor is how many steps a component's diagram is worth.
func (s *Set) stepsFor(factors []model.FactorID, clauses []clause, policy diagramPolicy) int {
	values, named, arithmetic := 0, 0, false
	for _, f := range factors {
		values += s.sizes[f]
	}
	var seen marks
	seen.reset(len(s.nodes))
	for _, c := range clauses {
		arithmetic = arithmetic || s.arithmetic[c.rule]
		named += len(c.literals)
		s.walk(c.literals, &seen, func(n int) { named += len(s.nodes[n].values) + len(s.nodes[n].operands) })
	}
	switch {
	case len(factors) > vastFactors && len(clauses) > vastClauses && values < 3*len(factors):
		return 0
	case policy == forAll, arithmetic && named >= denseValues*len(factors):
		return stepsWhereNeeded
	case arithmetic && len(factors) > 2, named >= denseValues*len(factors):
		return stepsWhereUseful
	}
	return 0
}

type factorSet map[model.FactorID]bool

// layerOrder orders a component's factors so that its diagram stays narrow. A clause with gates has
// its factors in the order in which the gates ask for them. Otherwise each next factor is the one that
// shares clauses with the most placed factors, so that little has to be remembered from layer to layer.
func (s *Set) layerOrder(factors []model.FactorID, clauses []clause) []model.FactorID {
	// waiting gives, by factor, the unplaced factors that it shares a clause with.
	waiting := map[model.FactorID]factorSet{}
	after := map[model.FactorID][]model.FactorID{}
	for _, f := range factors {
		waiting[f] = factorSet{}
	}
	var last []model.FactorID
	for _, c := range clauses {
		if c.gated && c.rule != NegativeLimit {
			asked := s.askedOrder(c)
			for i := 1; i < len(asked); i++ {
				after[asked[i]] = append(after[asked[i]], asked[i-1])
			}
		}
		if slices.Equal(c.factors, last) || c.rule == NegativeLimit {
			continue
		}
		last = c.factors
		for _, f := range c.factors {
			for _, g := range c.factors {
				if f != g {
					waiting[f][g] = true
				}
			}
		}
	}
	order, placed := make([]model.FactorID, 0, len(factors)), factorSet{}
	awaited := map[model.FactorID]int{}
	for len(order) < len(factors) {
		best, least := noFactor, math.MaxInt
		for _, f := range factors {
			if placed[f] {
				continue
			}
			if cost := placingCost(len(waiting[f]), awaited[f], after[f], placed); cost < least {
				best, least = f, cost
			}
		}
		order, placed[best] = append(order, best), true
		for f := range waiting[best] {
			delete(waiting[f], best)
			awaited[f]++
		}
	}
	return order
}

// placingCost ranks a factor as the next layer: by the gates that want another first, then by
// how many placed factors wait for it, and then by how many factors it would wait for itself.
func placingCost(unplacedNeighbours, placedNeighbours int, after []model.FactorID, placed factorSet) int {
	const tier = 1 << 10
	cost := unplacedNeighbours
	for _, earlier := range after {
		if !placed[earlier] {
			cost += tier * tier
		}
	}
	return cost - tier*placedNeighbours
}

// askedOrder lists a clause's factors by the depth at which its gates first ask for each.
func (s *Set) askedOrder(c clause) (order []model.FactorID) {
	seen := map[int]bool{}
	for queue := slices.Clone(c.literals); len(queue) > 0 && len(order) < len(c.factors); queue = queue[1:] {
		n := s.nodes[queue[0].node()]
		if seen[queue[0].node()] {
			continue
		}
		seen[queue[0].node()] = true
		if queue = append(queue, n.operands...); n.factor != noFactor && !slices.Contains(order, n.factor) {
			order = append(order, n.factor)
		}
	}
	return order
}
