package workbench

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/bubbles/viewport"
	tea "github.com/charmbracelet/bubbletea"

	"pairlab/ui/terminal"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// Show lays text over the panes, wrapped and scrollable, until it is closed. See widget.WrapList for lists and sums.
func (s *Shell) Show(title string, body widget.Text) {
	s.read(title, func(width int) []widget.Text { return widget.WrapList(body, width) })
}

// Explain is Show for a reason: it lies over the main pane, so that what it lights in the others stays in view.
func (s *Shell) Explain(title string, body widget.Text) {
	s.Show(title, body)
	s.dialog.(*reader).aside = true
}

func (s *Shell) read(title string, lines func(width int) []widget.Text) {
	s.open(&reader{title: title, lines: lines, viewport: viewport.New(0, 0)})
}

// reader is a dialog that shows a text.
type reader struct {
	title    string
	lines    func(width int) []widget.Text
	aside    bool
	viewport viewport.Model
	// theme is that of the viewport's content, which is made again for another theme or width.
	theme *theme.Theme
}

var (
	topKey, bottomKey = bind("home", "g"), bind("end", "G")
	// closeTextKey has the keys that open a text, too.
	closeTextKey = bind("esc", "enter", "q", "w", "W", "?")
)

func (r *reader) press(s *Shell, key keystroke) {
	switch {
	case key.is(topKey):
		r.viewport.GotoTop()
	case key.is(bottomKey):
		r.viewport.GotoBottom()
	case key.is(closeTextKey):
		s.dialog = nil
	case key.is(glossaryKey, paletteKey) || s.guide != nil && len(boundTo(key, s.guide.Keys())) > 0:
		s.dialog = nil
		s.dispatch(key)
	default:
		r.update(terminal.Key(key.name))
	}
}

func (r *reader) update(msg tea.Msg) { r.viewport, _ = r.viewport.Update(msg) }

func (r *reader) scrolls() bool { return r.viewport.TotalLineCount() > r.viewport.Height }

func (r *reader) dims() bool { return !r.aside }

func (r *reader) keys(*Shell) []Key {
	keys := []Key{button("esc", "close")}
	if r.scrolls() {
		keys = append(keys, button("down", "scroll"), button("space", "next page"))
	}
	return append(keys, button(glossaryKey.Keys()[0], "glossary"))
}

func (r *reader) view(s *Shell, screen widget.Canvas, under string) string {
	width := windowWidth(screen)
	if left := s.panes[mainPane].area.Min.X; r.aside {
		// A reason stays within the panes, and so off a lesson's text. A long one takes the whole width of a narrow screen.
		if s.sideBySide() || screen.W-left < leastWidth && len(r.lines(max(screen.W-left-2*border, 1))) > s.layout.room.Dy()-border {
			left = 0
		}
		screen = screen.Sub(left, s.layout.room.Min.Y-1, screen.W, s.layout.room.Dy()+2)
		width = min(width, screen.W)
	}
	if textWidth := max(width-2*border, 1); r.viewport.Width != textWidth || r.theme != s.theme {
		var lines []string
		for _, line := range r.lines(textWidth) {
			lines = append(lines, line.Fit(textWidth).Render(s.theme))
		}
		r.viewport.Width, r.theme = textWidth, s.theme
		r.viewport.SetContent(strings.Join(lines, "\n"))
	}
	box := window(screen, width, r.viewport.TotalLineCount())
	if inside(box).Inset(1).W == 0 {
		return under
	}
	r.viewport.Height = inside(box).H
	r.viewport.SetYOffset(r.viewport.YOffset)
	var labels []widget.Canvas
	if r.scrolls() {
		labels = append(labels, cornerLabel(box, fmt.Sprintf("%.0f%%", 100*r.viewport.ScrollPercent())))
	}
	return s.windowView(under, box, r.title, s.theme.Style(theme.Plain).Padding(0, 1).Render(r.viewport.View()), labels...)
}
