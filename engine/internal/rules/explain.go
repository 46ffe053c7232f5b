package rules

import (
	"context"
	"errors"
	"slices"

	"pairlab/model"
)

// Explainer finds which rules are to blame. Each rule has a guard literal that
// switches it on, so that a failed search names the guards it needed. It works
// on contradictory rules too, and belongs to one goroutine.
type Explainer struct {
	*formula
	search *solver
	// rules lists in order the rules that have clauses.
	rules     []model.RuleID
	guards    map[model.RuleID]literal
	guarded   map[literal]model.RuleID
	clausesBy map[model.RuleID][]clause
	seen      marks
	// whole answers in place of the search once that has given up; it stays nil if no row is valid.
	whole    *Session
	compiled bool
}

// explainedConflicts is how long one search for a reason may take.
const explainedConflicts = 5000

// NewExplainer prepares to explain a model's rules, until the context is done.
func NewExplainer(ctx context.Context, m *model.Model) (*Explainer, error) {
	f, err := newFormula(ctx, m, Variant{})
	if err != nil {
		return nil, err
	}
	e := &Explainer{
		formula: f, guards: map[model.RuleID]literal{},
		guarded: map[literal]model.RuleID{}, clausesBy: map[model.RuleID][]clause{},
	}
	for _, c := range f.clauses {
		if e.clausesBy[c.rule] == nil {
			guard := f.add(node{factor: noFactor})
			e.rules = append(e.rules, c.rule)
			e.guards[c.rule] = guard
			e.guarded[guard] = c.rule
		}
		e.clausesBy[c.rule] = append(e.clausesBy[c.rule], c)
	}
	e.search = newSolver(ctx, newProgram(f, e.guards))
	e.search.maxConflicts = explainedConflicts
	return e, nil
}

// Why explains why no valid row holds a tuple, or returns nil if one does. For
// the empty tuple it explains a contradiction.
func (e *Explainer) Why(t model.Tuple) (*Reason, error) {
	reason, err := e.minimalReason(t)
	if e.gaveUp() {
		return e.wholesaleReason(t)
	}
	return reason, err
}

func (e *Explainer) gaveUp() bool { return e.search.err != nil && e.search.ctx.Err() == nil }

// wholesaleReason blames all the rules that are linked to a tuple, for rules
// that a diagram can settle but a search cannot take apart.
func (e *Explainer) wholesaleReason(t model.Tuple) (*Reason, error) {
	if !e.compiled {
		set, err := newSet(e.search.ctx, e.formula, forAll)
		if err == nil {
			e.whole = set.NewSession(e.search.ctx)
		} else if !errors.Is(err, ErrNoRow) {
			return nil, err
		}
		e.compiled = true
	}
	linked := slices.Clone(e.rules)
	if e.whole != nil {
		if e.whole.Completable(t.Row(len(e.sizes))) || e.whole.Err() != nil {
			return nil, e.whole.Err()
		}
		linked = slices.DeleteFunc(linked, func(rule model.RuleID) bool {
			return !slices.ContainsFunc(e.clausesBy[rule], func(c clause) bool {
				return slices.ContainsFunc(t, func(choice model.Choice) bool {
					return e.componentOf[choice.Factor] == e.componentOf[c.factors[0]]
				})
			})
		})
	}
	reason := &Reason{}
	reason.Rules, reason.Negatives = splitLimit(linked)
	reason.Steps = []string{"Each way to fill the row breaks at least one of " + reason.Name(e.model) + "; there are too many to list."}
	return reason, nil
}

