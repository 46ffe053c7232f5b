package widget

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"pairlab/ui/theme"
)

// Completion offers options, each of which would replace the text from Start to End.
type Completion struct {
	Start, End int
	Options    []string
}

// Editor is a textinput that can highlight its text, and that keeps line breaks and
// tabs in it. Offsets are in bytes, and the caret moves by whole glyphs.
type Editor struct {
	input textinput.Model
	// scroll is how many cells are hidden at the left.
	scroll int
}

// NewEditor returns an editor with the caret after the text.
func NewEditor(text string) Editor {
	e := Editor{input: textinput.New()}
	e.input.KeyMap.Paste.Unbind()             // the terminal pastes
	e.input.KeyMap.DeleteWordForward.Unbind() // it panics before the last character
	e.input.Cursor.SetMode(cursor.CursorStatic)
	e.input.Focus()
	e.SetText(text)
	return e
}

// textinput drops control characters and U+FFFD, so it is given private-use characters in their place.
const standIns = 0x100000

func dropped(r rune) bool { return r >= 0 && unicode.IsControl(r) || r == utf8.RuneError }

func toInput(r rune) rune {
	if dropped(r) {
		return r + standIns
	}
	return r
}

func fromInput(r rune) rune {
	if dropped(r - standIns) {
		return r - standIns
	}
	return r
}

// Text is what has been typed.
func (e *Editor) Text() string { return strings.Map(fromInput, e.input.Value()) }

// Caret is where the next character goes.
func (e *Editor) Caret() int { return len(string([]rune(e.Text())[:e.input.Position()])) }

func (e *Editor) setCaret(offset int) { e.input.SetCursor(utf8.RuneCountInString(e.Text()[:offset])) }

// SetText replaces the text, and puts the caret at its end.
func (e *Editor) SetText(text string) { e.Replace(0, len(e.Text()), text) }

// Insert types text at the caret.
func (e *Editor) Insert(text string) { e.Replace(e.Caret(), e.Caret(), text) }

// Replace swaps a stretch for other text, and puts the caret after it.
func (e *Editor) Replace(start, end int, text string) {
	old := e.Text()
	end = max(min(end, len(old)), 0)
	head := old[:max(min(start, end), 0)] + text
	e.input.SetValue(strings.Map(toInput, head+old[end:]))
	e.input.SetCursor(utf8.RuneCountInString(head))
}

// Update applies a key that moves or deletes, as in a shell.
func (e *Editor) Update(msg tea.KeyMsg) {
	// textinput steps by runes, and an emoji may be several.
	text, caret, keys, steps := e.Text(), e.Caret(), e.input.KeyMap, 1
	switch {
	case key.Matches(msg, keys.CharacterBackward, keys.DeleteCharacterBackward):
		for g := range glyphs(text[:caret]) {
			steps = utf8.RuneCountInString(text[:g.size])
			text = text[g.size:]
		}
	case key.Matches(msg, keys.CharacterForward, keys.DeleteCharacterForward) && caret < len(text):
		steps = utf8.RuneCountInString(text[caret:][:firstGlyph(text[caret:]).size])
	case msg.Type == tea.KeyRunes && !key.Matches(msg, keys.WordForward, keys.WordBackward):
		// An Alt key that does nothing would type its letter.
		return
	}
	for range steps {
		e.input, _ = e.input.Update(msg)
	}
}

var onOneLine = strings.NewReplacer("\n", "↵", "\t", " ")

// Draw draws the editor's text, as styled by the caller, scrolled to the caret.
func (e *Editor) Draw(c Canvas, styled Text) {
	c.Shade(theme.Field)
	text, at := e.Text(), e.Caret()
	caret := Width(text[:at])
	e.scroll = max(min(e.scroll, caret-1, Width(text)+2-c.W), caret+2-c.W, 0)
	x := -e.scroll
	under := firstGlyph(text[at:] + " ")
	for _, span := range styled.Add(theme.Plain, " ").Restyle(at, at+under.size, theme.Inverse) {
		x = c.Put(x, 0, span.Style, onOneLine.Replace(span.Text))
	}
	if e.scroll > 0 {
		c.mark(0, 0, theme.Accent, "‹")
	}
	c.OnClick(func(x, _ int) {
		offset, _ := prefix(e.Text(), x+e.scroll)
		e.setCaret(offset)
	})
}
