package bound

import (
	"slices"

	"pairlab/model"
)

// maxProductFactors keeps the pools of single values small.
const maxProductFactors = 1000

// product treats values that exclude each other as those of one factor, which
// under rules can be larger than any real one, and crosses the largest such sets
// of different components. It gives a share for each required tuple.
func (s *cliqueSearch) product() []share {
	t := s.task
	var crossed []model.Tuple
	var sets [][]share
	width, uniform := t.Index.Uniform()
	if !uniform || len(t.Index.Members()) > maxProductFactors {
		return nil
	}
	for _, f := range t.Index.Members() {
		if t.Rules.Free(f) {
			sets = append(sets, s.singles(f))
		}
	}
	keepLargest := func() {
		slices.SortStableFunc(sets, func(a, b []share) int { return len(b) - len(a) })
		sets = sets[:min(len(sets), width)]
	}
	for _, component := range t.Rules.Components() {
		values := s.singles(component...)
		keepLargest()
		if len(sets) < width || len(values) > len(sets[width-1]) {
			sets = append(sets, s.improve(bestFactor(values), values))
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
		if t.requires(tuple) {
			crossed = append(crossed, tuple)
		}
	}
	cross(nil)
	return wholeShares(crossed)
}

// singles gives each live value of the factors a share of one row.
func (s *cliqueSearch) singles(factors ...model.FactorID) (values []share) {
	for _, f := range factors {
		for v := range model.ValueID(s.Index.Sizes()[f]) {
			if s.first[f] >= 0 && s.Rules.Live(f, v) {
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
