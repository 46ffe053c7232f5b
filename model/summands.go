package model

import (
	"iter"
	"math/big"
)

// Summands yields the parts that add up to a number times a scale, each with its own scale.
// It looks through sums, differences, and products and quotients with a constant.
func Summands(n Number, scale *big.Rat) iter.Seq2[Number, *big.Rat] {
	return func(yield func(Number, *big.Rat) bool) { summands(n, scale, yield) }
}

func summands(number Number, scale *big.Rat, yield func(Number, *big.Rat) bool) bool {
	n, isArithmetic := number.(Arithmetic)
	left, leftFixed := n.Left.(Constant)
	right, rightFixed := n.Right.(Constant)
	switch {
	case !isArithmetic:
	case n.Operator == Add:
		return summands(n.Left, scale, yield) && summands(n.Right, scale, yield)
	case n.Operator == Subtract:
		return summands(n.Left, scale, yield) && summands(n.Right, new(big.Rat).Neg(scale), yield)
	case n.Operator == Multiply && leftFixed:
		return summands(n.Right, Multiply.Apply(scale, left.Value), yield)
	case rightFixed && (n.Operator == Multiply || n.Operator == Divide && right.Value.Sign() != 0):
		return summands(n.Left, n.Operator.Apply(scale, right.Value), yield)
	}
	return yield(number, scale)
}
