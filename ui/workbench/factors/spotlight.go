package factors

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"pairlab/engine"
	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/pane"
	"pairlab/ui/workbench"
)

// cause is what the spotlight depends on. While it stays the same, so does the spotlight.
type cause struct {
	view     string
	revision int
	pairs    *factordoc.Coverage
	problem  *engine.Problem
	// place spells out where the cursor is.
	place string
}

const spotlightJob = "spotlight"

// aimSpotlight lets the panes answer the cursor of the focused one.
func (m *Mode) aimSpotlight() {
	place, aim := m.target()
	now := cause{m.shell.Focused(), m.doc.Revision(), m.doc.Coverage(2), m.doc.Problem(), place}
	if now == m.lit {
		return
	}
	m.lit, m.scene.Spot = now, pane.Spotlight{Model: m.doc.Source().Model}
	m.shell.Cancel(spotlightJob)
	if aim != nil {
		aim(&m.scene.Spot)
	}
}

// target says where the cursor is, and how to light what answers it.
func (m *Mode) target() (place string, aim func(*pane.Spotlight)) {
	view := m.shell.Focused()
	if f, ok := m.factors.Factor(); ok && view == factorsView {
		return fmt.Sprint(f), func(spot *pane.Spotlight) { m.lightFactor(spot, f) }
	}
	if group, ok := m.factors.Group(); ok && view == factorsView {
		return fmt.Sprint("group", group), func(spot *pane.Spotlight) { spot.Factors = spot.Model.Groups[group].Factors }
	}
	if choice, ok := m.values.Choice(); ok && view == valuesView {
		return fmt.Sprint(choice), func(spot *pane.Spotlight) { m.lightValue(spot, choice) }
	}
	if r, ok := m.constraints.Rule(); ok && view == constraintsView {
		return fmt.Sprint(r), func(spot *pane.Spotlight) { m.lightRule(spot, r) }
	}
	if row, ok := m.suite.Row(); ok && view == suiteView {
		return fmt.Sprint(row), func(spot *pane.Spotlight) { m.lightRow(spot, row) }
	}
	if pick, ok := m.pick(); ok {
		return fmt.Sprint(pick.Tuple, pick.State(pick.Tuple)), func(spot *pane.Spotlight) { m.lightTuple(spot, pick) }
	}
	if suspect, ok := m.suspectUnderCursor(); ok {
		return fmt.Sprint(suspect), func(spot *pane.Spotlight) { m.lightHolders(spot, m.doc.Model(), suspect) }
	}
	if cell, ok := m.pairs.Cell(); ok && view == pairsView {
		return fmt.Sprint(cell), func(spot *pane.Spotlight) { spot.Factors = cell }
	}
	return "", nil
}

func (m *Mode) lightFactor(spot *pane.Spotlight, f model.FactorID) {
	spot.Factors, spot.Rules = []model.FactorID{f}, m.doc.Source().RulesOfFactor(f)
	if int(f) < len(m.doc.Model().Factors) {
		m.suite.SelectFactor(f)
	}
}

func (m *Mode) lightValue(spot *pane.Spotlight, choice model.Choice) {
	m.lightFactor(spot, choice.Factor)
	spot.Tuple, spot.Rules = model.Tuple{choice}, m.doc.Source().RulesOfValue(choice.Factor, choice.Value)
}

func (m *Mode) lightRule(spot *pane.Spotlight, r model.RuleID) {
	rule, problem := spot.Model.Rules[r], m.doc.Problem()
	if rule.Expr != nil {
		spot.Factors = model.Mentions(rule.Expr)
	}
	if !rule.Active() || problem == nil || problem.Model != spot.Model {
		return
	}
	m.shell.Start(spotlightJob, func(ctx context.Context, _ *workbench.Job) func() {
		pairs, err := problem.ExcludedBy(ctx, r)
		if err != nil {
			return nil
		}
		found := pane.Spotlight{Heading: "This rule excludes " + model.Plural(len(pairs), "pair")}
		if len(pairs) == 0 {
			found.Heading = "No pair hangs on this rule alone"
		}
		found.Exclude(pairs)
		return func() { spot.Heading, spot.Pairs, spot.Excluded = found.Heading, found.Pairs, found.Excluded }
	})
}

// mostListed is as many of a row's pairs as anyone would read.
const mostListed = 200

func (m *Mode) lightRow(spot *pane.Spotlight, index int) {
	row, pairs := m.doc.Rows()[index], m.doc.Coverage(2)
	spot.Model, spot.Row = m.doc.Model(), &row
	if goal := m.doc.Coverage(m.doc.Strength()); goal != nil && goal.Current {
		fault, _ := goal.Fault(index)
		spot.Rules = slices.DeleteFunc(slices.Clone(fault.Rules), func(r model.RuleID) bool { return r < 0 })
	}
	if pairs == nil || pairs.Audit == nil || !pairs.Current || pairs.OnlyHere(row.Key) == 0 {
		return
	}
	spot.Heading = "Only " + row.ID + " covers " + model.Plural(pairs.OnlyHere(row.Key), pane.PairNoun(m.doc))
	m.shell.Start(spotlightJob, func(context.Context, *workbench.Job) func() {
		only := take(pairs.Only(index))
		return func() { spot.Pairs = only }
	})
}

func take(tuples iter.Seq[model.Tuple]) []model.Tuple {
	var taken []model.Tuple
	for tuple := range tuples {
		taken = append(taken, slices.Clone(tuple))
		if len(taken) == mostListed {
			break
		}
	}
	return taken
}

func (m *Mode) lightHolders(spot *pane.Spotlight, of *model.Model, tuple model.Tuple) {
	spot.Model, spot.Tuple = of, tuple
	for _, choice := range tuple {
		spot.Factors = append(spot.Factors, choice.Factor)
	}
	if of == m.doc.Model() && len(tuple) > 0 {
		m.suite.SelectFactor(tuple[0].Factor)
	}
}

func (m *Mode) lightTuple(spot *pane.Spotlight, pick pane.Pick) {
	m.lightHolders(spot, pick.Model, pick.Tuple)
	if pick.State(pick.Tuple) == engine.Impossible {
		m.shell.Start(spotlightJob, func(ctx context.Context, _ *workbench.Job) func() {
			reason, err := pick.Problem.Explain(ctx, pick.Tuple)
			if err != nil || reason == nil {
				return nil
			}
			return func() { spot.Rules = reason.Rules }
		})
	}
}
