package diff

import (
	"cmp"
	"iter"
	"math/big"
	"slices"

	"pairlab/model"
)

// unmatched stands where something has no partner on the other side.
const unmatched = -1

// matching gives each factor and value of one model its partner in another.
type matching struct {
	from, to *model.Model
	factors  []int
	values   [][]int
}

// pairUp matches the items of two lists, of which some may have partners already. Items with
// the same key are paired in order. An item may have several keys, or none.
func pairUp(partners []int, others int, keysOf, otherKeysOf func(int) []string) {
	if !slices.Contains(partners, unmatched) {
		return
	}
	taken := make([]bool, others)
	for _, partner := range partners {
		if partner != unmatched {
			taken[partner] = true
		}
	}
	waiting := make(map[string][]int, others)
	for other := range others {
		if taken[other] {
			continue
		}
		for _, key := range otherKeysOf(other) {
			waiting[key] = append(waiting[key], other)
		}
	}
	for i := range partners {
		if partners[i] != unmatched {
			continue
		}
		for _, key := range keysOf(i) {
			for ; partners[i] == unmatched && len(waiting[key]) > 0; waiting[key] = waiting[key][1:] {
				if other := waiting[key][0]; !taken[other] {
					partners[i], taken[other] = other, true
				}
			}
		}
	}
}

func noPartners(items int) []int { return slices.Repeat([]int{unmatched}, items) }

// spellings are the ways to compare names, strictest first.
var spellings = []func(string) string{
	func(name string) string { return name },
	func(name string) string {
		// A number is compared as one, so that -1 and 1 stay apart.
		if number, ok := new(big.Float).SetPrec(256).SetString(name); ok {
			return number.Text('p', 0)
		}
		return model.Fold(cmp.Or(model.Unspaced(name), name))
	},
}

func match(from, to *model.Model) *matching {
	m := &matching{from: from, to: to, factors: noPartners(len(from.Factors)), values: make([][]int, len(from.Factors))}
	for _, spell := range spellings {
		names := func(of *model.Model) func(int) []string {
			return func(f int) []string { return []string{spell(of.Factors[f].Name)} }
		}
		pairUp(m.factors, len(to.Factors), names(from), names(to))
	}
	m.matchRenamed()
	for f, g := range m.factors {
		if g != unmatched {
			m.values[f] = matchValues(&from.Factors[f], &to.Factors[g])
		}
	}
	return m
}

// matchRenamed gives each factor that has no namesake the free one that shares most of its values, if that is
// over half of them. Among equals, the one with the nearest name wins, and then the first.
func (m *matching) matchRenamed() {
	for f := range m.factors {
		if m.factors[f] != unmatched {
			continue
		}
		factor, mostShared := &m.from.Factors[f], 0
		var names []string
		for g := range m.to.Factors {
			other := &m.to.Factors[g]
			if other.Result != factor.Result || slices.Contains(m.factors, g) {
				continue
			}
			shared := len(slices.DeleteFunc(matchValues(factor, other), func(v int) bool { return v == unmatched }))
			if 2*shared <= max(len(factor.Values), len(other.Values)) || shared < mostShared {
				continue
			}
			if shared > mostShared {
				mostShared, names = shared, nil
			}
			names = append(names, other.Name)
		}
		if names != nil {
			nearest, near := model.Nearest(factor.Name, names)
			if !near {
				nearest = names[0]
			}
			m.factors[f] = slices.Index(m.to.FactorNames(), nearest)
		}
	}
}

func matchValues(from, to *model.Factor) []int {
	partners := noPartners(len(from.Values))
	for _, withAliases := range []bool{false, true} {
		for _, spell := range spellings {
			names := func(of *model.Factor) func(int) []string {
				return func(v int) []string {
					keys := []string{spell(of.Values[v].Name)}
					for _, alias := range of.Values[v].Aliases {
						if withAliases {
							keys = append(keys, spell(alias))
						}
					}
					return keys
				}
			}
			pairUp(partners, len(to.Values), names(from), names(to))
		}
	}
	return partners
}

func inverse(partners []int, others int) []int {
	back := noPartners(others)
	for i, partner := range partners {
		if partner != unmatched {
			back[partner] = i
		}
	}
	return back
}

func (m *matching) reversed() *matching {
	back := &matching{from: m.to, to: m.from, factors: inverse(m.factors, len(m.to.Factors)), values: make([][]int, len(m.to.Factors))}
	for g, f := range back.factors {
		if f != unmatched {
			back.values[g] = inverse(m.values[f], len(m.to.Factors[g].Values))
		}
	}
	return back
}

// tuple translates a tuple, or reports false if one of its values has no partner.
func (m *matching) tuple(t model.Tuple) (model.Tuple, bool) {
	other := make(model.Tuple, len(t))
	for i, c := range t {
		if m.factors[c.Factor] == unmatched || m.values[c.Factor][c.Value] == unmatched {
			return nil, false
		}
		other[i] = model.Choice{Factor: model.FactorID(m.factors[c.Factor]), Value: model.ValueID(m.values[c.Factor][c.Value])}
	}
	slices.SortFunc(other, func(a, b model.Choice) int { return cmp.Compare(a.Factor, b.Factor) })
	return other, true
}

// tuples translates those that it can.
func (m *matching) tuples(tuples iter.Seq[model.Tuple]) iter.Seq[model.Tuple] {
	return func(yield func(model.Tuple) bool) {
		for t := range tuples {
			if other, shared := m.tuple(t); shared && !yield(other) {
				return
			}
		}
	}
}

// condition translates a condition, all of whose factors have partners.
// What it says of values that have no partner has no meaning.
func (m *matching) condition(expr model.Expr) model.Expr {
	switch e := expr.(type) {
	case model.In:
		in := model.In{Factor: model.FactorID(m.factors[e.Factor])}
		for _, v := range e.Values {
			if partner := m.values[e.Factor][v]; partner != unmatched {
				in.Values = append(in.Values, model.ValueID(partner))
			}
		}
		slices.Sort(in.Values)
		return in
	case model.Not:
		return model.Not{Operand: m.condition(e.Operand)}
	case model.And:
		return model.And(m.conditions(e))
	case model.Or:
		return model.Or(m.conditions(e))
	case model.Compare:
		return model.Compare{Left: m.number(e.Left), Relation: e.Relation, Right: m.number(e.Right)}
	}
	return expr
}

func (m *matching) conditions(exprs []model.Expr) []model.Expr {
	others := make([]model.Expr, len(exprs))
	for i, e := range exprs {
		others[i] = m.condition(e)
	}
	return others
}

func (m *matching) number(number model.Number) model.Number {
	switch n := number.(type) {
	case model.Lookup:
		f := m.factors[n.Factor]
		other := model.Lookup{Factor: model.FactorID(f), Numbers: make([]*big.Rat, len(m.to.Factors[f].Values))}
		for v, partner := range m.values[n.Factor] {
			if partner != unmatched {
				other.Numbers[partner] = n.Numbers[v]
			}
		}
		return other
	case model.Count:
		return model.Count(m.conditions(n))
	case model.Arithmetic:
		return model.Arithmetic{Left: m.number(n.Left), Operator: n.Operator, Right: m.number(n.Right)}
	}
	return number
}
