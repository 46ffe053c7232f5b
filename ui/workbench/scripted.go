package workbench

import (
	"unicode/utf8"

	tea "github.com/charmbracelet/bubbletea"

	"pairlab/ui/terminal"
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
	s.View()
	s.press(key)
}

// Enter types text for the user into the open prompt or picker.
func (s *Shell) Enter(text string) { s.press(keystroke{text: text}) }

// Dismiss closes any dialog, as Esc does.
func (s *Shell) Dismiss() { s.open(nil) }

// IsKey reports whether a key is spelt as the key table spells it.
func IsKey(name string) bool {
	key := terminal.Key(name)
	return key.Type != tea.KeyRunes && !key.Alt || utf8.RuneCountInString(name) == 1
}

// Reading reports whether the open dialog is a text, which changes nothing.
func (s *Shell) Reading() bool {
	_, reading := s.dialog.(*reader)
	return reading
}

// HandOver leaves it to the user to press a key, if that would answer the open question, and
// returns the question. No other answer is offered, and agreed is called after that one.
func (s *Shell) HandOver(key string, agreed func()) (text string, handed bool) {
	q, asking := s.dialog.(*question)
	if !asking {
		return "", false
	}
	for _, answer := range q.answers {
		if run := answer.Run; answer.Key == key && run != nil {
			answer.Run = func() { run(); agreed() }
			q.answers = []Answer{answer}
			return q.text, true
		}
	}
	return "", false
}
