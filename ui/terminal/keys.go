package terminal

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"
)

// Key is the message for a key that is spelt as "a", "space", "alt+b" or "ctrl+s". Any other text is typed.
func Key(name string) tea.KeyMsg {
	if name == "space" || name == " " {
		return tea.KeyMsg{Type: tea.KeySpace, Runes: []rune{' '}}
	}
	name, alt := strings.CutPrefix(name, "alt+")
	for kind := tea.KeyF20; kind <= tea.KeyBackspace; kind++ {
		if kind != tea.KeyRunes && kind.String() == name && name != "" {
			return tea.KeyMsg{Type: kind, Alt: alt}
		}
	}
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(name), Alt: alt}
}

// Paste is the message for pasted text.
func Paste(text string) tea.KeyMsg {
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text), Paste: true}
}

// KeysMsg is several keys that arrived together, in order.
type KeysMsg []tea.KeyMsg
