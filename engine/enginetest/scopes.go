package enginetest

import (
	"cmp"
	"slices"

	"pairlab/model"
)

// Scopes lists the sets of factors whose tuples a model asks for, narrowest
// first, in lexicographic order.
func Scopes(m *model.Model, t model.Strength) [][]model.FactorID {
	var inputs []model.FactorID
	var scopes [][]model.FactorID
	for f, factor := range m.Factors {
		if factor.Result || m.NegativesOnce && hasNegativeInput(factor) {
			scopes = append(scopes, []model.FactorID{model.FactorID(f)})
		}
		if !factor.Result {
			inputs = append(inputs, model.FactorID(f))
		}
	}
	strength := min(int(cmp.Or(t, 2)), len(inputs))
	switch {
	case t == model.Exhaustive:
		scopes = append(scopes, inputs)
	case len(m.Groups) > 0:
		scopes = append(scopes, groupScopes(m, inputs, strength)...)
	default:
		scopes = append(scopes, orderScopes(m, inputs, strength)...)
	}
	slices.SortFunc(scopes, func(a, b []model.FactorID) int { return cmp.Or(len(a)-len(b), slices.Compare(a, b)) })
	return slices.CompactFunc(scopes, slices.Equal)
}

func subsets(factors []model.FactorID, width int) [][]model.FactorID {
	if width == 0 {
		return [][]model.FactorID{nil}
	}
	var sets [][]model.FactorID
	for i, last := range factors {
		for _, rest := range subsets(factors[:i], width-1) {
			sets = append(sets, append(slices.Clip(rest), last))
		}
	}
	return sets
}

func orderScopes(m *model.Model, inputs []model.FactorID, strength int) [][]model.FactorID {
	order := func(f model.FactorID) int { return cmp.Or(int(m.Factors[f].Order), strength) }
	var scopes [][]model.FactorID
	widest := 0
	for k := 1; k <= int(model.MaxStrength); k++ {
		members := slices.DeleteFunc(slices.Clone(inputs), func(f model.FactorID) bool { return order(f) < k })
		inUse := slices.ContainsFunc(members, func(f model.FactorID) bool { return order(f) == k })
		if width := min(k, len(members)); inUse && width > widest {
			scopes, widest = append(scopes, subsets(members, width)...), width
		}
	}
	return scopes
}

func groupScopes(m *model.Model, inputs []model.FactorID, strength int) [][]model.FactorID {
	var scopes, lenders [][]model.FactorID
	var limited, unlimited []model.FactorID
	for _, g := range m.Groups {
		width := min(cmp.Or(int(g.Strength), strength), len(g.Factors))
		scopes = append(scopes, subsets(slices.Sorted(slices.Values(g.Factors)), width)...)
		if width < min(strength, len(g.Factors)) {
			lenders, limited = append(lenders, g.Factors), append(limited, g.Factors...)
		} else {
			unlimited = append(unlimited, g.Factors...)
		}
	}
	for _, f := range inputs {
		if !slices.Contains(limited, f) || slices.Contains(unlimited, f) {
			lenders = append(lenders, []model.FactorID{f})
		}
	}
	for width := strength; ; width-- {
		across := slices.DeleteFunc(subsets(inputs, width), func(s []model.FactorID) bool { return !fromDifferent(s, lenders) })
		if len(across) > 0 {
			return append(scopes, across...)
		}
	}
}

func fromDifferent(factors []model.FactorID, groups [][]model.FactorID) bool {
	for i, g := range groups {
		if len(factors) > 0 && slices.Contains(g, factors[0]) && fromDifferent(factors[1:], slices.Delete(slices.Clone(groups), i, i+1)) {
			return true
		}
	}
	return len(factors) == 0
}
