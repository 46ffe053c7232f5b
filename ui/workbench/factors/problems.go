package factors

import (
	"fmt"

	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/pane"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

func (m *Mode) problemKeys() []workbench.Key {
	needProblem := func() string {
		if len(m.doc.Diagnostics()) == 0 {
			return "the model has no errors and no warnings"
		}
		return ""
	}
	return []workbench.Key{
		{Keys: []string{"F"}, Name: "apply fix", Label: m.fixLabel, Footer: true, Urgent: true, Disabled: workbench.Unless(m.fixable, "there is no fix to offer here"), Run: m.applyFix,
			Help: "Mend the error as its message suggests, as with the nearest name."},
		{Keys: []string{"!"}, Name: "problems", Footer: true, Disabled: needProblem, Run: m.pickProblem,
			Help: "List the model's errors and warnings, and go to one."},
	}
}

// spanHere is the text under the cursor, in the panes that show the model.
func (m *Mode) spanHere() (model.Span, bool) {
	source, view := m.doc.Source().Model, m.shell.Focused()
	if f, ok := m.factors.Factor(); ok && view == factorsView {
		return source.Factors[f].Span, true
	}
	if group, ok := m.factors.Group(); ok && view == factorsView {
		return source.Groups[group].Span, true
	}
	if choice, ok := m.values.Choice(); ok && view == valuesView {
		return source.Factors[choice.Factor].Values[choice.Value].Span, true
	}
	if r, ok := m.constraints.Rule(); ok && view == constraintsView {
		return source.Rules[r].Span, true
	}
	return model.Span{}, false
}

// problemHere is the problem under the cursor, or else the model's first error.
func (m *Mode) problemHere() (model.Diagnostic, bool) {
	if span, ok := m.spanHere(); ok {
		if d, found := m.scene.ProblemAt(span); found {
			return d, true
		}
	}
	for _, d := range m.doc.Diagnostics() {
		if !isWarning(d) {
			return d, true
		}
	}
	return model.Diagnostic{}, false
}

func (m *Mode) fixable() (model.Diagnostic, bool) {
	d, ok := m.problemHere()
	return d, ok && d.Fix != ""
}

func (m *Mode) fixLabel() string {
	d, _ := m.fixable()
	return "fix: " + widget.Fit(d.Fix, 16)
}

func (m *Mode) applyFix() {
	d, _ := m.fixable()
	m.change(factordoc.ApplyFix(d))
}

func (m *Mode) pickProblem() {
	picker := workbench.Picker{Title: "Problems"}
	for _, d := range m.doc.Diagnostics() {
		picker.Options = append(picker.Options, workbench.Option{
			Name: fmt.Sprintf("%s %d:%d", pane.Problem(d)[0].Text, d.Span.Line, d.Span.Column), Detail: d.Problem,
			Run: func() {
				m.shell.Focus(m.selectProblem(d))
				m.shell.Warn(d.Error())
			},
		})
	}
	m.shell.Pick(picker)
}

// selectProblem puts a cursor on the rule, sub-model, value or factor that a problem is in, and names its view.
func (m *Mode) selectProblem(d model.Diagnostic) (view string) {
	source := m.doc.Source().Model
	for r, rule := range source.Rules {
		if pane.StartsIn(d, rule.Span) {
			m.constraints.Select(r)
			return constraintsView
		}
	}
	for i, group := range source.Groups {
		if pane.StartsIn(d, group.Span) {
			m.factors.Select(len(source.Factors) + i)
		}
	}
	for f, factor := range source.Factors {
		if !pane.StartsIn(d, factor.Span) {
			continue
		}
		m.factors.Select(f)
		for v, value := range factor.Values {
			if pane.StartsIn(d, value.Span) {
				m.values.Select(v)
				return valuesView
			}
		}
	}
	return factorsView
}
