package bound

import (
	"cmp"
	"context"
	"math"
	"slices"

	"pairlab/engine/internal/coverage"
	"pairlab/engine/internal/rules"
	"pairlab/model"
)

const (
	// maxPatterns and maxTableau keep one linear programme to some milliseconds,
	// and scoreWork all of them to some tens.
	maxPatterns = 600
	maxTableau  = 100_000
	scoreWork   = 30_000_000
	// The points of a row are tried up to smallScale, for a reason that is easy to check, and then at fineScale.
	smallScale, fineScale = 12, 10_000
)

// score gives points to tuples. If no valid row scores more than so many, and a
// complete suite must score a total, it needs their quotient in rows. A clique is
// the case of one point a row. The best points solve a linear programme over the
// valid patterns of a few linked factors; they are rounded and then checked exactly.
func (t task) score(ctx context.Context, values []share) (best Bound) {
	need := make([]int, len(t.Index.Sizes()))
	for _, s := range values {
		need[s.given[0].Factor] += s.rows
	}
	session, work := t.Rules.NewSession(ctx), 0
	for _, component := range t.neediestFirst(need) {
		if work > scoreWork || best.Rows >= t.enough {
			break
		}
		before := session.Work()
		factors, patterns := t.patterns(session, component)
		shares := t.sharesWithin(factors, values)
		work += int(session.Work() - before)
		if session.Err() != nil {
			break
		}
		if len(factors) < 2 || len(shares) == 0 || len(shares)*len(patterns) > maxTableau {
			continue
		}
		weights, spent := packWeights(ctx, shares, patterns, scoreWork-work)
		work += spent
		for scale := 1; scale <= smallScale; scale++ {
			best = best.or(t.scoreAt(scale, weights, shares, patterns))
		}
		best = best.or(t.scoreAt(fineScale, weights, shares, patterns))
	}
	return best
}

// neediestFirst orders the components of the rules, and the factors of each, by the rows that they need.
func (t task) neediestFirst(need []int) (components [][]model.FactorID) {
	byNeed := func(a, b model.FactorID) int { return cmp.Compare(need[b], need[a]) }
	for _, component := range t.Rules.Components() {
		components = append(components, slices.SortedStableFunc(slices.Values(component), byNeed))
	}
	slices.SortStableFunc(components, func(a, b []model.FactorID) int { return byNeed(a[0], b[0]) })
	return components
}

// patterns lists all that valid rows can hold in the leading factors, of which it takes as many as it can.
func (t task) patterns(session *rules.Session, factors []model.FactorID) ([]model.FactorID, []model.Tuple) {
	patterns := []model.Tuple{nil}
	for i, f := range factors {
		var longer []model.Tuple
		for _, pattern := range patterns {
			for v := range model.ValueID(t.Index.Sizes()[f]) {
				next := append(slices.Clone(pattern), model.Choice{Factor: f, Value: v})
				session.Begin()
				if session.Choose(next...) {
					longer = append(longer, next)
				}
			}
			if len(longer) > maxPatterns || i == maxPatternFactors || session.Work() > scoreWork {
				return factors[:i], patterns
			}
		}
		patterns = longer
	}
	return factors, patterns
}

// maxPatternFactors bounds the factors of a pattern where rules leave few patterns.
const maxPatternFactors = 10

// sharesWithin lists the shares of the factors' values, and one for each required tuple among them.
func (t task) sharesWithin(factors []model.FactorID, values []share) []share {
	shares := slices.DeleteFunc(slices.Clone(values), func(s share) bool { return !slices.Contains(factors, s.given[0].Factor) })
	rising := slices.Sorted(slices.Values(factors))
	for set := 1; set < 1<<len(rising); set++ {
		var scope []model.FactorID
		for i := range (coverage.Bits{uint64(set)}).All() {
			scope = append(scope, rising[i])
		}
		if s, found := t.Index.Find(scope); found && len(scope) > 1 {
			shares = append(shares, wholeShares(t.tuplesOf(s))...)
		}
	}
	return shares
}

func holds(pattern, given model.Tuple) bool {
	return !slices.ContainsFunc(given, func(c model.Choice) bool { return !slices.Contains(pattern, c) })
}

// scoreAt rounds the weights to whole points, so that a row scores about scale.
func (t task) scoreAt(scale int, weights []float64, shares []share, patterns []model.Tuple) Bound {
	bound, total := Bound{Kind: Score}, 0
	for i, weight := range weights {
		if points := int(math.Round(weight * float64(scale))); points > 0 {
			part := t.part(shares[i])
			part.Points, total = points, total+points*part.Rows
			bound.Parts = append(bound.Parts, part)
		}
	}
	for _, pattern := range patterns {
		points := 0
		for _, part := range bound.Parts {
			if holds(pattern, part.Given) {
				points += part.Points
			}
		}
		bound.Points = max(bound.Points, points)
	}
	if bound.Points == 0 {
		return Bound{}
	}
	bound.Rows = (total + bound.Points - 1) / bound.Points
	slices.SortStableFunc(bound.Parts, func(a, b Bound) int { return b.Points*b.Rows - a.Points*a.Rows })
	return bound
}
