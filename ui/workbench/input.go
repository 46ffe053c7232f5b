package workbench

import (
	"image"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"pairlab/ui/terminal"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// keystroke is one key, or one paste.
type keystroke struct {
	// name is as Key.Keys spells it; empty for a paste.
	name string
	// text is what it types, if anything.
	text string
}

func (k keystroke) String() string { return k.name }

func (k keystroke) is(bindings ...key.Binding) bool { return key.Matches(k, bindings...) }

func (k keystroke) edit(editor *widget.Editor) {
	if k.text != "" {
		editor.Insert(k.text)
	} else {
		editor.Update(terminal.Key(k.name))
	}
}

func (s *Shell) receiveKey(msg tea.KeyMsg) {
	if taken, light, known := s.background.Take(msg); taken {
		if known {
			s.restyle(func(look *theme.Look) { look.Light = light })
		}
		return
	}
	switch {
	case msg.Paste:
		s.press(keystroke{text: strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(msg.Runes))})
	case msg.Type == tea.KeySpace:
		s.press(keystroke{name: "space", text: " "})
	case msg.Type == tea.KeyRunes && !msg.Alt:
		s.receiveRunes(msg.Runes)
	default:
		s.press(keystroke{name: msg.String()})
	}
}

// receiveRunes takes apart fast typing, which arrives as one message.
func (s *Shell) receiveRunes(runes []rune) {
	for i, r := range runes {
		if _, typing := s.dialog.(*prompt); typing {
			s.press(keystroke{text: string(runes[i:])})
			return
		}
		if i > 0 {
			s.refresh()
		}
		s.press(keystroke{name: string(r), text: string(r)})
	}
}

func (s *Shell) press(pressed keystroke) {
	if s.Running(holdJob) {
		s.waiting = append(s.waiting, pressed)
		return
	}
	s.message = nil
	if pressed.name == "ctrl+c" && s.dialog != nil {
		pressed.name = "esc"
	}
	paster, takesPaste := s.mode.(Paster)
	switch {
	case s.left:
	case s.dialog != nil && !pressed.is(suspendKey):
		s.dialog.press(s, pressed)
	case pressed.name != "":
		s.dispatch(pressed)
	case takesPaste:
		paster.Paste(pressed.text)
	}
}

// wheelStep is how many items one notch of the wheel passes.
const wheelStep = 3

func (s *Shell) receiveMouse(msg tea.MouseMsg) {
	if msg.Action != tea.MouseActionPress || s.Running(holdJob) {
		return
	}
	if text, reading := s.dialog.(*reader); reading {
		text.update(msg)
	}
	at := image.Pt(msg.X, msg.Y)
	switch msg.Button {
	case tea.MouseButtonLeft:
		s.message = nil
		if pane, found := s.paneAt(at); found && s.dialog == nil {
			s.focus = pane
		}
		s.frame.Click(at.X, at.Y)
	case tea.MouseButtonWheelUp:
		s.scroll(at, widget.Up)
	case tea.MouseButtonWheelDown:
		s.scroll(at, widget.Down)
	case tea.MouseButtonWheelLeft:
		s.scroll(at, widget.Left)
	case tea.MouseButtonWheelRight:
		s.scroll(at, widget.Right)
	}
}

func (s *Shell) scroll(at image.Point, motion widget.Motion) {
	pane, found := s.paneAt(at)
	for range wheelStep {
		if cursor, scrolls := s.dialog.(interface{ Move(widget.Motion) }); scrolls {
			cursor.Move(motion)
		} else if found && s.dialog == nil {
			s.panes[pane].view().move(motion)
		}
	}
}

func (s *Shell) paneAt(at image.Point) (pane int, found bool) {
	for i := range s.panes {
		if at.In(s.panes[i].area) {
			return i, true
		}
	}
	return 0, false
}
