package model

import "slices"

// Mentions lists the factors that a condition reads, in order.
func Mentions(e Expr) []FactorID {
	factors := exprFactors(nil, e)
	slices.Sort(factors)
	return slices.Compact(factors)
}

func exprFactors(into []FactorID, operands ...Expr) []FactorID {
	for _, operand := range operands {
		switch e := operand.(type) {
		case In:
			into = append(into, e.Factor)
		case Not:
			into = exprFactors(into, e.Operand)
		case And:
			into = exprFactors(into, e...)
		case Or:
			into = exprFactors(into, e...)
		case Compare:
			into = numberFactors(numberFactors(into, e.Left), e.Right)
		}
	}
	return into
}

func numberFactors(into []FactorID, number Number) []FactorID {
	switch n := number.(type) {
	case Lookup:
		return append(into, n.Factor)
	case Count:
		return exprFactors(into, n...)
	case Arithmetic:
		return numberFactors(numberFactors(into, n.Left), n.Right)
	}
	return into
}
