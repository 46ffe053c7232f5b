package workbench

import (
	"slices"
	"strings"

	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// pickCommand opens the palette: every key record and every view, by name.
func (s *Shell) pickCommand() {
	var options []Option
	for _, group := range s.allGroups() {
		for _, key := range group.Keys {
			option := Option{Name: key.Name, Detail: key.Help, Run: func() {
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
			options = append(options, Option{Name: "show " + view.Name, Detail: "Go to this view.", Run: func() { s.Focus(view.Name) }})
		}
	}
	s.Pick(Picker{Title: "Commands", Options: options})
}

func (s *Shell) showHelp() {
	s.open(&reader{title: "Help", lines: func(width int) []widget.Text {
		lines := widget.Wrap(basics().Add(theme.Plain, "\n\n").Append(legend()), width)
		for _, group := range s.allGroups() {
			if len(group.Keys) > 0 {
				lines = append(lines, nil, widget.S(theme.Bold|theme.Underline, group.Title))
			}
			for _, key := range group.Keys {
				lines = append(lines, helpLines(key, width)...)
			}
		}
		return lines
	}})
}

func basics() widget.Text {
	return widget.Join("   ", widget.KeyHint(":", "finds any command"), widget.KeyHint("1-5 tab", "change pane"),
		widget.KeyHint("[ ]", "change view"))
}

func legend() widget.Text {
	mark := func(style theme.Style, glyph, meaning string) widget.Text {
		return widget.S(style, glyph).Add(theme.Plain, "\u00a0"+strings.ReplaceAll(meaning, " ", "\u00a0"))
	}
	return widget.Join("   ",
		mark(theme.Good, theme.GlyphCovered, "covered"), mark(theme.Bad, theme.GlyphMissing, "missing, removed or failed"), mark(theme.Bad, theme.GlyphMissing+"3", "in 3 missing tuples"),
		mark(theme.Muted, theme.GlyphImpossible, "impossible"), mark(theme.Accent, theme.GlyphOnly, "only in this row"),
		mark(theme.Warn, theme.GlyphLit, "answers the cursor"), mark(theme.Accent, theme.GlyphPinned, "pinned"),
		mark(theme.Good, theme.GlyphPassed, "passed"), mark(theme.Warn, theme.GlyphRetest, "to retest"),
		mark(theme.Muted, theme.GlyphOff, "off"), mark(theme.Warn, theme.GlyphWarning, "needs a look"))
}

// helpLines sets a key, its name and its help in three columns.
func helpLines(key Key, width int) []widget.Text {
	const keyWidth = 12
	nameWidth := min(width/4, 24)
	keys := strings.Join(key.Keys, " ")
	for widget.Width(keys) >= keyWidth && strings.Contains(keys, " ") {
		keys = keys[:strings.LastIndex(keys, " ")]
	}
	spelt := widget.S(theme.Accent|theme.Bold, widget.Pad(keys, keyWidth))
	if keys == "" {
		spelt = widget.S(theme.Muted, widget.Pad("by :", keyWidth))
	}
	names, help := widget.Wrap(widget.Plain(key.Name), nameWidth-1), widget.Wrap(widget.S(theme.Muted, key.Help), width-keyWidth-nameWidth)
	lines := make([]widget.Text, max(len(names), len(help)))
	for i := range lines {
		name := ""
		if i < len(names) {
			name = names[i].String()
		}
		lines[i] = spelt.Add(theme.Bold, widget.Pad(name, nameWidth))
		if i < len(help) {
			lines[i] = lines[i].Append(help[i])
		}
		spelt = widget.Plain(widget.Pad("", keyWidth))
	}
	return lines
}
