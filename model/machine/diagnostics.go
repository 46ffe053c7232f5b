package machine

import (
	"pairlab/model"
)

// Refusal is an error at a place in a machine's file.
func Refusal(at model.Span, code model.Code, problem, remedy string) model.Diagnostic {
	return model.Diagnostic{Span: at, Severity: model.Error, Code: code, Problem: problem, Remedy: remedy}
}

// Caution is a warning at a place in a machine's file.
func Caution(at model.Span, code model.Code, problem, remedy string) model.Diagnostic {
	return model.Diagnostic{Span: at, Severity: model.Warning, Code: code, Problem: problem, Remedy: remedy}
}
