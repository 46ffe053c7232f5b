package terminal

import (
	"image"
	"slices"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
)

// consoleKey is a character as Bubble Tea's key_windows.go builds it.
func consoleKey(r rune, alt bool) tea.KeyMsg {
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}, Alt: alt}
}

func consoleText(text string) (keys []tea.KeyMsg) {
	for _, r := range text {
		keys = append(keys, consoleKey(r, false))
	}
	return keys
}

func TestWindowsKeysArriveAsOnOtherSystems(t *testing.T) {
	ctrl, altGr, enter := consoleKey(0, false), consoleKey(0, true), tea.KeyMsg{Type: tea.KeyEnter}
	type keys = []tea.KeyMsg
	for name, c := range map[string]struct{ console, want keys }{
		"space":           {consoleText(" "), keys{Key("space")}},
		"enter":           {keys{enter}, keys{enter}},
		"bare ctrl":       {keys{ctrl}, nil},
		"ctrl+s":          {keys{ctrl, {Type: tea.KeyCtrlS}}, keys{Key("ctrl+s")}},
		"AltGr bracket":   {keys{ctrl, altGr, consoleKey('[', true)}, keys{Key("[")}},
		"AltGr letter":    {keys{ctrl, altGr, consoleKey('ą', true)}, keys{Key("ą")}},
		"ctrl+alt for @":  {keys{ctrl, altGr, {Type: tea.KeyCtrlAt, Alt: true}}, keys{Key("@")}},
		"alt+b":           {keys{altGr, consoleKey('b', true)}, keys{Key("alt+b")}},
		"emoji":           {keys{consoleKey(0xd83d, false), consoleKey(0xde00, false)}, keys{Key("😀")}},
		"order":           {append(consoleText("4"), Key("down")), keys{Key("4"), Key("down")}},
		"a key held down": {consoleText("jjjj"), slices.Repeat(keys{Key("j")}, 4)},
		"ctrl+v":          {keys{ctrl, {Type: tea.KeyCtrlV}}, keys{Paste("copied")}},
		"paste": {
			slices.Concat(consoleText("q: d"), keys{enter, {Type: tea.KeyTab}, ctrl, altGr, consoleKey('~', true)}),
			keys{Paste("q: d\r\t~")},
		},
	} {
		timers := make(chan tea.Msg, len(c.console))
		w := WindowsKeys{Send: func(msg tea.Msg) { timers <- msg }, Clipboard: func() (string, error) { return "copied", nil }}
		var got keys
		filter := func(msg tea.Msg) {
			passed, _ := w.Filter(nil, msg).(KeysMsg)
			got = append(got, passed...)
		}
		for _, key := range c.console {
			filter(key)
		}
		for len(w.burst) > 0 {
			filter(<-timers)
		}
		if !slices.EqualFunc(got, c.want, func(a, b tea.KeyMsg) bool { return a.Type == b.Type && a.String() == b.String() }) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestOverlayKeepsEachLinesWidth(t *testing.T) {
	for _, c := range []struct {
		under string
		x     int
		want  string
	}{
		{"abcdef\nghijkl", 2, "abXYef\nghijkl"},
		{"abcdef", 4, "abcdXY"},
		{"浏览器", 1, " XY 器"},
		{"\x1b[1mabcd\x1b[m", 1, "\x1b[1ma\x1b[mXY\x1b[1md\x1b[m"},
	} {
		if got := Overlay(c.under, "XY", image.Pt(c.x, 0)); got != c.want {
			t.Errorf("XY at %d over %q gives %q, want %q", c.x, c.under, got, c.want)
		}
	}
}
