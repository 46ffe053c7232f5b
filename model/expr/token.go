package expr

import "strings"

// TokenKind is what a token is, and so how an editor colours it.
type TokenKind uint8

// The kinds of token.
const (
	End         TokenKind = iota // past the last token
	Keyword                      // IF, AND, LIKE...
	Word                         // any other run of letters
	Name                         // [Browser]
	String                       // "Chrome"
	Number                       // 1.5, without its sign
	Operator                     // = <> + ...
	Punctuation                  // ( ) { } , ; :
	Comment                      // a whole line that starts with #
	Invalid                      // an unclosed name or string, or a stray character
)

// Token is a stretch of text, by byte offsets.
type Token struct {
	Kind       TokenKind
	Start, End int
	// FirstOnLine is set if only white space stands before the token on its line.
	FirstOnLine bool
}

// Highlight splits any text, however incomplete, into tokens.
func Highlight(text string) []Token {
	var tokens []Token
	s := scanner{text: text}
	for token := s.scan(); token.Kind != End; token = s.scan() {
		tokens = append(tokens, token)
	}
	return tokens
}

// gluedKeywords are PICT's own, which need no space between them.
var gluedKeywords = [...]string{"IF", "THEN", "ELSE", "AND", "OR", "NOT", "IN", "LIKE", "ISNEGATIVE", "ISPOSITIVE"}

// addedKeywords are the words of counting and arithmetic.
var addedKeywords = [...]string{"AT", "MOST", "LEAST", "EXACTLY", "OF", "COUNT", "DIV", "MOD"}

// longestGlue bounds the work on a word: no sensible run of keywords is longer.
const longestGlue = 64

// keywordLength is the length of the keyword that a word starts with, if the
// word is made of keywords alone, and otherwise 0.
func keywordLength(word string) int {
	for _, keyword := range addedKeywords {
		if len(word) == len(keyword) && strings.EqualFold(word, keyword) {
			return len(word)
		}
	}
	if len(word) > longestGlue {
		return 0
	}
	for _, keyword := range gluedKeywords {
		if n := len(keyword); hasPrefixFold(word, keyword) && (n == len(word) || keywordLength(word[n:]) > 0) {
			return n
		}
	}
	return 0
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

// Bracket writes a factor's name as rules spell it.
func Bracket(name string) string { return "[" + escape(name, "]") + "]" }

// Quote writes text as a string literal.
func Quote(text string) string { return `"` + escape(text, `"`) + `"` }

func escape(text, closer string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, `\`, `\\`), closer, `\`+closer)
}

// unescape decodes the inside of a name or string. Line ends vanish, since
// PICT glues a rule's lines together. It fails on an unknown escape.
func unescape(inside string) (string, bool) {
	if strings.IndexByte(inside, '\\') < 0 && strings.IndexByte(inside, '\n') < 0 {
		return inside, true
	}
	inside = strings.ReplaceAll(strings.ReplaceAll(inside, "\r\n", ""), "\n", "")
	var text strings.Builder
	for i := 0; i < len(inside); i++ {
		if inside[i] == '\\' {
			if i++; i == len(inside) || strings.IndexByte(`\"]`, inside[i]) < 0 {
				return inside, false
			}
		}
		text.WriteByte(inside[i])
	}
	return text.String(), true
}
