package factors

import (
	"fmt"
	"strings"

	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/pane"
	"pairlab/ui/workbench"
)

func (m *Mode) mixedStrengthKeys() []workbench.Key {
	return []workbench.Key{
		{Keys: []string{"*", "space"}, Name: "mark risky", Footer: true, Disabled: m.needFactor, Run: m.toggleMark,
			Help: "Mark or unmark the factor. The Triples view narrows to the marked ones, and + raises the strength among them."},
		{Keys: []string{"@"}, Name: "factor's own strength", Disabled: m.needFactor, Run: m.pickOrder,
			Help: "Give the factor an order, as PICT's Name @ 3 does."},
		{Name: "add sub-model", Disabled: m.needFactor, Run: m.addGroup,
			Help: "Type a group of factors with a strength of its own, as { A, B, C } @ 3."},
	}
}

func (m *Mode) marked() []model.FactorID { return m.scene.MarkedFactors(m.doc.Source().Model) }

func (m *Mode) toggleMark() {
	f, _ := m.factors.Factor()
	m.scene.Marked[m.factorName(f)] = !m.scene.Marked[m.factorName(f)]
}

// raiseAmongMarked asks how high, and writes it into the model.
func (m *Mode) raiseAmongMarked() {
	marked := m.marked()
	var answers []workbench.Answer
	for t := max(m.doc.Strength(), 1) + 1; t <= min(model.Strength(len(marked)), model.MaxStrength); t++ {
		answers = append(answers, workbench.Answer{Key: fmt.Sprint(t), Name: "every " + pane.Noun(t) + " among them", Run: func() {
			m.change(factordoc.RaiseStrength(marked, t), func() {
				m.shell.Say(fmt.Sprintf("Strength %d among %s is now part of the model.", t, m.namesOf(marked)))
				clear(m.scene.Marked)
			})
		}})
	}
	answers = append(answers, workbench.Answer{Key: "+", Name: "raise it for all factors instead", Run: func() { m.stepStrength(1) }})
	m.shell.Confirm("Raise the strength among "+m.namesOf(marked)+" alone?", answers...)
}

// canRaiseAmongMarked reports whether enough factors are marked to make a wider tuple.
func (m *Mode) canRaiseAmongMarked() bool {
	t := m.doc.Strength()
	return t > 0 && t < model.MaxStrength && len(m.marked()) > int(t)
}

func (m *Mode) namesOf(factors []model.FactorID) string {
	names := make([]string, len(factors))
	for i, f := range factors {
		names[i] = m.factorName(f)
	}
	return strings.Join(names, ", ")
}

func (m *Mode) pickOrder() {
	f, _ := m.factors.Factor()
	picker := workbench.Picker{Title: "Strength of " + m.factorName(f), Selected: int(m.doc.Source().Model.Factors[f].Order)}
	for t := range model.MaxStrength + 1 {
		option := workbench.Option{Name: "default", Detail: "the strength of the suite", Run: func() { m.change(factordoc.SetOrder(f, t)) }}
		if t != model.DefaultStrength {
			option.Name, option.Detail = fmt.Sprint(t), fmt.Sprintf("every %s with factors of strength %d or more", pane.Noun(t), t)
		}
		picker.Options = append(picker.Options, option)
	}
	m.shell.Pick(picker)
}

func (m *Mode) addGroup() {
	factors := m.marked()
	if f, _ := m.factors.Factor(); len(factors) == 0 {
		factors = []model.FactorID{f}
	}
	m.editGroup(len(m.doc.Source().Model.Groups), fmt.Sprintf("{ %s } @ %d", m.namesOf(factors), min(len(factors), 3)))
}

func (m *Mode) editGroup(group int, text string) {
	m.ask(draft{
		Prompt: workbench.Prompt{Title: "Sub-model", Text: text, Hint: "{ A, B, C } @ 3 asks for every triple among A, B and C."},
		edit:   func(text string) factordoc.Edit { return factordoc.SetGroup(group, text) },
		follow: func() { m.factors.Select(len(m.doc.Source().Model.Factors) + group) },
	})
}
