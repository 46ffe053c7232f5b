package expr

import (
	"strings"

	"pairlab/model"
)

func (p *Parser) operand() *Node {
	start := p.Token.Start
	if p.fault != nil {
		return p.node(BadNode, start, "")
	}
	if p.dialect.Operand != nil {
		if n := p.dialect.Operand(p); n != nil {
			return n
		}
	}
	switch {
	case p.Token.Kind == Name:
		return p.leaf(FactorNode)
	case p.Token.Kind == String:
		return p.leaf(StringNode)
	case p.Token.Kind == Number, p.Is("inf"), p.Is("infinity"), p.Is("nan"):
		return p.leaf(NumberNode)
	case p.Is("-"), p.Is("+"):
		return p.signed()
	case p.Accept("("):
		n := p.nested((*Parser).implication)
		if !p.Accept(")") {
			p.unexpected(")", "close each ( that the rule opens")
		}
		return n
	case p.Accept(isNegative):
		return p.sign(start, isNegative)
	case p.Accept(isPositive):
		return p.sign(start, isPositive)
	case p.Accept("COUNT"):
		return p.nested((*Parser).count)
	case p.Is("AT"), p.Is("EXACTLY"):
		return p.nested((*Parser).cardinality)
	}
	p.missingOperand()
	return p.node(BadNode, start, "")
}

func (p *Parser) missingOperand() {
	word := p.raw(p.Token)
	afterRelation := p.Last.Kind == Operator || p.spells(p.Last, "{") || p.spells(p.Last, ",") || p.spells(p.Last, "LIKE")
	switch {
	case p.Token.Kind != Word || strings.HasPrefix(p.scanner.text[p.Token.End:], `"`):
		p.unexpected("a factor or a value", `write a factor as [Name] and text as "value"`)
	case afterRelation:
		p.fail(p.Token, excerpt(word)+" has no quotes", "write "+Quote(excerpt(word)), Quote(word))
	default:
		p.fail(p.Token, excerpt(word)+" is not a keyword", "write a factor as "+Bracket(excerpt(word)), Bracket(word))
	}
}

func (p *Parser) leaf(kind NodeKind) *Node {
	start, text := p.Token.Start, p.Text()
	p.Next()
	return p.node(kind, start, text)
}

// signed reads an operand after + or -. A number takes the sign into itself.
func (p *Parser) signed() *Node {
	start, sign := p.Token.Start, p.Text()
	p.Next()
	n := p.value(p.nested((*Parser).operand))
	if n.Kind == NumberNode && n.Start == start+len(sign) && n.Text[0] != '-' && n.Text[0] != '+' {
		return p.node(NumberNode, start, sign+n.Text)
	}
	return p.node(ArithmeticNode, start, sign, n)
}

// sign reads the rest of IsNegative(Name), in which the name stands bare.
func (p *Parser) sign(start int, function string) *Node {
	if !p.Is("(") {
		p.Expect("(")
		return p.node(BadNode, start, "")
	}
	from := p.Token.End
	length := strings.IndexAny(p.scanner.text[from:], ");")
	if length < 0 || p.scanner.text[from+length] != ')' {
		p.Fail(function+"( has no closing )", "add one after the factor's name")
		return p.node(BadNode, start, "")
	}
	inside := p.scanner.text[from : from+length]
	p.scanner.at = from + length
	p.Next()
	p.Expect(")")
	name := strings.TrimSpace(inside)
	if name == "" {
		return p.node(SignNode, start, function)
	}
	from += strings.Index(inside, name)
	return p.node(SignNode, start, function, &Node{Kind: FactorNode, Start: from, End: from + len(name), Text: name})
}

// count reads the (condition, ...) after COUNT or OF.
func (p *Parser) count() *Node {
	start := p.Last.Start
	var conditions []*Node
	for more := p.Expect("("); more; more = p.Accept(",") {
		conditions = append(conditions, p.Condition())
	}
	if !p.Accept(")") {
		p.unexpected("a comma or )", "list the conditions as (first, second, third)")
	}
	return p.node(CountNode, start, "", conditions...)
}

// cardinality reads AT MOST n OF (...) and its kin, as a comparison of the count with n.
func (p *Parser) cardinality() *Node {
	start, relation := p.Token.Start, model.Equal
	if !p.Accept("EXACTLY") {
		switch p.Next(); {
		case p.Accept("MOST"):
			relation = model.LessOrEqual
		case p.Accept("LEAST"):
			relation = model.GreaterOrEqual
		default:
			p.unexpected("MOST or LEAST", "write AT MOST 2 OF (...)")
		}
	}
	bound := p.value(p.sum())
	p.Expect("OF")
	return p.node(CompareNode, start, string(relation), p.count(), bound)
}
