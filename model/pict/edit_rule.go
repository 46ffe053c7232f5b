package pict

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/expr"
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
		text = strings.ReplaceAll(text, "\n", "\n"+offMark+" ")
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
		return nil, errors.New("the rule would run into its neighbours; mend it, or move it below the factors")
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
			splices = append(splices, splice{stretch{s.Model.Rules[r-1].Span.End, at.start}, s.lineEnd() + offMark + " "})
		} else {
			splices = append(splices, insertion(at.wholeLines(s.Text).start, offMark+" "))
		}
		for i := at.start; i < at.end; i++ {
			if s.Text[i] == '\n' {
				splices = append(splices, insertion(i+1, offMark+" "))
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
		trail = s.lineEnd() + offMark
	}
	return []splice{{at, lead + withoutMarks(at.in(s.Text)) + trail}}
}

// Forbid writes a rule that excludes a tuple.
func (s *Source) Forbid(t model.Tuple) string {
	var choices model.Or
	for _, c := range t {
		choices = append(choices, model.Not{Operand: model.In{Factor: c.Factor, Values: []model.ValueID{c.Value}}})
	}
	return s.scope.PrintRule(choices)
}

// AppliesOnlyWhen makes a factor n/a unless a condition holds. It replaces
// the factor's condition if it has one, and an empty condition removes that.
func (s *Source) AppliesOnlyWhen(f model.FactorID, condition string) (*Source, error) {
	current, conditional := s.Condition(f)
	condition = strings.TrimSuffix(trim(condition), ";")
	if condition == "" {
		if !conditional {
			return s, nil
		}
		next, err := s.DeleteRule(current.Rule)
		if err != nil {
			return nil, err
		}
		return next.DeleteValue(f, current.Value)
	}
	if err := s.checkCondition(f, condition); err != nil {
		return nil, err
	}
	if conditional {
		return s.ReplaceRule(current.Rule, s.conditionRule(f, current.Value, condition))
	}
	next, err := s.withNotApplicable(f)
	if err != nil {
		return nil, err
	}
	return next.AddRule(next.conditionRule(f, next.notApplicable(f)[0], condition))
}

func (s *Source) checkCondition(f model.FactorID, condition string) error {
	for _, fault := range s.CheckCondition(condition) {
		if fault.Severity == model.Error {
			return errors.New(fault.Message())
		}
	}
	meaning, _ := (&expr.Resolver{Scope: s.scope}).Resolve(expr.NewParser(condition, 0, len(condition), expr.Dialect{}).Condition())
	if slices.Contains(model.Mentions(meaning), f) {
		return fmt.Errorf("the condition must be about other factors than %s", s.Model.Factors[f].Name)
	}
	return nil
}

func (s *Source) conditionRule(f model.FactorID, v model.ValueID, condition string) string {
	absent := model.In{Factor: f, Values: []model.ValueID{v}}
	return fmt.Sprintf("IF %s THEN %s ELSE %s;", condition, s.scope.Print(model.Not{Operand: absent}), s.scope.Print(absent))
}

func (s *Source) notApplicable(f model.FactorID) []model.ValueID {
	return s.scope.Named(f, &expr.Node{Kind: expr.StringNode, Text: expr.NotApplicable})
}

// withNotApplicable gives a factor the value n/a. Factors that reuse its list get a copy without it.
func (s *Source) withNotApplicable(f model.FactorID) (*Source, error) {
	if s.notApplicable(f) != nil {
		return s, nil
	}
	items := s.factors[f].items
	splices := append(s.reuses(f, s.valueList(f)), insertion(items[len(items)-1].end, s.jointOf(f)+expr.NotApplicable))
	next := s.apply(splices...)
	if len(next.factors) != len(s.factors) || next.notApplicable(f) == nil {
		return nil, errors.New("n/a cannot be a value of this factor, given the model's separators and size")
	}
	return s.noWorse(s.follow(valueChange{next: next, splices: splices, changed: origin{f, int32(len(items))}, appended: true}))
}
