package model

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"
)

// Fold returns the form in which names are compared when letter case is
// ignored. It is upper case because PICT orders strings that way.
func Fold(name string) string { return strings.ToUpper(norm.NFC.String(name)) }

// Key returns the form in which this model compares names.
func (m *Model) Key(name string) string {
	if m.CaseSensitive {
		return norm.NFC.String(name)
	}
	return Fold(name)
}

// Squeezed trims a text, and makes one space of each run of white space in it.
func Squeezed(text string) string { return strings.Join(strings.Fields(text), " ") }

// looseKey is Key for what people type into tables, where spacing varies.
func (m *Model) looseKey(text string) string { return m.Key(Squeezed(text)) }

// Unspaced drops what may stand between the words of a title.
func Unspaced(title string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '_' || r == '-' {
			return -1
		}
		return r
	}, title)
}

// longestSuggestion bounds the quadratic edit distance; no typed name is longer.
const longestSuggestion = 200

// Nearest returns the candidate most like a name, and whether it is so like that
// the name may be a slip for it: one holds the other, or half their letters agree.
func Nearest(name string, candidates []string) (string, bool) {
	clip := func(s string) string { return Fold(s[:min(len(s), longestSuggestion)]) }
	name = clip(name)
	best, bestDistance := "", -1
	for _, candidate := range candidates {
		if d := levenshtein.ComputeDistance(name, clip(candidate)); bestDistance < 0 || d < bestDistance {
			best, bestDistance = candidate, d
		}
	}
	near := clip(best)
	longer := max(utf8.RuneCountInString(name), utf8.RuneCountInString(near))
	return best, bestDistance >= 0 && (2*bestDistance <= longer+1 || strings.Contains(near, name) || strings.Contains(name, near))
}

// Printable replaces each control character in a user's text with a visible
// stand-in, so that the text cannot drive a terminal or break a line.
func Printable(text string) string { return strings.Map(PrintableRune, text) }

// PrintableRune is Printable for one character.
func PrintableRune(r rune) rune {
	switch {
	case r < ' ':
		return '␀' + r
	case r <= '~':
		return r
	case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r), r == '\u2028', r == '\u2029':
		return utf8.RuneError
	}
	return r
}
