package factors

import (
	"slices"

	"pairlab/model"
	"pairlab/model/expr"
	"pairlab/model/pict"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// exampleRule is a rule in the words of the user's own model.
func exampleRule(m *model.Model) string {
	if len(m.Factors) < 2 {
		return `IF [OS] = "macOS" THEN [CPU] = "ARM";`
	}
	term := func(factor model.Factor) string {
		name := factor.Values[max(slices.IndexFunc(factor.Values, func(v model.Value) bool { return !v.Negative }), 0)].Name
		if _, numeric := expr.ParseNumber(name); !numeric {
			name = `"` + name + `"`
		}
		return "[" + factor.Name + "] = " + name
	}
	// The shortest of the first few suit a narrow pane.
	var terms []string
	for _, factor := range m.Factors[:min(len(m.Factors), 4)] {
		terms = append(terms, term(factor))
	}
	slices.SortStableFunc(terms, func(a, b string) int { return widget.Width(a) - widget.Width(b) })
	return "IF " + terms[0] + " THEN " + terms[1] + ";"
}

func completer(source *pict.Source) func(string, int) widget.Completion {
	return func(text string, caret int) widget.Completion {
		rule, caret := source.Punctuate(text).Before(caret)
		found := source.Complete(rule.Text, caret)
		start, end := rule.Typed(found.Start, found.End)
		return widget.Completion{Start: start, End: end, Options: found.Candidates}
	}
}

// conditionCompleter leaves out the words that only a whole rule has.
func conditionCompleter(source *pict.Source) func(string, int) widget.Completion {
	complete := completer(source)
	return func(text string, caret int) widget.Completion {
		found := complete(text, caret)
		found.Options = slices.DeleteFunc(slices.Clone(found.Options), func(word string) bool { return word == "IF" || word == ";" })
		return found
	}
}

func (p *constraintsView) askRule(title, text string, r model.RuleID, edit func(string) factordoc.Edit) {
	source := p.doc.Source()
	p.ask(draft{
		Prompt: workbench.Prompt{
			Title: title, Text: text,
			Hint:      "For example: " + exampleRule(source.Model) + "   Brackets and quotes may be left out.",
			Highlight: widget.HighlightRule, Complete: completer(source),
		},
		edit:   func(text string) factordoc.Edit { return edit(source.Punctuate(text).Text) },
		check:  source.TypeRule,
		follow: func() { p.SelectRule(r) },
	})
}

func (p *constraintsView) addRule() { p.addRuleFrom("") }

func (p *constraintsView) addRuleFrom(text string) {
	p.shell.Focus(constraintsTab)
	p.askRule("New rule", "", model.RuleID(len(p.doc.Source().Model.Rules)), factordoc.AddRule)
	if text != "" {
		p.shell.Type(text)
	}
}

func (p *constraintsView) editRule() {
	r, _ := p.Rule()
	p.askRule("Edit rule", p.doc.Source().Model.Rules[r].Text, r, func(text string) factordoc.Edit {
		return factordoc.ReplaceRule(r, text)
	})
}
