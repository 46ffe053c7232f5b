package factors

import (
	"pairlab/model"
	"pairlab/model/pict"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/pane"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

func (m *Mode) constraintsView() workbench.View {
	needRule := workbench.Unless(m.constraints.Rule, "there is no rule yet; a adds one")
	return workbench.View{
		Name: constraintsView, Title: m.constraints.Title, Draw: m.constraints.Draw, Cursor: &m.constraints, Text: m.constraints.Text,
		Width: m.constraints.Width, Lines: m.constraints.Lines,
		Keys: []workbench.Key{
			{Keys: []string{"a"}, Name: "add rule", Footer: true, Disabled: m.needModel, Run: m.addRule,
				Help: "Type a rule; tab completes names and values, and brackets and quotes are added."},
			{Keys: []string{"enter", "e"}, Name: "edit rule", Label: func() string { return "edit" }, Footer: true, Disabled: needRule, Run: m.editRule,
				Help: "Retype the rule; the suite follows each keystroke."},
			{Keys: []string{"space"}, Name: "switch rule off or on", Label: m.switchLabel, Footer: true, Disabled: needRule, Run: m.switchRule,
				Help: "See what the rule costs. A rule that is off stays in the file as a comment."},
			{Keys: []string{"d", "delete"}, Name: "delete rule", Label: func() string { return "delete" }, Footer: true, Disabled: needRule, Run: m.deleteRule,
				Help: "Delete the rule."},
		},
	}
}

func (m *Mode) needModel() string {
	if len(m.doc.Source().Model.Factors) == 0 {
		return "the model has no factor yet; in pane 1, a adds one"
	}
	return ""
}

func completer(source *pict.Source) func(string, int) widget.Completion {
	return func(text string, caret int) widget.Completion {
		rule, caret := source.Punctuate(text).Before(caret)
		found := source.Complete(rule.Text, caret)
		start, end := rule.Typed(found.Start, found.End)
		return widget.Completion{Start: start, End: end, Options: found.Candidates}
	}
}

// typedFaults checks a rule as it will be written, and places its faults in what was typed.
func typedFaults(rule pict.Punctuated, check func(string) model.Diagnostics) model.Diagnostics {
	faults := check(rule.Text)
	for i := range faults {
		span := &faults[i].Span
		span.Start, span.End = rule.Typed(span.Start, span.End)
	}
	return faults
}

func (m *Mode) askRule(title, text string, r model.RuleID, edit func(string) factordoc.Edit) {
	source := m.doc.Source()
	m.ask(draft{
		Prompt: workbench.Prompt{
			Title: title, Text: text, Hint: "For example: " + pane.ExampleRule(source.Model) + "   Brackets and quotes may be left out.",
			Highlight: pane.HighlightRule, Complete: completer(source),
		},
		edit:   func(text string) factordoc.Edit { return edit(source.Punctuate(text).Text) },
		check:  func(text string) model.Diagnostics { return typedFaults(source.Punctuate(text), source.CheckRule) },
		follow: func() { m.constraints.Select(int(r)) },
	})
}

func (m *Mode) addRule() { m.addRuleFrom("") }

func (m *Mode) addRuleFrom(text string) {
	m.shell.Focus(constraintsView)
	m.askRule("New rule", "", model.RuleID(len(m.doc.Source().Model.Rules)), factordoc.AddRule)
	if text != "" {
		m.shell.Type(text)
	}
}

func (m *Mode) editRule() {
	r, _ := m.constraints.Rule()
	m.askRule("Edit rule", m.doc.Source().Model.Rules[r].Text, r, func(text string) factordoc.Edit { return factordoc.ReplaceRule(r, text) })
}

func (m *Mode) deleteRule() {
	r, _ := m.constraints.Rule()
	m.delete("the rule", nil, factordoc.DeleteRule(r))
}

func (m *Mode) switchLabel() string {
	if r, ok := m.constraints.Rule(); ok && m.doc.Source().Model.Rules[r].Off {
		return "switch on"
	}
	return "switch off"
}

// switchRule keeps the figures from before on screen, beside the new ones in the header.
func (m *Mode) switchRule() {
	r, _ := m.constraints.Rule()
	on, before := m.doc.Source().Model.Rules[r].Off, model.Plural(m.doc.Size(), "row")
	if pairs := m.doc.Coverage(2); pairs != nil && pairs.Audit != nil {
		before += " and " + model.Plural(pairs.Impossible, "impossible pair")
	}
	m.change(factordoc.SwitchRule(r, on), func() {
		if on {
			m.shell.Say("The rule is on. Without it there were " + before + ".")
		} else {
			m.shell.Say("The rule is off. With it there were " + before + ".")
		}
	})
}
