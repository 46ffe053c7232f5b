package greedy_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"pairlab/engine/enginetest"
	"pairlab/engine/internal/coverage"
	"pairlab/engine/internal/greedy"
	"pairlab/model"
)

// finish adds the factors to some drafts in two goes, which part at a random place.
func finish(t *testing.T, plan *greedy.Plan, drafts []greedy.Draft, rng *rand.Rand) []model.Row {
	t.Helper()
	all := len(plan.Order())
	middle := rng.IntN(all + 1)
	drafts, err := plan.Grow(t.Context(), drafts, 0, middle, rng)
	if err == nil {
		drafts, err = plan.Grow(t.Context(), drafts, middle, all, rng)
	}
	if err != nil {
		t.Fatal(err)
	}
	return plan.Fill(t.Context(), drafts, nil, rng)
}

func TestGrowCoversRandomModels(t *testing.T) {
	coverRandomModels(t, greedy.NewPlan)
}

func TestGrowCoversWithNoWorkLeftForSearches(t *testing.T) {
	coverRandomModels(t, greedy.NewPlanWithoutSearch)
}

func coverRandomModels(t *testing.T, newPlan func(context.Context, *coverage.Goal) *greedy.Plan) {
	t.Helper()
	strengths := []model.Strength{1, 2, 3, 4, 5, 6, model.Exhaustive}
	for seed := range uint64(400) {
		mixed := seed%2 == 0
		m := enginetest.Model(seed, enginetest.Options{Negatives: mixed, Results: mixed, Groups: mixed, Orders: mixed})
		strength, rng := strengths[seed%7], rand.New(rand.NewPCG(seed, 0))
		space := enginetest.Space(t, m, strength)
		var rows []model.Row
		for _, goal := range space.Goals {
			for _, row := range finish(t, newPlan(t.Context(), goal), nil, rng) {
				rows = append(rows, space.Export(row))
			}
		}
		if err := enginetest.CheckSuite(m, strength, rows); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
}

func TestANegativeValueCostsAboutASuiteOfTheStrengthBelow(t *testing.T) {
	const factors, values = 16, 4
	grow := func(m *model.Model, strength model.Strength, goal int) int {
		plan := greedy.NewPlan(t.Context(), enginetest.Space(t, m, strength).Goals[goal])
		return len(finish(t, plan, nil, rand.New(rand.NewPCG(1, 1))))
	}
	pairs := grow(enginetest.Shape(slices.Repeat([]int{values}, factors-1)...), 2, 0)
	m := enginetest.Shape(slices.Repeat([]int{values + 1}, factors)...)
	for f := range m.Factors {
		m.Factors[f].Values[values].Negative = true
	}
	if rows, most := grow(m, 3, 1), factors*pairs*3/2; rows > most {
		t.Errorf("%d rows with a negative value, want at most %d", rows, most)
	}
}

func TestGrowCoversValuesAcrossWords(t *testing.T) {
	for strength, sizes := range map[model.Strength][]int{
		2: append([]int{3, 63, 1, 65}, slices.Repeat([]int{2}, 40)...),
		3: {2, 31, 3, 32, 2, 2},
	} {
		goal := enginetest.Space(t, enginetest.Shape(sizes...), strength).Goals[0]
		covered := coverage.NewBits(goal.Index.Len())
		for _, row := range finish(t, greedy.NewPlan(t.Context(), goal), nil, rand.New(rand.NewPCG(1, 0))) {
			for scope := range coverage.ScopeID(goal.Index.Scopes()) {
				covered.Set(int(goal.Index.In(scope, row)))
			}
		}
		if covered.Count() != goal.Count {
			t.Errorf("strength %d: %d of %d tuples", strength, covered.Count(), goal.Count)
		}
	}
}

func TestGrowKeepsTheCellsOfGivenRows(t *testing.T) {
	for seed := range uint64(100) {
		m, rng := enginetest.Model(seed, enginetest.Options{}), rand.New(rand.NewPCG(seed, 0))
		valid := enginetest.ValidRows(m)
		given := make([]model.Row, 3)
		for r := range given {
			given[r] = slices.Clone(valid[rng.IntN(len(valid))])
			given[r][rng.IntN(len(m.Factors))] = model.Any
		}
		plan := greedy.NewPlan(t.Context(), enginetest.Space(t, m, 2).Goals[0])
		drafts, err := plan.Drafts(t.Context(), given)
		if err != nil {
			t.Fatal(err)
		}
		rows := finish(t, plan, drafts, rng)
		if err := enginetest.CheckSuite(m, 2, rows); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		for r, row := range given {
			if !rows[r].Holds(row.Tuple()) {
				t.Fatalf("seed %d: %v became %v", seed, row, rows[r])
			}
		}
	}
}

func TestAdmitMakesAnyArrayObeyTheRules(t *testing.T) {
	for seed := range uint64(100) {
		m, rng := enginetest.Model(seed, enginetest.Options{}), rand.New(rand.NewPCG(seed, 0))
		array := make([]model.Row, 8)
		for r := range array {
			for range m.Factors {
				array[r] = append(array[r], model.ValueID(rng.IntN(6)-1))
			}
		}
		plan := greedy.NewPlan(t.Context(), enginetest.Space(t, m, 2).Goals[0])
		if err := enginetest.CheckSuite(m, 2, finish(t, plan, plan.Admit(t.Context(), array), rng)); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
}

func TestGrowCancelled(t *testing.T) {
	plan := greedy.NewPlan(t.Context(), enginetest.Space(t, enginetest.Shape(3, 3, 3), 2).Goals[0])
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := plan.Grow(ctx, nil, 0, 3, rand.New(rand.NewPCG(1, 0))); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
