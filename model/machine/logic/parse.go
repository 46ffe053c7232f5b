package logic

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"pairlab/model/expr"
)

func pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}

const namePattern = `[\pL_][\pL\pN\pM_]*(?:\.[\pL_][\pL\pN\pM_]*)*`

var (
	anyName   = pattern(namePattern)
	orWord    = pattern(`(?i)\sor\s|\|\|`)
	andWord   = pattern(`(?i)\sand\s|&&`)
	orderSign = pattern(`[<>]=?|≤|≥`)
	notWord   = pattern(`(?i)^(not\b|!)`)

	symbols     = map[string]string{"and": "&&", "or": "||", "not": "!", "mod": "%", "div": "/"}
	typographic = strings.NewReplacer("≤", "<=", "≥", ">=", "≠", "!=", "−", "-", "×", "*", "===", "==", "!==", "!=", "&lt;", "<",
		"&gt;", ">")
	arithmetic = map[string]operator{"+": add, "-": subtract, "*": multiply, "/": divide, "MOD": remainder}
)

// outside lists the matches of a pattern that stand outside all brackets and quotes, each with its groups.
func outside(text string, p *regexp.Regexp) [][]int {
	var found [][]int
	depth, at, quoted := 0, 0, false
	for _, match := range p.FindAllStringSubmatchIndex(text, -1) {
		for ; at < match[0]; at++ {
			switch text[at] {
			case '(', '[':
				depth++
			case ')', ']':
				depth--
			case '"':
				quoted = !quoted
			}
		}
		if depth <= 0 && !quoted {
			found = append(found, match)
		}
	}
	return found
}

// cutOutside cuts at the middle one of those matches, which keeps a long chain shallow.
func cutOutside(text string, p *regexp.Regexp) (before, after string, found bool) {
	matches := outside(text, p)
	if matches == nil {
		return text, "", false
	}
	match := matches[len(matches)/2]
	return text[:match[0]], text[match[1]:], true
}

// unwrap removes the brackets around a whole text.
func unwrap(text string) (string, bool) {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		}
		if depth <= 0 {
			if i == 0 || i < len(text)-1 {
				break
			}
			return text[1:i], true
		}
	}
	return text, false
}

// dialect is the rule language with bare names. Those of variables have become v0, v1 and so on.
var dialect = expr.Dialect{Symbolic: true, Operand: func(p *expr.Parser) *expr.Node {
	if p.Token.Kind != expr.Word {
		return nil
	}
	n := &expr.Node{Kind: expr.FactorNode, Start: p.Token.Start, End: p.Token.End, Text: p.Text()}
	p.Next()
	return n
}}

// parseValue reads a text that is made of variables, numbers and operators alone; nil if it is anything else.
func (v *Variables) parseValue(text string) *term {
	text, known := v.numberWords(typographic.Replace(text))
	known = known && !strings.Contains(text, "#")
	text = anyName().ReplaceAllStringFunc(text, func(word string) string {
		lower := strings.ToLower(word)
		if id, is := v.ids[word]; is {
			return " v" + strconv.Itoa(id) + " "
		}
		if lower == "true" || lower == "false" {
			return lower
		}
		known = known && symbols[lower] != ""
		return symbols[lower]
	})
	if !known {
		return nil
	}
	p := expr.NewParser(text, 0, len(text), dialect)
	n := p.Condition()
	if _, failed := p.Fault(); failed || p.Token.Kind != expr.End {
		return nil
	}
	return lower(n)
}

// parseChain reads "0 < n < 5"; nil for anything else.
func (v *Variables) parseChain(text string) *term {
	if signs := outside(text, orderSign()); len(signs) == 2 {
		if a, b := v.parseValue(text[:signs[1][0]]), v.parseValue(text[signs[0][1]:]); a != nil && b != nil {
			return apply(and, a, b)
		}
	}
	return nil
}

// lower turns a syntax tree into a term; nil if it has no meaning in whole numbers.
func lower(n *expr.Node) *term {
	args := make([]*term, len(n.Args))
	for i, arg := range n.Args {
		if args[i] = lower(arg); args[i] == nil {
			return nil
		}
	}
	switch n.Kind {
	case expr.NumberNode:
		if number, err := strconv.ParseInt(n.Text, 10, 50); err == nil {
			return &term{op: constant, value: Exactly(float64(number))}
		}
	case expr.FactorNode:
		if n.Text == "true" || n.Text == "false" {
			return &term{op: boolean, value: answer(n.Text == "true", true)}
		}
		// A name in square brackets comes from the rule language, and is no variable.
		if id, err := strconv.Atoi(strings.TrimPrefix(n.Text, "v")); err == nil && n.Text[0] == 'v' {
			return &term{op: variable, index: id}
		}
	case expr.ArithmeticNode:
		if len(args) == 1 {
			args = []*term{{op: constant}, args[0]}
		}
		if op, known := arithmetic[n.Text]; known && (op < divide || args[1].op == constant && args[1].value != No) {
			return apply(op, args...)
		}
	case expr.CompareNode:
		return compare(n.Text, args[0], args[1])
	case expr.NotNode:
		return apply(not, args[0])
	case expr.AndNode:
		return chain(and, args)
	case expr.OrNode:
		return chain(or, args)
	}
	return nil
}

func compare(relation string, a, b *term) *term {
	switch relation {
	case "=":
		return apply(equal, a, b)
	case "<>":
		return apply(not, apply(equal, a, b))
	case "<":
		return apply(less, a, b)
	case ">":
		return apply(less, b, a)
	case "<=":
		return apply(not, apply(less, b, a))
	}
	return apply(not, apply(less, a, b))
}

func chain(op operator, args []*term) *term {
	if len(args) == 1 {
		return args[0]
	}
	return apply(op, chain(op, args[:len(args)/2]), chain(op, args[len(args)/2:]))
}

// maxDepth is how deep a guard is taken apart. What lies deeper is a condition.
const maxDepth = 40

// parseGuard reads a guard. Its parts that are not about variables become conditions.
func (v *Variables) parseGuard(text string, depth int) *term {
	text = strings.TrimSpace(text)
	inner, wrapped := unwrap(text)
	// Numbers alone, as in [98] or [1-97], are words for the tester.
	if t := v.parseValue(text); t != nil && (wrapped || t.op >= boolean || t.has(variable)) {
		return t
	}
	var t *term
	if depth++; depth > maxDepth {
		t = &term{op: condition}
	} else if a, b, found := cutOutside(text, orWord()); found {
		t = apply(or, v.parseGuard(a, depth), v.parseGuard(b, depth))
	} else if a, b, found := cutOutside(text, andWord()); found {
		t = apply(and, v.parseGuard(a, depth), v.parseGuard(b, depth))
	} else if word := notWord().FindString(text); word != "" {
		t = apply(not, v.parseGuard(text[len(word):], depth))
	} else if wrapped {
		return v.parseGuard(inner, depth)
	} else if t = v.parseChain(text); t == nil {
		t = &term{op: condition}
	}
	if !t.has(variable) {
		t.text = text
	}
	if t.op == condition && text == "" {
		return &term{op: boolean, value: Yes}
	}
	return t
}
