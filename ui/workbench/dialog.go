package workbench

import (
	"slices"

	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// dialog takes all keys while it is open.
type dialog interface {
	press(*Shell, keystroke)
	// draw draws on the screen, or in the strip that was set aside above the footer.
	draw(s *Shell, screen, strip widget.Canvas)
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

// window draws a titled box in the middle of the screen, and returns its inside.
func window(screen widget.Canvas, title string, width, lines int) widget.Canvas {
	height := min(lines+border, max(screen.H-2, 3))
	c := screen.Sub((screen.W-width)/2, max((screen.H-height)/2, 0), width, height)
	c.Focused = true
	c.Clear()
	inside := c.Box(theme.Accent)
	if title != "" {
		c.Inset(2).Text(0, 0, widget.S(theme.Accent|theme.Bold, " "+title+" "))
	}
	return inside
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

func (q *question) draw(s *Shell, screen, _ widget.Canvas) {
	width, keys := min(windowWidth(screen), 72), q.keys(s)
	const keyWidth = 6
	answers, height := make([][]widget.Text, len(keys)), 3
	for i, key := range keys {
		answers[i] = widget.WrapTo(widget.Plain(key.Name), width-6-keyWidth, 2)
		height += len(answers[i])
	}
	lines := widget.WrapTo(widget.Plain(q.text), width-6, max(screen.H-height-4, 1))
	c := window(screen, "", width, len(lines)+height).Inset(2)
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
}

// Show lays text over the panes, wrapped and scrollable, until it is closed.
func (s *Shell) Show(title string, body widget.Text) {
	s.open(&reader{title: title, lines: func(width int) []widget.Text { return widget.Wrap(body, width) }})
}

// Explain is Show for a reason: it lies over the main pane, so that what it lights in the others stays in view.
func (s *Shell) Explain(title string, body widget.Text) {
	s.Show(title, body)
	s.dialog.(*reader).aside = true
}

// reader scrolls spans itself: a viewport takes text that already has its escape sequences.
type reader struct {
	widget.Pager
	title string
	lines func(width int) []widget.Text
	aside bool
	// wrapped is kept for one width, since a text may be long.
	wrapped []widget.Text
	width   int
}

var (
	nextPageKey = bind("space")
	// closeTextKey has the keys that open a text, too.
	closeTextKey = bind("esc", "enter", "q", "w", "W", "?")
)

func (r *reader) press(s *Shell, key keystroke) {
	for _, m := range motions {
		if key.is(bind(m.keys...)) {
			r.Move(m.motion)
		}
	}
	switch {
	case key.is(nextPageKey):
		r.Move(widget.PageDown)
	case key.is(closeTextKey):
		s.dialog = nil
	case s.guide != nil && len(boundTo(key, s.guide.Keys())) > 0:
		s.dialog = nil
		s.dispatch(key)
	}
}

func (r *reader) keys(*Shell) []Key {
	if r.Len() > 1 {
		return []Key{button("esc", "close"), button("down", "scroll"), button("space", "next page")}
	}
	return []Key{button("esc", "close")}
}

func (r *reader) draw(s *Shell, screen, _ widget.Canvas) {
	width := windowWidth(screen)
	if beside := s.panes[mainPane].area; r.aside && beside.Min.X > 0 {
		screen = screen.Sub(beside.Min.X, beside.Min.Y-1, beside.Dx(), s.panes[detailPane].area.Max.Y-beside.Min.Y+2)
		width = min(width, screen.W)
	}
	if r.wrapped == nil || r.width != width {
		r.wrapped, r.width = r.lines(width-2*border), width
	}
	r.Draw(window(screen, r.title, width, len(r.wrapped)), r.wrapped)
}
