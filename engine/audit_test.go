package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"pairlab/engine"
	"pairlab/engine/enginetest"
	"pairlab/model"
)

// bruteAudit knows which rows cover a tuple by looking at every row of the model.
type bruteAudit struct {
	m     *model.Model
	valid []model.Row
	// counted has the suite's valid rows, and nil for the others.
	counted []model.Row
}

func newBruteAudit(m *model.Model, rows []model.Row) bruteAudit {
	b := bruteAudit{m: m, valid: enginetest.ValidRows(m), counted: slices.Clone(rows)}
	for r, row := range rows {
		if !b.possible(row.Tuple(), 1) {
			b.counted[r] = nil
		}
	}
	return b
}

func (b bruteAudit) possible(t model.Tuple, negatives int) bool {
	return slices.ContainsFunc(b.valid, func(row model.Row) bool { return row.Holds(t) && enginetest.Negatives(b.m, row) <= negatives })
}

func (b bruteAudit) holders(t model.Tuple) (rows []int) {
	needsClean := b.possible(t, 0)
	for r, row := range b.counted {
		if row != nil && row.Holds(t) && (!needsClean || b.possible(row.Tuple(), 0)) {
			rows = append(rows, r)
		}
	}
	return rows
}

// compareAudit checks each figure of an audit against brute force.
func compareAudit(t *testing.T, m *model.Model, strength model.Strength, rows []model.Row) {
	t.Helper()
	audit := must(compileAt(t, m, strength).Audit(t.Context(), rows))(t)
	brute := newBruteAudit(m, rows)
	reachable, impossible := enginetest.Required(m, strength)
	onlyHere, curve, covered := make([]int64, len(rows)), make([]int64, len(rows)), int64(0)
	for _, tuple := range reachable {
		holders := brute.holders(tuple)
		if got := audit.Holders(tuple); !slices.Equal(got, holders) || (audit.State(tuple) == engine.Covered) != (holders != nil) {
			t.Fatalf("%s is %s in rows %v, want %v", m.Describe(tuple), audit.State(tuple), got, holders)
		}
		if holders == nil {
			continue
		}
		if covered++; len(holders) == 1 {
			onlyHere[holders[0]]++
		}
		for r := holders[0]; r < len(rows); r++ {
			curve[r]++
		}
	}
	got := fmt.Sprint(audit.Covered, audit.Missing, audit.Impossible, audit.OnlyHere, audit.Curve())
	if want := fmt.Sprint(covered, int64(len(reachable))-covered, len(impossible), onlyHere, curve); got != want {
		t.Errorf("covered, missing, impossible, only here and curve:\n got %s\nwant %s", got, want)
	}
	for r := range rows {
		if fault, invalid := audit.Fault(r); invalid != (brute.counted[r] == nil) {
			t.Errorf("row %v is judged %+v", rows[r], fault)
		}
		if listed := len(slices.Collect(audit.Only(r))); int64(listed) != onlyHere[r] {
			t.Errorf("row %d lists %d tuples of its own, want %d", r, listed, onlyHere[r])
		}
	}
	checkRedundant(t, audit)
}

// checkRedundant drops the redundant rows, which must lose no tuple and leave each row needed.
func checkRedundant(t *testing.T, audit *engine.Audit) {
	t.Helper()
	rest := slices.Clone(audit.Rows)
	for _, r := range must(audit.Redundant(t.Context(), nil))(t) {
		rest[r] = nil
	}
	pruned := must(audit.Problem.Audit(t.Context(), rest))(t)
	if pruned.Covered != audit.Covered {
		t.Errorf("dropping redundant rows leaves %d of %d tuples", pruned.Covered, audit.Covered)
	}
	for r, row := range rest {
		if _, invalid := pruned.Fault(r); row != nil && !invalid && pruned.OnlyHere[r] == 0 {
			t.Errorf("row %d is redundant too", r)
		}
	}
}

