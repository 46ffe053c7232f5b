package diff

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"pairlab/engine/internal/rules"
	"pairlab/model"
)

func (c *comparison) compareModels(ctx context.Context) error {
	old, now := c.before.Model, c.after.Model
	c.Equivalent = true
	for f, g := range c.forward.factors {
		if g == unmatched {
			c.differ(&c.Factors, Change{Kind: Removed, Name: old.Factors[f].Name})
		}
	}
	for g, f := range c.backward.factors {
		if f == unmatched {
			values := model.Series(now.Factors[g].ValueNames(), "and", 8)
			c.differ(&c.Factors, Change{Kind: Added, Name: now.Factors[g].Name, Detail: values})
		} else {
			c.compareFactor(model.FactorID(f), model.FactorID(g))
		}
	}
	c.Rules = append(c.Rules, changedTexts(ruleTexts(old), ruleTexts(now))...)
	c.Settings = append(c.Settings, changedTexts(settingTexts(old), settingTexts(now))...)
	if slices.Contains(c.forward.factors, unmatched) || slices.Contains(c.backward.factors, unmatched) {
		return nil
	}
	var errs [4]error
	c.Allowed, errs[0] = onlyAllowed(ctx, c.forward, false)
	c.Forbidden, errs[1] = onlyAllowed(ctx, c.backward, false)
	if c.OtherResult, errs[2] = onlyAllowed(ctx, c.backward, true); c.OtherResult == nil {
		c.OtherResult, errs[3] = onlyAllowed(ctx, c.forward, true)
	}
	c.Equivalent = c.Equivalent && c.Allowed == nil && c.Forbidden == nil && c.OtherResult == nil
	return cmp.Or(errs[:]...)
}

// differ notes a change that makes the models allow different rows.
func (c *comparison) differ(list *[]Change, change Change) {
	change.matters = true
	*list, c.Equivalent = append(*list, change), false
}

func (c *comparison) compareFactor(f, g model.FactorID) {
	old, now := &c.before.Model.Factors[f], &c.after.Model.Factors[g]
	if old.Name != now.Name {
		c.Factors = append(c.Factors, Change{Kind: Changed, Name: now.Name, Detail: "was named " + old.Name})
	}
	if old.Result != now.Result {
		c.differ(&c.Factors, Change{Kind: Changed, Name: now.Name, Detail: either(now.Result, NowResult, NowInput)})
	}
	for v, partner := range c.forward.values[f] {
		if partner == unmatched {
			c.differ(&c.Values, Change{Kind: Removed, Name: c.before.Model.Describe(model.Tuple{{Factor: f, Value: model.ValueID(v)}})})
		}
	}
	for w, v := range c.backward.values[g] {
		name := c.after.Model.Describe(model.Tuple{{Factor: g, Value: model.ValueID(w)}})
		if v == unmatched {
			c.differ(&c.Values, Change{Kind: Added, Name: name})
			continue
		}
		was, is := old.Values[v], now.Values[w]
		if was.Name != is.Name {
			c.Values = append(c.Values, Change{Kind: Changed, Name: name, Detail: "was named " + was.Name})
		}
		if was.Negative != is.Negative {
			c.differ(&c.Values, Change{Kind: Changed, Name: name, Detail: either(is.Negative, NowNegative, NoLongerNegative)})
		}
		if from, to := max(was.Weight, 1), max(is.Weight, 1); from != to {
			c.Values = append(c.Values, Change{Kind: Changed, Name: name, Detail: fmt.Sprintf("weight %d → %d", from, to)})
		}
	}
}

func either(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}

func ruleTexts(m *model.Model) (texts []string) {
	for _, rule := range m.Rules {
		if rule.Active() {
			texts = append(texts, model.Squeezed(rule.Text))
		}
	}
	return texts
}

// settingTexts words what a model asks to be covered, beyond the strength.
func settingTexts(m *model.Model) (texts []string) {
	for _, group := range m.Groups {
		var names []string
		for _, f := range group.Factors {
			names = append(names, m.Factors[f].Name)
		}
		slices.Sort(names)
		text := "{ " + strings.Join(names, ", ") + " }"
		texts = append(texts, text+either(group.Strength == model.DefaultStrength, "", fmt.Sprint(" @ ", group.Strength)))
	}
	for _, factor := range m.Factors {
		if factor.Order != model.DefaultStrength {
			texts = append(texts, fmt.Sprint(factor.Name, " @ ", factor.Order))
		}
	}
	if m.NegativesOnce {
		texts = append(texts, "each negative value once")
	}
	return texts
}

func changedTexts(old, now []string) (changes []Change) {
	partners := noPartners(len(old))
	pairUp(partners, len(now), func(i int) []string { return old[i : i+1] }, func(i int) []string { return now[i : i+1] })
	for i, partner := range partners {
		if partner == unmatched {
			changes = append(changes, Change{Kind: Removed, Name: old[i]})
		}
	}
	for i, partner := range inverse(partners, len(now)) {
		if partner == unmatched {
			changes = append(changes, Change{Kind: Added, Name: now[i]})
		}
	}
	return changes
}

// onlyAllowed finds the rows of shared values that the rules of m.to allow and those of m.from forbid:
// by a rule on the inputs alone, or, if byResult is set, only by rules that read an expected result.
func onlyAllowed(ctx context.Context, m *matching, byResult bool) (*Combinations, error) {
	joint := *m.to
	joint.Rules = slices.Clone(joint.Rules)
	for f, g := range m.factors {
		all := model.In{Factor: model.FactorID(f)}
		for v := range m.values[f] {
			all.Values = append(all.Values, model.ValueID(v))
		}
		joint.Rules = append(joint.Rules, model.Rule{Expr: m.condition(all), Span: m.to.Factors[g].Span})
	}
	var others model.And
	var texts []string
	for _, rule := range m.from.Rules {
		if !rule.Active() {
			continue
		}
		readsResult := slices.ContainsFunc(model.Mentions(rule.Expr), func(f model.FactorID) bool {
			return m.from.Factors[f].IsOutcome()
		})
		if readsResult == byResult {
			others, texts = append(others, m.condition(rule.Expr)), append(texts, model.Squeezed(rule.Text))
		} else if byResult {
			joint.Rules = append(joint.Rules, model.Rule{Expr: m.condition(rule.Expr)})
		}
	}
	if others == nil {
		return nil, nil
	}
	joint.Rules = append(joint.Rules, model.Rule{Expr: model.Not{Operand: others}})
	set, err := rules.CompileVariant(ctx, &joint, rules.Variant{})
	if errors.Is(err, rules.ErrNoRow) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	row := set.Example()
	broken := slices.IndexFunc(others, func(rule model.Expr) bool { return !rule.Holds(row) })
	read := model.Mentions(others[broken])
	example := slices.DeleteFunc(row.Tuple(), func(c model.Choice) bool { return !slices.Contains(read, c.Factor) })
	// With the results as a suite shows them, each combination of the inputs counts once.
	if slices.ContainsFunc(joint.Factors, model.Factor.IsOutcome) {
		if set, err = rules.CompileVariant(ctx, &joint, rules.Variant{ShownResults: true}); err != nil {
			return nil, err
		}
	}
	count, _ := set.Count(ctx)
	return &Combinations{Count: count, Example: m.to.Describe(example), Rule: texts[broken]}, ctx.Err()
}
