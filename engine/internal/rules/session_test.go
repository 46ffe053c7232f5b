package rules_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pairlab/engine/enginetest"
	"pairlab/engine/internal/rules"
	"pairlab/model"
)

// trial is a random model beside the brute-force list of its valid rows.
type trial struct {
	*rand.Rand
	model   *model.Model
	valid   []model.Row
	set     *rules.Set
	session *rules.Session
}

func eachTrial(t *testing.T, check func(trial)) {
	for seed := range uint64(300) {
		m := enginetest.Model(seed, enginetest.Options{Negatives: seed%3 == 0})
		compile := rules.Compile
		if seed%2 == 0 {
			compile = rules.CompileToDiagrams
		}
		set, err := compile(t.Context(), m)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		session := set.NewSession(t.Context())
		if check(trial{rand.New(rand.NewPCG(seed, 1)), m, enginetest.ValidRows(m), set, session}); t.Failed() {
			t.Fatalf("seed %d", seed)
		}
	}
}

func (tr trial) choice(f int) model.Choice {
	return model.Choice{Factor: model.FactorID(f), Value: model.ValueID(tr.IntN(len(tr.model.Factors[f].Values)))}
}

func (tr trial) tuple() model.Tuple {
	var t model.Tuple
	for f := range tr.model.Factors {
		if tr.IntN(3) == 0 {
			t = append(t, tr.choice(f))
		}
	}
	return t
}

func (tr trial) possible(choices ...model.Tuple) bool {
	return slices.ContainsFunc(tr.valid, func(row model.Row) bool { return row.Holds(slices.Concat(choices...)) })
}

func with(row model.Row, choices ...model.Choice) model.Row {
	row = slices.Clone(row)
	for _, c := range choices {
		row[c.Factor] = c.Value
	}
	return row
}

func TestRowsAndCountMatchBruteForce(t *testing.T) {
	eachTrial(t, func(tr trial) {
		var rows []model.Row
		for row := range tr.session.Rows() {
			rows = append(rows, slices.Clone(row))
		}
		if !slices.EqualFunc(rows, tr.valid, slices.Equal) {
			t.Errorf("listed %v, want %v", rows, tr.valid)
		}
		if count, ok := tr.set.Count(t.Context()); !ok || count.Int64() != int64(len(tr.valid)) {
			t.Errorf("counted %v, want %d", count, len(tr.valid))
		}
	})
}

func TestRowsThatDifferOnlyInHelpersCountOnce(t *testing.T) {
	counted := 0
	for seed := range uint64(300) {
		m := enginetest.Model(seed, enginetest.Options{})
		valid, shown := enginetest.ValidRows(m), len(m.Factors)-1-int(seed)%(len(m.Factors)-1)
		for f := shown; f < len(m.Factors); f++ {
			m.Factors[f].Result, m.Factors[f].Helper = true, true
		}
		distinct := slices.CompactFunc(valid, func(a, b model.Row) bool { return slices.Equal(a[:shown], b[:shown]) })
		set, err := rules.Compile(t.Context(), m)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		// There is no count where a diagram of arithmetic reads a helper.
		if count, ok := set.Count(t.Context()); ok {
			if counted++; count.Int64() != int64(len(distinct)) {
				t.Fatalf("seed %d: counted %v, want %d", seed, count, len(distinct))
			}
		}
	}
	if counted < 150 {
		t.Errorf("only %d of 300 models were counted", counted)
	}
}

func TestChecksMatchBruteForce(t *testing.T) {
	eachTrial(t, func(tr trial) {
		for range 40 {
			row, c, tuple := tr.valid[tr.IntN(len(tr.valid))], tr.choice(tr.IntN(len(tr.model.Factors))), tr.tuple()
			if tr.session.Allows(row, c.Factor, c.Value) != enginetest.Valid(tr.model, with(row, c)) {
				t.Errorf("Allows(%v, %v) is wrong", row, c)
			}
			if tr.set.Live(c.Factor, c.Value) != tr.possible(model.Tuple{c}) {
				t.Errorf("Live(%v) is wrong", c)
			}
			changed := with(row, tuple...)
			if tr.session.Valid(changed) != enginetest.Valid(tr.model, changed) {
				t.Errorf("Valid is wrong on %v with %v", row, tuple)
			}
			var broken []model.RuleID
			if enginetest.Negatives(tr.model, changed) > 1 {
				broken = append(broken, rules.NegativeLimit)
			}
			for id, rule := range tr.model.Rules {
				if rule.Active() && !rule.Expr.Holds(changed) {
					broken = append(broken, model.RuleID(id))
				}
			}
			if got := tr.session.Broken(changed); !slices.Equal(got, broken) {
				t.Errorf("Broken(%v) = %v, want %v", changed, got, broken)
			}
		}
	})
}

