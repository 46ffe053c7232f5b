package widget

import (
	"math"
	"regexp"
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

// listLine matches an indented line: its indent with any bullet, and any figure that a tab or several spaces set apart.
var listLine = regexp.MustCompile(`^( +(?:[-•] )?)(?:(.*?)(?:\t| {2,})([\d,]+) *|.*)$`)

// WrapList is Wrap for a text with lists in it. An indented line stays indented where it wraps,
// and the figures that end such lines stand in one column, as in a sum.
func WrapList(text Text, width int) []Text {
	type entry struct{ indent, words, figure Text }
	var entries []entry
	wordsWidth, figureWidth := 0, 0
	for _, line := range Wrap(text, math.MaxInt/2) {
		plain, e := line.String(), entry{words: line}
		if at := listLine.FindStringSubmatchIndex(plain); at != nil {
			e = entry{indent: line.Slice(0, at[3]), words: line.Slice(at[3], len(plain))}
			if at[6] >= 0 {
				e.words, e.figure = line.Slice(at[3], at[5]), line.Slice(at[6], at[7])
			} else if sum := strings.TrimSpace(plain); figureWidth > 0 && strings.Trim(sum, "0123456789,") == "" {
				e = entry{figure: e.words.With(theme.Bold)}
			}
		}
		if e.indent.Width() > width/2 {
			e.indent = nil
		}
		if e.figure != nil {
			wordsWidth, figureWidth = max(wordsWidth, e.indent.Width()+e.words.Width()), max(figureWidth, e.figure.Width())
		}
		entries = append(entries, e)
	}
	const gap = 2
	figuresEnd := min(wordsWidth+gap+figureWidth, width)
	var lines []Text
	for _, e := range entries {
		room := width - e.indent.Width()
		if e.figure != nil {
			room -= gap + figureWidth
		}
		wrapped := Wrap(e.words, room)
		if wrapped == nil {
			wrapped = []Text{nil}
		}
		for _, line := range wrapped {
			lines = append(lines, e.indent.Append(line))
			e.indent = Plain(Pad("", e.indent.Width()))
		}
		if last := &lines[len(lines)-1]; e.figure != nil {
			*last = last.Add(theme.Plain, Pad("", figuresEnd-last.Width()-e.figure.Width())).Append(e.figure)
		}
	}
	return lines
}
