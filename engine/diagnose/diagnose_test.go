package diagnose_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"pairlab/engine/diagnose"
	"pairlab/engine/enginetest"
	"pairlab/model"
)

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func tenByThree(t *testing.T) *world {
	return newWorld(t, enginetest.Shape(slices.Repeat([]int{3}, 10)...))
}

func (w *world) diagnose(t *testing.T, trials []diagnose.Trial) *diagnose.Report {
	report, err := diagnose.Diagnose(t.Context(), w.problem.Model, w.problem.Rules, trials)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// minimalSuspects is the definition, by brute force: in a failed row, in no passed one, and with no such part.
func minimalSuspects(trials []diagnose.Trial) []string {
	cleared := func(tuple model.Tuple) bool {
		return slices.ContainsFunc(trials, func(t diagnose.Trial) bool { return t.Outcome == model.Passed && t.Row.Holds(tuple) })
	}
	var suspects []string
	for _, trial := range trials {
		for subset := range 1 << len(trial.Row) {
			tuple := slices.DeleteFunc(trial.Row.Tuple(), func(c model.Choice) bool { return subset>>c.Factor&1 == 0 })
			minimal := !cleared(tuple)
			for i := range tuple {
				minimal = minimal && cleared(without(tuple, i))
			}
			if minimal {
				suspects = append(suspects, fmt.Sprint(tuple))
			}
		}
	}
	slices.Sort(suspects)
	return slices.Compact(suspects)
}

func TestSuspectsMatchBruteForce(t *testing.T) {
	w := newWorld(t, enginetest.Shape(3, 3, 2, 3))
	all := enginetest.ValidRows(w.problem.Model)
	for seed := range uint64(200) {
		rng := seeded(seed)
		var trials []diagnose.Trial
		for i, at := range rng.Perm(len(all))[:4+rng.IntN(20)] {
			trials = append(trials, diagnose.Trial{Row: all[at], Outcome: model.Passed})
			if i < 3 {
				trials[i].Outcome = model.Failed
			}
		}
		report := w.diagnose(t, trials)
		if len(report.Causes) > 0 {
			continue
		}
		var got []string
		for _, s := range report.Suspects {
			got = append(got, fmt.Sprint(s.Tuple))
		}
		if slices.Sort(got); !slices.Equal(got, minimalSuspects(trials)) {
			t.Fatalf("seed %d: got %v, want %v", seed, got, minimalSuspects(trials))
		}
	}
}

func TestFollowingTheProposedRowsFindsTheCause(t *testing.T) {
	for seed := range uint64(30) {
		rng := seeded(seed)
		w := newWorld(t, randomModel(rng, 8, [2]int{2, 4}, seed%2 == 0))
		faults := w.plant(rng, 1+int(seed%3))
		trials := w.trials(faulty(faults...))
		report := w.diagnose(t, trials)
		for report.Next != nil && len(trials) < len(w.suite)+25 {
			trials = append(trials, diagnose.Trial{Row: report.Next, Outcome: outcomeOf(report.Next, faults)})
			report = w.diagnose(t, trials)
		}
		if report.Verdict != diagnose.Isolated || !w.exact(report, faults) {
			t.Errorf("seed %d: %s: %v, want %v", seed, report.Summary(), report.Causes, faults)
		}
	}
}

func TestCausesHoldUnderEveryKindOfRule(t *testing.T) {
	for seed := range uint64(80) {
		w := newWorld(t, enginetest.Model(seed, enginetest.Options{}))
		rng := seeded(seed)
		cells := w.suite[rng.IntN(len(w.suite))].Tuple()
		fault := slices.DeleteFunc(cells, func(model.Choice) bool { return rng.IntN(2) == 0 })
		report := w.isolate(t, diagnose.DefaultBudget, faulty(fault))
		if w.implies(nil, fault) {
			if report.Verdict != diagnose.AllFail {
				t.Errorf("seed %d: every valid row fails, but: %s", seed, report.Summary())
			}
		} else if !w.exact(report, []model.Tuple{fault}) {
			t.Errorf("seed %d: %s: %v, want %v", seed, report.Summary(), report.Causes, fault)
		}
	}
}

func TestAnEndedBudgetConfirmsNothingWrong(t *testing.T) {
	w := tenByThree(t)
	faults := w.plant(seeded(1), 3)
	for budget := range 4 {
		report := w.isolate(t, budget, faulty(faults...))
		if report.Verdict != diagnose.OutOfBudget || len(report.Extra) != budget || len(report.Causes) > 0 ||
			len(report.Suspects) == 0 {
			t.Errorf("budget %d: %s after %d runs", budget, report.Summary(), len(report.Extra))
		}
	}
}

func TestEveryRowFailing(t *testing.T) {
	report := tenByThree(t).isolate(t, diagnose.DefaultBudget, faulty(nil))
	if report.Verdict != diagnose.AllFail || len(report.Causes)+len(report.Suspects) > 0 || len(report.Extra) > 6 {
		t.Errorf("%s after %d runs", report.Summary(), len(report.Extra))
	}
}

func TestRandomFailuresAreFlakyAndHaveNoCause(t *testing.T) {
	w := tenByThree(t)
	for seed := range uint64(32) {
		rng := seeded(seed)
		rate := []float64{0.1, 0.3, 0.5, 0.7}[seed%4]
		report := w.isolate(t, diagnose.DefaultBudget, func(model.Row) (model.Outcome, error) {
			if rng.Float64() < rate {
				return model.Failed, nil
			}
			return model.Passed, nil
		})
		if report.Verdict != diagnose.Flaky && report.Verdict != diagnose.NoFailures || len(report.Causes) > 0 {
			t.Errorf("seed %d: %s: %v", seed, report.Summary(), report.Causes)
		}
	}
}

func TestAnIntermittentFaultGetsNoWrongCause(t *testing.T) {
	w, wrong := tenByThree(t), 0
	for seed := range uint64(200) {
		rng := seeded(seed)
		faults := w.plant(rng, 2)
		report := w.isolate(t, diagnose.DefaultBudget, func(row model.Row) (model.Outcome, error) {
			if rng.Float64() < []float64{0.2, 0.5}[seed%2] {
				return model.Passed, nil
			}
			return outcomeOf(row, faults), nil
		})
		if len(report.Causes) > 0 && !w.exact(report, faults) {
			wrong++
			t.Logf("seed %d: %s: %v, want %v", seed, report.Summary(), report.Causes, faults)
		}
	}
	if wrong > 2 {
		t.Errorf("%d of 200 got a wrong cause", wrong)
	}
}

func TestOneStrayFailureDoesNotHideARealCause(t *testing.T) {
	w := tenByThree(t)
	faults := w.plant(seeded(3), 2)
	stray := true
	report := w.isolate(t, diagnose.DefaultBudget, func(row model.Row) (model.Outcome, error) {
		if outcomeOf(row, faults) == model.Passed && stray {
			stray = false
			return model.Failed, nil
		}
		return outcomeOf(row, faults), nil
	})
	if report.Verdict != diagnose.Flaky || len(report.Flaky) != 1 || !w.exact(report, faults) {
		t.Errorf("%s: %v, want %v", report.Summary(), report.Causes, faults)
	}
}

func TestAFaultInTwoValuesOfAFactorIsTwoCauses(t *testing.T) {
	w := tenByThree(t)
	faults := []model.Tuple{{{Factor: 2, Value: 0}, {Factor: 7, Value: 1}}, {{Factor: 2, Value: 0}, {Factor: 7, Value: 2}}}
	if report := w.isolate(t, diagnose.DefaultBudget, faulty(faults...)); !w.exact(report, faults) {
		t.Errorf("%s: %v", report.Summary(), report.Causes)
	}
}

func TestAStoppedIsolationReportsWhatItHas(t *testing.T) {
	w := tenByThree(t)
	faults, stop, runs := w.plant(seeded(1), 3), errors.New("stop"), 0
	report, err := diagnose.Isolate(t.Context(), w.problem.Model, w.problem.Rules, w.trials(faulty(faults...)), 50,
		func(row model.Row) (model.Outcome, error) {
			if runs++; runs > 2 {
				return model.NotRun, stop
			}
			return outcomeOf(row, faults), nil
		})
	if !errors.Is(err, stop) || report.Verdict != diagnose.Open || len(report.Extra) != 2 || report.Next == nil {
		t.Errorf("%v: %s", err, report.Summary())
	}
}

func TestASetUpThatBreaksDuringIsolationGetsNoWrongCause(t *testing.T) {
	w := tenByThree(t)
	for seed := range uint64(60) {
		faults, runs := w.plant(seeded(seed), 1+int(seed%3)), 0
		report := w.isolate(t, []int{diagnose.DefaultBudget, 10}[seed%2], func(row model.Row) (model.Outcome, error) {
			if runs++; runs > len(w.suite)+int(seed%5) {
				return model.Failed, nil
			}
			return outcomeOf(row, faults), nil
		})
		if len(report.Causes) > 0 || seed%2 == 0 && (!report.Broke || len(report.Extra) > 20) {
			t.Errorf("seed %d: %s after %d runs: %v, planted %v", seed, report.Summary(), len(report.Extra), report.Causes,
				faults)
		}
	}
}
