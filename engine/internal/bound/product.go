package bound

import (
	"context"
	"math/rand/v2"
	"slices"

	"pairlab/model"
)

// product treats values that exclude each other as those of one factor, which
// under rules can be larger than any real one, and crosses the largest such sets
// of different components. It gives a share for each required tuple.
func (t task) product(ctx context.Context, random *rand.Rand) (crossed []share) {
	var sets [][]share
	width, uniform := t.Index.Uniform()
	if !uniform {
		return nil
	}
	for f := range model.FactorID(len(t.Index.Sizes())) {
		if t.Rules.Free(f) {
			sets = append(sets, t.singles(f))
		}
	}
	keepLargest := func() {
		slices.SortStableFunc(sets, func(a, b []share) int { return len(b) - len(a) })
		sets = sets[:min(len(sets), width)]
	}
	for _, component := range t.Rules.Components() {
		values := t.singles(component...)
		keepLargest()
		if len(sets) < width || len(values) > len(sets[width-1]) {
			sets = append(sets, t.searchClique(ctx, bestFactor(values), values, random))
		}
	}
	keepLargest()
	if len(sets) < width || !slices.ContainsFunc(sets, spansFactors) {
		return nil
	}
	var cross func(tuple model.Tuple)
	cross = func(tuple model.Tuple) {
		if len(tuple) < width {
			for _, value := range sets[len(tuple)] {
				cross(append(tuple, value.given[0]))
			}
			return
		}
		tuple = slices.SortedFunc(slices.Values(tuple), byFactor)
		if id, ok := t.Index.ID(tuple); ok && t.Required.Has(int(id)) {
			crossed = append(crossed, share{tuple, t.Index.ScopeOf(id), 1})
		}
	}
	cross(nil)
	return crossed
}

// singles gives each live value of the factors a share of one row.
func (t task) singles(factors ...model.FactorID) (values []share) {
	for _, f := range factors {
		for v := range model.ValueID(t.Index.Sizes()[f]) {
			if t.Rules.Live(f, v) {
				values = append(values, share{given: model.Tuple{{Factor: f, Value: v}}, rows: 1})
			}
		}
	}
	return values
}

func spansFactors(values []share) bool {
	return slices.ContainsFunc(values, func(s share) bool { return s.given[0].Factor != values[0].given[0].Factor })
}

func byFactor(a, b model.Choice) int { return int(a.Factor - b.Factor) }
