package relation

import (
	"pairlab/model"
)

// Code is the code of this package's own diagnostics.
const Code model.Code = "relation"

// Fault is an error at a place in a file.
func Fault(at model.Span, problem, remedy string) model.Diagnostic {
	return model.Diagnostic{Span: at, Severity: model.Error, Code: Code, Problem: problem, Remedy: remedy}
}

// Warning is Fault for what does not stop a run.
func Warning(at model.Span, problem, remedy string) model.Diagnostic {
	d := Fault(at, problem, remedy)
	d.Severity = model.Warning
	return d
}

func (f *File) fault(at model.Span, problem, remedy string) {
	f.Diagnostics = append(f.Diagnostics, Fault(at, problem, remedy))
}

// Suggest words the nearest of the candidates as a remedy, or gives the other remedy if none is near.
func Suggest(name string, candidates []string, otherwise string) string {
	if nearest, ok := model.Nearest(name, candidates); ok {
		return "did you mean " + nearest + "?"
	}
	return otherwise
}

// Alternatives is Suggest that lists the first few candidates if none is near.
func Alternatives(name string, candidates []string) string {
	const most = 8
	if len(candidates) == 0 {
		return "there are none"
	}
	return Suggest(name, candidates, "choose from "+model.Series(candidates, "and", most))
}
