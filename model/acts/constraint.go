package acts

import (
	"fmt"
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/expr"
)

// translator rewrites ACTS constraints in the rule language.
type translator struct {
	model    *model.Model
	scope    *expr.Scope
	resolver *expr.Resolver
}

// rule translates a constraint. A fault's offsets lie in the constraint's text.
func (t translator) rule(text string) (string, *model.Diagnostic) {
	p := expr.NewParser(text, 0, len(text), expr.Dialect{Symbolic: true, Operand: t.word})
	tree := p.Condition()
	if p.Accept(";"); p.Token.Kind != expr.End {
		p.Fail("the constraint should end here", "join conditions with &&, || or =>")
	}
	if fault, failed := p.Fault(); failed {
		return "", &fault
	}
	tree = t.condition(tree)
	if _, faults := t.resolver.Resolve(tree); faults.Err() != nil {
		return "", &faults[0]
	}
	if tree.Kind == expr.IfNode {
		return fmt.Sprintf("IF %s THEN %s;", written(tree.Args[0], loosest), written(tree.Args[1], loosest)), nil
	}
	return expr.AsRule(written(tree, loosest)), nil
}

// word reads a bare name: a parameter if there is one so named, and else a value.
func (t translator) word(p *expr.Parser) *expr.Node {
	if p.Token.Kind != expr.Word {
		return nil
	}
	n := &expr.Node{Kind: expr.StringNode, Start: p.Token.Start, End: p.Token.End, Text: p.Text()}
	if f, ok := t.scope.Factor(n.Text); ok && (t.model.Factors[f].Name == n.Text || !isTruthValue(n)) {
		n.Kind = expr.FactorNode
	}
	p.Next()
	return n
}

func isTruthValue(n *expr.Node) bool {
	return n.Kind == expr.StringNode && (strings.EqualFold(n.Text, "true") || strings.EqualFold(n.Text, "false"))
}

// like makes a node that stands where another does.
func like(place *expr.Node, kind expr.NodeKind, text string, args ...*expr.Node) *expr.Node {
	return &expr.Node{Kind: kind, Start: place.Start, End: place.End, Text: text, Args: args}
}

// condition brings a tree into the shape that the rule language allows.
func (t translator) condition(n *expr.Node) *expr.Node {
	switch {
	case n.Kind == expr.CompareNode && slices.ContainsFunc(n.Args, (*expr.Node).IsCondition):
		// Counting each side keeps a nest of these as short as it was written.
		for i, side := range n.Args {
			n.Args[i] = like(side, expr.CountNode, "", t.condition(side))
		}
		return n
	case n.Kind == expr.CompareNode:
		return t.comparison(n)
	case isTruthValue(n):
		zero := like(n, expr.NumberNode, "0")
		if strings.EqualFold(n.Text, "true") {
			return like(n, expr.CompareNode, "=", zero, zero)
		}
		return like(n, expr.CompareNode, "<>", zero, zero)
	case !n.IsCondition():
		return t.comparison(like(n, expr.CompareNode, "=", n, like(n, expr.StringNode, "true")))
	}
	for i, arg := range n.Args {
		n.Args[i] = t.condition(arg)
	}
	return n
}

func (t translator) comparison(n *expr.Node) *expr.Node {
	if n.Args[0].IsLiteral() && n.Args[1].Kind == expr.FactorNode {
		slices.Reverse(n.Args)
		n.Text = strings.NewReplacer("<>", "<>", "<", ">", ">", "<").Replace(n.Text)
	}
	left, right := n.Args[0], n.Args[1]
	if left.Kind == expr.StringNode && !isTruthValue(left) {
		// A word that is no parameter, where one must stand, is a misspelt one.
		left.Kind = expr.FactorNode
	}
	f, known := t.scope.Factor(left.Text)
	if left.Kind != expr.FactorNode || !known || !right.IsLiteral() {
		t.calculation(left)
		t.calculation(right)
		return n
	}
	t.agree(f, right)
	if right.Kind == expr.NumberNode && t.scope.Named(f, right) == nil {
		// ACTS lets a number that is not among the values be simply unequal to each.
		switch n.Text {
		case "=":
			return like(n, expr.AndNode, "", like(n, n.Kind, ">=", left, right), like(n, n.Kind, "<=", left, right))
		case "<>":
			return like(n, expr.OrNode, "", like(n, n.Kind, "<", left, right), like(n, n.Kind, ">", left, right))
		}
	}
	return n
}

// agree gives a literal the type and spelling of the factor that it is compared with.
func (t translator) agree(f model.FactorID, literal *expr.Node) {
	if isTruthValue(literal) && t.scope.Named(f, literal) == nil {
		for _, value := range t.model.Factors[f].Values {
			if strings.EqualFold(value.Name, literal.Text) {
				literal.Text = value.Name
			}
		}
	}
	literal.Kind = expr.StringNode
	if _, isNumber := expr.ParseFloat(literal.Text); isNumber && t.scope.Numeric(f) {
		literal.Kind = expr.NumberNode
	}
}

// calculation makes each division of whole numbers drop its remainder, as in
// ACTS, and reports whether the node is a whole number.
func (t translator) calculation(n *expr.Node) (whole bool) {
	isWhole := func(text string) bool { return !strings.Contains(text, ".") }
	if f, ok := t.scope.Factor(n.Text); ok && n.Kind == expr.FactorNode {
		return !slices.ContainsFunc(t.model.Factors[f].Values, func(v model.Value) bool { return !isWhole(v.Name) })
	}
	whole = isWhole(n.Text)
	for _, arg := range n.Args {
		if arg.Kind == expr.StringNode {
			arg.Kind = expr.FactorNode
		}
		whole = t.calculation(arg) && whole
	}
	if whole && n.Kind == expr.ArithmeticNode && n.Text == "/" {
		n.Text = "DIV"
	}
	return whole
}
