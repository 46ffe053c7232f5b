package pict

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/expr"
)

// Outcomes is an expected result as a table: the first case whose condition holds gives the outcome.
// It is saved as one rule for each case, which also says that no earlier condition holds, so that
// the rules cannot clash.
type Outcomes struct {
	// Factor is the name of the expected result, with its $.
	Factor string
	Cases  []Case
	// Otherwise is the outcome where no condition holds. If it is empty, that outcome is left open.
	Otherwise string
	// Rules are those that the table was read from.
	Rules []model.RuleID
}

// Case is one line of Outcomes.
type Case struct{ When, Outcome string }

// DefaultOutcomeFactor names the expected result of a model that has none yet.
const DefaultOutcomeFactor = resultMark + "Outcome"

// Outcomes reads the rules of an expected result as a table. A factor that the model lacks has an empty one.
// The error names a rule that is no line of a table.
func (s *Source) Outcomes(factor string) (Outcomes, error) {
	table := Outcomes{Factor: factor}
	f, known := s.scope.Factor(factor)
	if !known {
		return table, nil
	}
	table.Factor = s.Model.Factors[f].Name
	for _, r := range s.ruleIndex().rules[f] {
		rule := s.Model.Rules[r]
		if !rule.Active() {
			continue
		}
		if !s.readCase(&table, f, s.trees[r]) {
			return table, fmt.Errorf(`the rule on line %d does not fit a table; write it as IF condition THEN %s = "outcome";`,
				rule.Span.Line, expr.Bracket(table.Factor))
		}
		table.Rules = append(table.Rules, r)
	}
	return table, nil
}

// readCase adds a rule to a table, and reports whether it fits.
func (s *Source) readCase(table *Outcomes, f model.FactorID, rule *expr.Node) bool {
	if table.Otherwise != "" {
		return false
	}
	if rule.Kind != expr.IfNode {
		table.Otherwise = s.outcomeIn(f, rule)
		return table.Otherwise != "" && len(table.Cases) == 0
	}
	outcome := s.outcomeIn(f, rule.Args[1])
	if outcome == "" || s.names(rule.Args[0], f) {
		return false
	}
	when, exclusive := s.ownCondition(rule.Args[0], table.Cases)
	if when == "" {
		table.Otherwise = outcome
		return len(rule.Args) == 2
	}
	table.Cases = append(table.Cases, Case{when, outcome})
	if len(rule.Args) == 3 {
		table.Otherwise = s.outcomeIn(f, rule.Args[2])
		return table.Otherwise != "" && exclusive && len(table.Cases) == 1
	}
	return true
}

// outcomeIn gives the value that a term such as [$Outcome] = "Quote" sets, or nothing.
func (s *Source) outcomeIn(f model.FactorID, term *expr.Node) string {
	if named, ok := s.listingOf(term); !ok || named != f || term.Excludes() || len(term.Args) != 2 {
		return ""
	}
	values := s.scope.Named(f, term.Args[1])
	if values == nil {
		return ""
	}
	return s.Model.Factors[f].Values[values[0]].Name
}

func (s *Source) names(condition *expr.Node, f model.FactorID) (found bool) {
	condition.Walk(func(n *expr.Node) bool {
		if n.Kind == expr.FactorNode {
			named, _ := s.scope.Factor(n.Text)
			found = found || named == f
		}
		return true
	})
	return found
}

// ownCondition leaves out of a condition its opening NOT of each earlier case, and reports whether it has them all.
func (s *Source) ownCondition(condition *expr.Node, earlier []Case) (string, bool) {
	text := func(n *expr.Node) string { return s.oneLine(stretch{n.Start, n.End}) }
	parts := []*expr.Node{condition}
	if condition.Kind == expr.AndNode {
		parts = condition.Args
	}
	excludes := func(part *expr.Node, c Case) bool { return part.Kind == expr.NotNode && text(part.Args[0]) == c.When }
	if len(earlier) == 0 || !slices.EqualFunc(parts[:min(len(earlier), len(parts))], earlier, excludes) {
		return text(condition), len(earlier) == 0
	}
	var own []string
	for _, part := range parts[len(earlier):] {
		if part.Kind == expr.OrNode && len(parts) > len(earlier)+1 {
			own = append(own, "("+text(part)+")")
		} else {
			own = append(own, text(part))
		}
	}
	return strings.Join(own, " AND "), true
}

