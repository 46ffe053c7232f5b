package bound

import (
	"cmp"
	"slices"

	"pairlab/engine/internal/algebra"
	"pairlab/model"
)

// maxPairChecks keeps the search for a family of factors within some milliseconds.
const maxPairChecks = 200_000

// Three factors of six values are a Latin square, and a fourth would be an orthogonal one.
const tarryValues, tarryFactors = 6, 4

// pairRows is what is known of the rows for all pairs of k factors of v values.
//
// In v²+e rows each factor has at least v-e values that stand in just v rows, and
// so meet each value of another factor exactly once. Take at most v-1 of them for
// each factor. As vectors over the rows, less their means, they have a positive
// definite Gram matrix, so there are fewer of them than rows.
func pairRows(k, v int) (int, Kind) {
	if v == 2 {
		return algebra.BinaryPairRows(k), TwoValues
	}
	rows := v * v
	for k*tightValues(rows, v) >= rows {
		rows++
	}
	if v == tarryValues && k >= tarryFactors && rows == v*v {
		return rows + 1, LatinSquares
	}
	return rows, Independence
}

func tightValues(rows, v int) int { return min(v-(rows-v*v), v-1) }

// pairTheorems splits the rows by all but the two smallest factors of the largest
// scope. Within each part the other factors must still show all their pairs.
func (t task) pairTheorems(scope Bound) (best Bound) {
	sizes := t.Index.Sizes()
	if len(scope.Factors) < 2 {
		return best
	}
	factors := slices.Clone(scope.Factors)
	slices.SortStableFunc(factors, func(a, b model.FactorID) int { return cmp.Compare(sizes[b], sizes[a]) })
	anchors, smallest := factors[:len(factors)-2], sizes[factors[len(factors)-1]]
	slices.Sort(anchors)
	for _, v := range slices.Compact([]int{2, max(smallest, 2)}) {
		best = best.or(t.splitPairs(anchors, v, scope.Rows))
	}
	return best
}

// splitPairs adds up, over the tuples of the anchors, the rows for the pairs of v
// values of other factors. It gives up at once if that cannot pass beat.
func (t task) splitPairs(anchors []model.FactorID, v, beat int) Bound {
	sizes, parts := t.Index.Sizes(), 1
	for _, f := range anchors {
		parts *= sizes[f]
	}
	members := t.liveValues(anchors, v)
	if rows, _ := pairRows(len(members), v); parts*rows <= beat {
		return Bound{}
	}
	split := Bound{Kind: Split, Factors: anchors}
	for code := range parts {
		given := make(model.Tuple, len(anchors))
		for i, f := range slices.Backward(anchors) {
			given[i] = model.Choice{Factor: f, Value: model.ValueID(code % sizes[f])}
			code /= sizes[f]
		}
		if family := t.freeFamily(given, members, maxPairChecks/parts); len(family) > 1 {
			part := Bound{Given: given, Factors: family, Values: v}
			part.Rows, part.Kind = pairRows(len(family), v)
			if len(anchors) == 0 {
				return part
			}
			split.Rows += part.Rows
			split.Parts = append(split.Parts, part)
		}
	}
	return split
}

// member is some values of one factor.
type member []model.Choice

// freeFamily gathers factors such that all pairs of the values of any two of them
// are required together with the given tuple.
func (t task) freeFamily(given model.Tuple, candidates []member, checks int) []model.FactorID {
	_, uniform := t.Index.Uniform()
	everything := uniform && t.Count == t.Index.Len()
	var family []model.FactorID
	var members []member
	for _, next := range candidates {
		clashes := func(other member) bool {
			checks -= len(other) * len(next)
			return !t.requiresAll(given, other, next)
		}
		if everything || checks > 0 && !slices.ContainsFunc(members, clashes) {
			family = append(family, next[0].Factor)
			members = append(members, next)
		}
	}
	slices.Sort(family)
	return family
}

// pairedFactors lists the factors, without those that a uniform index leaves out.
func (t task) pairedFactors() []model.FactorID {
	factors := t.Index.Members()
	if factors == nil {
		for f := range model.FactorID(len(t.Index.Sizes())) {
			factors = append(factors, f)
		}
	}
	return factors
}

// liveValues picks count values of each factor outside the anchors that has so many, the free factors first.
func (t task) liveValues(anchors []model.FactorID, count int) []member {
	var free, bound []member
	for _, f := range t.pairedFactors() {
		size := t.Index.Sizes()[f]
		var live member
		for v := model.ValueID(0); int(v) < size && len(live) < count; v++ {
			if t.Rules.Live(f, v) {
				live = append(live, model.Choice{Factor: f, Value: v})
			}
		}
		switch {
		case len(live) < count || slices.Contains(anchors, f):
		case t.Rules.Free(f):
			free = append(free, live)
		default:
			bound = append(bound, live)
		}
	}
	return append(free, bound...)
}

func (t task) requiresAll(given model.Tuple, a, b member) bool {
	tuple := make(model.Tuple, 0, model.MaxStrength)
	for _, x := range a {
		for _, y := range b {
			tuple = append(append(tuple[:0], given...), x, y)
			slices.SortFunc(tuple, byFactor)
			if !t.requires(tuple) {
				return false
			}
		}
	}
	return true
}
