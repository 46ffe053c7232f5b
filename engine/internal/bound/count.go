package bound

import (
	"context"
	"slices"

	"pairlab/engine/internal/coverage"
	"pairlab/model"
)

// maxSummedTuples keeps the sums by value, which visit each tuple, within some milliseconds.
const maxSummedTuples = 2_000_000

// count is the best bound that needs no search.
func (t task) count() Bound {
	scope, rows := t.largestScope()
	if rows == 0 {
		return Bound{Kind: Scope}
	}
	bound := Bound{Rows: rows, Kind: Scope, Factors: slices.Clone(t.Index.Scope(scope))}
	return bound.or(t.pairTheorems(bound))
}

func (t task) largestScope() (coverage.ScopeID, int) { return t.Index.Largest(t.Required) }

// valueShares gives each value the rows that it needs: its most tuples in any one scope.
func (t task) valueShares(ctx context.Context) (shares []share) {
	if t.Index.Len() > maxSummedTuples {
		return nil
	}
	sizes := t.Index.Sizes()
	first := t.Rules.FirstValues()
	most, where := t.mostPerValue(ctx, first)
	for f, size := range sizes {
		for v := range size {
			if rows := most[first[f]+v]; rows > 0 {
				given := model.Tuple{{Factor: model.FactorID(f), Value: model.ValueID(v)}}
				shares = append(shares, share{given: given, scope: where[first[f]+v], rows: rows})
			}
		}
	}
	return shares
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
