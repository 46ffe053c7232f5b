package pict

import (
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/expr"
	"pairlab/model/file"
)

// Complete offers the names and keywords that may stand at a cursor in a rule's text.
func (s *Source) Complete(text string, cursor int) expr.Completion {
	return s.scope.Complete(text, cursor)
}

// Typed is a rule or a condition as it is being typed.
type Typed struct {
	// Text is what would be saved.
	Text string
	// Faults have their spans in what was typed.
	Faults model.Diagnostics
	// Unfinished says that more typing may fix every fault, so none should show as an error yet.
	Unfinished bool
}

// TypeRule punctuates and checks a rule.
func (s *Source) TypeRule(typed string) Typed { return s.typed(typed, s.CheckRule) }

// TypeCondition punctuates and checks a condition.
func (s *Source) TypeCondition(typed string) Typed { return s.typed(typed, s.CheckCondition) }

func (s *Source) typed(typed string, check func(string) model.Diagnostics) Typed {
	rule := s.Punctuate(typed)
	faults := check(rule.Text)
	unfinished := len(faults) > 0
	for i := range faults {
		span := &faults[i].Span
		span.Start, span.End = rule.Typed(span.Start, span.End)
		unfinished = unfinished && s.mayBeFinished(typed, faults[i])
	}
	return Typed{rule.Text, located(faults, typed), unfinished}
}

// mayBeFinished reports whether a fault lies in the word or name that is still being typed, or is only that more must follow.
func (s *Source) mayBeFinished(typed string, fault model.Diagnostic) bool {
	tokens := typedToken().FindAllStringIndex(typed, -1)
	if strings.HasSuffix(trim(typed), ";") || len(tokens) == 0 {
		return len(tokens) == 0
	}
	last := stretch{tokens[len(tokens)-1][0], tokens[len(tokens)-1][1]}
	if fault.Span.End > last.start && (last.end == len(typed) || fault.Code == expr.CodeSyntax && fault.Fix == "") {
		return true
	}
	for _, token := range tokens[max(len(tokens)-mostWords, 0):] {
		if token[0] <= fault.Span.Start && s.startsName(strings.TrimLeft(typed[token[0]:], `["`)) {
			return true
		}
	}
	return false
}

func (s *Source) startsName(typed string) bool {
	start := model.Fold(model.Squeezed(typed))
	starts := func(name string) bool { return strings.HasPrefix(model.Fold(name), start) }
	return slices.ContainsFunc(s.Model.Factors, func(f model.Factor) bool {
		return starts(f.Name) || starts(strings.TrimPrefix(f.Name, resultMark)) || slices.ContainsFunc(f.ValueNames(), starts)
	})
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
