package factors

import (
	"regexp"
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/pict"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/pane"
	"pairlab/ui/workbench"
)

func (m *Mode) factorsView() workbench.View {
	return workbench.View{
		Name: factorsView, Draw: m.factors.Draw, Cursor: &m.factors, Text: m.factors.Text,
		Lines: m.factors.Lines, Width: m.factors.Width,
		Keys: slices.Concat(m.factorKeys(), moveKeys("factor", m.needFactor, m.moveFactor), m.mixedStrengthKeys()),
	}
}

func (m *Mode) needFactor() string {
	return workbench.Unless(m.factors.Factor, "the cursor is on no factor; in pane 1, a adds one")()
}

func (m *Mode) factorKeys() []workbench.Key {
	needItem := func() string {
		if m.factors.Lines() == 0 {
			return m.needFactor()
		}
		return ""
	}
	return []workbench.Key{
		{Keys: []string{"a"}, Name: "add factor", Footer: true, Run: m.addFactor,
			Help: "Type or paste a line such as Browser: Chrome, Firefox."},
		{Keys: []string{"enter"}, Name: "edit factor", Label: func() string { return "edit" }, Footer: true, Disabled: needItem, Run: m.editFactor,
			Help: "Retype the whole line of the factor or the sub-model."},
		{Keys: []string{"e"}, Name: "rename factor", Label: func() string { return "rename" }, Footer: true, Disabled: needItem, Run: m.renameFactor,
			Help: "The new name follows into the rules and the suite."},
		{Keys: []string{"d", "delete"}, Name: "delete factor", Label: func() string { return "delete" }, Footer: true, Disabled: needItem, Run: m.deleteFactor,
			Help: "Delete the factor or the sub-model, after naming the rules that it touches."},
		{Keys: []string{"c"}, Name: "applies only when", Footer: true, Disabled: m.needFactor, Run: m.askCondition,
			Help: "Give the factor a condition: elsewhere its value is n/a."},
		{Keys: []string{"$"}, Name: "result factor", Disabled: m.needFactor, Run: m.toggleResult,
			Help: "Make the factor an expected result that the rules derive, or an input again."},
		{Keys: []string{"b"}, Name: "group rows by factor", Disabled: m.needFactor, Run: m.toggleGrouping,
			Help: "Order the rows so that this costly factor changes as seldom as it can, or stop that."},
	}
}

const factorHint = "Name: value, value   Also: ~invalid, name | alias, common (3), <Other factor>"

func (m *Mode) addFactor() {
	count := len(m.doc.Source().Model.Factors)
	m.ask(draft{
		Prompt: workbench.Prompt{Title: "New factor", Hint: factorHint, Highlight: pane.HighlightFactor},
		edit:   func(lines string) factordoc.Edit { return typedFactors(model.FactorID(count), lines) },
		follow: func() { m.factors.Select(count) },
	})
}

// typedFactors takes a comma at the end of a line for a slip, and refuses a line with no colon,
// although a file may have either.
func typedFactors(at model.FactorID, text string) factordoc.Edit {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line != "" && !strings.ContainsAny(line, ":：#") {
			return factordoc.NewEdit("", func(*pict.Source) (*pict.Source, error) {
				return nil, model.Diagnostic{Severity: model.Warning, Problem: "after the name come a colon and the values", Remedy: "write Name: value, value"}
			})
		}
	}
	return factordoc.AddFactors(at, lastComma.ReplaceAllString(text, ""))
}

var lastComma = regexp.MustCompile(`(?m),[ \t]*$`)

func (m *Mode) editFactor() {
	if group, ok := m.factors.Group(); ok {
		m.editGroup(group, m.doc.Source().GroupText(group))
		return
	}
	f, _ := m.factors.Factor()
	m.ask(draft{
		Prompt: workbench.Prompt{Title: "Edit factor", Text: m.doc.Source().FactorLine(f), Hint: factorHint, InPlace: true, Highlight: pane.HighlightFactor},
		edit:   func(line string) factordoc.Edit { return factordoc.ReplaceFactor(f, line) },
	})
}

func (m *Mode) renameFactor() {
	f, ok := m.factors.Factor()
	if !ok {
		m.editFactor()
		return
	}
	m.ask(draft{
		Prompt: workbench.Prompt{Title: "Rename factor", Text: m.factorName(f), Hint: "The new name follows into the rules and the suite.", InPlace: true},
		edit:   func(name string) factordoc.Edit { return factordoc.RenameFactor(f, name) },
	})
}

func (m *Mode) factorName(f model.FactorID) string { return m.doc.Source().Model.Factors[f].Name }

func (m *Mode) deleteFactor() {
	if group, ok := m.factors.Group(); ok {
		m.delete(m.doc.Source().GroupText(group), nil, factordoc.DeleteGroup(group))
		return
	}
	f, _ := m.factors.Factor()
	m.delete(m.factorName(f), m.doc.Source().RulesOfFactor(f), factordoc.DeleteFactor(f))
}

func (m *Mode) moveFactor(step int) {
	f, _ := m.factors.Factor()
	if to := int(f) + step; to >= 0 && to < len(m.doc.Source().Model.Factors) {
		m.change(factordoc.MoveFactor(f, model.FactorID(to)), func() { m.factors.Select(to) })
	}
}

func (m *Mode) askCondition() {
	f, _ := m.factors.Factor()
	source := m.doc.Source()
	condition, _ := source.Condition(f)
	m.ask(draft{
		Prompt: workbench.Prompt{
			Title: m.factorName(f) + " applies only when", Text: condition.When, Highlight: pane.HighlightRule, Complete: completer(source),
			Hint: `A condition, such as [Payment] = "card". Elsewhere the factor is n/a. With no text it always applies.`,
		},
		edit: func(condition string) factordoc.Edit {
			return factordoc.AppliesOnlyWhen(f, source.Punctuate(condition).Text)
		},
		check: func(condition string) model.Diagnostics {
			if strings.TrimSpace(condition) == "" {
				return nil
			}
			return typedFaults(source.Punctuate(condition), source.CheckCondition)
		},
		emptyEdits: true,
	})
}

func (m *Mode) toggleResult() {
	const resultMark = "$"
	f, _ := m.factors.Factor()
	name, isResult := strings.CutPrefix(m.factorName(f), resultMark)
	if !isResult {
		name = resultMark + name
	}
	m.change(factordoc.RenameFactor(f, name))
}

func (m *Mode) toggleGrouping() {
	f, _ := m.factors.Factor()
	if name := m.factorName(f); m.doc.Settings().GroupBy != name {
		m.doc.SetGroupBy(name)
		m.shell.Say("The rows are grouped by " + name + ", so that it changes as seldom as it can.")
	} else {
		m.doc.SetGroupBy("")
		m.shell.Say("The rows are no longer grouped.")
	}
}
