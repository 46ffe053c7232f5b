package lesson

import (
	"regexp"
	"strings"

	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// Prose is text for the student, with `keys`, *stress* and {figures} in it.
type Prose struct {
	Source string
	Line   int
}

var markup = regexp.MustCompile("`[^`\n]+`|\\B\\*[^*\\s](?:[^*\n]*[^*\\s])?\\*\\B|\\{[\\pL_][^{}\\s]*\\}")

// extend adds a line of the file. An empty one starts a new paragraph.
func (p *Prose) extend(text string, line int) {
	switch {
	case p.Source == "":
		p.Source, p.Line = text, line
	case strings.HasSuffix(p.Source, "\n"):
		p.Source += text
	case text == "":
		p.Source += "\n"
	case strings.HasPrefix(text, "- "):
		p.Source += "\n" + text
	default:
		p.Source += " " + text
	}
}

// figures names the figures that the prose quotes.
func (p Prose) figures() []string {
	var names []string
	for _, mark := range markup.FindAllString(p.Source, -1) {
		if mark[0] == '{' {
			names = append(names, figureName(mark))
		}
	}
	return names
}

func figureName(text string) string { return strings.ToLower(strings.Trim(text, "{}")) }

// render styles the prose, and fills in the figures that are known.
func (p Prose) render(figures workbench.Figures) widget.Text {
	var text widget.Text
	source, end := strings.TrimSpace(p.Source), 0
	for _, at := range markup.FindAllStringIndex(source, -1) {
		inner := source[at[0]+1 : at[1]-1]
		span := widget.Span{Text: inner, Style: theme.Bold}
		switch source[at[0]] {
		case '`':
			span.Style |= theme.Accent
		case '{':
			var known bool
			if span.Text, known = figures[figureName(inner)]; !known {
				span.Text = theme.GlyphBusy
			}
			span.Style |= theme.Literal
		}
		text, end = append(text, widget.Span{Text: source[end:at[0]]}, span), at[1]
	}
	return append(text, widget.Span{Text: source[end:]})
}
