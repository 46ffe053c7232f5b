package coverage

import (
	"cmp"
	"fmt"
	"slices"

	"pairlab/model"
)

// family is all sets of width factors from a rising list, that pass a filter if there is one.
type family struct {
	factors []model.FactorID
	width   int
	accept  func([]model.FactorID) bool
}

// Inputs lists the factors that are not results.
func Inputs(m *model.Model) []model.FactorID {
	var inputs []model.FactorID
	for f := range m.Factors {
		if !m.Factors[f].Result {
			inputs = append(inputs, model.FactorID(f))
		}
	}
	return inputs
}

// shown lists the factors that are not helpers.
func shown(m *model.Model) (factors []model.FactorID) {
	for f := range m.Factors {
		if !m.Factors[f].Helper {
			factors = append(factors, model.FactorID(f))
		}
	}
	return factors
}

// Resolve returns the strength that a request comes to: 2 by default, and at
// most the number of inputs. Exhaustive stays as it is.
func Resolve(m *model.Model, t model.Strength) model.Strength {
	if t == model.Exhaustive {
		return t
	}
	return max(1, min(cmp.Or(t, 2), model.Strength(len(Inputs(m)))))
}

// plainFamily is all sets of t inputs.
func plainFamily(m *model.Model, t model.Strength) family {
	inputs := Inputs(m)
	if t == model.Exhaustive {
		return family{factors: inputs, width: len(inputs)}
	}
	return family{factors: inputs, width: min(int(t), len(inputs))}
}

// familiesOf lists what a model asks for at a resolved strength.
func familiesOf(m *model.Model, t model.Strength) []family {
	var families []family
	switch {
	case t == model.Exhaustive:
		families = []family{plainFamily(m, t)}
	case len(m.Groups) > 0:
		families = groupFamilies(m, int(t))
	default:
		families = orderFamilies(m, t)
	}
	for f := range m.Factors {
		if m.Factors[f].IsOutcome() || m.NegativesOnce && hasNegativeInput(m.Factors[f]) {
			families = append(families, family{factors: []model.FactorID{model.FactorID(f)}, width: 1})
		}
	}
	return families
}

// orderFamilies gives, for each order k in use, the sets of k factors whose
// orders are all at least k. Where fewer than k factors have
// such an order they form one set, so that raising an order never loses a tuple.
func orderFamilies(m *model.Model, t model.Strength) []family {
	inputs := Inputs(m)
	order := func(f model.FactorID) int { return int(cmp.Or(m.Factors[f].Order, t)) }
	var orders []int
	for _, f := range inputs {
		orders = append(orders, order(f))
	}
	slices.Sort(orders)
	var families []family
	for _, k := range slices.Compact(orders) {
		members := slices.DeleteFunc(slices.Clone(inputs), func(f model.FactorID) bool { return order(f) < k })
		next := family{factors: members, width: min(k, len(members))}
		if len(families) > 0 && next.width <= families[len(families)-1].width {
			break
		}
		families = append(families, next)
	}
	return families
}

// groupFamilies gives each sub-model's own sets, and the sets of t inputs. A
// group weaker than t lends such a set only one of its factors.
func groupFamilies(m *model.Model, t int) []family {
	var families []family
	unlimited := slices.Repeat([]bool{true}, len(m.Factors))
	weakGroups := make([][]int, len(m.Factors))
	var strong []model.FactorID
	for g, group := range m.Groups {
		members := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(group.Factors))),
			func(f model.FactorID) bool { return m.Factors[f].Result })
		width := min(cmp.Or(int(group.Strength), t), len(members))
		families = append(families, family{factors: members, width: width})
		if width >= min(t, len(members)) {
			strong = append(strong, members...)
			continue
		}
		for _, f := range members {
			unlimited[f] = false
			weakGroups[f] = append(weakGroups[f], g)
		}
	}
	for _, f := range strong {
		unlimited[f] = true
	}
	lenders := lending{
		unlimited: unlimited,
		groups:    weakGroups,
		lent:      make([]model.FactorID, len(m.Groups)),
		asked:     make([]bool, len(m.Groups)),
	}
	across := family{factors: Inputs(m)}
	across.width = min(t, lenders.most(across.factors))
	if slices.Contains(unlimited, false) {
		across.accept = func(scope []model.FactorID) bool { return lenders.most(scope) == len(scope) }
	}
	return append(families, across)
}

// lending matches factors to the weak groups that can stand for them.
type lending struct {
	unlimited []bool
	groups    [][]int
	// lent is the factor that each group stands for, or -1.
	lent  []model.FactorID
	asked []bool
}

// most is how many of the factors can be taken from different groups.
func (l *lending) most(factors []model.FactorID) int {
	for g := range l.lent {
		l.lent[g] = -1
	}
	placed := 0
	for _, f := range factors {
		clear(l.asked)
		if l.unlimited[f] || l.place(f) {
			placed++
		}
	}
	return placed
}

func (l *lending) place(f model.FactorID) bool {
	for _, g := range l.groups[f] {
		if l.asked[g] {
			continue
		}
		l.asked[g] = true
		if l.lent[g] < 0 || l.place(l.lent[g]) {
			l.lent[g] = f
			return true
		}
	}
	return false
}

// eachStem visits the family's sets without their last factor, in lexicographic order, until visit returns
// false. visit gets a buffer with room for the last factor, and where in the family's list that may begin.
func (f family) eachStem(visit func(scope []model.FactorID, from int) bool) {
	scope := make([]model.FactorID, f.width)
	var extend func(depth, from int) bool
	extend = func(depth, from int) bool {
		if depth == f.width-1 {
			return visit(scope, from)
		}
		for i := from; i <= len(f.factors)-(f.width-depth); i++ {
			if scope[depth] = f.factors[i]; !extend(depth+1, i+1) {
				return false
			}
		}
		return true
	}
	extend(0, 0)
}

// Noun names a tuple of a strength: value, pair, triple, 4-tuple, or combination for Exhaustive.
func Noun(t model.Strength) string {
	switch nouns := []string{1: "value", 2: "pair", 3: "triple"}; {
	case t < 1:
		return "combination"
	case int(t) < len(nouns):
		return nouns[t]
	}
	return fmt.Sprintf("%d-tuple", t)
}
