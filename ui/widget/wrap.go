package widget

import (
	"strings"

	"pairlab/ui/theme"
)

// Wrap breaks text into lines no wider than width: at each newline, at spaces
// where it can, and inside a word where it must.
func Wrap(text Text, width int) []Text {
	w := wrapper{width: max(width, 1)}
	for _, span := range text {
		for line := range strings.Lines(span.Text) {
			line, ended := strings.CutSuffix(line, "\n")
			for word := range strings.SplitAfterSeq(strings.TrimSuffix(line, "\r"), " ") {
				w.word = append(w.word, Span{word, span.Style})
				if strings.HasSuffix(word, " ") {
					w.placeWord()
				}
			}
			if ended {
				w.placeWord()
				w.endLine()
			}
		}
	}
	w.placeWord()
	if w.used > 0 {
		w.endLine()
	}
	return w.lines
}

type wrapper struct {
	width, used int
	lines       []Text
	line        Text
	// word may change style midway, as in a name followed by a comma.
	word Text
}

func (w *wrapper) endLine() {
	w.lines, w.line, w.used = append(w.lines, w.line), nil, 0
}

func (w *wrapper) placeWord() {
	need := Width(strings.TrimSuffix(w.word.String(), " "))
	if w.used > 0 && w.used+need > w.width && need <= w.width {
		w.endLine()
	}
	for _, span := range w.word {
		w.place(span)
	}
	w.word = w.word[:0]
}

func (w *wrapper) place(span Span) {
	for rest := span.Text; rest != ""; {
		size, width := prefix(rest, w.width-w.used)
		if size == 0 && w.used == 0 {
			size, width = firstGlyph(rest).size, w.width
		}
		w.line, w.used = append(w.line, Span{rest[:size], span.Style}), w.used+width
		rest = rest[size:]
		if rest == " " {
			return
		}
		if rest != "" {
			w.endLine()
		}
	}
}

// WrapTo is Wrap with at most so many lines; an ellipsis ends them if there were more.
func WrapTo(text Text, width, most int) []Text {
	// Spaces that end a line take no room, so twice the cells is more than can show.
	lines := Wrap(text.Fit(2*(max(width, 1)+1)*most), width)
	if len(lines) > most {
		lines = lines[:most]
		lines[most-1] = lines[most-1].Add(theme.Muted, "…").Fit(width)
	}
	return lines
}
