package rules

import (
	"cmp"
	"slices"

	"pairlab/model"
)

// IdleRule is a rule that can be deleted without making any further row valid.
type IdleRule struct {
	Rule model.RuleID
	// FollowsFrom is a minimal set of other rules, none of them idle, that
	// implies it. It is empty if the rule needs none.
	FollowsFrom []model.RuleID
	// Negatives says that it also takes the limit of one negative value in a row.
	Negatives bool
}

// Idle lists rules that can all be deleted together; of two equal rules, the
// later. The rules must not contradict each other. Where they are too hard to
// take apart, it lists only those that always hold.
func (e *Explainer) Idle() ([]IdleRule, error) {
	var idle []IdleRule
	for id, rule := range e.model.Rules {
		if rule.Active() && e.clausesBy[model.RuleID(id)] == nil {
			idle = append(idle, IdleRule{Rule: model.RuleID(id)})
		}
	}
	needed := e.sift(e.rules)
	e.switchOn(needed)
	first := len(idle)
	for _, rule := range e.rules {
		if _, found := slices.BinarySearch(needed, rule); !found {
			core, _ := e.implication(rule)
			idle = append(idle, IdleRule{Rule: rule, FollowsFrom: core})
		}
	}
	e.search.retract(0)
	for i := first; i < len(idle); i++ {
		core := e.minimise(idle[i].FollowsFrom, func(rules []model.RuleID) bool {
			return !slices.ContainsFunc(e.clausesBy[idle[i].Rule], func(c clause) bool { return !e.refutes(rules, negations(c.literals)) })
		})
		idle[i].FollowsFrom, idle[i].Negatives = splitLimit(core)
	}
	if e.gaveUp() {
		return idle[:first], nil
	}
	slices.SortFunc(idle, func(a, b IdleRule) int { return cmp.Compare(a.Rule, b.Rule) })
	return idle, e.search.err
}

// sift returns the rules that do not follow from the rest and those switched
// on. Halving switches each rule on log n times, where a loop would n times.
func (e *Explainer) sift(rules []model.RuleID) []model.RuleID {
	if len(rules) == 0 || e.search.err != nil {
		return nil
	}
	if len(rules) == 1 {
		if _, follows := e.implication(rules[0]); follows && rules[0] != NegativeLimit {
			return nil
		}
		return rules
	}
	depth, half := len(e.search.assumed), len(rules)/2
	e.switchOn(rules[:half])
	later := e.sift(rules[half:])
	e.search.retract(depth)
	e.switchOn(later)
	earlier := e.sift(rules[:half])
	e.search.retract(depth)
	return slices.Concat(earlier, later)
}

// implication reports whether the rules switched on imply another, and which were needed.
func (e *Explainer) implication(rule model.RuleID) (core []model.RuleID, follows bool) {
	depth := len(e.search.assumed)
	for _, c := range e.clausesBy[rule] {
		component := e.components[e.componentOf[c.factors[0]]]
		breakable := e.assumeAll(negations(c.literals)) && e.search.solve(component, nil, nil)
		if !breakable {
			core = append(core, e.blamed()...)
		}
		e.search.retract(depth)
		if breakable {
			return nil, false
		}
	}
	slices.Sort(core)
	return slices.Compact(core), true
}
