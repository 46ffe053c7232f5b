package expr

import (
	"fmt"

	"pairlab/model"
)

const (
	// MaxNesting bounds parentheses and NOTs inside one another, and so the stack of all that walks a rule.
	MaxNesting = 500
	// MaxOperators bounds one run of arithmetic, which is a tree as deep as the run is long.
	MaxOperators = 2000
)

const setRemedy = `write a set as {"a", "b"}`

// Rule reads one rule with its closing semicolon. It consumes at least one
// token, and after a fault it stops where the next rule starts.
func (p *Parser) Rule() (*Node, *model.Diagnostic) {
	start := p.Token.Start
	var rule *Node
	if p.Accept("IF") {
		parts := []*Node{p.Condition()}
		p.Expect("THEN")
		if parts = append(parts, p.Condition()); p.Accept("ELSE") {
			parts = append(parts, p.Condition())
		}
		rule = p.node(IfNode, start, "", parts...)
	} else {
		rule = p.Condition()
	}
	p.Expect(";")
	fault := p.fault
	if p.fault = nil; fault == nil {
		return rule, nil
	}
	if p.Token.Start == start {
		if p.Next(); p.spells(p.Last, ";") {
			return nil, fault
		}
	}
	p.skipRule()
	return nil, fault
}

// Condition reads an expression that is true or false.
func (p *Parser) Condition() *Node { return p.condition(p.implication()) }

// condition fails unless the node just read is true or false.
func (p *Parser) condition(n *Node) *Node {
	switch {
	case n.IsCondition(), n.Kind == CustomNode, p.dialect.Symbolic:
	case n.Kind == StringNode && p.Token.Kind != Word && p.Token.Kind != Operator && p.Token.Kind != Invalid:
		p.fail(
			Token{Start: n.Start, End: n.End},
			"a value alone is not a condition",
			`name its factor, as in [Factor] = "a" or [Factor] IN {"a", "b"}`,
			"",
		)
	default:
		p.unexpected("a comparison", `write one such as [Factor] = "value"`)
	}
	return n
}

// value fails if the node is true or false.
func (p *Parser) value(n *Node) *Node {
	if n.IsCondition() {
		p.fail(Token{Start: n.Start, End: n.End}, "a condition cannot be used as a value", "count it with COUNT(...)", "")
	}
	return n
}

// node makes a node that ends with the last token consumed.
func (p *Parser) node(kind NodeKind, start int, text string, args ...*Node) *Node {
	const largestBatch = 256
	if len(p.nodes) == cap(p.nodes) {
		p.nodes = make([]Node, 0, min(2*cap(p.nodes)+4, largestBatch))
	}
	p.nodes = append(p.nodes, Node{Kind: kind, Start: start, End: max(start, p.Last.End), Text: text, Args: args})
	return &p.nodes[len(p.nodes)-1]
}

// nested reads one level deeper.
func (p *Parser) nested(read func(*Parser) *Node) *Node {
	if p.depth >= MaxNesting {
		p.Fail(fmt.Sprintf("the rule is nested more than %d deep", MaxNesting), "split it into several rules")
		return p.node(BadNode, p.Token.Start, "")
	}
	p.depth++
	n := read(p)
	p.depth--
	return n
}

// logical picks the dialect's spelling of a logical operator.
func (p *Parser) logical(word, symbol string) string {
	if p.dialect.Symbolic {
		return symbol
	}
	return word
}

func (p *Parser) implication() *Node {
	start := p.Token.Start
	n := p.chain(OrNode, p.logical("OR", "||"), (*Parser).conjunction)
	// As in NIST's grammar, a => b => c is (a => b) => c.
	for count := 0; p.dialect.Symbolic && p.Accept("=>"); count++ {
		p.limitChain(count)
		n = p.node(IfNode, start, "", n, p.chain(OrNode, "||", (*Parser).conjunction))
	}
	return n
}

func (p *Parser) limitChain(count int) {
	if count == MaxNesting {
		p.Fail(fmt.Sprintf("the chain has more than %d steps", MaxNesting), "split it into several rules")
	}
}

func (p *Parser) conjunction() *Node {
	return p.chain(AndNode, p.logical("AND", "&&"), (*Parser).negation)
}