func TestAuditAgreesWithBruteForce(t *testing.T) {
	strengths := []model.Strength{1, 2, 2, 3, model.Exhaustive}
	for seed := range uint64(200) {
		rng := rand.New(rand.NewPCG(seed, 1))
		m := enginetest.Model(seed, enginetest.Options{Negatives: seed%2 == 0, Groups: seed%3 == 0, Orders: seed%7 == 0})
		if compareAudit(t, m, strengths[seed%5], randomRows(m, rng.IntN(25), rng)); t.Failed() {
			t.Fatalf("seed %d", seed)
		}
	}
}

func TestAuditOfLongSuitesAndLargeFactors(t *testing.T) {
	m, rng := enginetest.Shape(7, 8, 12), rand.New(rand.NewPCG(1, 1))
	for _, rows := range []int{300, 1200} {
		compareAudit(t, m, 2, randomRows(m, rows, rng))
	}
}

func TestGeneratedSuitesWithResultsAuditAsComplete(t *testing.T) {
	for seed := range uint64(60) {
		p := compileAt(t, enginetest.Model(seed, allFeatures), 2)
		suite := must(p.Generate(t.Context(), engine.Options{Effort: engine.Quick}))(t)
		if audit := must(p.Audit(t.Context(), suite.Rows))(t); !audit.Complete() || audit.Partial != nil {
			t.Errorf("seed %d: %d missing, invalid %v, partial %v", seed, audit.Missing, audit.Invalid, audit.Partial)
		}
	}
}

func TestRowForHoldsAMissingTuple(t *testing.T) {
	for seed := range uint64(60) {
		m := enginetest.Model(seed, enginetest.Options{Negatives: true})
		p := compileAt(t, m, 2)
		empty := must(p.Audit(t.Context(), nil))(t)
		for tuple := range empty.Tuples(engine.AllStates, 0) {
			row, ok := empty.RowFor(t.Context(), tuple)
			if ok != (empty.State(tuple) == engine.Missing) ||
				ok && must(p.Audit(t.Context(), []model.Row{row}))(t).State(tuple) != engine.Covered {
				t.Fatalf("seed %d: %v for %s", seed, row, m.Describe(tuple))
			}
		}
	}
}

// TestEachImpossibleTupleHasAMinimalReason holds the reasons that audit and check print to brute force.
func TestEachImpossibleTupleHasAMinimalReason(t *testing.T) {
	for seed := range uint64(150) {
		m := enginetest.Model(seed, enginetest.Options{})
		excludes := func(ids []model.RuleID, tuple model.Tuple) bool {
			only := model.Model{Factors: m.Factors}
			for _, id := range ids {
				only.Rules = append(only.Rules, m.Rules[id])
			}
			return !slices.ContainsFunc(enginetest.ValidRows(&only), func(row model.Row) bool { return row.Holds(tuple) })
		}
		_, tuples := enginetest.Required(m, 2)
		tuples = tuples[:min(len(tuples), 4)]
		reasons := must(compileAt(t, m, 2).ExplainAll(t.Context(), tuples))(t)
		for _, dead := range must(engine.Check(t.Context(), m))(t).Dead {
			tuples, reasons = append(tuples, model.Tuple{dead.Choice}), append(reasons, dead.Reason)
		}
		for i, reason := range reasons {
			if !excludes(reason.Rules, tuples[i]) || len(reason.Steps) == 0 {
				t.Errorf("seed %d: %+v does not exclude %v", seed, reason, tuples[i])
			}
			for spare := range reason.Rules {
				if excludes(slices.Delete(slices.Clone(reason.Rules), spare, spare+1), tuples[i]) {
					t.Errorf("seed %d: rules %v exclude %v without one of them", seed, reason.Rules, tuples[i])
				}
			}
		}
	}
}

func TestEstimateIsWithinItsMargin(t *testing.T) {
	p := compileAt(t, enginetest.Shape(2, 3, 4, 5, 6, 7), 3)
	rows := must(p.RandomSuite(t.Context(), 50, 1))(t)
	audit, estimate := must(p.Audit(t.Context(), rows))(t), must(p.Estimate(t.Context(), rows, 3, 1))(t)
	if off := estimate.Share - float64(
		audit.Covered,
	)/float64(
		audit.Reachable(),
	); max(off, -off) > estimate.Margin ||
		estimate.Margin > 0.02 {
		t.Errorf("%+v, and the count is %d of %d", estimate, audit.Covered, audit.Reachable())
	}
}