// SetOutcomes replaces the rules of an expected result with a table. A new outcome becomes a value,
// and a new expected result a factor. An outcome that the table no longer gives is deleted.
// Conditions may leave out brackets and quotes.
func (s *Source) SetOutcomes(table Outcomes) (*Source, error) {
	old, err := s.Outcomes(table.Factor)
	if err != nil {
		return nil, err
	}
	next, err := s.withOutcomeValues(table)
	if err != nil {
		return nil, err
	}
	if splices, ok := next.outcomeSplices(old, table); ok {
		next, err = next.withRules(len(next.trees), splices...)
	} else {
		next, err = next.rewriteOutcomeRules(old, table)
	}
	if err != nil {
		return nil, err
	}
	if next, err = next.withoutUnusedOutcomes(old); err != nil {
		return nil, err
	}
	return next.keepOpen(table)
}

// outcomes lists the outcome of each line, in order.
func (t Outcomes) outcomes() []string {
	var all []string
	for _, c := range t.Cases {
		all = append(all, trim(c.Outcome))
	}
	if last := trim(t.Otherwise); last != "" {
		all = append(all, last)
	}
	return all
}

// outcomeSplices changes only the outcomes, where the conditions are the same, so that rules written by hand keep their words.
// It declines if a changed line shared its outcome with another: those two may overlap, and would then clash.
func (s *Source) outcomeSplices(old, table Outcomes) (splices []splice, ok bool) {
	was, is := old.outcomes(), table.outcomes()
	if len(was) != len(is) || !slices.EqualFunc(old.Cases, table.Cases, func(a, b Case) bool { return a.When == b.When }) {
		return nil, false
	}
	var terms []*expr.Node
	for _, r := range old.Rules {
		if rule := s.trees[r]; rule.Kind == expr.IfNode {
			terms = append(terms, rule.Args[1:]...)
		} else {
			terms = append(terms, rule)
		}
	}
	f, _ := s.scope.Factor(table.Factor)
	for i, term := range terms {
		if was[i] == is[i] {
			continue
		}
		if slices.Contains(was[:i], was[i]) || slices.Contains(was[i+1:], was[i]) {
			return nil, false
		}
		splices = append(splices, splice{stretch{term.Start, term.End}, s.outcomeTerm(f, is[i])})
	}
	return splices, true
}

func (s *Source) outcomeTerm(f model.FactorID, outcome string) string {
	return s.scope.Print(model.In{Factor: f, Values: s.outcomeValue(f, outcome)[:1]})
}

// withoutUnusedOutcomes deletes the outcomes of an earlier table that no rule names now.
func (s *Source) withoutUnusedOutcomes(old Outcomes) (next *Source, err error) {
	next = s
	f, _ := s.scope.Factor(old.Factor)
	for _, name := range old.outcomes() {
		values := next.outcomeValue(f, name)
		if values == nil || len(next.Model.Factors[f].Values) == 1 || len(next.RulesOfValue(f, values[0])) > 0 {
			continue
		}
		if next, err = next.DeleteValue(f, values[0]); err != nil {
			return nil, err
		}
	}
	return next, nil
}

