package pict

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/expr"
)

// Conditional describes a factor that applies only under a condition.
type Conditional struct {
	Rule model.RuleID
	// Value is the factor's n/a.
	Value model.ValueID
	// When is the condition under which the factor has another value.
	When string
}

// Condition tells under which condition a factor applies, if a rule gives it one.
func (s *Source) Condition(f model.FactorID) (Conditional, bool) {
	conditional, ok := s.ruleIndex().conditions[f]
	return conditional, ok
}

// conditionIn recognises IF c THEN [F] <> "n/a" ELSE [F] = "n/a", and the same with the branches swapped.
func (s *Source) conditionIn(rule model.RuleID) (model.FactorID, Conditional, bool) {
	tree := s.trees[rule]
	if !s.Model.Rules[rule].Active() || tree.Kind != expr.IfNode || len(tree.Args) != 3 {
		return 0, Conditional{}, false
	}
	when, then, otherwise := tree.Args[0], tree.Args[1], tree.Args[2]
	choice, ok := s.notApplicableIn(then)
	if other, also := s.notApplicableIn(otherwise); !ok || !also || choice != other || then.Excludes() == otherwise.Excludes() {
		return 0, Conditional{}, false
	}
	text := s.oneLine(stretch{when.Start, when.End})
	switch {
	case then.Excludes():
	case when.Kind == expr.CompareNode && when.Text == "=" && !when.IsAddition():
		left, right := when.Args[0], when.Args[1]
		text = s.Text[left.Start:left.End] + " <> " + s.Text[right.Start:right.End]
	default:
		text = "NOT (" + text + ")"
	}
	return choice.Factor, Conditional{Rule: rule, Value: choice.Value, When: text}, true
}

// notApplicableIn gives the n/a value that a term names, if that is all it names.
func (s *Source) notApplicableIn(term *expr.Node) (model.Choice, bool) {
	f, ok := s.listingOf(term)
	if !ok || len(term.Args) != 2 {
		return model.Choice{}, false
	}
	named := s.scope.Named(f, term.Args[1])
	spellings := []string{expr.NotApplicable, "na", "n.a.", "not applicable"}
	if len(named) != 1 || !slices.Contains(spellings, strings.ToLower(term.Args[1].Text)) {
		return model.Choice{}, false
	}
	return model.Choice{Factor: f, Value: named[0]}, true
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
	meaning, faults := s.readCondition(condition)
	for _, fault := range faults {
		if fault.Severity == model.Error {
			return errors.New(fault.Message())
		}
	}
	if slices.Contains(model.Mentions(meaning), f) {
		return fmt.Errorf("the condition cannot name %s itself; use other factors", s.Model.Factors[f].Name)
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
