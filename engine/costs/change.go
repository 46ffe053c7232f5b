package costs

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/model/expr"
	"pairlab/model/pict"
)

// Kind is a sort of change to a model.
type Kind string

// The kinds of change.
const (
	WithoutFactor Kind = "factor"
	WithoutValue  Kind = "value"
	WithoutRule   Kind = "rule"
	NegativesOnce Kind = "negatives-once"
	NewValue      Kind = "new-value"
	NewFactor     Kind = "new-factor"
)

// Change is one edit of a model.
type Change struct {
	Kind Kind `json:"kind"`
	// Name is the factor, the value with its factor, or the rule's text.
	Name string `json:"name"`
	// Factor, Value and Rule are set where the kind has them.
	Factor model.FactorID `json:"-"`
	Value  model.ValueID  `json:"-"`
	Rule   model.RuleID   `json:"-"`
	// Text is what is typed for a new value or factor.
	Text string `json:"-"`
}

// Apply makes the change.
func (c Change) Apply(s *pict.Source) (*pict.Source, error) {
	switch c.Kind {
	case WithoutFactor:
		return s.DeleteFactor(c.Factor)
	case WithoutValue:
		return s.DeleteValue(c.Factor, c.Value)
	case WithoutRule:
		return s.SwitchRule(c.Rule, false)
	case NegativesOnce:
		return s.SetNegativesOnce(true)
	case NewValue:
		return s.AddValues(c.Factor, c.Value, c.Text)
	}
	return s.AddFactors(c.Factor, c.Text)
}

// Adds reports whether the change makes the model larger.
func (c Change) Adds() bool { return c.Kind == NewValue || c.Kind == NewFactor }

// Lead is the words that come before the name: "without the value".
func (c Change) Lead() string {
	switch c.Kind {
	case NegativesOnce:
		return "each negative value once"
	case NewValue:
		return "one more value of"
	case NewFactor:
		return "one more factor of two values"
	}
	return "without the " + string(c.Kind)
}

func (c Change) String() string { return strings.TrimSpace(c.Lead() + " " + c.Name) }

// changesOf lists the changes to try, the likeliest to save rows first. A suite's size comes mostly from
// its two largest factors and from its negative values.
func changesOf(m *model.Model) []Change {
	inputs := slices.Clone(engine.Inputs(m))
	slices.SortStableFunc(inputs, func(f, g model.FactorID) int {
		return cmp.Compare(len(m.Factors[g].Values), len(m.Factors[f].Values))
	})
	var once, likely, room, unlikely []Change
	add := func(isLikely bool, c Change) {
		if isLikely {
			likely = append(likely, c)
		} else {
			unlikely = append(unlikely, c)
		}
	}
	const largest = 2
	for rank, f := range inputs {
		factor := &m.Factors[f]
		add(rank < largest || slices.ContainsFunc(factor.Values, isNegative),
			Change{Kind: WithoutFactor, Name: factor.Name, Factor: f})
		room = append(room, Change{Kind: NewValue, Name: factor.Name, Factor: f, Value: model.ValueID(len(factor.Values)),
			Text: newValue(m, f)})
	}
	for rank, f := range inputs {
		for i, value := range m.Factors[f].Values {
			v := model.ValueID(i)
			add(rank < largest || value.Negative,
				Change{Kind: WithoutValue, Name: m.Describe(model.Tuple{{Factor: f, Value: v}}), Factor: f, Value: v})
			if value.Negative && !m.NegativesOnce {
				once = []Change{{Kind: NegativesOnce}}
			}
		}
	}
	for r, rule := range m.Rules {
		if rule.Active() {
			onLargest := slices.ContainsFunc(model.Mentions(rule.Expr), func(f model.FactorID) bool {
				return slices.Index(inputs, f) == 0
			})
			add(onLargest, Change{Kind: WithoutRule, Name: strings.Join(strings.Fields(rule.Text), " "), Rule: model.RuleID(r)})
		}
	}
	name := unused("New factor", func(name string) bool { _, taken := m.Factor(name); return taken })
	room = append([]Change{{Kind: NewFactor, Factor: slices.Max(inputs) + 1, Text: name + ": yes, no"}}, room...)
	return slices.Concat(once, likely, unlikely, room)
}

func isNegative(v model.Value) bool { return v.Negative }

// newValue is a number for a factor of numbers, since rules may compare them.
func newValue(m *model.Model, f model.FactorID) string {
	taken := func(name string) bool { return m.Find(f, name) >= 0 }
	highest, numbers := 0.0, false
	for _, value := range m.Factors[f].Values {
		if _, numeric := expr.ParseNumber(value.Name); numeric {
			number, _ := strconv.ParseFloat(value.Name, 64)
			highest, numbers = max(highest, number), true
		} else if !value.Negative {
			return unused("new value", taken)
		}
	}
	if !numbers {
		return unused("new value", taken)
	}
	return strconv.FormatFloat(highest+1, 'f', -1, 64)
}

func unused(name string, taken func(string) bool) string {
	free := name
	for n := 2; taken(free); n++ {
		free = name + " " + strconv.Itoa(n)
	}
	return free
}
