package rules

import (
	"math/big"
	"slices"

	"pairlab/model"
)

// mostTabulated is the most combinations of its factors for which a comparison is worked out one by one.
const mostTabulated = 2_000_000

// tabulation lowers a comparison by trying each combination of its factors. For products that gives
// a far smaller circuit than a list of outcomes does, since it keeps only what decides the answer.
type tabulation struct {
	*lowering
	factors []model.FactorID
	row     model.Row
	// numbers has each distinct number once, so that an operation on two of them is done once. The first is nil.
	numbers []*big.Rat
	ids     map[string]numberID
	holds   func() bool
}

type numberID uint32

// tabulate reports false for a sum, which has a better way, and where the combinations are too many.
func (b *lowering) tabulate(e model.Compare) (literal, bool) {
	difference, linear := model.Arithmetic{Left: e.Left, Operator: model.Subtract, Right: e.Right}, true
	for summand := range model.Summands(difference, big.NewRat(1, 1)) {
		_, isProduct := summand.(model.Arithmetic)
		linear = linear && !isProduct
	}
	if linear {
		return never, false
	}
	t := &tabulation{lowering: b, factors: model.Mentions(e), numbers: []*big.Rat{nil}, ids: map[string]numberID{}}
	combinations := 1
	for _, f := range t.factors {
		if combinations *= b.sizes[f]; combinations > mostTabulated {
			return never, false
		}
	}
	slices.Sort(t.factors)
	t.row = make(model.Row, len(b.sizes))
	left, right := t.evaluator(e.Left), t.evaluator(e.Right)
	t.holds = memoized(left, right, func(x, y numberID) bool {
		return x != 0 && y != 0 && e.Relation.Accepts(t.numbers[x].Cmp(t.numbers[y]))
	})
	return t.from(0), true
}

// from returns the condition on the factors from a depth on, given the row's values for those before.
func (t *tabulation) from(depth int) literal {
	if depth == len(t.factors) {
		if t.holds() {
			return always
		}
		return never
	}
	f := t.factors[depth]
	if !t.spend(1 + t.sizes[f]/4) {
		return never
	}
	var targets []literal
	var values [][]model.ValueID
	// Only the model's own values stand for numbers, not the one that a Variant adds to a result.
	for v := range model.ValueID(len(t.model.Factors[f].Values)) {
		t.row[f] = v
		target := t.from(depth + 1)
		i := slices.Index(targets, target)
		if i < 0 {
			i, targets, values = len(targets), append(targets, target), append(values, nil)
		}
		values[i] = append(values[i], v)
	}
	for i, target := range targets {
		targets[i] = t.and(t.in(f, values[i]), target)
	}
	return t.or(targets...)
}

func (t *tabulation) idOf(number *big.Rat) numberID {
	if number == nil {
		return 0
	}
	key := number.RatString()
	id, known := t.ids[key]
	if t.spend(1 + len(key)/8); !known {
		id = numberID(len(t.numbers))
		t.numbers, t.ids[key] = append(t.numbers, number), id
	}
	return id
}

// evaluator returns a function that gives a number's value on the row.
func (t *tabulation) evaluator(number model.Number) func() numberID {
	switch n := number.(type) {
	case model.Constant:
		id := t.idOf(n.Value)
		return func() numberID { return id }
	case model.Lookup:
		ids := make([]numberID, len(n.Numbers))
		for v, value := range n.Numbers {
			ids[v] = t.idOf(value)
		}
		return func() numberID { return ids[t.row[n.Factor]] }
	case model.Arithmetic:
		return memoized(t.evaluator(n.Left), t.evaluator(n.Right), func(x, y numberID) numberID {
			if t.exhausted() {
				return 0
			}
			return t.idOf(n.Operator.Apply(t.numbers[x], t.numbers[y]))
		})
	}
	return func() numberID { return t.idOf(number.Of(t.row)) }
}

// memoized applies an operation to two operands, once for each pair of their values.
func memoized[T any](left, right func() numberID, apply func(x, y numberID) T) func() T {
	known := map[uint64]T{}
	// An operand mostly stays the same from one row to the next.
	last, result := ^uint64(0), *new(T)
	return func() T {
		x, y := left(), right()
		if key := uint64(x)<<32 | uint64(y); key != last {
			var found bool
			if result, found = known[key]; !found {
				result = apply(x, y)
				known[key] = result
			}
			last = key
		}
		return result
	}
}
