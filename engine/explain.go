package engine

import (
	"context"
	"fmt"
	"slices"

	"pairlab/engine/internal/rules"
	"pairlab/model"
)

// Reason is why no valid row holds a combination: a minimal set of rules, and
// the argument in plain words.
type Reason = rules.Reason

// Explain says why a tuple, or a single value, is impossible. It returns nil if it is not.
func (p *Problem) Explain(ctx context.Context, t model.Tuple) (*Reason, error) {
	e := explainer{Problem: p, ctx: ctx}
	return e.explain(t)
}

// ExplainAll is Explain for each of many tuples, and much quicker than a call for each.
func (p *Problem) ExplainAll(ctx context.Context, tuples []model.Tuple) ([]*Reason, error) {
	e := explainer{Problem: p, ctx: ctx}
	reasons := make([]*Reason, len(tuples))
	for i, t := range tuples {
		var err error
		if reasons[i], err = e.explain(t); err != nil {
			return nil, err
		}
	}
	return reasons, nil
}

// explainer builds its solver on the first question, since most audits ask none.
type explainer struct {
	*Problem
	ctx  context.Context
	lazy *rules.Explainer
}

// why gives the rules' reason against a tuple, or nil.
func (e *explainer) why(t model.Tuple) (reason *Reason, err error) {
	if e.lazy == nil {
		if e.lazy, err = rules.NewExplainer(e.ctx, e.Model); err != nil {
			return nil, err
		}
	}
	return e.lazy.Why(t)
}

func (e *explainer) explain(t model.Tuple) (*Reason, error) {
	reason, err := e.why(t)
	if reason != nil || err != nil {
		return reason, err
	}
	if id, ok := e.Space.Index.ID(t); ok && e.Space.Excluded.Has(int(id)) {
		step := fmt.Sprintf("The rules allow %s, but no inputs force it, so no row shows it.", e.Model.Describe(t))
		return &Reason{Steps: []string{step}}, nil
	}
	return nil, nil
}

// ExcludedBy lists the impossible pairs that would be possible without a rule.
func (p *Problem) ExcludedBy(ctx context.Context, rule model.RuleID) ([]model.Tuple, error) {
	if !p.Model.Rules[rule].Active() {
		return nil, nil
	}
	with, err := p.At(ctx, 2)
	if err != nil {
		return nil, err
	}
	relaxed := *p.Model
	relaxed.Rules = slices.Clone(relaxed.Rules)
	relaxed.Rules[rule].Off = true
	without, err := CompileLenient(ctx, &relaxed, 1)
	if err != nil {
		return nil, err
	}
	if without, err = without.At(ctx, 2); err != nil {
		return nil, err
	}
	freed := slices.Clone(with.Space.Excluded)
	freed.Remove(without.Space.Excluded)
	return slices.Collect(with.Space.Index.Spell(freed.All())), nil
}
