package pict

import (
	"strings"

	"pairlab/model"
)

// TemporaryMark stands above a rule that avoids a known failure. To PICT it is a comment.
const TemporaryMark = "# temporary: avoids a known failure; delete this rule once that is mended"

// TemporaryRules lists the rules that are marked as temporary and in force.
func (s *Source) TemporaryRules() []model.RuleID {
	var rules []model.RuleID
	for r, rule := range s.Model.Rules {
		if rule.Active() && strings.HasSuffix(strings.TrimSpace(s.Text[:rule.Span.Start]), TemporaryMark) {
			rules = append(rules, model.RuleID(r))
		}
	}
	return rules
}
