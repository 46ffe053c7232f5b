package model

import (
	"math"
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

// Nearest returns the candidate most like a name, and whether it is near enough to offer.
// A candidate that starts with the name, or has it as a word, wins over one that is only spelt alike.
func Nearest(name string, candidates []string) (string, bool) {
	clip := func(s string) string { return Fold(s[:min(len(s), longestSuggestion)]) }
	name = clip(name)
	best, bestLikeness, bestDistance := "", unlike, math.MaxInt
	for _, candidate := range candidates {
		other := clip(candidate)
		distance := levenshtein.ComputeDistance(name, other)
		if l := likenessOf(name, other, distance); l > bestLikeness || l == bestLikeness && distance < bestDistance {
			best, bestLikeness, bestDistance = candidate, l, distance
		}
	}
	return best, bestLikeness > unlike
}

// likeness ranks the ways in which one name may be a mistake for another.
type likeness int

const (
	unlike likeness = iota
	misspeltWord
	halfAlike
	wordOf
	startOf
	oneLetterOff
)

func likenessOf(name, other string, distance int) likeness {
	length := utf8.RuneCountInString(name)
	switch {
	case distance == 0, distance == 1 && length > 2:
		return oneLetterOff
	case name == "" || other == "":
		return unlike
	case strings.HasPrefix(other, name):
		return startOf
	case hasWordStarting(other, name), utf8.RuneCountInString(other) > 2 && hasWordStarting(name, other):
		return wordOf
	case distance < length && 2*distance <= max(length, utf8.RuneCountInString(other))+1:
		return halfAlike
	}
	for word := range strings.FieldsFuncSeq(other, separatesWords) {
		if 3*levenshtein.ComputeDistance(name, word) <= length {
			return misspeltWord
		}
	}
	return unlike
}

func separatesWords(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

func hasWordStarting(text, start string) bool {
	words := func(s string) string { return " " + strings.Join(strings.FieldsFunc(s, separatesWords), " ") }
	return words(start) != " " && strings.Contains(words(text), words(start))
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
