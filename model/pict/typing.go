package pict

import (
	"strings"

	"pairlab/model"
	"pairlab/model/expr"
	"pairlab/model/file"
)

// Complete offers the names and keywords that may stand at a cursor in a rule's text.
func (s *Source) Complete(text string, cursor int) expr.Completion {
	return s.scope.Complete(text, cursor)
}

// CheckRule finds the faults of a rule's text, which may lack its last semicolon. Spans lie in that text.
func (s *Source) CheckRule(text string) model.Diagnostics {
	whole := terminated(text)
	resolver := &expr.Resolver{Scope: s.scope, Lenient: s.options.Compatible}
	var faults model.Diagnostics
	for p := expr.NewParser(whole, 0, len(whole), expr.Dialect{}); p.Token.Kind != expr.End; {
		_, _, more := readRule(p, resolver)
		faults = append(faults, more...)
	}
	return located(faults, text)
}

// CheckCondition finds the faults of a condition, such as stands between IF and THEN.
func (s *Source) CheckCondition(text string) model.Diagnostics {
	_, faults := s.readCondition(text)
	return located(faults, text)
}

func (s *Source) readCondition(text string) (model.Expr, model.Diagnostics) {
	p := expr.NewParser(text, 0, len(text), expr.Dialect{})
	tree := p.Condition()
	if p.Accept(";"); p.Token.Kind != expr.End {
		p.Fail("the condition should end here", "join conditions with AND or OR")
	}
	if fault, failed := p.Fault(); failed {
		return nil, model.Diagnostics{fault}
	}
	return (&expr.Resolver{Scope: s.scope}).Resolve(tree)
}

// located gives lines and columns to faults, and keeps them inside the text.
func located(faults model.Diagnostics, text string) model.Diagnostics {
	locator := file.NewLocator(text)
	for i, fault := range faults {
		faults[i].Span = locator.Span(min(fault.Span.Start, len(text)), min(fault.Span.End, len(text)))
	}
	return faults
}

// terminated adds a semicolon after the last token of a rule that lacks one.
func terminated(text string) string {
	p := expr.NewParser(text, 0, len(text), expr.Dialect{})
	for p.Token.Kind != expr.End {
		p.Next()
	}
	if end := p.Last.End; end > 0 && !strings.HasSuffix(text[:end], ";") {
		return text[:end] + ";" + text[end:]
	}
	return text
}
