package expr

import (
	"slices"
	"strings"

	"pairlab/model"
)

// Completion offers texts that may each replace the bytes from Start to End.
type Completion struct {
	Start, End int
	Candidates []string
}

// candidate is a completion's text, and the bare name that typing is matched against.
type candidate struct{ name, text string }

// Complete offers what may stand at the cursor in a rule that is being typed:
// first what starts with the letters there, then what contains them.
func (s *Scope) Complete(text string, cursor int) Completion {
	cursor = min(max(cursor, 0), len(text))
	before := slices.DeleteFunc(Highlight(text[:cursor]), func(t Token) bool { return t.Kind == Comment })
	completion, typed, opener := Completion{Start: cursor, End: cursor}, "", byte(0)
	if n := len(before) - 1; n >= 0 && isUnfinished(before[n], text, cursor) {
		completion.Start, typed = before[n].Start, text[before[n].Start:cursor]
		if before[n].Kind == Invalid {
			opener, typed = typed[0], typed[1:]
		}
		completion.End += restOfToken(text[cursor:], opener)
		before = before[:n]
	}
	var starting, containing []string
	typed = model.Fold(typed)
	for _, c := range s.candidates(text, before, opener) {
		switch at := strings.Index(model.Fold(c.name), typed); {
		case at == 0:
			starting = append(starting, c.text)
		case at > 0:
			containing = append(containing, c.text)
		}
	}
	completion.Candidates = slices.Concat(starting, containing)
	return completion
}

func isUnfinished(t Token, text string, cursor int) bool {
	if t.Kind == Invalid {
		return (text[t.Start] == '[' || text[t.Start] == '"') && !strings.ContainsAny(text[t.End:cursor], ";\n")
	}
	return t.End == cursor && (t.Kind == Word || t.Kind == Keyword || t.Kind == Number)
}

// restOfToken measures what remains, after the cursor, of the token that it is in.
func restOfToken(after string, opener byte) int {
	if opener == 0 {
		return wordLength(after)
	}
	closer := opener
	if opener == '[' {
		closer = ']'
	}
	if at := strings.IndexAny(after, "[]\";\n"); at >= 0 && after[at] == closer {
		return at + 1
	}
	return 0
}

func (s *Scope) candidates(text string, before []Token, opener byte) []candidate {
	spelt := func(back int) string {
		if back > len(before) {
			return ";"
		}
		t := before[len(before)-back]
		return strings.ToUpper(text[t.Start:t.End])
	}
	if opener == '[' {
		return s.factorCandidates(Bracket)
	}
	if f, ok := s.subject(text, before); ok {
		return s.valueCandidates(f)
	}
	switch last := spelt(1); {
	case opener == '"':
		return nil
	case last == ";":
		return slices.Concat(keywords("IF"), s.factorCandidates(Bracket), openingKeywords())
	case last == "(" && (spelt(2) == "ISNEGATIVE" || spelt(2) == "ISPOSITIVE"):
		return s.factorCandidates(func(name string) string { return name + ")" })
	case last == "AT":
		return keywords("MOST", "LEAST")
	case last == "NOT" && strings.HasPrefix(spelt(2), "["):
		return keywords("IN {", "LIKE")
	case last == "MOST" || last == "LEAST" || last == "EXACTLY" || last == "LIKE" || last == "IN":
		return nil
	case spelt(2) == "MOST" || spelt(2) == "LEAST" || spelt(2) == "EXACTLY":
		return keywords("OF (")
	case last[0] == '[' && !strings.ContainsAny(spelt(2), "=<>"):
		return keywords("=", "<>", "IN {", "NOT IN {", "LIKE", "<", "<=", ">", ">=")
	}
	if kind := before[len(before)-1].Kind; kind == Name || kind == String || kind == Number || spelt(1) == ")" || spelt(1) == "}" {
		return keywords(continuations(text, before)...)
	}
	return append(s.factorCandidates(Bracket), openingKeywords()...)
}

func openingKeywords() []candidate {
	return keywords("NOT", "AT MOST", "AT LEAST", "EXACTLY", "COUNT(", isNegative+"(", isPositive+"(")
}

// continuations lists what may follow a finished term.
func continuations(text string, before []Token) []string {
	closed := false
	for _, t := range slices.Backward(before) {
		switch strings.ToUpper(text[t.Start:t.End]) {
		case "}":
			closed = true
		case "{":
			if !closed {
				return []string{",", "}"}
			}
		case "IF":
			return []string{"THEN", "AND", "OR"}
		case "THEN":
			return []string{";", "AND", "OR", "ELSE"}
		case "ELSE", ";":
			return []string{";", "AND", "OR"}
		}
	}
	return []string{";", "AND", "OR"}
}

// subject finds the factor whose value belongs after the tokens: they end with
// its name and a relation, or inside its set.
func (s *Scope) subject(text string, before []Token) (model.FactorID, bool) {
	inSet := false
	for i, t := range slices.Backward(before) {
		raw, last := strings.ToUpper(text[t.Start:t.End]), i == len(before)-1
		switch {
		case last && t.Kind == Operator && strings.ContainsAny(raw, "=<>"):
		case last && (raw == "," || raw == "{"):
			inSet = true
		case !last && t.Kind == Name && (!inSet || before[i+1].Kind == Keyword):
			name, _ := unescape(text[t.Start+1 : t.End-1])
			return s.Factor(name)
		case inSet && (t.Kind == String || t.Kind == Number || slices.Contains([]string{",", "{", "-", "IN", "NOT"}, raw)):
		default:
			return 0, false
		}
	}
	return 0, false
}

func (s *Scope) factorCandidates(spell func(string) string) []candidate {
	candidates := make([]candidate, len(s.model.Factors))
	for f, factor := range s.model.Factors {
		candidates[f] = candidate{factor.Name, spell(factor.Name)}
	}
	return candidates
}

func (s *Scope) valueCandidates(f model.FactorID) []candidate {
	var candidates []candidate
	for v, value := range s.model.Factors[f].Values {
		candidates = append(candidates, candidate{value.Name, s.Literal(f, model.ValueID(v))})
	}
	return candidates
}

func keywords(words ...string) []candidate {
	candidates := make([]candidate, len(words))
	for i, word := range words {
		candidates[i] = candidate{word, word}
	}
	return candidates
}
