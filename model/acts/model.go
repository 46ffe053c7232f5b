package acts

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pairlab/model"
	"pairlab/model/expr"
	"pairlab/model/pict"
)

// addParameter takes in a parameter, with its ranges spelt out.
func (s *system) addParameter(p parameter, kind string) {
	if strings.HasPrefix(kind, "bool") && len(p.values) == 0 {
		p.values = []string{"true", "false"}
	}
	if kind != "enum" && s.values <= pict.MaxTotalValues {
		p.values = expanded(p.values)
	}
	s.values += len(p.values) + len(p.invalid)
	switch {
	case len(p.values) == 0:
		s.fail(p.at, p.name+" has no values", "list them, with commas between")
	case len(p.values)+len(p.invalid) > pict.MaxValues:
		s.fail(p.at, p.name+" has more than "+model.Plural(pict.MaxValues, "value"),
			"keep only those worth testing, such as the ends of a range")
	case s.values > pict.MaxTotalValues || len(s.parameters) == pict.MaxFactors:
		s.fail(p.at, "the model has too many parameters or values", "split it, or keep only what is worth testing")
	default:
		s.parameters = append(s.parameters, p)
	}
}

// expanded replaces each "low..high" by its whole numbers. It stops once there are too many.
func expanded(entries []string) []string {
	var values []string
	for _, entry := range entries {
		from, to, _ := strings.Cut(entry, "..")
		low, lowErr := strconv.ParseInt(strings.TrimSpace(from), 10, 63)
		high, highErr := strconv.ParseInt(strings.TrimSpace(to), 10, 63)
		if lowErr != nil || highErr != nil {
			values = append(values, entry)
			continue
		}
		for n := min(low, high); n <= max(low, high) && len(values) <= pict.MaxValues; n++ {
			values = append(values, strconv.FormatInt(n, 10))
		}
	}
	return values
}

// model builds the factors and groups, and rules that have only their text.
func (s *system) model() *model.Model {
	m := &model.Model{}
	var names []string
	for _, p := range s.parameters {
		factor := model.Factor{Name: p.name}
		for i, name := range slices.Concat(p.values, p.invalid) {
			factor.Values = append(factor.Values, model.Value{Name: name, Negative: i >= len(p.values)})
		}
		m.Factors, names = append(m.Factors, factor), append(names, p.name)
		m.CaseSensitive = m.CaseSensitive || differInCaseOnly(factor.ValueNames())
	}
	m.CaseSensitive = m.CaseSensitive || differInCaseOnly(names)
	scope := expr.NewScope(m)
	for f, p := range s.parameters {
		if first, _ := scope.Factor(p.name); int(first) != f {
			s.fail(p.at, fmt.Sprintf("there is already a parameter named %s, on line %d", p.name, s.parameters[first].at.Line),
				"rename one")
		}
	}
	for _, r := range s.relations {
		s.addGroup(m, scope, r)
	}
	t := translator{model: m, scope: scope, resolver: &expr.Resolver{Scope: scope}}
	for _, c := range s.constraints {
		if text, fault := t.rule(c.text); fault == nil {
			m.Rules = append(m.Rules, model.Rule{Text: text})
		} else {
			s.reportIn(c, *fault)
		}
	}
	return m
}

func (s *system) reportIn(c constraint, fault model.Diagnostic) {
	if c.verbatim {
		fault.Span = s.locator.Span(c.at.Start+fault.Span.Start, c.at.Start+fault.Span.End)
	} else {
		fault.Span = c.at
	}
	fault.Fix = ""
	s.report(fault)
}

// differInCaseOnly finds names that ACTS tells apart and PICT by default does not.
func differInCaseOnly(names []string) bool {
	spellings := map[string]string{}
	for _, name := range names {
		key := model.Fold(name)
		if other, seen := spellings[key]; seen && other != name {
			return true
		}
		spellings[key] = name
	}
	return false
}

// addGroup makes a sub-model of a relation, unless the pairs of the whole model say as much.
func (s *system) addGroup(m *model.Model, scope *expr.Scope, r relation) {
	var factors []model.FactorID
	for _, name := range r.names {
		f, ok := scope.Factor(name)
		if !ok {
			s.fail(r.at, "no parameter is named "+name, "correct the name, or add the parameter")
			return
		}
		factors = append(factors, f)
	}
	factors = slices.Compact(slices.Sorted(slices.Values(factors)))
	switch strength, err := strconv.Atoi(strings.TrimSpace(r.strength)); {
	case err != nil || strength < 1 || strength > len(factors):
		s.fail(r.at, fmt.Sprintf("%q cannot be the strength of a relation of %s", r.strength,
			model.Plural(len(factors), "parameter")),
			"give a whole number from 1 up to their count")
	case strength > 2 || strength == 2 && len(factors) < len(m.Factors):
		m.Groups = append(m.Groups, model.Group{Factors: factors, Strength: model.Strength(strength)})
	}
}
