package rules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"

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

// Name refers to rules in a sentence: "the rules on lines 7, 8 and 9", or "a rule on line 7"
// where that has several. Rules with no place in a text go by position, as "rules 1 and 2".
func Name(m *model.Model, rules ...model.RuleID) string {
	const limit = "the limit of one negative value in a row"
	if own, limited := splitLimit(rules); limited {
		if len(own) == 0 {
			return limit
		}
		return Name(m, own...) + " and " + limit
	}
	byLine := !slices.ContainsFunc(rules, func(id model.RuleID) bool { return m.Rules[id].Span.Line == 0 })
	numbers := make([]string, len(rules))
	for i, id := range rules {
		if numbers[i] = strconv.Itoa(int(id) + 1); byLine {
			numbers[i] = strconv.Itoa(m.Rules[id].Span.Line)
		}
	}
	numbers = slices.Compact(numbers)
	subject := english.PluralWord(len(rules), "rule", "")
	if !byLine {
		return subject + " " + list(numbers, "and")
	}
	switch {
	case !slices.ContainsFunc(rules, func(id model.RuleID) bool { return !ownsLine(m, id) }):
		subject = "the " + subject
	case len(rules) == 1:
		subject = "a " + subject
	}
	return fmt.Sprintf("%s on %s %s", subject, english.PluralWord(len(numbers), "line", ""), list(numbers, "and"))
}

func ownsLine(m *model.Model, id model.RuleID) bool {
	line := m.Rules[id].Span.Line
	return line > 0 && (id == 0 || m.Rules[id-1].Span.Line != line) &&
		(int(id) == len(m.Rules)-1 || m.Rules[id+1].Span.Line != line)
}

// list keeps a sentence readable by only counting the end of a long list.
func list(words []string, conjunction string) string { return model.Series(words, conjunction, 12) }
