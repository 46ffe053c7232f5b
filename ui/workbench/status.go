package workbench

import (
	"github.com/charmbracelet/lipgloss"

	"pairlab/ui/terminal"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// messageLines is the most that a message takes of the screen.
const messageLines = 3

// Say shows a message in the status line until the next key.
func (s *Shell) Say(text string) { s.Tell(widget.Plain(text)) }

// Tell is Say for styled text.
func (s *Shell) Tell(text widget.Text) { s.message = text }

// Warn is Say for something that did not go as the user may expect.
func (s *Shell) Warn(text string) { s.Tell(widget.S(theme.Warn, theme.GlyphWarning+" "+text)) }

// Fail shows an error, if there is one: in the status line, or in a dialog if it has many lines.
func (s *Shell) Fail(err error) {
	if err == nil {
		return
	}
	text := widget.S(theme.Bad, theme.GlyphMissing+" "+err.Error())
	if len(widget.WrapTo(text, max(s.width, defaultWidth)-2, messageLines+1)) > messageLines {
		s.Show("That did not work", text)
	} else {
		s.Tell(text)
	}
}

func (s *Shell) wrappedMessage() []widget.Text {
	return widget.WrapTo(s.message, s.width-2, messageLines)
}

// statusView is the message if it fits the line, or else the mode's advice.
func (s *Shell) statusView(c widget.Canvas) string {
	advisor, advises := s.mode.(Advisor)
	switch lines := s.wrappedMessage(); {
	case len(lines) == 1:
		c.Inset(1).Text(0, 0, lines[0])
	case len(lines) == 0 && advises && s.dialog == nil:
		c.Inset(1).Text(0, 0, advisor.Advice())
	}
	return c.Render(s.theme)
}

func (s *Shell) longMessageView(screen widget.Canvas, view string) string {
	lines := s.wrappedMessage()
	if len(lines) <= s.layout.statusHeight {
		return view
	}
	c := s.drawer(screen, len(lines))
	for y, line := range lines {
		c.Inset(1).Text(0, y, line)
	}
	return s.drawerView(c, theme.Faint, view)
}

// drawer is room for a prompt or a long message. It lies over the bottom of the panes, so that no border
// moves. It takes the status line too, unless a guide is in between, which must stay in view.
func (s *Shell) drawer(screen widget.Canvas, lines int) widget.Canvas {
	bottom := screen.H - 1
	if s.guide != nil {
		bottom = s.layout.room.Max.Y
	}
	c := screen.Sub(0, max(bottom-lines, 0), screen.W, min(lines, bottom))
	c.Clear()
	return c
}

func (s *Shell) drawerView(c widget.Canvas, tone theme.Style, view string) string {
	if c.H == 0 {
		return view
	}
	at := c.Area().Min
	at.Y--
	ruled := s.theme.Box(tone, lipgloss.NormalBorder()).Border(lipgloss.NormalBorder(), true, false, false)
	return terminal.Overlay(view, ruled.Render(c.Render(s.theme)), at)
}
