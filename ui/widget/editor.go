package widget

import (
	"strings"
	"unicode"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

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
//
// textinput works the key out on an outline of the text. Given the text itself, it would
// drop line breaks, tabs and control characters, and cut an emoji of several runes in two.
func (e *Editor) Press(key string) {
	shape, offsets, caret := e.outline()
	input := textinput.New()
	input.KeyMap.Paste.Unbind()             // the terminal pastes
	input.KeyMap.DeleteWordForward.Unbind() // it panics before the last character
	input.CharLimit = len(shape)            // so that a key with no binding types nothing
	input.Cursor.SetMode(cursor.CursorStatic)
	input.Focus()
	input.SetValue(shape)
	input.SetCursor(caret)
	input, _ = input.Update(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(key)})
	// Whatever was deleted began where the cursor now is.
	start, deleted := input.Position(), len(shape)-len(input.Value())
	e.Replace(offsets[start], offsets[start+deleted], "")
}

// outline has a letter for each glyph of a word and a space for any other, with the
// offset in the text of each position in it, and the position of the caret.
func (e *Editor) outline() (shape string, offsets []int, caret int) {
	// Deleting a word takes a lone first space with it, so there is one to spare.
	marks, offsets := []byte{' '}, []int{0, 0}
	trace := func(text string) {
		for g := range glyphs(text) {
			mark := byte(' ')
			if strings.ContainsFunc(g.text, inWord) {
				mark = 'x'
			}
			marks, offsets = append(marks, mark), append(offsets, offsets[len(marks)]+g.size)
		}
	}
	trace(e.text[:e.caret])
	caret = len(marks)
	trace(e.text[e.caret:])
	return string(marks), offsets, caret
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

var onOneLine = strings.NewReplacer("\n", "↵", "\t", " ")

// Draw draws the editor's text, as styled by the caller, scrolled to the caret.
// textinput's own view cannot highlight.
func (e *Editor) Draw(c Canvas, styled Text) {
	c.Shade(theme.Field)
	caret := Width(e.text[:e.caret])
	e.scroll = max(min(e.scroll, caret-1, Width(e.text)+2-c.W), caret+2-c.W, 0)
	x := -e.scroll
	under := firstGlyph(e.text[e.caret:] + " ")
	for _, span := range styled.Add(theme.Plain, " ").Restyle(e.caret, e.caret+under.size, theme.Inverse) {
		x = c.Put(x, 0, span.Style, onOneLine.Replace(span.Text))
	}
	if e.scroll > 0 {
		c.mark(0, 0, theme.Accent, "‹")
	}
	c.OnClick(func(x, _ int) { e.caret, _ = prefix(e.text, x+e.scroll) })
}
