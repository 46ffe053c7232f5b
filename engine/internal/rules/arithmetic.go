package rules

import (
	"context"
	"math/big"

	"pairlab/model"
)

// MaxArithmeticSteps bounds the work on one model's sums and products, so that
// a refusal comes within a second. A sum of ten factors of a hundred values
// each takes a quarter of it.
const MaxArithmeticSteps = 2_000_000

// pollInterval is how many cheap steps pass between looks at a context.
const pollInterval = 256

// lowering turns a model's conditions into literals of a circuit.
type lowering struct {
	*circuit
	ctx   context.Context
	model *model.Model
	steps int
}

// spend counts work, and reports whether more may be done.
func (b *lowering) spend(steps int) bool {
	before := b.steps
	b.steps += steps
	if before/pollInterval != b.steps/pollInterval && b.ctx.Err() != nil {
		b.steps += MaxArithmeticSteps
	}
	return !b.exhausted()
}

func (b *lowering) exhausted() bool { return b.steps > MaxArithmeticSteps }

func (b *lowering) condition(expr model.Expr) literal {
	switch e := expr.(type) {
	case model.In:
		return b.in(e.Factor, e.Values)
	case model.Not:
		return b.condition(e.Operand).not()
	case model.And:
		return b.and(b.conditions(e)...)
	case model.Or:
		return b.or(b.conditions(e)...)
	case model.Compare:
		if l, done := b.tabulate(e); done {
			return l
		}
		terms := b.terms(nil, e.Left, big.NewRat(1, 1))
		return b.compare(b.terms(terms, e.Right, big.NewRat(-1, 1)), e.Relation)
	}
	panic("rules: a condition of a kind that package model does not define")
}

func (b *lowering) conditions(exprs []model.Expr) []literal {
	literals := make([]literal, len(exprs))
	for i, e := range exprs {
		literals[i] = b.condition(e)
	}
	return literals
}

// outcome is one number that a term can come to, and when it does.
type outcome struct {
	number *big.Rat
	when   literal
}

// term lists outcomes, of which exactly one holds. An outcome's number is nil
// where the term has no value, as after a division by zero.
type term []outcome

func constant(number *big.Rat) term { return term{{number, always}} }

// terms appends a number, times a scale, as a sum of as many terms as it has.
// Keeping them apart lets compare forget each once the answer is certain.
func (b *lowering) terms(into []term, number model.Number, scale *big.Rat) []term {
	for summand, scale := range model.Summands(number, scale) {
		count, isCount := summand.(model.Count)
		if !isCount {
			into = append(into, b.combine(b.term(summand), model.Multiply, constant(scale)))
		}
		for _, l := range b.conditions(count) {
			into = append(into, indicator(l, scale))
		}
	}
	return into
}

func indicator(l literal, worth *big.Rat) term { return term{{worth, l}, {new(big.Rat), l.not()}} }

func (b *lowering) term(number model.Number) term {
	switch n := number.(type) {
	case model.Constant:
		return constant(n.Value)
	case model.Lookup:
		var t term
		for v, value := range n.Numbers {
			t = append(t, outcome{value, b.is(n.Factor, model.ValueID(v))})
		}
		return t
	case model.Count:
		t := constant(new(big.Rat))
		for _, l := range b.conditions(n) {
			t = b.combine(t, model.Add, indicator(l, big.NewRat(1, 1)))
		}
		return t
	case model.Arithmetic:
		return b.combine(b.term(n.Left), n.Operator, b.term(n.Right))
	}
	panic("rules: a number of a kind that package model does not define")
}

// combineCost is the price in steps of one operation on fractions.
const combineCost = 4

// combine applies an operator to each pair of outcomes, merging equal results.
func (b *lowering) combine(left term, operator model.Operator, right term) term {
	var result term
	var ways [][]literal
	position := map[string]int{}
	for _, l := range left {
		for _, r := range right {
			number := operator.Apply(l.number, r.number)
			key := ""
			if number != nil {
				key = number.RatString()
			}
			if !b.spend(combineCost + len(key)/8) {
				return nil
			}
			if _, ok := position[key]; !ok {
				position[key] = len(result)
				result = append(result, outcome{number: number})
				ways = append(ways, nil)
			}
			ways[position[key]] = append(ways[position[key]], b.and(l.when, r.when))
		}
	}
	for i := range result {
		result[i].when = b.or(ways[i]...)
	}
	return result
}
