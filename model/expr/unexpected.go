package expr

import (
	"fmt"
	"strings"
)

// foreignSpelling maps what programmers and word processors write to what rules want.
func foreignSpelling(token string) string {
	switch token {
	case "!=", "≠":
		return "<>"
	case "==", "＝":
		return "="
	case "=>", "≥":
		return ">="
	case "≤":
		return "<="
	case "&&", "&":
		return " AND "
	case "||", "|":
		return " OR "
	case "!":
		return "NOT "
	case "%":
		return " MOD "
	case "；":
		return ";"
	case "，":
		return ","
	case "“", "”", "'":
		return `"`
	}
	return ""
}

// unexpected fails at the current token, naming the likeliest cause.
func (p *Parser) unexpected(wanted, remedy string) {
	if p.fault != nil {
		return
	}
	raw := p.raw(p.Token)
	switch better := foreignSpelling(raw); {
	case p.Token.Kind == End || p.Token.FirstOnLine && p.Token.Start > p.Last.End && p.startsRule():
		p.fail(p.Last, "the rule ends where "+wanted+" should follow", remedy, "")
	case strings.HasPrefix(p.scanner.text[p.Token.Start:], "//"), strings.HasPrefix(p.scanner.text[p.Token.Start:], "/*"):
		p.Fail("// and /* do not start a comment in a rule", "write comments after # on a line of their own")
	case wanted == ";" && (raw == "=>" || strings.HasPrefix(p.scanner.text[p.Token.Start:], "->")):
		p.Fail("an arrow is not part of the rule language", "write IF ... THEN ...")
	case better != "" && !p.dialect.Symbolic:
		p.fail(p.Token, raw+" is not part of the rule language", "write "+strings.TrimSpace(better), better)
	case p.Token.Kind == Invalid && raw[0] == '[':
		p.Fail("this name has no closing ]", "add one after the factor's name")
	case p.Token.Kind == Invalid && raw[0] == '"':
		p.Fail("a quote is missing", "put one on each side of the value")
	case p.Token.Kind == Invalid && raw[0] == '#':
		p.Fail("a comment cannot share a line with a rule", "move it to a line of its own")
	case p.Last.Kind == String && p.Last.End == p.Token.Start && p.Token.Kind != Punctuation:
		p.fail(p.Last, "a quote is missing in "+excerpt(p.raw(p.Last)), "put one on each side of the value", "")
	case p.Is("IF") && p.Last.Kind == Keyword:
		p.Fail("IF can only start a rule", "join the conditions with AND, or write a second rule")
	case raw == ";":
		p.Fail("the rule ends where "+wanted+" should follow", remedy)
	default:
		p.Fail(fmt.Sprintf("expected %s, found %s", wanted, excerpt(raw)), remedy)
	}
}

// excerpt shortens a user's text to what a message can hold.
func excerpt(text string) string {
	const longest = 60
	characters := 0
	for i := range text {
		if characters++; characters > longest {
			return text[:i] + "…"
		}
	}
	return text
}
