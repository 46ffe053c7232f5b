package widget

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestEditorKeys(t *testing.T) {
	for _, c := range []struct{ before, key, after string }{
		{"a👩‍💻|b", "backspace", "a|b"},
		{"a|🇯🇵b", "delete", "a|b"},
		{"e\u0301|", "left", "|e\u0301"},
		{"|a", "backspace", "|a"},
		{"|a", "left", "|a"},
		{"a|", "delete", "a|"},
		{"[Size|]", "ctrl+w", "[|]"},
		{"/tmp/models/|", "ctrl+w", "/tmp/|"},
		{"cafe\u0301s|", "alt+b", "|cafe\u0301s"},
		{"|[a] = 1", "ctrl+right", "[a|] = 1"},
		{"a\tb\n\x1b\xff|c", "ctrl+k", "a\tb\n\x1b\xff|"},
		{"a\n|\tb", "ctrl+u", "|\tb"},
		{"a|b", "ctrl+v", "a|b"},
		{"a|b", "alt+d", "a|b"},
		{"a|b", "f5", "a|b"},
	} {
		e := Editor{text: strings.Replace(c.before, "|", "", 1), caret: strings.Index(c.before, "|")}
		e.Press(c.key)
		if got := e.text[:e.caret] + "|" + e.text[e.caret:]; got != c.after {
			t.Errorf("%s on %q gives %q, want %q", c.key, c.before, got, c.after)
		}
	}
}

func TestMovingTheCaretChangesNoText(t *testing.T) {
	moves := rapid.SampledFrom([]string{"left", "right", "alt+b", "alt+f", "home", "end"})
	rapid.Check(t, func(t *rapid.T) {
		var e Editor
		text := awkwardText().Draw(t, "text")
		e.SetText(text)
		for _, key := range rapid.SliceOf(moves).Draw(t, "keys") {
			e.Press(key)
		}
		if e.Text() != text {
			t.Fatalf("%q became %q", text, e.Text())
		}
	})
}
