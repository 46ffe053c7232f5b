package html

import (
	"slices"
	"strings"

	"pairlab/model"
)

// modelText is a model's text, numbered so that each line that a reason cites can be found.
type modelText struct {
	Lines []modelLine
	// Converted says that the rules come from a file in another format, whose lines the reasons cite.
	// Only the rules have numbers then, and several may share one.
	Converted bool
}

type modelLine struct {
	Text string
	// Number is 0 for a line that has none.
	Number int
	// Target marks the line that a link to Number leads to.
	Target bool
}

func modelTextOf(text string, m *model.Model) (page modelText) {
	lines := strings.Split(strings.TrimRight(strings.ReplaceAll(validText(text), "\r\n", "\n"), "\n"), "\n")
	starts := func(rule model.Rule, line string) bool {
		first, _, _ := strings.Cut(validText(rule.Text), "\n")
		return strings.Contains(line, strings.TrimSpace(first))
	}
	rules := slices.DeleteFunc(slices.Clone(m.Rules), func(rule model.Rule) bool { return rule.Off || rule.Span.Line == 0 })
	page.Converted = slices.ContainsFunc(rules, func(rule model.Rule) bool {
		return rule.Span.Line > len(lines) || !starts(rule, lines[rule.Span.Line-1])
	})
	numbered := map[int]bool{0: true}
	for i, line := range lines {
		number := 0
		if !page.Converted {
			number = i + 1
		} else if len(rules) > 0 && starts(rules[0], line) {
			number, rules = rules[0].Span.Line, rules[1:]
		}
		page.Lines = append(page.Lines, modelLine{line, number, !numbered[number]})
		numbered[number] = true
	}
	return page
}
