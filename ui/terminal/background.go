package terminal

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
)

// AskBackground is a command that asks the terminal for its background colour.
func AskBackground() tea.Msg {
	emit(ansi.RequestBackgroundColor)
	return nil
}

// BackgroundReply picks the terminal's answer about its background colour out
// of the keys, as which Bubble Tea reads it. So nothing waits for the answer,
// and a terminal that gives none costs nothing.
type BackgroundReply struct {
	reading bool
	text    string
}

const replyOpening = "11;rgb"

// Take reports whether the key is part of the answer and, at its end, what the answer is.
func (r *BackgroundReply) Take(key tea.KeyMsg) (taken, light, known bool) {
	switch name := key.String(); {
	case name == "alt+]":
		*r = BackgroundReply{reading: true}
	case !r.reading:
		return false, false, false
	case name == `alt+\` || name == "ctrl+g":
		r.reading = false
		if colour := ansi.XParseColor(strings.TrimPrefix(r.text, "11;")); colour != nil {
			red, green, blue, _ := colour.RGBA()
			return true, 3*red+6*green+blue > 10*0x8000, true
		}
	default:
		r.text += name
		r.reading = key.Type == tea.KeyRunes && (strings.HasPrefix(r.text, replyOpening) || strings.HasPrefix(replyOpening, r.text))
		return r.reading, false, false
	}
	return true, false, false
}