func (e *Explainer) minimalReason(t model.Tuple) (*Reason, error) {
	given := make([]literal, len(t))
	for i, c := range t {
		given[i] = e.is(c.Factor, c.Value)
	}
	core, refuted := e.refute(e.rules, given)
	if !refuted {
		return nil, e.search.err
	}
	core = e.smallest(core, given)
	// One sentence for all pairs of negative values lets a list give it once.
	reason := &Reason{Steps: []string{"A row holds at most one negative value."}}
	positive := func(c model.Choice) bool { return !e.model.IsNegativeInput(c) }
	if len(t) < 2 || !slices.Equal(core, []model.RuleID{NegativeLimit}) || slices.ContainsFunc(t, positive) {
		reason.Steps = e.chain(t, core)
	}
	reason.Rules, reason.Negatives = splitLimit(core)
	if e.search.err != nil {
		return nil, e.search.err
	}
	return reason, nil
}

// shorteningEffort bounds the rules switched on in the look for a shorter reason.
const shorteningEffort = 8000

// smallest returns a minimal core and, within a fixed effort, the one of fewest
// rules. Any other core lacks a rule of this one, so it bans each in turn.
func (e *Explainer) smallest(core []model.RuleID, given []literal) []model.RuleID {
	suffice := func(rules []model.RuleID) bool { return e.refutes(rules, given) }
	best := e.minimise(core, suffice)
	type branch struct{ allowed, core []model.RuleID }
	effort := 0
	for queue := []branch{{e.rules, best}}; len(queue) > 0; queue = queue[1:] {
		for _, banned := range queue[0].core {
			effort += len(e.rules)
			if len(best) == 1 || effort > shorteningEffort {
				return best
			}
			allowed := slices.DeleteFunc(slices.Clone(queue[0].allowed), func(rule model.RuleID) bool { return rule == banned })
			other, refuted := e.refute(allowed, given)
			if !refuted {
				continue
			}
			effort += len(other) * len(other)
			other = e.minimise(other, suffice)
			if len(other) < len(best) {
				best = other
			}
			queue = append(queue, branch{allowed, other})
		}
	}
	return best
}

// refute reports whether the rules exclude the literals, and which of them it needed.
func (e *Explainer) refute(rules []model.RuleID, given []literal) (core []model.RuleID, refuted bool) {
	defer e.search.retract(0)
	// With the guards first, consequences spread outwards from the given
	// literals, so the shortest chain to a conflict tends to be met first.
	if e.switchOn(rules) && e.assumeAll(given) && e.search.solve(e.factorsOf(rules, given), nil, nil) {
		return nil, false
	}
	return e.blamed(), e.search.err == nil
}

func (e *Explainer) refutes(rules []model.RuleID, given []literal) bool {
	_, refuted := e.refute(rules, given)
	return refuted
}

func (e *Explainer) switchOn(rules []model.RuleID) bool {
	return !slices.ContainsFunc(rules, func(rule model.RuleID) bool { return !e.search.assume(e.guards[rule]) })
}

func (e *Explainer) assumeAll(literals []literal) bool {
	return !slices.ContainsFunc(literals, func(l literal) bool { return !e.search.assume(l) })
}

// blamed lists in order the rules behind the solver's last failure.
func (e *Explainer) blamed() []model.RuleID {
	var core []model.RuleID
	for _, l := range e.search.blame() {
		if rule, ok := e.guarded[l]; ok {
			core = append(core, rule)
		}
	}
	slices.Sort(core)
	return core
}

// factorsOf lists the factors that some rules and literals read.
func (e *Explainer) factorsOf(rules []model.RuleID, literals []literal) []model.FactorID {
	factors := e.support(&e.seen, literals...)
	e.seen.reset(len(e.sizes))
	for _, rule := range rules {
		for _, c := range e.clausesBy[rule] {
			factors = append(factors, c.factors...)
		}
	}
	return slices.DeleteFunc(factors, func(f model.FactorID) bool { return !e.seen.add(int(f)) })
}

// minimise drops rules, later ones first, until each that is left is needed.
func (e *Explainer) minimise(rules []model.RuleID, suffice func([]model.RuleID) bool) []model.RuleID {
	for i := len(rules) - 1; i >= 0 && e.search.err == nil; i-- {
		if fewer := slices.Delete(slices.Clone(rules), i, i+1); suffice(fewer) {
			rules = fewer
		}
	}
	return rules
}
