package pict

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"pairlab/model"
	"pairlab/model/expr"
)

// Punctuated is a typed rule with the brackets and quotes that the typist left out.
type Punctuated struct {
	Text    string
	typed   string
	splices []splice
}

// Punctuate turns if pay = apple pay into IF [Pay] = "Apple Pay": names get their
// brackets or quotes, and the model's own spelling. It also straightens quotes,
// == and !=, and ends a rule where the next line opens with IF.
func (s *Source) Punctuate(typed string) Punctuated {
	p := punctuator{source: s, text: typed, subject: noSubject}
	for _, at := range typedToken().FindAllStringIndex(typed, -1) {
		p.tokens = append(p.tokens, stretch{at[0], at[1]})
	}
	for len(p.tokens) > 0 {
		count := p.step()
		last := p.tokens[count-1]
		if p.tokens = p.tokens[count:]; p.lacksSemicolon(last) {
			p.splices = append(p.splices, insertion(last.end, ";"))
		}
	}
	return Punctuated{spliced(typed, p.splices), typed, p.splices}
}

// Before keeps only the changes that end before a place in the typed text, and gives that place in the result.
func (p Punctuated) Before(offset int) (Punctuated, int) {
	p.splices = slices.DeleteFunc(slices.Clone(p.splices), func(s splice) bool { return s.end >= offset })
	p.Text = spliced(p.typed, p.splices)
	return p, offset + len(p.Text) - len(p.typed)
}

// Typed gives the stretch of the typed text that one of Text comes from.
func (p Punctuated) Typed(start, end int) (typedStart, typedEnd int) {
	typedStart, typedEnd = start, end
	grown := 0
	for _, s := range p.splices {
		from := s.start + grown
		grown += len(s.text) - (s.end - s.start)
		if start >= s.end+grown {
			typedStart = start - grown
		} else if start > from {
			typedStart = s.start
		}
		if end > from {
			typedEnd = max(end-grown, s.end)
		}
	}
	return typedStart, typedEnd
}

var (
	typedToken = lazyPattern(`(?m)^\s*#.*|\[(?:\\.|[^\]\\])*\]?|"(?:\\.|[^"\\])*"?|[“„][^“”"]*[”“"]|‘[^’]*’|'[^']*'|` +
		`(?i:IS(?:NEGATIVE|POSITIVE))\s*\([^)]*\)?|[=!<>]=|<>|[=<>!{}(),;]|[^\s\["=<>!{}(),;]+`)
	joiningWord = lazyPattern(`^(?i:IF|THEN|ELSE|AND|OR|NOT|IN|LIKE)$`)
	comparison  = lazyPattern(`^(?:[=!<>]=|<>|[=<>])$`)
	// nameLike tells a misspelt factor from arithmetic.
	nameLike = lazyPattern(`^\pL[\pL\pM\pN_ ]*$`)
)

// lazyPattern compiles on first use, since most commands punctuate nothing.
func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

const (
	noSubject model.FactorID = -1
	// mostWords is the longest name that is looked for, in words and signs.
	mostWords = 24
)

type punctuator struct {
	source  *Source
	text    string
	tokens  []stretch
	splices []splice
	// subject is the factor that a value would belong to.
	subject model.FactorID
	// valueNext is set after a comparison, and in a set.
	valueNext, inSet bool
	// misspelt is set after a name that is no factor's. Its value gets quotes too, so that the error is about the name.
	misspelt bool
}

// step deals with the first tokens, and counts them.
func (p *punctuator) step() int {
	token, valueNext := p.tokens[0].in(p.text), p.valueNext
	p.valueNext = false
	if valueNext {
		if count := p.knownValue(); count > 0 {
			return count
		}
	}
	inside, quoted := unquoted(token)
	switch {
	case comparison().MatchString(token):
		p.valueNext = true
		if plain, foreign := map[string]string{"==": "=", "!=": "<>"}[token]; foreign {
			p.replace(1, plain)
		}
	case token == "{" || token == "}" || token == ",":
		p.inSet = token == "{" || token == "," && p.inSet
		p.valueNext = p.inSet
	case token == ")" || token == ";":
		p.subject = noSubject
	case token[0] == '[':
		p.subject = p.factor(strings.Trim(token, "[]"))
		if p.misspelt = p.subject == noSubject; !p.misspelt && strings.HasSuffix(token, "]") {
			p.replace(1, expr.Bracket(p.source.Model.Factors[p.subject].Name))
		}
	case quoted && token[0] != '"':
		p.replace(1, expr.Quote(inside))
	case isBare(token):
		return p.bareWords(valueNext)
	}
	return 1
}

