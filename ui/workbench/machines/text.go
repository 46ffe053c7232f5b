package machines

import (
	"fmt"
	"strings"

	"pairlab/model"
	"pairlab/model/machine"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

func highlightArrow(text string) widget.Text {
	ends, words, labelled := strings.Cut(text, ":")
	styled := widget.S(theme.Name, ends)
	if head := strings.Index(ends, "->"); head >= 0 {
		styled = styled.Restyle(len(strings.TrimRight(ends[:head], "-")), head+len("->"), theme.Keyword)
	}
	if labelled {
		styled = styled.Add(theme.Keyword, ":").Add(theme.Literal, words)
	}
	return styled
}

// labelText colours a label: its event, and then its guard and action.
func labelText(label string) widget.Text {
	event, rest := machine.CutEvent(label)
	if event+rest == "" {
		return widget.S(theme.Muted, machine.NoEvent)
	}
	return widget.S(theme.Literal, event).Add(theme.Plain, machine.Join(" ", event, rest)[len(event):])
}

// pathText spells out consecutive transitions, as "Zero –count→ Counting".
func pathText(m *machine.Machine, path ...machine.TransitionID) widget.Text {
	text := widget.S(theme.Name, m.States[m.Transitions[path[0]].From].Name)
	for _, id := range path {
		t := &m.Transitions[id]
		text = text.Add(theme.Muted, " ")
		if t.Label != "" {
			text = text.Add(theme.Muted, "–").Append(labelText(t.Label))
		}
		text = text.Add(theme.Muted, "→ ").Add(theme.Name, m.States[t.To].Name)
	}
	return text
}

func missingMark() widget.Text { return widget.S(theme.Bad|theme.Bold, theme.GlyphMissing) }

func optional(style theme.Style, text string) widget.Text {
	if text == "" {
		return nil
	}
	return widget.S(style, text)
}

// problemText is a diagnostic with its line.
func problemText(d model.Diagnostic) widget.Text {
	if d.Span.Line > 0 {
		d.Problem = fmt.Sprintf("line %d: %s", d.Span.Line, d.Problem)
	}
	return workbench.Problem(d)
}
