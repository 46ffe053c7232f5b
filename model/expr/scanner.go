package expr

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

type scanner struct {
	text string
	at   int
	// midLine is set once the current line has given a token.
	midLine bool
	// wholeWords turns keywords off, for dialects whose names are bare words.
	wholeWords bool
}

func (s *scanner) scan() Token {
	s.skipSpace()
	token := Token{Start: s.at, FirstOnLine: !s.midLine}
	if s.at < len(s.text) {
		var length int
		token.Kind, length = s.measure(s.text[s.at:])
		s.at += length
		s.midLine = true
	}
	token.End = s.at
	return token
}

func (s *scanner) skipSpace() {
	for s.at < len(s.text) {
		r, size := utf8.DecodeRuneInString(s.text[s.at:])
		if !unicode.IsSpace(r) {
			return
		}
		if r == '\n' {
			s.midLine = false
		}
		s.at += size
	}
}

// measure gives the kind and length of the token that rest starts with.
func (s *scanner) measure(rest string) (TokenKind, int) {
	switch rest[0] {
	case '[':
		return enclosed(rest, ']', Name)
	case '"':
		return enclosed(rest, '"', String)
	case '(', ')', '{', '}', ',', ';', ':':
		return Punctuation, 1
	case '=', '<', '>', '!', '&', '|', '+', '-', '*', '/', '%':
		return Operator, operatorLength(rest)
	case '#':
		if s.midLine {
			return Invalid, len(firstLine(rest))
		}
		return Comment, len(firstLine(rest))
	}
	if n := numberLength(rest); n > 0 {
		return Number, n
	}
	n := wordLength(rest)
	if n == 0 {
		_, n = utf8.DecodeRuneInString(rest)
		return Invalid, n
	}
	if keyword := keywordLength(rest[:n]); keyword > 0 && !s.wholeWords {
		return Keyword, keyword
	}
	return Word, n
}

func operatorLength(rest string) int {
	switch rest[:min(2, len(rest))] {
	case "<>", "<=", ">=", "!=", "==", "=>", "&&", "||":
		return 2
	}
	return 1
}

func wordLength(rest string) int {
	for i, r := range rest {
		if r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) {
			return i
		}
	}
	return len(rest)
}

// firstLine is the text before the first line end, without trailing space.
func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return strings.TrimRightFunc(line, unicode.IsSpace)
}

// enclosed measures a name or string. An unclosed one stops before the
// semicolon that ends its line, so that the next rule is still found.
func enclosed(rest string, closer byte, kind TokenKind) (TokenKind, int) {
	for i := 1; i < len(rest) && rest[i] != '\n'; i++ {
		if rest[i] == closer {
			return kind, i + 1
		}
		if rest[i] == '\\' && !strings.HasPrefix(rest[i+1:], "\n") {
			i++
		}
	}
	line, ended := strings.CutSuffix(firstLine(rest), ";")
	if !ended {
		if n := continued(rest, closer); n > 0 {
			return kind, n
		}
	}
	return Invalid, len(line)
}

// continued measures a name or string that is broken over two lines, which
// PICT allows. It gives 0 where a forgotten closer is the likelier story.
func continued(rest string, closer byte) int {
	first, next, _ := strings.Cut(rest, "\n")
	tail, after, closed := strings.Cut(firstLine(next), string(closer))
	if !closed || strings.ContainsAny(tail, "[;") {
		return 0
	}
	after = strings.TrimSpace(after)
	if after == "" || strings.IndexByte(";,})=<>", after[0]) >= 0 || keywordLength(after[:wordLength(after)]) > 0 {
		return len(first) + len("\n") + len(tail) + 1
	}
	return 0
}
