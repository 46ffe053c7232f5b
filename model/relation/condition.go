package relation

import (
	"fmt"

	"pairlab/model"
	"pairlab/model/expr"
)

// The words that relations add to the rule language. Each but the first two is the Text of an expr.CustomNode.
const (
	subset   = "SUBSET"
	superset = "SUPERSET"

	oldField   = "OLD"
	newField   = "NEW"
	inputField = "INPUT"
	same       = "SAME"
	larger     = "MORE"
	smaller    = "LESS"
	size       = "SIZE"
	rowCount   = "ROWS"
	null       = "NULL"
	truth      = "TRUE"
	falsehood  = "FALSE"
	list       = "{"
)

// Condition is a precondition or a check.
type Condition struct {
	// inputs and outputs are the names that it reads.
	inputs, outputs []Word

	root *expr.Node
	// text is the whole file, which the nodes' offsets refer to.
	text string
}

func readsOutput(n *expr.Node) bool { return reads(n, oldField) || reads(n, newField) }

func reads(root *expr.Node, output string) (found bool) {
	root.Walk(func(n *expr.Node) bool {
		found = found || is(n, output) || comparesRuns(n)
		return !found
	})
	return found
}

// comparesRuns reports whether a node stands for both outputs, or for the same fields of both.
func comparesRuns(n *expr.Node) bool { return is(n, same) || is(n, larger) || is(n, smaller) }

func is(n *expr.Node, word string) bool { return n.Kind == expr.CustomNode && n.Text == word }

func (c *Condition) spell(n *expr.Node) string {
	return model.Squeezed(c.text[n.Start:n.End])
}

func (r *reader) condition() *Condition {
	c := &Condition{root: r.Condition(), text: r.text}
	c.root.Walk(func(n *expr.Node) bool {
		if n.Kind == expr.CompareNode && !r.faulty() && readsOutput(n) &&
			model.Fold(c.spell(n.Args[0])) == model.Fold(c.spell(n.Args[1])) {
			r.failAtLast(c.spell(n.Args[0])+" is compared with itself, which tests nothing",
				"compare NEW [field] with OLD [field], or with a value")
		}
		names := &c.outputs
		if is(n, inputField) {
			names = &c.inputs
		}
		for _, arg := range n.Args {
			if arg.Kind == expr.FactorNode {
				*names = append(*names, Word{arg.Text, r.locator.Span(arg.Start, arg.End)})
			}
		}
		return true
	})
	return c
}

// operand reads what relations add to the operands of the rule language.
func (r *reader) operand(*expr.Parser) *expr.Node {
	if r.follows(subset) || r.follows(superset) {
		r.Accept("OF")
	}
	start := r.Token.Start
	switch {
	case r.Is("IsNegative"), r.Is("IsPositive"):
		r.Fail(r.raw()+" is for the rules of a model", "compare the setting with its values")
	case r.anchored && (r.Is(oldField) || r.Is(newField) || r.Is(same) || r.Is(larger) || r.Is(smaller)):
		r.Fail("an anchor has only one output, so "+r.raw()+" means nothing here", "write a field as [name]")
	case r.Accept(size):
		return r.custom(start, size, r.reference())
	case r.Accept(rowCount):
		return r.custom(start, rowCount)
	case (r.Is(larger) || r.Is(smaller)) && !r.follows("NOT"):
		r.Fail(r.raw()+" stands only after NOT", "for a strict order, compare NEW [field] with OLD [field] by > or <")
	case r.Is(same), r.Is(larger), r.Is(smaller):
		return r.bothRuns(start, choose(r, "", same, larger, smaller))
	case r.Token.Kind == expr.Name, r.Is(oldField), r.Is(newField), r.Is(inputField):
		return r.reference()
	}
	return r.constant(0)
}

func (r *reader) custom(start int, word string, args ...*expr.Node) *expr.Node {
	return &expr.Node{Kind: expr.CustomNode, Start: start, End: max(start, r.Last.End), Text: word, Args: args}
}

func (r *reader) fieldNode() *expr.Node {
	name := r.field()
	return &expr.Node{Kind: expr.FactorNode, Start: name.Span.Start, End: name.Span.End, Text: name.Text}
}

// reference reads a name, and settles what it belongs to.
func (r *reader) reference() *expr.Node {
	start, owner := r.Token.Start, inputField
	switch {
	case r.Accept(inputField):
	case r.anchored, r.Accept(oldField):
		owner = oldField
	case r.Accept(newField):
		owner = newField
	}
	return r.custom(start, owner, r.fieldNode())
}

func (r *reader) bothRuns(start int, word string) *expr.Node {
	var fields []*expr.Node
	for more := r.Token.Kind == expr.Name; more; more = r.Accept(",") {
		fields = append(fields, r.fieldNode())
	}
	return r.custom(start, word, fields...)
}

// constant reads NULL, TRUE, FALSE or a list; it gives nil for anything else.
func (r *reader) constant(depth int) *expr.Node {
	start := r.Token.Start
	for _, word := range []string{null, truth, falsehood} {
		if r.Accept(word) {
			return r.custom(start, word)
		}
	}
	if depth == MaxDepth {
		r.Fail(fmt.Sprintf("the list is nested more than %d deep", MaxDepth), "compare its parts")
	}
	if !r.Accept(list) {
		return nil
	}
	var items []*expr.Node
	for more := !r.Is("}"); more; more = r.Accept(",") {
		items = append(items, r.item(depth+1))
	}
	r.expect("}", `{"a", "b"}`)
	return r.custom(start, list, items...)
}

func (r *reader) item(depth int) *expr.Node {
	if n := r.constant(depth); n != nil {
		return n
	}
	n := &expr.Node{Kind: expr.StringNode, Start: r.Token.Start}
	if r.Token.Kind == expr.String {
		n.Text = r.token(expr.String, "", "").Text
	} else {
		n.Kind = expr.NumberNode
		_, n.Text = r.number()
	}
	n.End = max(n.Start, r.Last.End)
	return n
}
