package pict

import (
	"iter"
	"strings"
	"unicode"

	"pairlab/model"
)

// stretch is a part of a text, by byte offsets.
type stretch struct{ start, end int }

func stretchOf(span model.Span) stretch { return stretch{span.Start, span.End} }

func (s stretch) in(text string) string { return text[s.start:s.end] }

// isSpace is the white space that PICT trims, which leaves out no-break spaces.
func isSpace(r rune) bool {
	return unicode.IsSpace(r) && r != '\u0085' && r != '\u00a0' && r != '\u2007' && r != '\u202f'
}

func trim(text string) string { return strings.TrimFunc(text, isSpace) }

// trimmed leaves out the white space at both ends.
func (s stretch) trimmed(text string) stretch {
	s.end = s.start + len(strings.TrimRightFunc(s.in(text), isSpace))
	s.start = s.end - len(strings.TrimLeftFunc(s.in(text), isSpace))
	return s
}

// split yields the trimmed parts between separators, empty ones too.
func (s stretch) split(text string, separator byte) iter.Seq[stretch] {
	return func(yield func(stretch) bool) {
		for start := s.start; start <= s.end; {
			end := s.end
			if n := strings.IndexByte(text[start:end], separator); n >= 0 {
				end = start + n
			}
			if !yield(stretch{start, end}.trimmed(text)) {
				return
			}
			start = end + 1
		}
	}
}

// wholeLines widens a stretch to the lines it lies on, with the last one's line end.
func (s stretch) wholeLines(text string) stretch {
	s.start = strings.LastIndexByte(text[:s.start], '\n') + 1
	if n := strings.IndexByte(text[s.end:], '\n'); n >= 0 {
		return stretch{s.start, s.end + n + 1}
	}
	return stretch{s.start, len(text)}
}
