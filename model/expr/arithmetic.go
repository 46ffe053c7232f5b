package expr

import (
	"math/big"
	"strings"

	"pairlab/model"
)

// NotApplicable is the value of a factor that does not apply. A factor of
// numbers that has it can still be calculated with; no comparison holds for it.
const NotApplicable = "n/a"

func (r *Resolver) number(n *Node) model.Number {
	switch n.Kind {
	case FactorNode:
		return r.lookup(n)
	case CountNode:
		return model.Count(r.conditions(n.Args))
	case ArithmeticNode:
		if len(n.Args) == 1 {
			return model.Arithmetic{Left: model.Constant{Value: new(big.Rat)}, Operator: n.Operator(), Right: r.number(n.Args[0])}
		}
		return model.Arithmetic{Left: r.number(n.Args[0]), Operator: n.Operator(), Right: r.number(n.Args[1])}
	}
	value, ok := ParseNumber(n.Text)
	if !ok || n.Kind != NumberNode {
		r.mismatch(n, "a finite number is needed here", `to compare text, put the factor first: [Factor] = "value"`, "")
	}
	return model.Constant{Value: value}
}

// Operator is the operation of an ArithmeticNode.
func (n *Node) Operator() model.Operator {
	switch n.Text {
	case "DIV":
		return model.Quotient
	case "MOD":
		return model.Remainder
	}
	return model.Operator(n.Text[0])
}

func (r *Resolver) lookup(n *Node) model.Number {
	d := r.factor(n)
	if d == nil {
		return nil
	}
	for id, value := range d.values {
		if !value.numeric && !d.factor.Values[id].Negative && !strings.EqualFold(value.text, NotApplicable) {
			r.mismatch(n, excerpt(d.factor.Name)+" cannot be used in a calculation, because of its value "+Quote(excerpt(value.text)),
				"make it a number, or count conditions with COUNT(...)", "")
			return nil
		}
	}
	r.requireOrder(d, n)
	return model.Lookup{Factor: d.id, Numbers: d.numbers()}
}
