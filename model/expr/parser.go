package expr

import (
	"strings"

	"pairlab/model"
)

// The codes of this package's diagnostics.
const (
	CodeSyntax        model.Code = "syntax"
	CodeUnknownFactor model.Code = "unknown-factor"
	CodeUnknownValue  model.Code = "unknown-value"
	CodeTypeMismatch  model.Code = "type-mismatch"
	CodeEqualNumbers  model.Code = "equal-numbers"
	CodeTooLarge      model.Code = "too-large"
)

// Dialect adapts the grammar to another format. The zero value is the rule language of models.
type Dialect struct {
	// Operand is tried first wherever an operand may stand. It returns nil,
	// having consumed nothing, if the operand is not one of its own.
	Operand func(*Parser) *Node
	// Relations are further words that compare two operands, in upper case.
	Relations []string
	// Symbolic spells logic as ! && || => and also compares with == and !=.
	// It has no keywords, and an operand alone may be a condition.
	Symbolic bool
}

// Parser reads tokens and conditions from text. After a fault it consumes
// nothing and gives placeholder nodes, until Fault is called.
type Parser struct {
	// Token is the next token to be consumed, and Last the one before it.
	Token, Last Token

	scanner scanner
	dialect Dialect
	fault   *model.Diagnostic
	depth   int
	nodes   []Node
}

// NewParser reads text[start:end]. Offsets stay relative to the whole text.
func NewParser(text string, start, end int, dialect Dialect) *Parser {
	p := &Parser{dialect: dialect, scanner: scanner{text: text[:end], at: start, wholeWords: dialect.Symbolic}}
	p.Token = Token{Start: start, End: start}
	p.Next()
	return p
}

// Next moves on by one token, passing over comments.
func (p *Parser) Next() {
	p.Last = p.Token
	for p.Token = p.scanner.scan(); p.Token.Kind == Comment; {
		p.Token = p.scanner.scan()
	}
}

func (p *Parser) raw(t Token) string { return p.scanner.text[t.Start:t.End] }

// Text is the current token's text; for a name or string, its decoded content.
func (p *Parser) Text() string {
	raw := p.raw(p.Token)
	if p.Token.Kind != Name && p.Token.Kind != String {
		return raw
	}
	text, ok := unescape(raw[1 : len(raw)-1])
	if !ok {
		p.fail(p.Token, "a backslash may only stand before \\, \" or ]", `write \\ for a backslash`, "")
	}
	return text
}

// Is reports whether the current token is the given word, in any letter case, or symbol.
func (p *Parser) Is(spelling string) bool { return p.fault == nil && p.spells(p.Token, spelling) }

func (p *Parser) spells(t Token, spelling string) bool {
	return t.End-t.Start == len(spelling) && strings.EqualFold(p.raw(t), spelling)
}

// Accept consumes the current token if it is the given word or symbol.
func (p *Parser) Accept(spelling string) bool {
	if !p.Is(spelling) {
		return false
	}
	p.Next()
	return true
}

// Expect consumes the given word or symbol, and fails if it is not next.
func (p *Parser) Expect(spelling string) bool {
	if p.Accept(spelling) {
		return true
	}
	if spelling == ";" && (p.Token.Kind == End || p.startsRule()) {
		p.fail(p.Last, "the closing ; is missing", "add it after "+excerpt(p.raw(p.Last)), p.raw(p.Last)+";")
	}
	p.unexpected(spelling, remedyFor(spelling))
	return false
}

func remedyFor(missing string) string {
	switch missing {
	case "{":
		return setRemedy
	case "THEN":
		return "write IF condition THEN condition;"
	case ";":
		return "end the rule with ; or join the next condition with AND or OR"
	}
	return "add " + missing + " before it"
}

// Fail records a fault at the current token, unless there is one already.
func (p *Parser) Fail(problem, remedy string) { p.fail(p.Token, problem, remedy, "") }

func (p *Parser) fail(at Token, problem, remedy, fix string) {
	if p.fault == nil {
		p.fault = &model.Diagnostic{
			Span: model.Span{Start: at.Start, End: at.End}, Severity: model.Error, Code: CodeSyntax,
			Problem: problem, Remedy: remedy, Fix: fix,
		}
	}
}

// Fault returns the first fault since the last call, and lets parsing go on.
func (p *Parser) Fault() (model.Diagnostic, bool) {
	fault := p.fault
	if p.fault = nil; fault == nil {
		return model.Diagnostic{}, false
	}
	return *fault, true
}

// skipRule skips the rest of a faulty rule: past its semicolon, or up to what
// looks like the start of another.
func (p *Parser) skipRule() {
	for p.Token.Kind != End && !p.startsRule() {
		if p.Next(); p.spells(p.Last, ";") {
			return
		}
	}
}

// startsRule guesses whether a new rule begins at the current token.
func (p *Parser) startsRule() bool {
	if p.spells(p.Token, "IF") {
		return p.Token.FirstOnLine || p.Last.Kind != Keyword
	}
	lastInvites := p.Last.Kind == Keyword || p.Last.Kind == Operator ||
		p.spells(p.Last, "(") || p.spells(p.Last, "{") || p.spells(p.Last, ",")
	if !p.Token.FirstOnLine || lastInvites {
		return false
	}
	for _, opener := range [...]string{"(", "NOT", isNegative, isPositive, "AT", "EXACTLY", "COUNT"} {
		if p.spells(p.Token, opener) {
			return true
		}
	}
	return p.Token.Kind == Name
}
