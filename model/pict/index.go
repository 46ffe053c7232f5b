package pict

import (
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/expr"
)

// ruleIndex relates factors to the rules that name them. It is built on first use.
type ruleIndex struct {
	rules      [][]model.RuleID
	conditions map[model.FactorID]Conditional
}

func (s *Source) ruleIndex() *ruleIndex {
	s.indexOnce.Do(func() {
		s.index = ruleIndex{rules: make([][]model.RuleID, len(s.factors)), conditions: map[model.FactorID]Conditional{}}
		for id := range s.trees {
			rule := model.RuleID(id)
			s.eachName(rule, func(f model.FactorID, _ stretch) {
				if rules := s.index.rules[f]; len(rules) == 0 || rules[len(rules)-1] != rule {
					s.index.rules[f] = append(rules, rule)
				}
			})
			if f, conditional, ok := s.conditionIn(rule); ok {
				s.index.conditions[f] = conditional
			}
		}
	})
	return &s.index
}

// eachName visits each place where a rule names a factor. In a rule that
// cannot be parsed, it finds the names in brackets.
func (s *Source) eachName(rule model.RuleID, visit func(model.FactorID, stretch)) {
	found := func(name string, at stretch) {
		if f, ok := s.scope.Factor(name); ok {
			visit(f, at)
		}
	}
	if s.trees[rule] != nil {
		s.trees[rule].Walk(func(n *expr.Node) bool {
			if n.Kind == expr.FactorNode {
				found(n.Text, stretch{n.Start, n.End})
			}
			return true
		})
		return
	}
	for p := s.tokensOf(rule); p.Token.Kind != expr.End; p.Next() {
		if p.Token.Kind == expr.Name {
			found(p.Text(), stretch{p.Token.Start, p.Token.End})
		}
	}
}

func (s *Source) tokensOf(rule model.RuleID) *expr.Parser {
	span := s.Model.Rules[rule].Span
	return expr.NewParser(s.unmarked, span.Start, span.End, expr.Dialect{})
}

// RulesOfFactor lists the rules that name a factor, switched on or off.
func (s *Source) RulesOfFactor(f model.FactorID) []model.RuleID { return s.ruleIndex().rules[f] }

// RulesOfValue lists the rules that name a value, switched on or off.
func (s *Source) RulesOfValue(f model.FactorID, v model.ValueID) []model.RuleID {
	return slices.DeleteFunc(slices.Clone(s.RulesOfFactor(f)), func(rule model.RuleID) bool {
		named := false
		s.trees[rule].Walk(func(n *expr.Node) bool {
			if subject, ok := s.listingOf(n); ok && subject == f {
				named = named || slices.ContainsFunc(n.Args[1:], func(literal *expr.Node) bool {
					return slices.Contains(s.scope.Named(f, literal), v)
				})
			}
			return !named
		})
		return !named
	})
}

// listingOf gives the factor of a term that names its values: =, <> or IN.
func (s *Source) listingOf(n *expr.Node) (model.FactorID, bool) {
	listing := n.Kind == expr.InNode || n.Kind == expr.CompareNode && (n.Text == "=" || n.Text == "<>")
	if !listing || n.Args[0].Kind != expr.FactorNode || !n.Args[1].IsLiteral() {
		return 0, false
	}
	return s.scope.Factor(n.Args[0].Text)
}

// oneLine joins the lines of a part of a rule, leaving out comments.
func (s *Source) oneLine(at stretch) string {
	var lines []string
	for line := range at.split(s.unmarked, '\n') {
		if text := line.in(s.unmarked); text != "" && text[0] != '#' {
			lines = append(lines, text)
		}
	}
	return strings.Join(lines, " ")
}
