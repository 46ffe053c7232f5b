package workbench

import (
	"slices"

	"github.com/charmbracelet/bubbles/help"
	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/lipgloss"

	"pairlab/model"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

const (
	keyGap = "  "
	// Below this width the palette's key gives way to the pane's own.
	roomyFooter = 100
)

func newHelp(t *theme.Theme) help.Model {
	h := help.New()
	h.ShortSeparator = keyGap
	h.Styles = help.Styles{
		ShortKey: t.Style(theme.Accent | theme.Bold), ShortDesc: t.Style(theme.Muted), ShortSeparator: t.Style(theme.Plain),
	}
	return h
}

// footerView shows as many keys as fit before the closing ones.
func (s *Shell) footerView(c widget.Canvas) string {
	line := s.theme.Style(theme.Plain).MaxWidth(c.W)
	if s.dialog != nil {
		return line.Render(" " + s.buttons(c.Inset(1), s.dialog.keys(s)))
	}
	closing := s.closingKeys()
	if c.W < roomyFooter {
		closing = closing[1:]
	}
	split := max(c.W-1-buttonsWidth(closing), 1)
	own := s.buttons(c.Sub(1, 0, split-1-len(keyGap), 1), s.footerKeys())
	return line.Render(lipgloss.PlaceHorizontal(split, lipgloss.Left, " "+own) + s.buttons(c.Sub(split, 0, c.W, 1), closing))
}

func buttonsWidth(keys []Key) int {
	width := 0
	for _, k := range keys {
		width += k.hint().Width() + len(keyGap)
	}
	return max(width-len(keyGap), 0)
}

// buttons is the short help for the keys that fit a line. A click on one presses its key.
func (s *Shell) buttons(c widget.Canvas, keys []Key) string {
	var bindings []key.Binding
	x := 0
	for _, k := range keys {
		if width := k.hint().Width(); x+width <= c.W {
			c.Sub(x, 0, width, 1).OnClick(func(int, int) { s.press(keystroke{name: k.Keys[0]}) })
			bindings = append(bindings, key.NewBinding(key.WithKeys(k.Keys...), key.WithHelp(k.Keys[0], model.Printable(k.label()))))
			x += width + len(keyGap)
		}
	}
	return s.help.ShortHelpView(bindings)
}

// footerKeys lists the enabled footer keys: the view's main one, the urgent
// ones, then the others from the particular to the general.
func (s *Shell) footerKeys() []Key {
	var keys []Key
	urgentAt := 1
	for _, record := range slices.Concat(s.view().Keys, s.modeKeys, s.commonKeys) {
		taken := func(k Key) bool { return k.Keys[0] == record.Keys[0] }
		switch {
		case !record.Footer || len(record.Keys) == 0 || slices.ContainsFunc(keys, taken) || s.whyNot(record) != "":
		case record.Urgent || record.Name == undoName && s.mode.Unsaved():
			keys = slices.Insert(keys, min(urgentAt, len(keys)), record)
			urgentAt++
		default:
			keys = append(keys, record)
		}
	}
	return keys
}
