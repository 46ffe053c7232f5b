package relation

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"

	"pairlab/model"
	"pairlab/model/expr"
)

// Typed is a statement as it is being typed.
type Typed struct {
	// Text is what would be saved, with the brackets and quotes that were left out.
	Text string
	// Err is its fault, if any. A model.Diagnostic has its span in what was typed.
	Err error
	// Unfinished says that more typing may fix the fault, so it should not show yet.
	Unfinished bool
}

// Type checks one typed statement. It may leave out brackets and quotes, as in
// RELATION up: STEP weight BY 1 IF zone = EU THEN NEW price >= OLD price.
// inputs and outputs are the names that are known, which settle what is a name and what a value.
func Type(typed string, inputs, outputs []string) Typed {
	if _, _, _, err := single(typed); err == nil {
		return Typed{Text: typed}
	}
	p := punctuator{typed: typed, inputs: inputs, outputs: outputs}
	p.statement()
	result := Typed{Text: p.text.String()}
	_, _, _, result.Err = single(result.Text)
	if fault, ok := errors.AsType[model.Diagnostic](result.Err); ok {
		fault.Span.Start, fault.Span.End = p.typedOffset(fault.Span.Start), p.typedOffset(fault.Span.End)
		code := strings.TrimRight(withoutComments(typed), " \t\r\n")
		result.Err, result.Unfinished = fault, !strings.HasSuffix(code, ";") && fault.Span.End >= len(code)
	}
	return result
}

// punctuator copies typed text, and adds what was left out.
type punctuator struct {
	typed           string
	inputs, outputs []string
	// at is how much of the typed text has been copied.
	at   int
	text strings.Builder
	// origins has, for each byte of text, its offset in typed.
	origins []int
	// last is the previous token, in upper case.
	last                         string
	anchored, inCondition, inSet bool
}

var (
	typedToken = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?s)^\s*(#[^\n]*|\[(?:\\.|[^\]\\])*\]?|"(?:\\.|[^"\\])*"?|[=!<>]=|<>|` +
			`[\pL\pN_][\pL\pM\pN_.]*(?:-\pL[\pL\pM\pN_.]*)*|.)`)
	})
	typedArgument = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?s)^\s*("(?:\\.|[^"\\])*"?|'[^']*'|\{[^{}]*\}(?:\s|;|$)|[^\s;"]+)`)
	})
	plainWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\pL\pN_]`) })

	comparisons = strings.Fields("= == <> != < <= > >= LIKE")
	arithmetic  = strings.Fields("+ - * / DIV MOD")
	// joiningWords are never part of a name or a value.
	joiningWords = strings.Fields("IF THEN AND OR NOT IN LIKE SUBSET SUPERSET DIV MOD BY WITH")
	// ownerWords stand before a name.
	ownerWords     = []string{oldField, newField, inputField, size}
	conditionWords = strings.Fields("OLD NEW INPUT SIZE SAME MORE LESS ROWS NULL TRUE FALSE OF COUNT AT MOST LEAST EXACTLY")
	// beforeName are the tokens that only a name can follow.
	beforeName = strings.Fields("OLD NEW INPUT RENAME SET VARY STEP KEY IGNORE WITH")
)

// peek finds the token that follows an offset; it is empty at the end.
func (p *punctuator) peek(pattern *regexp.Regexp, from int) (token string, start, end int) {
	at := pattern.FindStringSubmatchIndex(p.typed[from:])
	if at == nil {
		return "", len(p.typed), len(p.typed)
	}
	token = strings.TrimSpace(p.typed[from+at[2] : from+at[3]])
	return token, from + at[2], from + at[2] + len(token)
}

func (p *punctuator) next() (token string, start, end int) { return p.peek(typedToken(), p.at) }

// put copies up to start, and then writes text in place of what stands between start and end.
func (p *punctuator) put(start, end int, text string) {
	for ; p.at < start; p.at++ {
		p.text.WriteByte(p.typed[p.at])
		p.origins = append(p.origins, p.at)
	}
	p.text.WriteString(text)
	p.origins = append(p.origins, slices.Repeat([]int{start}, len(text))...)
	p.at, p.last = end, strings.ToUpper(text)
}

func (p *punctuator) typedOffset(offset int) int {
	if offset >= len(p.origins) {
		return len(p.typed)
	}
	return p.origins[offset]
}

func isKind(word string) bool { return slices.Contains(kinds, Kind(strings.ToUpper(word))) }

