package pict

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"pairlab/model"
)

// AddGroup appends a sub-model.
func (s *Source) AddGroup(factors []model.FactorID, t model.Strength) (*Source, error) {
	return s.SetGroup(len(s.groups), s.options.groupText(s.Model, model.Group{Factors: factors, Strength: t}))
}

func (o Options) groupText(m *model.Model, g model.Group) string {
	names := make([]string, len(g.Factors))
	for i, f := range g.Factors {
		names[i] = o.encodeFactor(m.Factors[f])
	}
	return "{ " + strings.Join(names, ", ") + " }" + orderSuffix(g.Strength)
}

// SetGroup retypes a sub-model's line, or appends one if i is their number.
func (s *Source) SetGroup(i int, text string) (*Source, error) {
	if text = trim(text); singleLine(text) != nil || !strings.HasPrefix(text, "{") || !opensGroup(text) {
		return nil, errors.New("write a sub-model as { A, B, C } @ 2")
	}
	switch {
	case i < len(s.groups):
		return s.noWorse(s.apply(splice{stretchOf(s.Model.Groups[i].Span), text}))
	case len(s.groups) > 0:
		return s.noWorse(s.apply(s.insertLines(s.lineAfter(s.Model.Groups[len(s.groups)-1].Span), text)))
	}
	return s.noWorse(s.apply(s.insertLines(s.placeOfFactor(model.FactorID(len(s.factors))), "\n"+text)))
}

// DeleteGroup removes a sub-model.
func (s *Source) DeleteGroup(i int) (*Source, error) {
	return s.noWorse(s.apply(s.deleteLines(stretchOf(s.Model.Groups[i].Span))))
}

// RaiseStrength asks for every t-tuple among some factors, while all other pairs stay required.
func (s *Source) RaiseStrength(factors []model.FactorID, t model.Strength) (*Source, error) {
	factors = slices.Compact(slices.Sorted(slices.Values(factors)))
	switch {
	case t < 2:
		return nil, errors.New("the raised strength must be 2 or more")
	case len(factors) < int(t):
		return nil, fmt.Errorf("mark at least %d factors for strength %d", t, t)
	case slices.ContainsFunc(factors, func(f model.FactorID) bool { return s.Model.Factors[f].Result }):
		return nil, errors.New("an expected result is not combined with other factors; mark inputs only")
	}
	// A sub-model would make PICT ignore the orders that the model already has.
	if len(s.groups) == 0 && slices.ContainsFunc(s.Model.Factors, func(f model.Factor) bool { return f.Order != model.DefaultStrength }) {
		return s.setOrders(factors, t)
	}
	same := slices.IndexFunc(s.Model.Groups, func(g model.Group) bool {
		return slices.Equal(slices.Sorted(slices.Values(g.Factors)), factors)
	})
	if same < 0 {
		return s.AddGroup(factors, t)
	}
	return s.SetGroup(same, s.options.groupText(s.Model, model.Group{Factors: factors, Strength: t}))
}

// leaveGroups takes a factor out of its sub-models, lowering their strength or removing them as needed.
func (s *Source) leaveGroups(f model.FactorID) []splice {
	var splices []splice
	for i, group := range s.Model.Groups {
		members, line, left := s.groups[i], stretchOf(group.Span), len(group.Factors)-1
		switch {
		case !slices.Contains(group.Factors, f):
			continue
		case left == 0:
			splices = append(splices, s.deleteLines(line))
			continue
		case int(group.Strength) > left:
			at := line.start + strings.LastIndexByte(line.in(s.Text), '@') + len("@")
			splices = append(splices, splice{stretch{at, line.end}.trimmed(s.Text), fmt.Sprint(left)})
		}
		names := make([]stretch, len(members))
		for j, m := range members {
			names[j] = m.stretch
		}
		splices = append(splices, removals(names, func(j int) bool { return members[j].factor == f })...)
	}
	return splices
}
