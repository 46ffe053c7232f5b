package pict

import (
	"errors"
	"slices"
	"strings"

	"pairlab/model"
)

var errNotARule = errors.New(`write a rule as IF [Factor] = "value" THEN [Other] <> "value";`)

// AddRule appends a rule, adding its semicolon if that is missing. A faulty
// rule is accepted, and shows in the diagnostics.
func (s *Source) AddRule(text string) (*Source, error) {
	text = terminated(trim(text))
	if len(s.trees) > 0 {
		return s.withRules(len(s.trees)+1, s.insertLines(s.lineAfter(s.Model.Rules[len(s.trees)-1].Span), text))
	}
	if trim(s.Text[strings.LastIndexByte(strings.TrimSuffix(s.Text, "\n"), '\n')+1:]) != "" {
		text = "\n" + text
	}
	return s.withRules(1, s.insertLines(len(s.Text), text))
}

// withRules makes an edit that must leave the factors alone and at least so many rules.
func (s *Source) withRules(count int, splices ...splice) (*Source, error) {
	next := s.apply(splices...)
	if len(next.trees) < count || len(next.factors) != len(s.factors) || len(next.groups) != len(s.groups) {
		return nil, errNotARule
	}
	return s.noNew(next, outsideRules)
}

// ReplaceRule retypes a rule, which stays switched on or off.
func (s *Source) ReplaceRule(r model.RuleID, text string) (*Source, error) {
	rule := s.Model.Rules[r]
	text = s.ownLineEnds(terminated(trim(text)))
	if rule.Off {
		text = strings.ReplaceAll(text, "\n", "\n"+model.OffMark+" ")
	}
	return s.withRules(len(s.trees), splice{stretchOf(rule.Span), text})
}

// DeleteRule removes a rule, and its lines if it has them to itself.
func (s *Source) DeleteRule(r model.RuleID) (*Source, error) {
	at := stretchOf(s.Model.Rules[r].Span)
	switch before, after := s.sharesLines(r); {
	case after:
		at.end = s.Model.Rules[r+1].Span.Start
	case before:
		at.start = s.Model.Rules[r-1].Span.End
	default:
		return s.withRules(len(s.trees)-1, s.deleteLines(at))
	}
	return s.withRules(len(s.trees)-1, splice{at, ""})
}

// sharesLines reports whether another rule stands on a rule's first line, and on its last.
func (s *Source) sharesLines(r model.RuleID) (before, after bool) {
	rules := s.Model.Rules
	joined := func(a, b model.RuleID) bool {
		return a >= 0 && int(b) < len(rules) && !strings.Contains(s.Text[rules[a].Span.End:rules[b].Span.Start], "\n")
	}
	return joined(r-1, r), joined(r, r+1)
}

// SwitchRule turns a rule into a marked comment, which PICT ignores, or back.
func (s *Source) SwitchRule(r model.RuleID, on bool) (*Source, error) {
	if s.Model.Rules[r].Off != on {
		return s, nil
	}
	splices := s.switchingOff([]model.RuleID{r})
	if on {
		splices = s.switchingOn(r)
	}
	next := s.apply(splices...)
	if len(next.trees) != len(s.trees) || len(next.factors) != len(s.factors) || next.Model.Rules[r].Off == on {
		return nil, errors.New("the rule would be read as part of the lines around it; fix it, or move it below the factors")
	}
	return s.noNew(next, outsideRules)
}

// switchingOff marks the lines of rules, given in order, having moved any other rule off those lines.
func (s *Source) switchingOff(rules []model.RuleID) []splice {
	var splices []splice
	for _, r := range rules {
		if s.Model.Rules[r].Off {
			continue
		}
		at := stretchOf(s.Model.Rules[r].Span)
		before, after := s.sharesLines(r)
		if before {
			splices = append(splices, splice{stretch{s.Model.Rules[r-1].Span.End, at.start}, s.lineEnd() + model.OffMark + " "})
		} else {
			splices = append(splices, insertion(at.wholeLines(s.Text).start, model.OffMark+" "))
		}
		for i := at.start; i < at.end; i++ {
			if s.Text[i] == '\n' {
				splices = append(splices, insertion(i+1, model.OffMark+" "))
			}
		}
		if _, nextToo := slices.BinarySearch(rules, r+1); after && !nextToo {
			splices = append(splices, splice{stretch{at.end, s.Model.Rules[r+1].Span.Start}, s.lineEnd()})
		}
	}
	return splices
}

func (s *Source) switchingOn(r model.RuleID) []splice {
	at := stretchOf(s.Model.Rules[r].Span)
	before, after := s.sharesLines(r)
	var lead, trail string
	if before {
		at.start, lead = s.Model.Rules[r-1].Span.End, s.lineEnd()
	} else {
		at.start = at.wholeLines(s.Text).start
	}
	if after {
		trail = s.lineEnd() + model.OffMark
	}
	return []splice{{at, lead + withoutMarks(at.in(s.Text)) + trail}}
}

// Forbid writes a rule that excludes a tuple.
func (s *Source) Forbid(t model.Tuple) string { return s.scope.PrintRule(t.Forbidden()) }
