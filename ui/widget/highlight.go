package widget

import (
	"strings"

	"pairlab/model/expr"
	"pairlab/ui/theme"
)

// HighlightRule colours text in the rule language, however unfinished.
func HighlightRule(rule string) Text {
	var text Text
	end := 0
	for _, token := range expr.Highlight(rule) {
		text = append(text, Span{Text: rule[end:token.Start]}, Span{Text: rule[token.Start:token.End], Style: tokenStyle(token)})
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
func HighlightFactor(line string) Text {
	name, _, _ := strings.Cut(line, ":")
	return S(theme.Name, name).Add(theme.Plain, line[len(name):])
}
