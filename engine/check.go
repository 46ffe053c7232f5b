package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"pairlab/engine/internal/rules"
	"pairlab/model"
)

// The codes of the diagnostics that findings become.
const (
	CodeContradiction            = rules.CodeContradiction
	CodeDeadValue     model.Code = "dead-value"
	CodeIdleRule      model.Code = "idle-rule"
	CodeImpliedRule   model.Code = "implied-rule"
)

// Findings is what a model's rules do that their author may not have meant.
type Findings struct {
	// Contradiction, if not nil, is why no row is valid. There are then no other findings.
	Contradiction *Reason
	// Dead lists the values that no valid row holds.
	Dead []DeadValue
	// Idle lists rules that can all be deleted without making any further row valid.
	Idle []IdleRule
}

// DeadValue is a value that no valid row holds.
type DeadValue struct {
	model.Choice
	Reason *Reason
}

// IdleRule is a rule that excludes nothing, or follows from others.
type IdleRule = rules.IdleRule

// Check examines a model's rules, which may contradict each other.
func Check(ctx context.Context, m *model.Model) (*Findings, error) {
	m, repeats := withoutRepeats(m)
	explainer, err := rules.NewExplainer(ctx, m)
	if err != nil {
		return nil, err
	}
	found := &Findings{}
	set, err := rules.CompileVariant(ctx, m, rules.Variant{})
	switch {
	case errors.Is(err, rules.ErrNoRow):
		found.Contradiction, err = explainer.Why(nil)
	case err == nil:
		if found.Dead, err = deadValues(m, set, explainer); err == nil {
			found.Idle, err = explainer.Idle()
			found.Idle = withRepeats(found.Idle, repeats)
		}
	}
	if err != nil {
		return nil, err
	}
	return found, nil
}

// withoutRepeats switches off each rule that is written as an earlier one is, which
// spares the solver a search among them. It gives each repeat's first.
func withoutRepeats(m *model.Model) (*model.Model, map[model.RuleID]model.RuleID) {
	once := *m
	once.Rules = slices.Clone(m.Rules)
	firsts, repeats := map[string]model.RuleID{}, map[model.RuleID]model.RuleID{}
	for id, rule := range m.Rules {
		switch first, seen := firsts[rule.Text]; {
		case !rule.Active() || rule.Text == "":
		case !seen:
			firsts[rule.Text] = model.RuleID(id)
		case reflect.DeepEqual(rule.Expr, m.Rules[first].Expr): // a Go program may label rules as it likes
			once.Rules[id].Off, repeats[model.RuleID(id)] = true, first
		}
	}
	return &once, repeats
}

// withRepeats adds each repeat, as following from its first, or from whatever that follows from.
func withRepeats(idle []IdleRule, repeats map[model.RuleID]model.RuleID) []IdleRule {
	byRule := map[model.RuleID]IdleRule{}
	for _, rule := range idle {
		byRule[rule.Rule] = rule
	}
	for repeat, first := range repeats {
		same, isIdle := byRule[first]
		if same.Rule = repeat; !isIdle {
			same.FollowsFrom = []model.RuleID{first}
		}
		idle = append(idle, same)
	}
	slices.SortFunc(idle, func(a, b IdleRule) int { return cmp.Compare(a.Rule, b.Rule) })
	return idle
}

func deadValues(m *model.Model, set *rules.Set, explainer *rules.Explainer) ([]DeadValue, error) {
	var dead []DeadValue
	for f, size := range set.Sizes() {
		for v := range size {
			c := model.Choice{Factor: model.FactorID(f), Value: model.ValueID(v)}
			if set.Live(c.Factor, c.Value) || m.Factors[f].Helper {
				continue
			}
			reason, err := explainer.Why(model.Tuple{c})
			if err != nil {
				return nil, err
			}
			dead = append(dead, DeadValue{c, reason})
		}
	}
	return dead, nil
}

// Diagnostics places the findings in the model's text: a contradiction as an
// error, or each dead value and then each idle rule as a warning.
func (f *Findings) Diagnostics(m *model.Model) model.Diagnostics {
	if f.Contradiction != nil {
		return model.Diagnostics{f.Contradiction.Contradiction(m)}
	}
	var found model.Diagnostics
	for _, dead := range f.Dead {
		found = append(found, model.Diagnostic{
			Span: m.Factors[dead.Factor].Values[dead.Value].Span, Severity: model.Warning, Code: CodeDeadValue,
			Problem: fmt.Sprintf("no valid row holds %s, because of %s", m.Describe(model.Tuple{dead.Choice}), dead.Reason.Name(m)),
			Remedy:  "loosen a rule, or remove the value",
		})
	}
	for _, idle := range f.Idle {
		d := model.Diagnostic{
			Span: m.Rules[idle.Rule].Span, Severity: model.Warning, Code: CodeIdleRule,
			Problem: rules.Name(m, idle.Rule) + " excludes nothing", Remedy: "see whether it says what you meant, or remove it",
		}
		if len(idle.FollowsFrom) > 0 || idle.Negatives {
			d.Code, d.Remedy = CodeImpliedRule, "it can be removed"
			from := Reason{Rules: idle.FollowsFrom, Negatives: idle.Negatives}
			d.Problem = fmt.Sprintf("%s follows from %s", rules.Name(m, idle.Rule), from.Name(m))
		}
		found = append(found, d)
	}
	return found
}
