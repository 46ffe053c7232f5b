package factors

import (
	"slices"
	"strings"

	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// readableRule is a rule without its brackets, quotes and semicolon: the colours tell factors from values.
// The status line has the rule as it is written.
func readableRule(rule string) widget.Text {
	text := widget.HighlightRule(strings.TrimSuffix(rule, ";"))
	for i, span := range text {
		if span.Text != "" && strings.TrimSpace(span.Text) == "" {
			text[i].Text = " "
		}
		enclosed := func(open, end string) bool {
			return len(span.Text) > 2 && strings.HasPrefix(span.Text, open) && strings.HasSuffix(span.Text, end)
		}
		if span.Style == theme.Name && enclosed("[", "]") || span.Style == theme.Literal && enclosed(`"`, `"`) {
			text[i].Text = span.Text[1 : len(span.Text)-1]
		}
	}
	return text
}

// breakToFit starts a line at each THEN and ELSE of a rule that is too wide, and
// at an AND or OR whose condition would not fit on the line before.
func breakToFit(rule widget.Text, width int) widget.Text {
	if rule.Width() <= width {
		return rule
	}
	joins := func(span widget.Span, words ...string) bool {
		return span.Style == theme.Keyword|theme.Bold && slices.Contains(words, strings.ToUpper(span.Text))
	}
	for start, used := 0, 0; start < len(rule); {
		end := start + 1
		for end < len(rule) && !joins(rule[end], "THEN", "ELSE", "AND", "OR") {
			end++
		}
		part := rule[start:end].Width()
		if start > 0 && (joins(rule[start], "THEN", "ELSE") || used+part > width+1) {
			indent := ""
			if joins(rule[start], "AND", "OR") {
				indent = "  "
			}
			rule[start].Text, used = "\n"+indent+rule[start].Text, 0
		}
		for i := start; i < end; i++ {
			// A value goes to the next line whole.
			need := widget.Width(strings.TrimPrefix(rule[i].Text, "\n"))
			if rule[i].Style == theme.Literal && used+need+closers(rule[i+1:]) > width && need+3 <= width {
				rule[i].Text, used = "\n  "+rule[i].Text, 2+need
			} else {
				used += need
			}
		}
		start = end
	}
	return rule
}

// closers is the width of the comma or brace that ends a value of a set.
func closers(rest widget.Text) (width int) {
	for _, span := range rest {
		if strings.Trim(span.Text, ",})") != "" {
			break
		}
		width += len(span.Text)
	}
	return width
}
