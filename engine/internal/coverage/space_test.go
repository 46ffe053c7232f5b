package coverage_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"pairlab/engine/enginetest"
	"pairlab/engine/internal/coverage"
	"pairlab/engine/internal/rules"
	"pairlab/model"
)

func spaceOf(ctx context.Context, m *model.Model, strength model.Strength) (*coverage.Space, error) {
	set, err := rules.Compile(ctx, m)
	if err != nil {
		return nil, err
	}
	return coverage.New(ctx, m, set, strength)
}

func spell(x *coverage.Index, ids coverage.Bits) []model.Tuple {
	return slices.Collect(x.Spell(ids.All()))
}

func eachRandomSpace(t *testing.T, check func(m *model.Model, strength model.Strength, space *coverage.Space)) {
	for seed := range uint64(400) {
		m := enginetest.Model(
			seed,
			enginetest.Options{Negatives: seed%2 == 0, Results: seed%3 == 0, Groups: seed%5 == 0, Orders: seed%7 == 0},
		)
		strength := []model.Strength{0, 1, 2, 3, 3, 4, 6, 2, 2, 3, model.Exhaustive}[seed%11]
		space, err := spaceOf(t.Context(), m, strength)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if check(m, strength, space); t.Failed() {
			t.Fatalf("seed %d, strength %d", seed, strength)
		}
	}
}

func TestTuplesMatchBruteForce(t *testing.T) {
	eachRandomSpace(t, func(m *model.Model, strength model.Strength, space *coverage.Space) {
		reachable, impossible := enginetest.Required(m, strength)
		same := func(a, b []model.Tuple) bool { return slices.EqualFunc(a, b, slices.Equal) }
		if got := spell(space.Index, space.Required); !same(got, reachable) {
			t.Errorf("reachable: %s", cmp.Diff(reachable, got))
		}
		if got := spell(space.Index, space.Excluded); !same(got, impossible) {
			t.Errorf("impossible: %s", cmp.Diff(impossible, got))
		}
		if space.Reachable != int64(len(reachable)) || space.Impossible != int64(len(impossible)) {
			t.Errorf("counted %d and %d", space.Reachable, space.Impossible)
		}
		for _, tuple := range reachable {
			id, ok := space.Index.ID(tuple)
			if !ok || space.Index.In(space.Index.ScopeOf(id), tuple.Row(len(m.Factors))) != id {
				t.Errorf("%v has no consistent number", tuple)
			}
		}
	})
}

func TestCoveringEachGoalMakesACompleteSuite(t *testing.T) {
	eachRandomSpace(t, func(m *model.Model, strength model.Strength, space *coverage.Space) {
		var suite []model.Row
		sorter := space.NewSorter(t.Context())
		for g, goal := range space.Goals {
			session := goal.Rules.NewSession(t.Context())
			for _, tuple := range spell(goal.Index, goal.Required) {
				row := tuple.Row(len(m.Factors))
				if !session.Complete(row, nil) {
					t.Errorf("goal %d cannot hold %v", g, tuple)
					return
				}
				shown := space.Export(slices.Clone(row))
				if again, inner, ok := sorter.Import(shown); !ok || again != g || !slices.Equal(inner, row) {
					t.Errorf("row %v of goal %d came back as %v of goal %d", row, g, inner, again)
				}
				suite = append(suite, shown)
			}
		}
		if err := enginetest.CheckSuite(m, strength, suite); err != nil {
			t.Error(err)
		}
	})
}

func TestOnlyPlainStrengthIsUniform(t *testing.T) {
	m := enginetest.Shape(2, 3, 2, 4)
	for group, want := range map[model.Strength]bool{1: false, 2: true, 3: false} {
		m.Groups = []model.Group{{Factors: []model.FactorID{0, 1, 2}, Strength: group}}
		space, err := spaceOf(t.Context(), m, 2)
		if err != nil {
			t.Fatal(err)
		}
		if _, got := space.Index.Uniform(); got != want {
			t.Errorf("with a group at strength %d, uniform = %v", group, got)
		}
	}
}

func TestTooLargeIsRefusedWithItsSize(t *testing.T) {
	m := enginetest.Shape(slices.Repeat([]int{10}, 2000)...)
	for strength, want := range map[model.Strength]string{3: "1.3 trillion tuples", model.Exhaustive: "over 1e+300 tuples"} {
		_, err := spaceOf(t.Context(), m, strength)
		var tooLarge *coverage.TooLargeError
		if !errors.As(err, &tooLarge) || !strings.Contains(err.Error(), want) {
			t.Errorf("strength %d: got %v, want %q", strength, err, want)
		}
	}
}

func TestSkippingMembers(t *testing.T) {
	b := coverage.FullBits(130)
	b.Clear(128)
	if got := slices.Collect(b.Skipping(126)); !slices.Equal(got, []int{126, 127, 129}) {
		t.Errorf("got %v", got)
	}
}
