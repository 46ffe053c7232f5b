package rules

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"pairlab/model"
)

// CodeOutcomeClash is the code of the diagnostic for rules that ask for different expected results in one row.
const CodeOutcomeClash model.Code = "outcome-clash"

// OutcomeClash looks for inputs that are valid but for their expected result: each rule
// leaves them some result, and the rules together leave none. It returns nil if there are none.
func OutcomeClash(ctx context.Context, m *model.Model) (model.Diagnostics, error) {
	if len(m.Rules) < 2 || !slices.ContainsFunc(m.Factors, model.Factor.IsOutcome) {
		return nil, nil
	}
	clashing, err := CompileVariant(ctx, m, Variant{ShownResults: true, clashing: true})
	if errors.Is(err, ErrNoRow) || model.DiagnosticsOf(err) != nil {
		return nil, ctx.Err() // compiling the model itself says what is wrong with it
	}
	if err != nil {
		return nil, err
	}
	explainer, err := NewExplainer(ctx, m)
	if err != nil {
		return nil, err
	}
	inputs := slices.DeleteFunc(clashing.example.Tuple(), func(c model.Choice) bool { return m.Factors[c.Factor].Result })
	reason, err := explainer.Why(inputs)
	if err != nil || reason == nil {
		return nil, err
	}
	return model.Diagnostics{clashDiagnostic(m, reason.Rules, inputs)}, nil
}

func clashDiagnostic(m *model.Model, rules []model.RuleID, inputs model.Tuple) model.Diagnostic {
	var read model.And
	for _, id := range rules {
		read = append(read, m.Rules[id].Expr)
	}
	factors := model.Mentions(read)
	inputs = slices.DeleteFunc(inputs, func(c model.Choice) bool { return !slices.Contains(factors, c.Factor) })
	var results []string
	for _, f := range factors {
		if m.Factors[f].IsOutcome() {
			results = append(results, m.Factors[f].Name)
		}
	}
	return model.Diagnostic{
		Span: m.Rules[rules[len(rules)-1]].Span, Severity: model.Error, Code: CodeOutcomeClash,
		Problem: fmt.Sprintf("%s disagree on %s in a row with %s, so no test could hold that",
			Name(m, rules...), list(results, "and"), m.Describe(inputs)),
		Remedy: "narrow a condition so that only one rule applies, or forbid that combination in a rule of its own",
	}
}

// clashes replaces the rules that read expected results by the condition that OutcomeClash looks for.
// A rule that reads nothing but results is part of what each other rule is tried with.
func (c *restrictor) clashes(m *model.Model, required []requirement) (kept []requirement) {
	var general, particular []literal
	for _, r := range required {
		switch reads := c.reads(r.condition); {
		case !slices.ContainsFunc(reads, func(f model.FactorID) bool { return m.Factors[f].IsOutcome() }):
			kept = append(kept, r)
		case !slices.ContainsFunc(reads, func(f model.FactorID) bool { return !m.Factors[f].IsOutcome() }):
			general = append(general, r.condition)
		default:
			particular = append(particular, r.condition)
		}
	}
	someResult := func(conditions ...literal) literal {
		allowed := c.and(slices.Concat(general, conditions)...)
		for _, f := range c.reads(allowed) {
			if m.Factors[f].IsOutcome() {
				allowed = c.or(c.cases(allowed, f)...)
			}
		}
		return allowed
	}
	for _, condition := range particular {
		kept = append(kept, requirement{someResult(condition), implicit})
	}
	return append(kept, requirement{someResult(particular...).not(), implicit})
}
