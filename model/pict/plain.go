package pict

import (
	"errors"
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/expr"
)

// isAddition reports whether a live rule calculates, counts or names a value by an alias.
func (s *Source) isAddition(r model.RuleID) bool {
	found := false
	s.trees[r].Walk(func(n *expr.Node) bool {
		if f, listing := s.listingOf(n); listing {
			found = found || slices.ContainsFunc(n.Args[1:], func(literal *expr.Node) bool { return s.isAlias(f, literal) })
		}
		found = found || n.IsAddition()
		return !found
	})
	return found && s.Model.Rules[r].Active()
}

func (s *Source) isAlias(f model.FactorID, literal *expr.Node) bool {
	named := s.scope.Named(f, literal)
	return named != nil && slices.ContainsFunc(s.Model.Factors[f].Values[named[0]].Aliases, func(alias string) bool {
		return s.Model.Key(alias) == s.Model.Key(literal.Text)
	})
}

// Plain gives the same model in the language that PICT reads. A rule that uses
// an addition stays as a comment above its cases. Values that hold commas
// cannot do without PICT's /d, so their settings line stays and says so.
func (s *Source) Plain() (string, error) {
	if err := s.Diagnostics.Err(); err != nil {
		return "", err
	}
	splices, err := s.plainSettings()
	if err != nil {
		return "", err
	}
	for r, rule := range s.Model.Rules {
		if !s.isAddition(model.RuleID(r)) {
			continue
		}
		cases, err := plainRules(s.scope, rule)
		if err != nil {
			return "", err
		}
		text := strings.Join(append([]string{"# " + s.oneLine(stretchOf(rule.Span))}, cases...), "\n")
		before, after := s.sharesLines(model.RuleID(r))
		if before {
			text = "\n" + text
		}
		if after {
			text += "\n"
		}
		splices = append(splices, splice{stretchOf(rule.Span), s.ownLineEnds(text)})
	}
	return spliced(s.Text, splices), nil
}

func plainRules(scope *expr.Scope, rule model.Rule) ([]string, error) {
	cases, err := scope.Plain(rule.Expr)
	if err != nil {
		return nil, model.Diagnostic{
			Span: rule.Span, Severity: model.Error, Code: expr.CodeTooLarge,
			Problem: err.Error(), Remedy: "split it, or give its factors fewer values",
		}
	}
	rules := make([]string, len(cases))
	for i, c := range cases {
		rules[i] = scope.PrintRule(c)
	}
	return rules, nil
}

// plainSettings goes back to commas and drops the settings lines if that keeps the model, and else explains them.
func (s *Source) plainSettings() ([]splice, error) {
	if len(s.settings) == 0 {
		return nil, nil
	}
	var splices []splice
	for _, line := range s.settings {
		splices = append(splices, s.deleteLines(line))
	}
	for _, line := range s.factors {
		for i, entry := range line.items[1:] {
			splices = append(splices, splice{stretch{line.items[i].end, entry.start}, ", "})
		}
	}
	for _, group := range s.Model.Groups {
		splices = append(splices, splice{stretchOf(group.Span), s.options.groupText(s.Model, group)})
	}
	next := s.apply(splices...)
	if !s.options.CaseSensitive && next.Diagnostics.Err() == nil && slices.EqualFunc(s.Model.Factors, next.Model.Factors, sameFactor) {
		if own := ownSettings(s.Model); own != nil {
			splices[0].text = s.insertLines(splices[0].start, settingsLine(own...)).text
		}
		return splices, nil
	}
	if s.options.escaped {
		return nil, errors.New("PICT cannot read some of these names, as they hold a colon, a comma or a similar sign; " +
			"rename them, or use --to pairlab for a file that only pairlab reads")
	}
	return []splice{s.insertLines(s.settings[0].wholeLines(s.Text).start, "# Give PICT the options on the next line.")}, nil
}
