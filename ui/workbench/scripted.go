package workbench

import (
	"unicode/utf8"

	tea "github.com/charmbracelet/bubbletea"
)

// Settled lets the mode start the jobs that are due, and reports whether none is running.
func (s *Shell) Settled() bool {
	s.observeMode()
	return !s.Busy()
}

// Press presses a key for the user, as a lesson does to show a solution.
func (s *Shell) Press(name string) {
	key := keystroke{name: name}
	if name == "space" {
		key.text = " "
	} else if utf8.RuneCountInString(name) == 1 {
		key.text = name
	}
	// A key acts on what is on screen.
	s.draw()
	s.press(key)
}

// Enter types text for the user into the open prompt or picker.
func (s *Shell) Enter(text string) { s.press(keystroke{text: text}) }

// Dismiss closes any dialog, as Esc does.
func (s *Shell) Dismiss() { s.open(nil) }

// IsKey reports whether a key is spelt as the key table spells it.
func IsKey(name string) bool {
	for kind := tea.KeyF20; kind <= tea.KeyBackspace; kind++ {
		if kind != tea.KeyRunes && kind.String() == name && name != "" {
			return true
		}
	}
	return name == "space" || utf8.RuneCountInString(name) == 1
}
