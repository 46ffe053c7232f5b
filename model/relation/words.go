package relation

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"

	"pairlab/model"
	"pairlab/model/expr"
)

// This file reads the small parts that statements are made of.

func (r *reader) raw() string { return r.text[r.Token.Start:r.Token.End] }

func (r *reader) follows(word string) bool {
	return strings.EqualFold(r.text[r.Last.Start:r.Last.End], word)
}

// since is the stretch from an offset to the end of the last token read.
func (r *reader) since(start int) model.Span { return r.locator.Span(start, max(start, r.Last.End)) }

func (r *reader) failAtLast(problem, remedy string) {
	next := r.Token
	r.Token = r.Last
	r.Fail(problem, remedy)
	r.Token = next
}

// faulty reports whether the statement has a fault, after which Is accepts nothing.
func (r *reader) faulty() bool { return !r.Is(r.raw()) }

func (r *reader) want(what, remedy string) {
	const longest = 40
	switch found := []rune(r.raw()); {
	case r.atNextStatement():
		r.failAtLast("the statement ends where "+what+" should follow", remedy)
	case r.Token.Kind == expr.Invalid && found[0] == '"':
		r.Fail("a quote is missing", "put one on each side of the text")
	case r.Token.Kind == expr.Invalid && found[0] == '[':
		r.Fail("this name has no closing ]", "add one after the name")
	case r.Token.Kind == expr.Invalid && strings.ContainsRune("“”„'‘’", found[0]):
		r.Fail(string(found)+" is not a quote here", `write "`)
	default:
		r.Fail(fmt.Sprintf("expected %s, found %s", what, string(found[:min(len(found), longest)])), remedy)
	}
}

func (r *reader) expect(word, example string) {
	if !r.Accept(word) {
		r.want(word, "write it as in "+example)
	}
}

// choose reads one of the words.
func choose[W ~string](r *reader, what string, words ...W) W {
	spelt := make([]string, len(words))
	for i, word := range words {
		if spelt[i] = string(word); r.Accept(spelt[i]) {
			return word
		}
	}
	r.want(what, "write "+english.WordSeries(spelt, "or"))
	return ""
}

// token reads a token of one kind.
func (r *reader) token(kind expr.TokenKind, what, remedy string) Word {
	if r.faulty() || r.Token.Kind != kind {
		r.want(what, remedy)
		return Word{}
	}
	start, text := r.Token.Start, r.Text()
	r.Next()
	return Word{text, r.since(start)}
}

func (r *reader) field() Word {
	return r.token(expr.Name, "a name in brackets", "write it as [name]")
}

// fields reads one name in brackets, or several with commas between them.
func (r *reader) fields() []Word {
	names := []Word{r.field()}
	for r.Accept(",") {
		names = append(names, r.field())
	}
	return names
}

func (r *reader) path() Word {
	path := r.token(expr.String, "a file's name in quotes", `write it as "cases/small.tsv"`)
	if path.Text == "" {
		r.failAtLast("the file's name is empty", "name a file")
	}
	return path
}

// joined reads tokens with no space between them, as always-a or 1m30s.
func (r *reader) joined() string {
	start := r.Token.Start
	end := start
	for !r.faulty() && r.Token.Start == end &&
		(r.Token.Kind == expr.Word || r.Token.Kind == expr.Keyword || r.Token.Kind == expr.Number || r.Is("-")) {
		end = r.Token.End
		r.Next()
	}
	return r.text[start:end]
}

func (r *reader) name(of string) string {
	var name string
	if !r.atNextStatement() && !r.Is("THEN") && !r.Is("FROM") && !r.Is("WITH") {
		name = r.joined()
	}
	if name == "" {
		r.want("a name for "+of, "use letters, digits, - and _")
	}
	return name
}

// number reads a number with its sign, and gives it as written too.
func (r *reader) number() (*big.Rat, string) {
	sign := ""
	if r.Accept("-") {
		sign = "-"
	} else {
		r.Accept("+")
	}
	text := sign + r.token(expr.Number, "a number", "write it in digits, as 2 or 0.5").Text
	value, ok := expr.ParseNumber(text)
	if !ok {
		r.failAtLast("this number is too large", "write a smaller one")
		return new(big.Rat), ""
	}
	return value, text
}

func (r *reader) count(of string, least, most int) int {
	_, text := r.number()
	n, err := strconv.Atoi(text)
	if err != nil || n < least || n > most {
		r.failAtLast(fmt.Sprintf("%s must be a whole number from %d to %d", of, least, most), "write one in that range")
		return least
	}
	return n
}

// assignments reads [name] = value, once or with commas between.
func (r *reader) assignments(mayBeFresh bool) []Assignment {
	var all []Assignment
	seen := map[string]bool{}
	for more := true; more; more = r.Accept(",") || r.Accept("AND") {
		a := Assignment{Name: r.field()}
		if seen[model.Fold(a.Name.Text)] {
			r.failAtLast(expr.Bracket(a.Name.Text)+" is given a value twice", "remove one")
		}
		seen[model.Fold(a.Name.Text)] = true
		r.expect("=", `[name] = "value"`)
		switch {
		case mayBeFresh && r.Accept("FRESH"):
			a.Fresh = true
		case r.Token.Kind == expr.Number || r.Is("-") || r.Is("+"):
			_, a.Value = r.number()
		default:
			a.Value = r.token(expr.String, "a value", "write a number, or text in quotes").Text
		}
		all = append(all, a)
	}
	return all
}
