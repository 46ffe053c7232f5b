package rules

import (
	"fmt"
	"slices"

	"pairlab/model"
)

// CodeTooHard is the code of the diagnostic for rules that take too long to solve.
const CodeTooHard model.Code = "too-hard"

// A session gives up on a component that is too large for a diagram once it has
// done some seconds of work, if its questions have taken this long on average.
const (
	hardWork        = 4_000_000_000
	hardWorkPerCall = 100_000
)

// overworked reports whether the rules have proved too hard for the session to finish in a useful time.
func (s *Session) overworked() bool {
	return s.set.hard != nil && s.Work() > hardWork && s.Work() > hardWorkPerCall*s.calls
}

// tooHard blames the rule that ties most of some factors together.
func (f *formula) tooHard(factors []model.FactorID) error {
	var rules []model.RuleID
	widest := clause{rule: implicit}
	for _, c := range f.clauses {
		if c.rule < 0 || len(c.factors) == 0 || !slices.Contains(factors, c.factors[0]) {
			continue
		}
		if rules = append(rules, c.rule); len(c.factors) > len(widest.factors) {
			widest = c
		}
	}
	const remedy = "give its factors fewer values, or switch off or simplify a rule"
	if rules == nil {
		return fault(model.Span{}, CodeTooHard, "the rules for the expected results are too hard to solve", remedy)
	}
	problem := Name(f.model, widest.rule) + " is too hard to solve"
	if others := len(slices.Compact(rules)) - 1; others > 0 {
		problem += fmt.Sprintf(" together with %s on the same factors", model.Plural(others, "other rule"))
	}
	return fault(f.model.Rules[widest.rule].Span, CodeTooHard, problem, remedy)
}
