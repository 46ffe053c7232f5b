package lesson

import (
	"regexp"
	"strings"
	"sync"

	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// Prose is text for the student, with `keys`, *stress* and {figures} in it. {{Name}} gives {Name}.
type Prose struct {
	Source string
	Line   int
}

var markup = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("`[^`\n]+`|\\B\\*[^*\\s](?:[^*\n]*[^*\\s])?\\*\\B|\\{\\{[^{}]*\\}\\}|\\{[\\pL_][^{}\\s]*\\}")
})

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
	for _, mark := range markup().FindAllString(p.Source, -1) {
		if isFigure(mark) {
			names = append(names, figureName(mark))
		} else if mark[0] == '*' {
			names = append(names, Prose{Source: strings.Trim(mark, "*")}.figures()...)
		}
	}
	return names
}

func isFigure(mark string) bool { return mark[0] == '{' && mark[1] != '{' }

func figureName(text string) string { return strings.ToLower(strings.Trim(text, "{}")) }

// render styles the prose, and fills in the figures that are known.
func (p Prose) render(figures workbench.Figures) widget.Text {
	var text widget.Text
	source, end := strings.TrimSpace(p.Source), 0
	for _, at := range markup().FindAllStringIndex(source, -1) {
		text = append(text, widget.Span{Text: source[end:at[0]]})
		text = append(text, renderMark(source[at[0]:at[1]], figures)...)
		end = at[1]
	}
	return append(text, widget.Span{Text: source[end:]})
}

func renderMark(mark string, figures workbench.Figures) widget.Text {
	inner := mark[1 : len(mark)-1]
	switch figure, known := figures[figureName(inner)]; {
	case mark[0] == '`':
		return widget.S(theme.Accent|theme.Bold, inner)
	case mark[0] == '*':
		return Prose{Source: inner}.render(figures).With(theme.Bold)
	case !isFigure(mark):
		return widget.Plain(inner)
	case known:
		return widget.S(theme.Literal|theme.Bold, figure)
	}
	return widget.S(theme.Muted, theme.GlyphBusy)
}

// roomy is the prose with room for any likely figure, for measuring.
func (p Prose) roomy() widget.Text {
	figures := workbench.Figures{}
	for _, name := range p.figures() {
		figures[name] = "00000"
	}
	return p.render(figures)
}
