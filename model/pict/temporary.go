package pict

import (
	"strings"

	"pairlab/model"
)

// TemporaryMark begins the comment above a rule that avoids a known failure.
// The rest of that line is the user's, as for a ticket's number.
const TemporaryMark = "# temporary:"

// TemporaryRules lists the rules that are marked as temporary and in force.
func (s *Source) TemporaryRules() []model.RuleID {
	if !strings.Contains(s.Text, TemporaryMark) {
		return nil
	}
	var rules []model.RuleID
	for r, rule := range s.Model.Rules {
		above := strings.TrimSpace(s.Text[:rule.Span.Start])
		above = strings.TrimSpace(above[strings.LastIndexAny(above, "\r\n")+1:])
		if rule.Active() && strings.HasPrefix(above, TemporaryMark) {
			rules = append(rules, model.RuleID(r))
		}
	}
	return rules
}
