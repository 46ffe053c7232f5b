package widget

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"pairlab/ui/terminal"
)

func TestEditorKeys(t *testing.T) {
	for _, c := range []struct{ before, key, after string }{
		{"a👩‍💻|b", "backspace", "a|b"},
		{"a|🇯🇵b", "delete", "a|b"},
		{"e\u0301|", "left", "|e\u0301"},
		{"|a", "backspace", "|a"},
		{"|a", "left", "|a"},
		{"a|", "delete", "a|"},
		{"a big size| b", "ctrl+w", "a big | b"},
		{"cafe\u0301s|", "alt+b", "|cafe\u0301s"},
		{"|[a] = 1", "ctrl+right", "[a]| = 1"},
		{"a\tb\n\x1b\ufffd|c", "ctrl+k", "a\tb\n\x1b\ufffd|"},
		{"a\n|\tb", "ctrl+u", "|\tb"},
		{"a|b", "ctrl+v", "a|b"},
		{"a|b", "alt+d", "a|b"},
		{"a|b", "f5", "a|b"},
	} {
		e := NewEditor(strings.Replace(c.before, "|", "", 1))
		e.setCaret(strings.Index(c.before, "|"))
		e.Update(terminal.Key(c.key))
		if got := e.Text()[:e.Caret()] + "|" + e.Text()[e.Caret():]; got != c.after {
			t.Errorf("%s on %q gives %q, want %q", c.key, c.before, got, c.after)
		}
	}
}

func TestMovingTheCaretChangesNoText(t *testing.T) {
	moves := rapid.SampledFrom([]string{"left", "right", "alt+b", "alt+f", "home", "end"})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.ToValidUTF8(awkwardText().Draw(t, "text"), "\ufffd")
		e := NewEditor(text)
		for _, key := range rapid.SliceOf(moves).Draw(t, "keys") {
			e.Update(terminal.Key(key))
		}
		if e.Text() != text {
			t.Fatalf("%q became %q", text, e.Text())
		}
	})
}
