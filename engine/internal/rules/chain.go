package rules

import (
	"fmt"
	"slices"
	"strings"

	"pairlab/model"
)

// story follows a minimal set of rules as a person would: one rule at a time
// narrows a factor, until some rule cannot hold.
type story struct {
	*Explainer
	// left holds the values that remain to each narrowed factor.
	left map[model.FactorID][]model.ValueID
	// readers lists the rules that read each factor.
	readers map[model.FactorID][]model.RuleID
	steps   []string
}

// chain tells in plain words how the rules exclude a tuple.
func (e *Explainer) chain(t model.Tuple, rules []model.RuleID) []string {
	s := story{Explainer: e, left: map[model.FactorID][]model.ValueID{}, readers: map[model.FactorID][]model.RuleID{}}
	for _, rule := range rules {
		for _, f := range s.reads(rule) {
			s.readers[f] = append(s.readers[f], rule)
		}
	}
	var queue []model.RuleID
	for _, c := range t {
		s.left[c.Factor] = []model.ValueID{c.Value}
		queue = append(queue, s.readers[c.Factor]...)
	}
	// The rule met last goes first, so that one line of thought is followed to its end.
	pending := slices.Concat(queue, rules)
	slices.Reverse(pending)
	for len(pending) > 0 && e.search.err == nil {
		rule := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if s.refutes([]model.RuleID{rule}, s.known(rule)) {
			return append(s.steps, s.deadEnd(rule))
		}
		for _, f := range s.narrow(rule) {
			pending = append(pending, s.readers[f]...)
		}
	}
	return append(s.steps, fmt.Sprintf("Whichever values are chosen, %s cannot all hold.", Name(e.model, rules...)))
}

func (s *story) reads(rule model.RuleID) []model.FactorID {
	factors := s.factorsOf([]model.RuleID{rule}, nil)
	slices.Sort(factors)
	return factors
}

// known is what has been established about a rule's factors.
func (s *story) known(rule model.RuleID) []literal {
	var literals []literal
	for _, f := range s.reads(rule) {
		if values, narrowed := s.left[f]; narrowed {
			for _, v := range complement(values, s.sizes[f]) {
				literals = append(literals, s.is(f, v).not())
			}
		}
	}
	return literals
}

// narrow tells what a rule implies for the factors that other rules read, and returns them.
func (s *story) narrow(rule model.RuleID) []model.FactorID {
	var narrowed []model.FactorID
	var findings []string
	premises, known := s.premises(rule), s.known(rule)
	for _, f := range s.reads(rule) {
		before, ok := s.left[f]
		if !ok {
			before = complement(nil, s.sizes[f])
		}
		if len(s.readers[f]) < 2 || len(before) < 2 {
			continue
		}
		after := slices.DeleteFunc(slices.Clone(before), func(v model.ValueID) bool {
			return s.refutes([]model.RuleID{rule}, append(known, s.is(f, v)))
		})
		if len(after) < len(before) {
			s.left[f] = after
			narrowed, findings = append(narrowed, f), append(findings, s.describe(f, "must be", "cannot be"))
		}
	}
	if narrowed != nil {
		s.steps = append(s.steps, sentence(premises, fmt.Sprintf("%s (%s).", list(findings, "and"), Name(s.model, rule))))
	}
	return narrowed
}

func (s *story) premises(rule model.RuleID) []string {
	var premises []string
	for _, f := range s.reads(rule) {
		if _, narrowed := s.left[f]; narrowed {
			premises = append(premises, s.describe(f, "is", "is not"))
		}
	}
	return premises
}

func sentence(premises []string, conclusion string) string {
	if premises == nil {
		return conclusion
	}
	return fmt.Sprintf("Since %s, %s", list(premises, "and"), conclusion)
}

func (s *story) deadEnd(rule model.RuleID) string {
	premises := s.premises(rule)
	if premises == nil {
		return fmt.Sprintf("No row obeys %s.", Name(s.model, rule))
	}
	lead := "But"
	if s.steps == nil {
		lead = "Here"
	}
	return fmt.Sprintf("%s %s, which breaks %s.", lead, list(premises, "and"), Name(s.model, rule))
}

// describe says what is left of a factor, by the values kept or those lost, whichever are fewer.
func (s *story) describe(f model.FactorID, is, isNot string) string {
	values, verb := s.left[f], is
	if lost := complement(values, s.sizes[f]); len(lost) > 0 && len(lost) < len(values) {
		values, verb = lost, isNot
	}
	labels := make([]string, len(values))
	for i, v := range values {
		labels[i] = s.model.Label(f, v)
	}
	return strings.Join([]string{s.model.Factors[f].Name, verb, list(labels, "or")}, " ")
}
