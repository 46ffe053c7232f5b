package widget

import (
	"strings"
	"unicode"

	"pairlab/ui/theme"
)

// Completion offers options, each of which would replace the text from Start to End.
type Completion struct {
	Start, End int
	Options    []string
}

// Editor edits one line of text. Offsets are in bytes, and the caret moves by whole glyphs.
type Editor struct {
	text  string
	caret int
	// scroll is how many cells are hidden at the left.
	scroll int
}

// Text is what has been typed.
func (e *Editor) Text() string { return e.text }

// Caret is where the next character goes.
func (e *Editor) Caret() int { return e.caret }

// SetText replaces the text, and puts the caret at its end.
func (e *Editor) SetText(text string) { e.Replace(0, len(e.text), text) }

// Insert types text at the caret.
func (e *Editor) Insert(text string) { e.Replace(e.caret, e.caret, text) }

// Replace swaps a stretch for other text, and puts the caret after it.
func (e *Editor) Replace(start, end int, text string) {
	end = max(min(end, len(e.text)), 0)
	start = max(min(start, end), 0)
	e.text, e.caret = e.text[:start]+text+e.text[end:], start+len(text)
}

// Press applies a key that moves or deletes, as in a shell.
func (e *Editor) Press(key string) {
	switch key {
	case "left", "ctrl+b":
		e.caret = e.previousGlyph()
	case "right", "ctrl+f":
		e.caret = e.nextGlyph()
	case "ctrl+left", "alt+left", "alt+b":
		e.caret = e.previousWord()
	case "ctrl+right", "alt+right", "alt+f":
		e.caret = e.nextWord()
	case "home", "ctrl+a":
		e.caret = 0
	case "end", "ctrl+e":
		e.caret = len(e.text)
	case "backspace", "ctrl+h":
		e.Replace(e.previousGlyph(), e.caret, "")
	case "delete", "ctrl+d":
		e.Replace(e.caret, e.nextGlyph(), "")
	case "ctrl+w", "alt+backspace":
		e.Replace(e.previousWord(), e.caret, "")
	case "ctrl+u":
		e.Replace(0, e.caret, "")
	case "ctrl+k":
		e.Replace(e.caret, len(e.text), "")
	}
}

func (e *Editor) previousGlyph() int {
	last := 0
	for g := range glyphs(e.text[:e.caret]) {
		last = g.size
	}
	return e.caret - last
}

func (e *Editor) nextGlyph() int {
	if e.caret == len(e.text) {
		return e.caret
	}
	return e.caret + firstGlyph(e.text[e.caret:]).size
}

func inWord(r rune) bool      { return unicode.IsLetter(r) || unicode.IsDigit(r) }
func outsideWord(r rune) bool { return !inWord(r) }

func (e *Editor) previousWord() int {
	return len(strings.TrimRightFunc(strings.TrimRightFunc(e.text[:e.caret], outsideWord), inWord))
}

func (e *Editor) nextWord() int {
	return len(e.text) - len(strings.TrimLeftFunc(strings.TrimLeftFunc(e.text[e.caret:], outsideWord), inWord))
}

// Draw draws the editor's text, as styled by the caller, scrolled to the caret.
func (e *Editor) Draw(c Canvas, styled Text) {
	c.Shade(theme.Field)
	caret := Width(e.text[:e.caret])
	e.scroll = max(min(e.scroll, caret-1, Width(e.text)+2-c.W), caret+2-c.W, 0)
	x := -e.scroll
	for _, span := range styled.Add(theme.Plain, " ").Restyle(e.caret, max(e.nextGlyph(), e.caret+1), theme.Inverse) {
		x = c.Put(x, 0, span.Style, strings.NewReplacer("\n", "↵", "\t", " ").Replace(span.Text))
	}
	if e.scroll > 0 {
		c.mark(0, 0, theme.Accent, "‹")
	}
	c.OnClick(func(x, _ int) { e.caret, _ = prefix(e.text, x+e.scroll) })
}

// Restyle lays a style over the bytes from start to end.
func (t Text) Restyle(start, end int, style theme.Style) Text {
	var styled Text
	for _, span := range t {
		size := len(span.Text)
		from := max(min(start, size), 0)
		to := max(min(end, size), from)
		styled = append(styled,
			Span{span.Text[:from], span.Style},
			Span{span.Text[from:to], style.Over(span.Style)},
			Span{span.Text[to:], span.Style})
		start, end = start-size, end-size
	}
	return styled
}
