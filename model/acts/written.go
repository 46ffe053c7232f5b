package acts

import (
	"strings"

	"pairlab/model/expr"
)

// binding is how tightly an operator holds its operands.
type binding int

const (
	loosest binding = iota
	conjunction
	comparison
	additive
	multiplicative
	tightest
)

// written spells a node, in parentheses if it binds more loosely than its place needs.
func written(n *expr.Node, needed binding) string {
	all := func(joint string, level binding) string {
		parts := make([]string, len(n.Args))
		for i, arg := range n.Args {
			parts[i] = written(arg, level)
		}
		return strings.Join(parts, joint)
	}
	text, level := n.Text, tightest
	switch n.Kind {
	case expr.FactorNode:
		text = expr.Bracket(n.Text)
	case expr.StringNode:
		text = expr.Quote(n.Text)
	case expr.IfNode:
		text, level = "NOT "+written(n.Args[0], additive)+" OR "+written(n.Args[1], loosest), loosest
	case expr.OrNode:
		text, level = all(" OR ", loosest), loosest
	case expr.AndNode:
		text, level = all(" AND ", conjunction), conjunction
	case expr.NotNode:
		text, level = "NOT "+written(n.Args[0], additive), comparison
	case expr.CompareNode:
		text, level = all(" "+n.Text+" ", additive), comparison
	case expr.CountNode:
		text = "COUNT(" + all(", ", loosest) + ")"
	case expr.ArithmeticNode:
		text, level = writtenArithmetic(n)
	}
	if level < needed {
		return "(" + text + ")"
	}
	return text
}

func writtenArithmetic(n *expr.Node) (string, binding) {
	if len(n.Args) == 1 {
		return n.Text + written(n.Args[0], tightest), tightest
	}
	level := multiplicative
	if n.Text == "+" || n.Text == "-" {
		level = additive
	}
	return written(n.Args[0], level) + " " + n.Text + " " + written(n.Args[1], level+1), level
}
