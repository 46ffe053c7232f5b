package enginetest

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"

	"pairlab/model"
)

// Options names what a random model may have beside factors and rules.
type Options struct {
	Negatives, Results, Groups, Orders bool
	// Contradictions allows a model with no valid row.
	Contradictions bool
	// Clashes allows rules that ask for different results in one row.
	Clashes bool
}

// Shape returns a model without rules whose factors, F1, F2 and so on, have
// these numbers of values, named 0, 1 and so on.
func Shape(sizes ...int) *model.Model {
	m := &model.Model{}
	for f, size := range sizes {
		factor := model.Factor{Name: fmt.Sprintf("F%d", f+1)}
		for v := range size {
			factor.Values = append(factor.Values, model.Value{Name: strconv.Itoa(v)})
		}
		m.Factors = append(m.Factors, factor)
	}
	return m
}

// Model returns a model of three to six small factors, with rules of every kind.
func Model(seed uint64, o Options) *model.Model {
	g := generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	for {
		sizes := make([]int, 3+g.IntN(4))
		for f := range sizes {
			sizes[f] = []int{1, 2, 2, 2, 2, 3, 3, 3, 4, 5}[g.IntN(10)]
		}
		g.model = Shape(sizes...)
		g.decorate(o)
		for i := range g.IntN(6) {
			rule := model.Rule{Text: fmt.Sprintf("rule %d", i+1), Expr: g.rule(), Off: g.IntN(12) == 0}
			g.model.Rules = append(g.model.Rules, rule)
		}
		if (o.Contradictions || len(ValidRows(g.model)) > 0) && (o.Clashes || !o.Results || !HasClash(g.model)) {
			return g.model
		}
	}
}

type generator struct {
	*rand.Rand
	model *model.Model
}

func (g generator) decorate(o Options) {
	var inputs []model.FactorID
	for f := range g.model.Factors {
		factor := &g.model.Factors[f]
		factor.Result = o.Results && f >= 2 && g.IntN(3) == 0
		if o.Negatives && len(factor.Values) > 1 && g.IntN(2) == 0 {
			factor.Values[g.IntN(len(factor.Values))].Negative = true
		}
		if factor.Result {
			continue
		}
		if inputs = append(inputs, model.FactorID(f)); o.Orders {
			factor.Order = model.Strength(g.IntN(4))
		}
	}
	for o.Groups && len(g.model.Groups) < 3 && g.IntN(3) > 0 {
		g.Shuffle(len(inputs), func(i, j int) { inputs[i], inputs[j] = inputs[j], inputs[i] })
		members := slices.Clone(inputs[:1+g.IntN(len(inputs))])
		g.model.Groups = append(g.model.Groups, model.Group{Factors: members, Strength: model.Strength(g.IntN(len(members) + 1))})
	}
}

func (g generator) rule() model.Expr {
	if g.IntN(4) == 0 {
		return g.condition(3)
	}
	return model.Or{model.Not{Operand: g.condition(1)}, g.condition(2)}
}

func (g generator) condition(depth int) model.Expr {
	if depth == 0 {
		return g.in()
	}
	switch g.IntN(8) {
	case 0:
		return model.Not{Operand: g.condition(depth - 1)}
	case 1, 2:
		return model.And(g.conditions(depth - 1))
	case 3, 4:
		return model.Or(g.conditions(depth - 1))
	case 5:
		relations := []model.Relation{model.Equal, model.NotEqual, model.Less, model.LessOrEqual, model.Greater, model.GreaterOrEqual}
		return model.Compare{Left: g.number(depth), Relation: relations[g.IntN(len(relations))], Right: g.number(depth - 1)}
	}
	return g.in()
}

func (g generator) conditions(depth int) []model.Expr {
	conditions := make([]model.Expr, 2+g.IntN(3))
	for i := range conditions {
		conditions[i] = g.condition(depth)
	}
	return conditions
}

func (g generator) factor() (model.FactorID, int) {
	f := g.IntN(len(g.model.Factors))
	return model.FactorID(f), len(g.model.Factors[f].Values)
}

func (g generator) in() model.Expr {
	f, size := g.factor()
	in, sure := model.In{Factor: f}, g.IntN(size)
	for v := range size {
		if v == sure || size > 2 && g.IntN(4) == 0 {
			in.Values = append(in.Values, model.ValueID(v))
		}
	}
	return in
}

func (g generator) number(depth int) model.Number {
	switch kind := g.IntN(6); {
	case kind == 0:
		return model.Constant{Value: g.fraction()}
	case kind == 1 && depth > 0:
		return model.Count(g.conditions(depth - 1))
	case kind <= 3 && depth > 0:
		operators := []model.Operator{model.Add, model.Add, model.Subtract, model.Multiply, model.Divide, model.Quotient, model.Remainder}
		return model.Arithmetic{Left: g.number(depth - 1), Operator: operators[g.IntN(len(operators))], Right: g.number(depth - 1)}
	}
	f, size := g.factor()
	numbers := make([]*big.Rat, size)
	for v := range numbers {
		if g.IntN(12) > 0 {
			numbers[v] = g.fraction()
		}
	}
	return model.Lookup{Factor: f, Numbers: numbers}
}

func (g generator) fraction() *big.Rat {
	return big.NewRat(int64(g.IntN(6)-1), []int64{1, 1, 1, 2, 3}[g.IntN(5)])
}
