package terminal

import (
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf16"

	tea "github.com/charmbracelet/bubbletea"
)

// WindowsKeys turns the messages that Bubble Tea builds from Windows console
// events into those that it builds on other systems.
//
// The console does not mark a paste: it sends the characters as keys, all at once.
// So characters wait a moment, and a burst of them becomes one paste.
type WindowsKeys struct {
	// Send hands a message to the program, from another goroutine.
	Send func(tea.Msg)
	// Clipboard reads the clipboard, for consoles that pass ctrl+v on.
	Clipboard func() (string, error)

	burst []rune
	// arrived counts characters, so that a timer can tell whether it belongs to the last one.
	arrived int
	timer   *time.Timer
}

// burstEndMsg says that no character has come for a while.
type burstEndMsg struct{ arrived int }

const (
	// burstGap is longer than the 16 ms between Bubble Tea's looks at the console, and shorter than typing.
	burstGap = 25 * time.Millisecond
	// shortestPaste is more keys than fingers press at once.
	shortestPaste = 3
)

// Filter is for tea.WithFilter.
func (w *WindowsKeys) Filter(_ tea.Model, msg tea.Msg) tea.Msg {
	if end, ok := msg.(burstEndMsg); ok {
		if end.arrived != w.arrived || len(w.burst) == 0 {
			return nil
		}
		return w.flush()
	}
	key, ok := msg.(tea.KeyMsg)
	if !ok {
		return msg
	}
	switch character, types := typedBy(key); {
	case types && character == 0:
		// Ctrl, Alt or Caps Lock alone, or an accent that waits for its letter.
		return nil
	case types:
		w.hold(character)
		return nil
	case key.Type == tea.KeyCtrlV:
		// A clipboard with no text pastes nothing.
		text, _ := w.Clipboard()
		key = Paste(text)
	}
	return append(w.flush(), key)
}

// typedBy gives the character that a key would be in a paste.
func typedBy(key tea.KeyMsg) (character rune, types bool) {
	switch {
	case key.Type == tea.KeyRunes && len(key.Runes) == 1:
		// AltGr arrives as Alt. It types no ASCII letter or digit, so only those are Alt keys.
		r := key.Runes[0]
		return r, !key.Alt || r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r)
	case key.Type == tea.KeyCtrlAt && key.Alt:
		// The left Ctrl and Alt keys stand in for AltGr.
		return '@', true
	case key.Type == tea.KeyEnter || key.Type == tea.KeyCtrlJ || key.Type == tea.KeyTab:
		return rune(key.Type), !key.Alt
	}
	return 0, false
}

func (w *WindowsKeys) hold(character rune) {
	if last := len(w.burst) - 1; last >= 0 && utf16.IsSurrogate(w.burst[last]) && utf16.IsSurrogate(character) {
		// An emoji arrives in two halves.
		w.burst[last] = utf16.DecodeRune(w.burst[last], character)
	} else {
		w.burst = append(w.burst, character)
	}
	w.arrived++
	if w.timer != nil {
		w.timer.Stop()
	}
	end := burstEndMsg{w.arrived}
	w.timer = time.AfterFunc(burstGap, func() { w.Send(end) })
}

func (w *WindowsKeys) flush() (keys KeysMsg) {
	burst := w.burst
	w.burst = nil
	// A key that is held down repeats fast too.
	if len(burst) >= shortestPaste && slices.Min(burst) != slices.Max(burst) {
		return KeysMsg{Paste(string(burst))}
	}
	for _, character := range burst {
		if strings.ContainsRune("\r\n\t", character) {
			keys = append(keys, tea.KeyMsg{Type: tea.KeyType(character)})
		} else {
			keys = append(keys, Key(string(character)))
		}
	}
	return keys
}
