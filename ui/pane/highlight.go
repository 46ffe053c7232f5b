package pane

import (
	"strings"

	"pairlab/model/expr"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// HighlightRule colours text in the rule language, however unfinished.
func HighlightRule(rule string) widget.Text {
	var text widget.Text
	end := 0
	for _, token := range expr.Highlight(rule) {
		text = append(text, widget.Span{Text: rule[end:token.Start]}, widget.Span{Text: rule[token.Start:token.End], Style: tokenStyle(token)})
		end = token.End
	}
	return text.Add(theme.Plain, rule[end:])
}

func tokenStyle(token expr.Token) theme.Style {
	switch token.Kind {
	case expr.Keyword:
		return theme.Keyword | theme.Bold
	case expr.Name:
		return theme.Name
	case expr.String, expr.Number:
		return theme.Literal
	case expr.Comment:
		return theme.Muted
	case expr.Invalid:
		return theme.Bad
	}
	return theme.Plain
}

// HighlightFactor colours a line such as "Browser: Chrome, Firefox".
func HighlightFactor(line string) widget.Text {
	name, _, _ := strings.Cut(line, ":")
	return widget.S(theme.Name, name).Add(theme.Plain, line[len(name):])
}

// OneLine is a rule that was written over several lines, without the breaks and comments.
func OneLine(rule string) string {
	var lines []string
	for line := range strings.Lines(rule) {
		line = strings.TrimSpace(line)
		if line != "" && line[0] != '#' {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, " ")
}
