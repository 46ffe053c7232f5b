package relations

import (
	"fmt"

	"pairlab/model"
	"pairlab/model/relation"
	"pairlab/ui/workbench"
)

func (sc *scene) problemIn(s *relation.Statement) (model.Diagnostic, bool) {
	for _, d := range sc.doc.Problems() {
		if workbench.StartsIn(d, s.Span) {
			return d, true
		}
	}
	return model.Diagnostic{}, false
}

func (sc *scene) selectProblem(d model.Diagnostic) (view string) {
	for _, s := range sc.doc.Source().Statements {
		if workbench.StartsIn(d, s.Span) {
			return sc.selectStatement(s)
		}
	}
	switch {
	case sc.doc.Source().Run.Args == nil:
		return programTab
	case sc.doc.Source().Cases == nil:
		return casesTab
	}
	return checksTab
}

func (sc *scene) needProblem() string {
	if len(sc.doc.Problems()) == 0 {
		return "the file has no errors and no warnings"
	}
	return ""
}

func (sc *scene) pickProblem() {
	picker := workbench.Picker{Title: "Problems"}
	for _, d := range sc.doc.Problems() {
		name := workbench.Problem(d)[0].Text
		if d.Span.Line > 0 {
			name += fmt.Sprintf(" %d:%d", d.Span.Line, d.Span.Column)
		}
		picker.Options = append(picker.Options, workbench.Option{Name: name, Detail: d.Problem, Run: func() {
			sc.shell.Focus(sc.selectProblem(d))
			sc.shell.Warn(d.Error())
		}})
	}
	sc.shell.Pick(picker)
}
