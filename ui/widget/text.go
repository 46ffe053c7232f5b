package widget

import (
	"iter"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"pairlab/model"
	"pairlab/ui/theme"
)

// Span is a run of text in one style.
type Span struct {
	Text  string
	Style theme.Style
}

// Text is styled text. Its methods return a new value and leave the old one as it is.
type Text []Span

// S is text in one style.
func S(style theme.Style, text string) Text { return Text{{text, style}} }

// Plain is text with no style.
func Plain(text string) Text { return S(theme.Plain, text) }

// Add appends a span.
func (t Text) Add(style theme.Style, text string) Text {
	return append(slices.Clip(t), Span{text, style})
}

// Append appends other text.
func (t Text) Append(other Text) Text { return append(slices.Clip(t), other...) }

// With lays a style over each span.
func (t Text) With(style theme.Style) Text {
	styled := make(Text, len(t))
	for i, span := range t {
		styled[i] = Span{span.Text, style.Over(span.Style)}
	}
	return styled
}

// Slice is the bytes from start to end.
func (t Text) Slice(start, end int) Text {
	var part Text
	for _, span := range t {
		size := len(span.Text)
		if from, to := max(start, 0), min(end, size); from < to {
			part = append(part, Span{span.Text[from:to], span.Style})
		}
		start, end = start-size, end-size
	}
	return part
}

// Restyle lays a style over the bytes from start to end.
func (t Text) Restyle(start, end int, style theme.Style) Text {
	end = max(start, end)
	return slices.Concat(t.Slice(0, start), t.Slice(start, end).With(style), t.Slice(end, math.MaxInt))
}

// Render returns the text as one line for a terminal.
func (t Text) Render(with *theme.Theme) string {
	var frame Frame
	c := frame.Reset(t.Width(), 1)
	c.Text(0, 0, t)
	return c.Render(with)
}

// Width is how many cells the text takes.
func (t Text) Width() int {
	width := 0
	for _, span := range t {
		width += Width(span.Text)
	}
	return width
}

// String is the text without its styles.
func (t Text) String() string {
	var b strings.Builder
	for _, span := range t {
		b.WriteString(span.Text)
	}
	return b.String()
}

// Join puts a muted separator between the parts that are not empty.
func Join(separator string, parts ...Text) Text {
	var joined Text
	for _, part := range parts {
		if len(part) > 0 && len(joined) > 0 {
			joined = append(joined, Span{separator, theme.Muted})
		}
		joined = append(joined, part...)
	}
	return joined
}

// KeyHint is a key followed by what it does, as the footer shows it.
func KeyHint(key, words string) Text {
	return Text{{key, theme.Accent | theme.Bold}, {" " + words, theme.Muted}}
}

// glyph is one character as a reader sees it, made printable.
type glyph struct {
	text  string
	width int
	// size is its length in bytes before it was made printable.
	size int
}

func glyphs(text string) iter.Seq[glyph] {
	return func(yield func(glyph) bool) {
		for len(text) > 0 {
			g := firstGlyph(text)
			text = text[g.size:]
			if !yield(g) {
				return
			}
		}
	}
}

func firstGlyph(text string) glyph {
	if c := text[0]; c >= ' ' && c < 0x7f && (len(text) == 1 || text[1] < utf8.RuneSelf) {
		return glyph{text[:1], 1, 1}
	}
	cluster, width := ansi.FirstGraphemeCluster(text, ansi.GraphemeWidth)
	if shown := model.Printable(cluster); shown != cluster {
		return glyph{shown, ansi.StringWidth(shown), len(cluster)}
	}
	return glyph{cluster, width, len(cluster)}
}

// Width is how many cells a string takes on a canvas.
func Width(text string) int {
	width := 0
	for g := range glyphs(text) {
		width += g.width
	}
	return width
}

// prefix returns the length in bytes and cells of as much of the text as fits.
func prefix(text string, room int) (size, width int) {
	for g := range glyphs(text) {
		if width+g.width > room {
			break
		}
		size, width = size+g.size, width+g.width
	}
	return size, width
}

// Fit cuts a string to a width, and ends it with an ellipsis if it was cut.
func Fit(text string, width int) string { return Plain(text).Fit(width).String() }

// Fit cuts the text to a width, and ends it with an ellipsis if it was cut.
func (t Text) Fit(width int) Text {
	if _, cut := t.Head(width); !cut {
		return t
	}
	if width < 1 {
		return nil
	}
	head, _ := t.Head(width - 1)
	return head.Add(head[len(head)-1].Style, "…")
}

// Head is as much of the text as fits, and whether that is less than all.
func (t Text) Head(room int) (head Text, cut bool) {
	for i, span := range t {
		size, width := prefix(span.Text, room)
		if size < len(span.Text) {
			return t[:i].Add(span.Style, span.Text[:size]), true
		}
		room -= width
	}
	return t, false
}

// Pad cuts a string to a width, or fills it up with spaces.
func Pad(text string, width int) string {
	text = Fit(text, width)
	return text + strings.Repeat(" ", max(width-Width(text), 0))
}
