package relations

import (
	"fmt"

	"pairlab/model"
	"pairlab/model/relation"
	"pairlab/ui/workbench"
)

// problems lists the errors or, if there is none, the warnings.
func (m *Mode) problems() model.Diagnostics {
	switch last := m.runs.last; {
	case m.plan == nil:
		return m.faults
	case last != nil && last.File == m.file():
		return last.Warnings
	}
	return m.plan.Warnings
}

func (m *Mode) problemIn(s *relation.Statement) (model.Diagnostic, bool) {
	for _, d := range m.problems() {
		if workbench.StartsIn(d, s.Span) {
			return d, true
		}
	}
	return model.Diagnostic{}, false
}

func (m *Mode) selectProblem(d model.Diagnostic) (view string) {
	for _, s := range m.file().Statements {
		if workbench.StartsIn(d, s.Span) {
			return m.selectStatement(s)
		}
	}
	switch {
	case m.file().Run.Args == nil:
		return programView
	case m.file().Cases == nil:
		return casesView
	}
	return checksView
}

func (m *Mode) needProblem() string {
	if len(m.problems()) == 0 {
		return "the file has no errors and no warnings"
	}
	return ""
}

func (m *Mode) pickProblem() {
	picker := workbench.Picker{Title: "Problems"}
	for _, d := range m.problems() {
		name := workbench.Problem(d)[0].Text
		if d.Span.Line > 0 {
			name += fmt.Sprintf(" %d:%d", d.Span.Line, d.Span.Column)
		}
		picker.Options = append(picker.Options, workbench.Option{Name: name, Detail: d.Problem, Run: func() {
			m.shell.Focus(m.selectProblem(d))
			m.shell.Warn(d.Error())
		}})
	}
	m.shell.Pick(picker)
}
