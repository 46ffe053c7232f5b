package rules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pairlab/model"
)

// Reason is why no valid row holds some combination.
type Reason struct {
	// Rules exclude it, and would not with any one of them taken out, unless they are
	// too hard to take apart. They are in model order.
	Rules []model.RuleID
	// Negatives says that it also takes the limit of one negative value in a row.
	Negatives bool
	// Steps is the argument, a sentence each.
	Steps []string
}

// String joins the steps into a paragraph.
func (r *Reason) String() string { return strings.Join(r.Steps, " ") }

// Name refers to the reason's rules in a sentence.
func (r *Reason) Name(m *model.Model) string {
	if r.Negatives {
		return Name(m, append([]model.RuleID{NegativeLimit}, r.Rules...)...)
	}
	return Name(m, r.Rules...)
}

// Contradiction reports a reason for the empty tuple as an error at its last rule.
func (r *Reason) Contradiction(m *model.Model) model.Diagnostic {
	d := model.Diagnostic{Severity: model.Error, Code: CodeContradiction}
	switch {
	case len(r.Rules) == 0:
		d.Problem, d.Remedy = "no row is valid: each would hold two negative values", "give each factor a value that is not negative"
		return d
	case len(r.Rules) == 1 && !r.Negatives:
		d.Problem, d.Remedy = fmt.Sprintf("no row is valid: %s can never hold", r.Name(m)), "change or remove it"
	default:
		d.Problem, d.Remedy = fmt.Sprintf("no row is valid: %s contradict each other", r.Name(m)), "change or remove one of them"
	}
	d.Span = m.Rules[r.Rules[len(r.Rules)-1]].Span
	return d
}

// splitLimit separates NegativeLimit from rules in order.
func splitLimit(rules []model.RuleID) (own []model.RuleID, limit bool) {
	if len(rules) > 0 && rules[0] == NegativeLimit {
		return rules[1:], true
	}
	return rules, false
}

// Name refers to rules in a sentence: "the rules on lines 7, 8 and 9" where
// lines tell them apart, and otherwise by position, as "rules 1 and 2".
func Name(m *model.Model, rules ...model.RuleID) string {
	const limit = "the limit of one negative value in a row"
	if own, limited := splitLimit(rules); limited {
		if len(own) == 0 {
			return limit
		}
		return Name(m, own...) + " and " + limit
	}
	byLine := !slices.ContainsFunc(rules, func(id model.RuleID) bool { return !ownsLine(m, id) })
	numbers := make([]string, len(rules))
	for i, id := range rules {
		numbers[i] = strconv.Itoa(int(id) + 1)
		if byLine {
			numbers[i] = strconv.Itoa(m.Rules[id].Span.Line)
		}
	}
	one, many := "rule ", "rules "
	if byLine {
		one, many = "the rule on line ", "the rules on lines "
	}
	if len(rules) == 1 {
		return one + numbers[0]
	}
	return many + list(numbers, "and")
}

func ownsLine(m *model.Model, id model.RuleID) bool {
	line := m.Rules[id].Span.Line
	return line > 0 && (id == 0 || m.Rules[id-1].Span.Line != line) &&
		(int(id) == len(m.Rules)-1 || m.Rules[id+1].Span.Line != line)
}

// list keeps a sentence readable by only counting the end of a long list.
func list(words []string, conjunction string) string { return model.Series(words, conjunction, 12) }