func TestCompletingMatchesBruteForce(t *testing.T) {
	eachTrial(t, func(tr trial) {
		factors := len(tr.model.Factors)
		for range 20 {
			tuple := tr.tuple()
			want, steered, random := tr.possible(tuple), tuple.Row(factors), tuple.Row(factors)
			if tr.session.Completable(steered) != want || tr.session.Complete(steered, tr.tuple().Row(factors)) != want ||
				tr.session.CompleteRandom(random, tr.Rand) != want {
				t.Errorf("completing %v should give %v", tuple, want)
			}
			for _, row := range []model.Row{steered, random} {
				if want && (!row.Holds(tuple) || !enginetest.Valid(tr.model, row)) || !want && !slices.Equal(row, tuple.Row(factors)) {
					t.Errorf("completing %v left %v", tuple, row)
				}
			}
			row, prefer := model.BlankRow(factors), tr.valid[tr.IntN(len(tr.valid))]
			if tr.session.Complete(row, prefer); !slices.Equal(row, prefer) {
				t.Errorf("steered towards the valid row %v, got %v", prefer, row)
			}
		}
	})
}

func TestRepairingMatchesBruteForce(t *testing.T) {
	eachTrial(t, func(tr trial) {
		for range 40 {
			row, tuple := tr.valid[tr.IntN(len(tr.valid))], tr.tuple()
			kept := slices.DeleteFunc(row.Tuple(), func(model.Choice) bool { return tr.IntN(4) > 0 })
			changes, ok := tr.session.Repair(row, tuple, kept.Row(len(row)), nil)
			repaired := with(row, changes...)
			if ok != tr.possible(tuple, kept) ||
				ok && (!repaired.Holds(tuple) || !repaired.Holds(kept) || !enginetest.Valid(tr.model, repaired)) {
				t.Errorf("repairing %v for %v, keeping %v: %v, %v", row, tuple, kept, changes, ok)
			}
			if direct := with(row, tuple...); ok && enginetest.Valid(tr.model, direct) && !slices.Equal(repaired, direct) {
				t.Errorf("repairing %v for %v made needless changes: %v", row, tuple, changes)
			}
		}
	})
}

func TestGrowingARowMatchesBruteForce(t *testing.T) {
	eachTrial(t, func(tr trial) {
		extender := tr.set.NewSession(t.Context())
		for range 8 {
			var chosen model.Tuple
			partial, witness := model.BlankRow(len(tr.model.Factors)), tr.set.Example()
			tr.session.Begin()
			for range 6 {
				for f, cell := range partial {
					excluded := map[model.ValueID]bool{}
					exact := cell < 0 &&
						extender.Excluded(partial, witness, model.FactorID(f), func(v model.ValueID) { excluded[v] = true })
					for v := range model.ValueID(len(tr.model.Factors[f].Values)) {
						possible := tr.possible(chosen, model.Tuple{{Factor: model.FactorID(f), Value: v}})
						if open := tr.session.Open(
							model.FactorID(f),
							v,
						); possible && !open ||
							exact && (excluded[v] == possible || open != possible) {
							t.Errorf("beside %v, value %d of factor %d is possible: %v", chosen, v, f, possible)
						}
					}
				}
				tuple := tr.tuple()
				want := tr.possible(chosen, tuple)
				if tr.session.Choose(tuple...) != want || extender.Extend(partial, witness, tuple) != want {
					t.Errorf("adding %v to %v should give %v", tuple, chosen, want)
				}
				if want {
					chosen = append(chosen, tuple...)
				}
				for _, row := range []model.Row{witness, tr.session.Draft()} {
					if !row.Holds(chosen) || !enginetest.Valid(tr.model, row) {
						t.Errorf("%v is no witness for %v", row, chosen)
					}
				}
				for _, c := range chosen {
					if partial[c.Factor] != c.Value || tr.session.Fixed(c.Factor) != c.Value {
						t.Errorf("%v was lost", c)
					}
				}
			}
		}
	})
}