func (p *Parser) chain(kind NodeKind, joint string, read func(*Parser) *Node) *Node {
	start := p.Token.Start
	first := read(p)
	if !p.Is(joint) {
		return first
	}
	args := append(make([]*Node, 0, 2), p.condition(first))
	for p.Accept(joint) {
		args = append(args, p.condition(read(p)))
	}
	return p.node(kind, start, "", args...)
}

func (p *Parser) negation() *Node {
	if start := p.Token.Start; p.Accept(p.logical("NOT", "!")) || p.dialect.Symbolic && p.Accept("~") {
		return p.node(NotNode, start, "", p.condition(p.nested((*Parser).negation)))
	}
	return p.comparison()
}

func (p *Parser) comparison() *Node {
	start := p.Token.Start
	left := p.sum()
	if p.dialect.Symbolic {
		return p.symbolicComparison(start, left)
	}
	if left.IsCondition() {
		return left
	}
	if relation := p.relation(); relation != "" {
		n := p.node(CompareNode, start, relation, left, p.value(p.sum()))
		if p.Is("<") || p.Is("<=") || p.Is(">") || p.Is(">=") {
			p.Fail("comparisons cannot be chained", "join two with AND, as in [N] > 1 AND [N] < 9")
		}
		return n
	}
	var not string
	if p.Accept("NOT") {
		not = negated
	}
	switch {
	case p.Accept("LIKE"):
		return p.node(LikeNode, start, not, left, p.value(p.operand()))
	case p.Accept("IN"):
		return p.node(InNode, start, not, p.set(left)...)
	case not != "":
		p.unexpected("IN or LIKE", "write <> for not equal")
	}
	return left
}

// symbolicComparison lets = and != compare conditions too, as in a = (n > 1) or a = !b.
func (p *Parser) symbolicComparison(start int, left *Node) *Node {
	for count := 0; p.Token.Kind == Operator; count++ {
		relation := p.relation()
		p.limitChain(count)
		switch relation {
		case "":
			return left
		case "=", "<>":
			left = p.node(CompareNode, start, relation, left, p.negatedSum())
		default:
			left = p.node(CompareNode, start, relation, p.value(left), p.value(p.sum()))
		}
	}
	return left
}

func (p *Parser) negatedSum() *Node {
	if start := p.Token.Start; p.Accept("!") || p.Accept("~") {
		return p.node(NotNode, start, "", p.nested((*Parser).negatedSum))
	}
	return p.sum()
}

func (p *Parser) relation() string {
	for _, relation := range [...]string{"=", "<>", "<", "<=", ">", ">="} {
		if p.Accept(relation) {
			return relation
		}
	}
	for _, relation := range p.dialect.Relations {
		if p.Accept(relation) {
			return relation
		}
	}
	switch {
	case p.dialect.Symbolic && p.Accept("=="):
		return "="
	case p.dialect.Symbolic && p.Accept("!="):
		return "<>"
	}
	return ""
}

// set reads {a, b, ...} and returns its members after the subject.
func (p *Parser) set(subject *Node) []*Node {
	args := []*Node{subject}
	for more := p.Expect("{"); more; more = p.Accept(",") {
		member := p.operand()
		if !member.IsLiteral() && member.Kind != CustomNode {
			p.fail(Token{Start: member.Start, End: member.End}, "a set holds only values", "compare factors with =", "")
		}
		args = append(args, member)
	}
	if !p.Accept("}") {
		p.unexpected("a comma or }", setRemedy)
	}
	return args
}

func (p *Parser) sum() *Node { return p.arithmetic((*Parser).product, "+", "-") }

func (p *Parser) product() *Node {
	return p.arithmetic((*Parser).operand, "*", "/", "DIV", p.logical("MOD", "%"))
}

func (p *Parser) arithmetic(read func(*Parser) *Node, operators ...string) *Node {
	start := p.Token.Start
	left := read(p)
	for count := 0; ; count++ {
		operator := p.acceptOneOf(operators)
		switch operator {
		case "":
			return left
		case "%":
			operator = "MOD"
		}
		if count == MaxOperators {
			p.Fail(fmt.Sprintf("the calculation has more than %d steps", MaxOperators), "shorten it")
		}
		left = p.node(ArithmeticNode, start, operator, p.value(left), p.value(read(p)))
	}
}

func (p *Parser) acceptOneOf(spellings []string) string {
	for _, spelling := range spellings {
		if p.Accept(spelling) {
			return spelling
		}
	}
	return ""
}
