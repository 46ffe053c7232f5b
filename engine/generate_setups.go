package engine

import (
	"cmp"
	"context"
	"slices"

	"pairlab/engine/internal/coverage"
	"pairlab/model"
)

// mostSetups is the most set-ups to which a sub-model is held. More would only slow the search.
const mostSetups = 500

// complete finds a complete suite. A sub-model that is weaker than the rest of the model stands for something
// costly to set up, so its factors are covered first, and the suite then uses only those set-ups.
func (p *Problem) complete(ctx context.Context, o Options) (*Suite, error) {
	narrowed := p
	for _, group := range p.Model.Groups {
		members := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(group.Factors))),
			func(f model.FactorID) bool { return p.Model.Factors[f].Result })
		strength := cmp.Or(group.Strength, p.Strength)
		if p.Strength == model.Exhaustive || int(strength) >= len(members) || strength >= p.Strength && !o.FewSetups {
			continue
		}
		var err error
		if narrowed, err = narrowed.withFewSetups(ctx, o, members, strength); err != nil {
			return nil, err
		}
	}
	if narrowed == p {
		return p.cover(ctx, o)
	}
	own, report := p.countedBound(nil), o.Progress
	if o.Effort != Quick {
		own = p.LowerBound(ctx)
	}
	if report != nil {
		o.Progress = func(s *Suite) {
			s.Bound = own
			report(s)
		}
	}
	suite, err := narrowed.cover(ctx, o)
	if err == nil {
		suite.Bound = own
	}
	return suite, err
}

// withFewSetups returns the problem with one more rule, which holds some factors to a small suite of their own.
func (p *Problem) withFewSetups(ctx context.Context, o Options, members []model.FactorID, strength model.Strength) (*Problem, error) {
	alone := *p.Model
	alone.Groups, alone.Factors = nil, slices.Clone(alone.Factors)
	for f := range alone.Factors {
		if alone.Factors[f].Order = 0; !slices.Contains(members, model.FactorID(f)) {
			alone.Factors[f].Result, alone.Factors[f].Helper = true, true
		}
	}
	group, err := CompileLenient(ctx, &alone, strength)
	if err != nil {
		return nil, err
	}
	own := Options{Effort: o.Effort, Time: o.Time / 4, Seed: o.Seed, Keep: p.keptSetups(ctx, o.Keep, members)}
	for _, row := range o.Start {
		if p.fits(row) {
			own.Start = addSetup(own.Start, row, members)
		}
	}
	suite, err := group.cover(ctx, own)
	if err != nil {
		return nil, err
	}
	for setups := suite.Rows; len(setups) <= mostSetups; {
		narrowed, err := p.heldTo(ctx, setups)
		if model.DiagnosticsOf(err) != nil {
			break // no row with one negative value at most has any of these set-ups
		}
		if err != nil {
			return nil, err
		}
		more, err := p.setupsForLost(ctx, narrowed, setups, members)
		if err != nil || len(more) == len(suite.Rows) {
			return narrowed, err
		}
		if len(more) == len(setups) {
			return p.unlessLittleSaved(ctx, narrowed, len(setups), members)
		}
		setups = more
	}
	return p, ctx.Err()
}

// unlessLittleSaved is for rules that tie a sub-model to other factors, where holding
// it to its set-ups costs rows. That is worth it only if it saves over half of the set-ups.
func (p *Problem) unlessLittleSaved(ctx context.Context, narrowed *Problem, setups int, members []model.FactorID) (*Problem, error) {
	free, err := p.cover(ctx, Options{Effort: Quick})
	if err != nil {
		return nil, err
	}
	var used []model.Row
	for _, row := range free.Rows {
		if used = addSetup(used, row, members); len(used) > 2*setups {
			return narrowed, nil
		}
	}
	return p, nil
}

// keptSetups lists set-ups with which each valid kept row can be completed.
func (p *Problem) keptSetups(ctx context.Context, kept []model.Row, members []model.FactorID) (setups []model.Row) {
	sorter, session := p.Space.NewSorter(ctx), p.Rules.NewSession(ctx)
	for _, row := range kept {
		if !p.fits(row) {
			continue
		}
		if _, _, valid := sorter.Import(row); valid {
			row = slices.Clone(row)
			session.Complete(row, nil)
			setups = addSetup(setups, row, members)
		}
	}
	return setups
}

// addSetup adds a row's cells for some factors to a list, unless they are there.
func addSetup(setups []model.Row, row model.Row, members []model.FactorID) []model.Row {
	setup := model.BlankRow(len(row))
	for _, f := range members {
		setup[f] = row[f]
	}
	if slices.ContainsFunc(setups, func(other model.Row) bool { return slices.Equal(other, setup) }) {
		return setups
	}
	return append(setups, setup)
}

func (p *Problem) heldTo(ctx context.Context, setups []model.Row) (*Problem, error) {
	var oneOf model.Or
	for _, setup := range setups {
		var all model.And
		for _, c := range setup.Tuple() {
			all = append(all, model.In{Factor: c.Factor, Values: []model.ValueID{c.Value}})
		}
		oneOf = append(oneOf, all)
	}
	held := *p.Model
	held.Rules = append(slices.Clip(held.Rules), model.Rule{Expr: oneOf})
	return CompileLenient(ctx, &held, p.Strength)
}

// setupsForLost adds set-ups for the tuples that, because of the rules, none of the narrowed problem's rows can cover.
func (p *Problem) setupsForLost(ctx context.Context, narrowed *Problem, setups []model.Row, members []model.FactorID) ([]model.Row, error) {
	known := len(setups)
	for _, goal := range p.Space.Goals {
		lost, session := slices.Clone(goal.Required), goal.Rules.NewSession(ctx)
		same := func(other *coverage.Goal) bool { return other.Negative == goal.Negative }
		if g := slices.IndexFunc(narrowed.Space.Goals, same); g >= 0 {
			lost.Remove(narrowed.Space.Goals[g].Required)
		}
		for t := range goal.Index.Spell(lost.All()) {
			row := t.Row(len(p.Model.Factors))
			served := slices.ContainsFunc(setups[known:], func(setup model.Row) bool {
				both, fits := overlay(row, setup)
				return fits && session.Completable(both)
			})
			if !served && session.Complete(row, nil) {
				setups = addSetup(setups, row, members)
			}
		}
		if err := session.Err(); err != nil {
			return nil, err
		}
	}
	return setups, nil
}
