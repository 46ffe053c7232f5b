package workbench

import (
	"slices"

	"pairlab/ui/terminal"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// dialog takes all keys while it is open.
type dialog interface {
	press(*Shell, keystroke)
	// view returns the view of the screen with the dialog over it.
	view(s *Shell, screen widget.Canvas, under string) string
	// dims reports whether the panes fade behind it.
	dims() bool
	// keys are for the footer; press handles them.
	keys(*Shell) []Key
}

// InDialog reports whether a prompt, a question, a picker or a text has the keys.
func (s *Shell) InDialog() bool { return s.dialog != nil }

// open shows a dialog. One that a job opens must not leave a prompt's draft behind.
func (s *Shell) open(d dialog) {
	if editing, ok := s.dialog.(*prompt); ok {
		editing.cancel(s)
	}
	s.dialog = d
}

// dialogWidth keeps lines short enough to read on a wide screen.
const dialogWidth = 96

func button(key, name string) Key { return Key{Keys: []string{key}, Name: name} }

// window clears a box in the middle of the screen, with room for so many lines if they fit.
func window(screen widget.Canvas, width, lines int) widget.Canvas {
	height := min(lines+border, max(screen.H-2, 3))
	box := screen.Sub((screen.W-width)/2, max((screen.H-height)/2, 0), width, height)
	box.Focused = true
	box.Clear()
	return box
}

// windowView lays a window with its content over the view of the screen.
func (s *Shell) windowView(under string, box widget.Canvas, title, content string, labels ...widget.Canvas) string {
	if title != "" {
		labels = append(labels, label(box.Inset(2), widget.S(theme.Accent|theme.Bold, " "+title+" ")))
	}
	return terminal.Overlay(under, s.boxView(box, theme.Accent, content, labels...), box.Area().Min)
}

func windowWidth(screen widget.Canvas) int {
	return max(min(dialogWidth, screen.W-4), min(screen.W, 20))
}

// Answer is one way to answer a question.
type Answer struct {
	Key, Name string
	Run       func()
}

// Confirm asks a question that one key answers. Esc does nothing but close it.
func (s *Shell) Confirm(text string, answers ...Answer) { s.open(&question{text, answers}) }

type question struct {
	text    string
	answers []Answer
}

func (q *question) press(s *Shell, key keystroke) {
	if i := slices.IndexFunc(q.answers, func(a Answer) bool { return a.Key == key.name }); i >= 0 {
		s.dialog = nil
		if run := q.answers[i].Run; run != nil {
			run()
		}
	} else if key.is(cancelKey) {
		s.dialog = nil
	}
}

func (q *question) keys(*Shell) []Key {
	var keys []Key
	for _, answer := range q.answers {
		keys = append(keys, button(answer.Key, answer.Name))
	}
	if slices.ContainsFunc(q.answers, func(a Answer) bool { return a.Key == "esc" }) {
		return keys
	}
	return append(keys, button("esc", "cancel"))
}

func (*question) dims() bool { return true }

func (q *question) view(s *Shell, screen widget.Canvas, under string) string {
	width, keys := min(windowWidth(screen), 72), q.keys(s)
	const keyWidth = 6
	answers, height := make([][]widget.Text, len(keys)), 3
	for i, key := range keys {
		answers[i] = widget.WrapTo(widget.Plain(key.Name), width-6-keyWidth, 2)
		height += len(answers[i])
	}
	lines := widget.WrapTo(widget.Plain(q.text), width-6, max(screen.H-height-4, 1))
	box := window(screen, width, len(lines)+height)
	c := inside(box).Inset(2)
	for y, line := range lines {
		c.Text(0, 1+y, line)
	}
	c = c.Below(len(lines) + 2)
	for i, key := range keys {
		c.Put(0, 0, theme.Accent|theme.Bold, key.Keys[0])
		for y, line := range answers[i] {
			c.Text(keyWidth, y, line)
		}
		c.Sub(0, 0, c.W, len(answers[i])).OnClick(func(int, int) { q.press(s, keystroke{name: key.Keys[0]}) })
		c = c.Below(len(answers[i]))
	}
	return s.windowView(under, box, "", inside(box).Render(s.theme))
}