func (p *punctuator) statement() {
	word, start, end := p.next()
	// A prompt starts with one statement's word, and a whole example may be typed after it.
	if second, from, to := p.peek(typedToken(), end); isKind(word) && isKind(second) {
		if third, _, _ := p.peek(typedToken(), to); third != ":" &&
			(second == strings.ToUpper(second) || strings.EqualFold(word, second)) {
			p.at, word, start, end = from, second, from, to
		}
	}
	p.put(start, end, word)
	kind := Kind(p.last)
	if p.anchored = kind == AnchorKind; kind != RunKind && kind != OutputKind {
		name, start, end := p.peek(typedArgument(), p.at)
		if colon := strings.IndexByte(name, ':'); colon >= 0 {
			end = start + colon
		}
		p.put(start, end, p.typed[start:end])
		p.last = ""
	}
	for p.step() {
	}
	p.put(len(p.typed), len(p.typed), "")
}

// step deals with the next token or words, and reports false at the end.
func (p *punctuator) step() bool {
	if !p.inCondition && (p.last == string(RunKind) || p.last == string(Transform)) {
		p.arguments()
	}
	token, start, end := p.next()
	upper := strings.ToUpper(token)
	switch _, number := expr.ParseNumber(token); {
	case token == "":
		return false
	case !p.inCondition && slices.Contains([]string{"FROM", "MODEL", "SUITE"}, p.last) && upper != "MODEL" && token[0] != '"':
		path, start, end := p.peek(typedArgument(), p.at)
		if path == "" {
			return false
		}
		p.put(start, end, expr.Quote(strings.Trim(path, "'")))
	case token == "==" || token == "!=":
		p.put(start, end, map[string]string{"==": "=", "!=": "<>"}[token])
	case !plainWord().MatchString(token) || number || p.isKeyword(token, end):
		p.inCondition = p.inCondition || upper == "IF" || upper == "THEN"
		p.inSet = token == "{" || p.inSet && token != "}"
		p.put(start, end, token)
	default:
		p.words(start, end)
	}
	return true
}

// arguments quotes each bare word of a command. It leaves a shell's signs, for which the parser has advice.
func (p *punctuator) arguments() {
	for {
		word, start, end := p.peek(typedArgument(), p.at)
		switch {
		case word == "" || word[0] == '#' || strings.Trim(word, "|&<>2") == "" && word != "2" ||
			slices.Contains([]string{"TIMEOUT", "EXIT", "IF", "THEN"}, word) || slices.Contains([]string{"if", "then"}, word):
			p.last = ""
			return
		case word[0] == '"' || word[0] == '{' && strings.HasSuffix(strings.TrimSuffix(word, ";"), "}"):
			word = strings.TrimSuffix(word, ";")
			p.put(start, start+len(word), word)
		default:
			p.put(start, end, expr.Quote(strings.Trim(word, "'")))
		}
	}
}

// isKeyword tells the words of the format from names and values that are spelt the same, such as size or new.
func (p *punctuator) isKeyword(word string, end int) bool {
	upper := strings.ToUpper(word)
	following, _, _ := p.peek(typedToken(), end)
	switch {
	case slices.Contains(joiningWords, upper), p.last == "AS", p.last == "TIMEOUT":
		return true
	case slices.Contains(beforeName, p.last):
		return false
	case !p.inCondition && p.last == "=":
		return word == "FRESH"
	case !p.inCondition:
		return slices.Contains(vocabulary, upper) && following != "="
	case !slices.Contains(conditionWords, upper):
		return false
	case word == upper:
		return true
	case slices.Contains(ownerWords, upper):
		return strings.HasPrefix(following, "[") ||
			plainWord().MatchString(following) && !slices.Contains(joiningWords, strings.ToUpper(following))
	}
	compared := slices.Contains(comparisons, following) && upper != rowCount
	return !compared && p.known(word, p.anchored) == ""
}

// known gives a name as the file or its cases spell it; empty if they do not have it.
func (p *punctuator) known(name string, output bool) string {
	names := p.inputs
	if output {
		names = p.outputs
	}
	if at := Index(names, model.Squeezed(name)); at >= 0 {
		return names[at]
	}
	return ""
}

// words takes a run of words as one name or one value.
func (p *punctuator) words(start, end int) {
	var following string
	for {
		var to int
		following, _, to = p.peek(typedToken(), end)
		upper := strings.ToUpper(following)
		if !plainWord().MatchString(following) || slices.Contains(joiningWords, upper) ||
			slices.Contains(vocabulary, upper) && (following == upper || !p.inCondition && p.last != "=") {
			break
		}
		end = to
	}
	words := model.Squeezed(p.typed[start:end])
	isOutput := p.last != inputField &&
		(p.anchored || slices.Contains([]string{oldField, newField, same, larger, smaller}, p.last))
	name := p.known(words, isOutput)
	valueNext := p.inSet || slices.Contains(comparisons, p.last)
	if valueNext && (p.inSet || !p.inCondition || name == "" && !slices.Contains(arithmetic, strings.ToUpper(following))) {
		p.put(start, end, expr.Quote(words))
		return
	}
	if name == "" {
		name = words
	}
	p.put(start, end, expr.Bracket(name))
}