func (s *Source) rewriteOutcomeRules(old, table Outcomes) (*Source, error) {
	rules, err := s.outcomeRules(table)
	if err != nil {
		return nil, err
	}
	next := s
	// Backwards, so that each edit leaves the earlier rules their numbers.
	for i, r := range slices.Backward(old.Rules) {
		if i > 0 || rules == "" {
			next, err = next.DeleteRule(r)
		} else {
			next, err = next.ReplaceRule(r, rules)
		}
		if err != nil {
			return nil, err
		}
	}
	if len(old.Rules) == 0 && rules != "" {
		return next.AddRule(rules)
	}
	return next, nil
}

// undecided is a spare outcome. A factor with one value has it in every row, even where no case holds.
const undecided = "not decided"

// keepOpen adds the spare outcome while a table with no default has only one other, and else takes it away.
func (s *Source) keepOpen(table Outcomes) (*Source, error) {
	f, known := s.scope.Factor(table.Factor)
	if !known {
		return s, nil
	}
	spare, values := s.outcomeValue(f, undecided), len(s.Model.Factors[f].Values)
	switch needed := trim(table.Otherwise) == "" && values-len(spare) < 2; {
	case needed && spare == nil:
		return s.AddValues(f, model.ValueID(values), undecided)
	case !needed && spare != nil && values > 1 && len(s.RulesOfValue(f, spare[0])) == 0:
		return s.DeleteValue(f, spare[0])
	}
	return s, nil
}

func (s *Source) withOutcomeValues(table Outcomes) (next *Source, err error) {
	if !strings.HasPrefix(table.Factor, resultMark) {
		return nil, fmt.Errorf("the name of an expected result starts with $, as in %s", DefaultOutcomeFactor)
	}
	next = s
	for i, c := range append(slices.Clone(table.Cases), Case{Outcome: table.Otherwise}) {
		name := trim(c.Outcome)
		f, known := next.scope.Factor(table.Factor)
		switch {
		case name == "" && i < len(table.Cases):
			return nil, errors.New("each condition needs an outcome")
		case name == "" || known && next.outcomeValue(f, name) != nil:
			continue
		case known:
			next, err = next.AddValues(f, model.ValueID(len(next.Model.Factors[f].Values)), s.options.encodeValue(name))
		default:
			f = model.FactorID(len(next.factors))
			next, err = next.AddFactors(f, table.Factor+": "+s.options.encodeValue(name))
		}
		if err != nil {
			return nil, err
		}
		if next.outcomeValue(f, name) == nil {
			return nil, fmt.Errorf("%q cannot be one value; write it without %q, %q or a number in parentheses",
				name, string(s.options.Separator), string(s.options.AliasSeparator))
		}
	}
	return next, nil
}

func (s *Source) outcomeValue(f model.FactorID, name string) []model.ValueID {
	return s.scope.Named(f, &expr.Node{Kind: expr.StringNode, Text: trim(name)})
}

// outcomeRules writes a table whose outcomes are all values, one rule to a line.
func (s *Source) outcomeRules(table Outcomes) (string, error) {
	f, _ := s.scope.Factor(table.Factor)
	var rules, unmet []string
	add := func(conditions []string, outcome string) {
		rule := s.outcomeTerm(f, outcome) + ";"
		if len(conditions) > 0 {
			rule = "IF " + strings.Join(conditions, " AND ") + " THEN " + rule
		}
		rules = append(rules, rule)
	}
	for _, c := range table.Cases {
		when := strings.TrimSuffix(trim(s.Punctuate(c.When).Text), ";")
		if err := s.checkCondition(f, when); err != nil {
			return "", err
		}
		tree := expr.NewParser(when, 0, len(when), expr.Dialect{}).Condition()
		when = when[tree.Start:tree.End]
		own := when
		if tree.Kind == expr.OrNode && len(unmet) > 0 {
			own = "(" + when + ")"
		}
		add(append(slices.Clone(unmet), own), c.Outcome)
		unmet = append(unmet, "NOT ("+when+")")
	}
	if trim(table.Otherwise) != "" {
		add(unmet, table.Otherwise)
	}
	return strings.Join(rules, "\n"), nil
}