// unquoted gives what stands between straight or curly quotes.
func unquoted(token string) (string, bool) {
	letters := []rune(token)
	if last := len(letters) - 1; last > 0 && strings.ContainsRune("\"“„‘'", letters[0]) && strings.ContainsRune("”“\"’'", letters[last]) {
		return string(letters[1:last]), true
	}
	return token, false
}

// knownValue takes the longest run of tokens that spells a value of the subject, and counts them.
func (p *punctuator) knownValue() int {
	if p.subject == noSubject {
		return 0
	}
	scope, factor := p.source.scope, &p.source.Model.Factors[p.subject]
	for count := min(len(p.tokens), mostWords); count > 0; count-- {
		words := model.Squeezed(p.words(count))
		inside, quoted := unquoted(words)
		if _, number := expr.ParseNumber(inside); number && scope.Numeric(p.subject) || quoted && strings.Contains(inside, `\`) {
			continue
		}
		for _, name := range []string{words, inside, strings.TrimPrefix(inside, string(p.source.options.NegativeMark))} {
			named := scope.Named(p.subject, &expr.Node{Kind: expr.StringNode, Text: name})
			if named != nil && factor.Values[named[0]].Name != "" {
				return p.replace(count, scope.Literal(p.subject, named[0]))
			}
		}
	}
	return 0
}

// lacksSemicolon reports whether last ends a condition, and the next line opens another rule.
func (p *punctuator) lacksSemicolon(last stretch) bool {
	if len(p.tokens) == 0 || p.valueNext || !strings.EqualFold(p.tokens[0].in(p.text), "IF") {
		return false
	}
	token := strings.TrimSpace(last.in(p.text))
	return strings.Contains(p.text[last.end:p.tokens[0].start], "\n") &&
		token != ";" && !strings.HasPrefix(token, "#") && !joiningWord().MatchString(token)
}

func isBare(token string) bool { return !strings.ContainsAny(token, "[\"=<>!{}(),;#") }

// factor finds a factor by a typed name, which may leave out the $ of an expected result.
func (p *punctuator) factor(name string) model.FactorID {
	for _, spelling := range []string{name, model.Squeezed(name), resultMark + model.Squeezed(name)} {
		if f, known := p.source.scope.Factor(spelling); known {
			return f
		}
	}
	return noSubject
}

func (p *punctuator) words(count int) string { return p.text[p.tokens[0].start:p.tokens[count-1].end] }

func (p *punctuator) replace(count int, text string) int {
	if text != p.words(count) {
		p.splices = append(p.splices, splice{stretch{p.tokens[0].start, p.tokens[count-1].end}, text})
	}
	return count
}

// bareWords takes the longest run of tokens that is a factor; else, as a misspelt name, all words up to a keyword.
func (p *punctuator) bareWords(valueNext bool) int {
	longest := min(len(p.tokens), mostWords)
	for count := longest; count > 0; count-- {
		words := p.words(count)
		_, number := expr.ParseNumber(words)
		if f := p.factor(words); f != noSubject && !number && !joiningWord().MatchString(words) {
			p.subject = f
			return p.replace(count, expr.Bracket(p.source.Model.Factors[f].Name))
		}
	}
	count := 0
	for count < longest && isBare(p.tokens[count].in(p.text)) && !joiningWord().MatchString(p.tokens[count].in(p.text)) {
		count++
	}
	compared := count < len(p.tokens) && comparison().MatchString(p.tokens[count].in(p.text))
	switch {
	case count == 0:
		return p.replace(1, strings.ToUpper(p.words(1)))
	case valueNext && p.subject != noSubject && !p.source.scope.Numeric(p.subject),
		valueNext && p.subject == noSubject && p.misspelt && nameLike().MatchString(p.words(count)):
		return p.replace(count, expr.Quote(p.words(count)))
	case compared && nameLike().MatchString(p.words(count)) && !strings.EqualFold(p.words(1), "MOD"):
		p.subject, p.misspelt = noSubject, true
		return p.replace(count, expr.Bracket(p.words(count)))
	}
	return 1
}
