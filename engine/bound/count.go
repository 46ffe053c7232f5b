package bound

import (
	"cmp"
	"context"
	"slices"

	"pairlab/engine/algebra"
	"pairlab/engine/coverage"
	"pairlab/model"
)

const (
	// maxPairChecks keeps the two-value argument within some milliseconds.
	maxPairChecks = 60_000
	// maxSummedTuples does the same for the sums by value, which visit each tuple.
	maxSummedTuples = 2_000_000
)

// count is the best bound that needs no search.
func (t task) count() Bound {
	scope, rows := t.largestScope()
	if rows == 0 {
		return Bound{Kind: Scope}
	}
	bound := Bound{Rows: rows, Kind: Scope, Factors: slices.Clone(t.Index.Scope(scope))}
	return bound.or(t.twoValues(bound))
}

func (t task) largestScope() (largest coverage.ScopeID, most int) {
	for s := range coverage.ScopeID(t.Index.Scopes()) {
		from, to := int(t.Index.Offset(s)), int(t.Index.Offset(s+1))
		if to-from <= most {
			continue
		}
		if count := t.Required.Between(from, to); count > most {
			largest, most = s, count
		}
	}
	return largest, most
}

// twoValues splits the rows by all but the two smallest factors of the largest
// scope. Within each part the other factors must still show all their pairs.
func (t task) twoValues(scope Bound) Bound {
	sizes := t.Index.Sizes()
	if len(scope.Factors) < 2 {
		return Bound{}
	}
	anchors := slices.Clone(scope.Factors)
	slices.SortStableFunc(anchors, func(a, b model.FactorID) int { return cmp.Compare(sizes[b], sizes[a]) })
	anchors = anchors[:len(anchors)-2]
	slices.Sort(anchors)
	parts := 1
	for _, f := range anchors {
		parts *= sizes[f]
	}
	if parts*algebra.BinaryPairRows(len(sizes)-len(anchors)) <= scope.Rows {
		return Bound{}
	}
	split := Bound{Kind: Split, Factors: anchors}
	for code := range parts {
		given := make(model.Tuple, len(anchors))
		for i, f := range slices.Backward(anchors) {
			given[i] = model.Choice{Factor: f, Value: model.ValueID(code % sizes[f])}
			code /= sizes[f]
		}
		if family := t.freeFamily(given, maxPairChecks/parts); len(family) > 1 {
			part := Bound{Rows: algebra.BinaryPairRows(len(family)), Kind: TwoValues, Given: given, Factors: family}
			if len(anchors) == 0 {
				return part
			}
			split.Rows, split.Parts = split.Rows+part.Rows, append(split.Parts, part)
		}
	}
	return split
}

// freeFamily gathers factors with two values each, such that all four pairs of
// any two of them are required together with the given tuple.
func (t task) freeFamily(given model.Tuple, checks int) []model.FactorID {
	_, uniform := t.Index.Uniform()
	everything := uniform && t.Count == t.Index.Len()
	var family []model.FactorID
	var members [][2]model.Choice
	for _, two := range t.twoLiveValues(given) {
		clashes := func(member [2]model.Choice) bool {
			checks--
			return !t.requiresAll(given, member, two)
		}
		if everything || checks > 0 && !slices.ContainsFunc(members, clashes) {
			family, members = append(family, two[0].Factor), append(members, two)
		}
	}
	slices.Sort(family)
	return family
}

// twoLiveValues picks two values of each factor outside the tuple, the free factors first.
func (t task) twoLiveValues(outside model.Tuple) [][2]model.Choice {
	var free, bound [][2]model.Choice
	taken := outside.Row(len(t.Index.Sizes()))
	for i, size := range t.Index.Sizes() {
		f := model.FactorID(i)
		var live []model.Choice
		for v := model.ValueID(0); int(v) < size && len(live) < 2; v++ {
			if t.Rules.Live(f, v) {
				live = append(live, model.Choice{Factor: f, Value: v})
			}
		}
		switch {
		case len(live) < 2 || taken[f] != model.Any:
		case t.Rules.Free(f):
			free = append(free, [2]model.Choice(live))
		default:
			bound = append(bound, [2]model.Choice(live))
		}
	}
	return append(free, bound...)
}

func (t task) requiresAll(given model.Tuple, a, b [2]model.Choice) bool {
	tuple := make(model.Tuple, 0, model.MaxStrength)
	for corner := range 4 {
		tuple = append(append(tuple[:0], given...), a[corner/2], b[corner%2])
		slices.SortFunc(tuple, func(x, y model.Choice) int { return cmp.Compare(x.Factor, y.Factor) })
		if id, ok := t.Index.ID(tuple); !ok || !t.Required.Has(int(id)) {
			return false
		}
	}
	return true
}

// valueSums splits the rows by one factor. Under rules, each of its values may
// have its most tuples in a different scope.
func (t task) valueSums(ctx context.Context, _ Bound) Bound {
	if t.Index.Len() > maxSummedTuples || t.Count == t.Index.Len() {
		return Bound{}
	}
	sizes := t.Index.Sizes()
	first := firstChoices(sizes)
	most, where := t.mostPerValue(ctx, first)
	var best Bound
	for f, size := range sizes {
		split := Bound{Kind: Split, Factors: []model.FactorID{model.FactorID(f)}}
		for v := range size {
			if rows := most[first[f]+v]; rows > 0 {
				others := slices.Clone(t.Index.Scope(where[first[f]+v]))
				split.Rows += rows
				split.Parts = append(split.Parts, Bound{
					Rows: rows, Kind: Scope,
					Given:   model.Tuple{{Factor: model.FactorID(f), Value: model.ValueID(v)}},
					Factors: slices.DeleteFunc(others, func(g model.FactorID) bool { return int(g) == f }),
				})
			}
		}
		best = best.or(split)
	}
	return best
}

// mostPerValue finds, for each value, the scope in which most required tuples hold it.
func (t task) mostPerValue(ctx context.Context, first []int) (most []int, where []coverage.ScopeID) {
	sizes, choices := t.Index.Sizes(), first[len(first)-1]
	most, where = make([]int, choices), make([]coverage.ScopeID, choices)
	counts := make([]int, choices)
	for s := coverage.ScopeID(0); int(s) < t.Index.Scopes() && (s%1024 != 0 || ctx.Err() == nil); s++ {
		factors, offset := t.Index.Scope(s), int(t.Index.Offset(s))
		for id := offset; id < int(t.Index.Offset(s+1)); id++ {
			if !t.Required.Has(id) {
				continue
			}
			code := id - offset
			for _, f := range slices.Backward(factors) {
				counts[first[f]+code%sizes[f]]++
				code /= sizes[f]
			}
		}
		for _, f := range factors {
			for c := first[f]; c < first[f+1]; c++ {
				if counts[c] > most[c] {
					most[c], where[c] = counts[c], s
				}
				counts[c] = 0
			}
		}
	}
	return most, where
}
