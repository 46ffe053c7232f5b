package rules_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pairlab/engine/enginetest"
	"pairlab/engine/internal/rules"
	"pairlab/model"
)

// obeying lists the rows that obey just these rules.
func obeying(m *model.Model, ids []model.RuleID) []model.Row {
	return slices.DeleteFunc(enginetest.AllRows(m), func(row model.Row) bool {
		return slices.ContainsFunc(ids, func(id model.RuleID) bool {
			if id == rules.NegativeLimit {
				return enginetest.Negatives(m, row) > 1
			}
			return !m.Rules[id].Expr.Holds(row)
		})
	})
}

// checkMinimal fails unless the rules exclude each wanted row, and no longer do with any one taken out.
func checkMinimal(t *testing.T, m *model.Model, ids []model.RuleID, negatives bool, wanted func(model.Row) bool) {
	t.Helper()
	if negatives {
		ids = append([]model.RuleID{rules.NegativeLimit}, ids...)
	}
	if slices.ContainsFunc(obeying(m, ids), wanted) {
		t.Errorf("rules %v are not enough", ids)
	}
	for i, id := range ids {
		if !slices.ContainsFunc(obeying(m, slices.Delete(slices.Clone(ids), i, i+1)), wanted) {
			t.Errorf("rule %d of %v is not needed", id, ids)
		}
	}
}

func TestReasonsAreMinimal(t *testing.T) {
	for seed := range uint64(250) {
		m := enginetest.Model(seed, enginetest.Options{Negatives: seed%3 == 0, Contradictions: true})
		tr := trial{Rand: rand.New(rand.NewPCG(seed, 2)), model: m, valid: enginetest.ValidRows(m)}
		explainer, err := rules.NewExplainer(t.Context(), m)
		if err != nil {
			t.Fatal(err)
		}
		for _, tuple := range []model.Tuple{nil, tr.tuple(), tr.tuple(), tr.tuple()} {
			reason, err := explainer.Why(tuple)
			if err != nil || (reason == nil) != tr.possible(tuple) {
				t.Fatalf("seed %d: Why(%v) = %v, %v", seed, tuple, reason, err)
			}
			if reason != nil {
				checkMinimal(t, m, reason.Rules, reason.Negatives, func(row model.Row) bool { return row.Holds(tuple) })
			}
		}
		if _, err := rules.Compile(t.Context(), m); (err == nil) != (len(tr.valid) > 0) || t.Failed() {
			t.Fatalf("seed %d: Compile gave %v", seed, err)
		}
	}
}

func TestIdleRulesCanGoTogetherAndNoOtherCan(t *testing.T) {
	eachTrial(t, func(tr trial) {
		explainer, err := rules.NewExplainer(t.Context(), tr.model)
		if err != nil {
			t.Fatal(err)
		}
		idle, err := explainer.Idle()
		if err != nil {
			t.Fatal(err)
		}
		for _, found := range idle {
			rule := &tr.model.Rules[found.Rule]
			checkMinimal(t, tr.model, found.FollowsFrom, found.Negatives, func(row model.Row) bool { return !rule.Expr.Holds(row) })
			rule.Off = true
		}
		if len(enginetest.ValidRows(tr.model)) != len(tr.valid) {
			t.Errorf("deleting %v changes the model", idle)
		}
		for id := range tr.model.Rules {
			if rule := &tr.model.Rules[id]; rule.Active() {
				if rule.Off = true; len(enginetest.ValidRows(tr.model)) == len(tr.valid) {
					t.Errorf("rule %d is idle too", id)
				}
				rule.Off = false
			}
		}
	})
}
