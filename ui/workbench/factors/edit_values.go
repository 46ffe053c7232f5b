package factors

import (
	"cmp"
	"slices"
	"strings"

	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/workbench"
)

func (m *Mode) valuesView() workbench.View {
	return workbench.View{
		Name: valuesView, Title: m.values.Title, Draw: m.values.Draw, Cursor: &m.values, Text: m.values.Text, Lines: m.values.Lines,
		Keys: slices.Concat([]workbench.Key{
			{Keys: []string{"a"}, Name: "add value", Footer: true, Disabled: m.needFactor, Run: m.addValues,
				Help: "Type one value, or several with commas between them."},
			{Keys: []string{"enter", "e"}, Name: "edit value", Label: func() string { return "edit" }, Footer: true, Disabled: m.needFactor, Run: m.editValue,
				Help: "Change its name, aliases (a | b) or weight (a (3)). A new name follows into the rules and the rows."},
			{Keys: []string{"d", "delete"}, Name: "delete value", Label: func() string { return "delete" }, Footer: true, Disabled: m.needFactor, Run: m.deleteValue,
				Help: "Delete the value, after naming the rules that it touches."},
			{Keys: []string{"~"}, Name: "negative value", Label: func() string { return "negative" }, Footer: true, Disabled: m.needFactor, Run: m.toggleNegative,
				Help: "Mark the value as an invalid input, of which no row holds two, or unmark it."},
		}, moveKeys("value", m.needFactor, m.moveValue)),
	}
}

const valueHint = "A name. Also: ~name for an invalid input, name | alias, name (3) for a weight."

func (m *Mode) addValues() {
	choice, _ := m.values.Choice()
	count := m.values.Len()
	m.ask(draft{
		Prompt: workbench.Prompt{Title: "New value of " + m.factorName(choice.Factor), Hint: valueHint},
		edit: func(text string) factordoc.Edit {
			return factordoc.AddValues(choice.Factor, model.ValueID(count), lastComma.ReplaceAllString(text, ""))
		},
		follow: func() { m.values.Select(count) },
	})
}

func (m *Mode) editValue() {
	choice, _ := m.values.Choice()
	m.ask(draft{
		Prompt: workbench.Prompt{Title: "Edit value", Text: m.values.Text(int(choice.Value)), Hint: valueHint, InPlace: true},
		edit:   func(text string) factordoc.Edit { return factordoc.SetValue(choice.Factor, choice.Value, text) },
	})
}

func (m *Mode) deleteValue() {
	choice, _ := m.values.Choice()
	source := m.doc.Source()
	m.delete(source.Model.Describe(model.Tuple{choice}), source.RulesOfValue(choice.Factor, choice.Value), factordoc.DeleteValue(choice.Factor, choice.Value))
}

func (m *Mode) moveValue(step int) {
	choice, _ := m.values.Choice()
	if to := int(choice.Value) + step; to >= 0 && to < m.values.Len() {
		m.change(factordoc.MoveValue(choice.Factor, choice.Value, model.ValueID(to)), func() { m.values.Select(to) })
	}
}

func (m *Mode) toggleNegative() {
	choice, _ := m.values.Choice()
	mark := cmp.Or(m.doc.Source().Model.NegativeMark, "~")
	text, negative := strings.CutPrefix(m.values.Text(int(choice.Value)), mark)
	if !negative {
		text = mark + text
	}
	m.change(factordoc.SetValue(choice.Factor, choice.Value, text))
}
