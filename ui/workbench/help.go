package workbench

import (
	"slices"
	"strings"

	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// pickCommand opens the palette: every key record, view and word of the glossary, by name.
func (s *Shell) pickCommand() {
	var options []Option
	for _, group := range s.allGroups() {
		for _, key := range group.Keys {
			option := Option{Name: key.Name, Detail: key.Help, Also: key.Also, Run: func() {
				s.Focus(group.view)
				s.run(key)
			}}
			if len(key.Keys) > 0 {
				option.Key = key.Keys[0]
			}
			if group.view == "" || group.view == s.Focused() {
				option.Disabled = key.whyDisabled()
			}
			options = append(options, option)
		}
	}
	// What can be done now comes first.
	slices.SortStableFunc(options, func(a, b Option) int { return min(len(a.Disabled), 1) - min(len(b.Disabled), 1) })
	for _, p := range s.panes {
		for _, view := range p.views {
			show := func() { s.Focus(view.Name) }
			options = append(options, Option{Name: "show " + view.Name, Detail: "Go to this view.", Run: show})
		}
	}
	s.Pick(Picker{Title: "Commands", Options: append(options, s.glossaryOptions()...)})
}

// mainKeys are the ten that matter: the first of this pane's footer, and those that lead to all else.
func (s *Shell) mainKeys() []Key {
	const count = 10
	var general []Key
	for _, name := range []string{"tab", "]", "u", "s", ":", "L"} {
		general = append(general, boundTo(keystroke{name: name}, s.commonKeys)...)
	}
	own := slices.DeleteFunc(s.footerKeys(), func(k Key) bool { return len(boundTo(keystroke{name: k.Keys[0]}, general)) > 0 })
	return append(own[:min(len(own), count-len(general))], general...)
}

func (s *Shell) showHelp() {
	main, groups := s.mainKeys(), s.allGroups()
	s.read("Help", func(width int) []widget.Text {
		lines := appendHeading(nil, "The keys that matter here")
		for _, key := range main {
			key.Keys = key.Keys[:1]
			lines = append(lines, helpLines(key, width, 0)...)
		}
		lines = append(appendHeading(lines, "Marks"), widget.Wrap(legend(), width)...)
		for _, group := range groups {
			if len(group.Keys) > 0 {
				lines = appendHeading(lines, "All keys: "+group.Title)
			}
			for _, key := range group.Keys {
				lines = append(lines, helpLines(key, width, 5)...)
			}
		}
		return lines
	})
}

func appendHeading(lines []widget.Text, heading string) []widget.Text {
	if len(lines) > 0 {
		lines = append(lines, nil)
	}
	return append(lines, widget.S(theme.Bold|theme.Underline, heading))
}

func legend() widget.Text {
	mark := func(style theme.Style, glyph, meaning string) widget.Text {
		return widget.S(style, glyph).Add(theme.Plain, "\u00a0"+strings.ReplaceAll(meaning, " ", "\u00a0"))
	}
	return widget.Join("   ",
		mark(theme.Good, theme.GlyphCovered, "covered"),
		mark(theme.Bad, theme.GlyphMissing, "missing, removed or failed"),
		mark(theme.Muted, theme.GlyphImpossible, "impossible"),
		mark(theme.Accent, theme.GlyphOnly, "in one row only"),
		mark(theme.Warn, theme.GlyphLit, "related to the cursor"),
		mark(theme.Accent, theme.GlyphPinned, "pinned"),
		mark(theme.Good, theme.GlyphPassed, "passed"),
		mark(theme.Warn, theme.GlyphRetest, "to retest"),
		mark(theme.Muted, theme.GlyphOff, "turned off"),
		mark(theme.Warn, theme.GlyphWarning, "warning"))
}

// helpLines sets a key, its name and its help in three columns; the first is wider by extra.
func helpLines(key Key, width, extra int) []widget.Text {
	spelt := widget.S(theme.Accent|theme.Bold, strings.Join(key.Keys, " "))
	if len(key.Keys) == 0 {
		spelt = widget.S(theme.Muted, "by :")
	}
	return columns(width, column{spelt, 7 + extra}, column{widget.S(theme.Bold, key.Name), min(width/4, 24)},
		column{text: widget.S(theme.Muted, key.Help)})
}

// column is a text and its width. With no width, it takes the rest of the line.
type column struct {
	text  widget.Text
	width int
}

// columns wraps texts side by side.
func columns(width int, all ...column) (lines []widget.Text) {
	x := 0
	for _, c := range all {
		room := c.width - 1
		if c.width == 0 {
			room = width - x
		}
		for y, line := range widget.Wrap(c.text, room) {
			if y == len(lines) {
				lines = append(lines, nil)
			}
			lines[y] = lines[y].Add(theme.Plain, widget.Pad("", x-lines[y].Width())).Append(line)
		}
		x += c.width
	}
	return lines
}
