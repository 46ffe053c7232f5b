package coverage_test

import (
	"slices"
	"testing"

	"pairlab/engine/enginetest"
	"pairlab/engine/internal/coverage"
	"pairlab/model"
)

func TestRepairingProvesJustTheReachableTuples(t *testing.T) {
	for seed := range uint64(400) {
		m, strength := enginetest.Model(seed, enginetest.Options{}), model.Strength(2+seed%2)
		set := enginetest.Space(t, m, strength).Goals[0].Rules
		proves := coverage.ReachableByRepairing(t.Context(), set)
		apart := func(tuple model.Tuple) bool {
			return slices.ContainsFunc(tuple, func(c model.Choice) bool { return set.Free(c.Factor) })
		}
		reachable, impossible := enginetest.Required(m, strength)
		for i, tuple := range slices.Concat(reachable, impossible) {
			if want := i < len(reachable); !apart(tuple) && proves(tuple) != want {
				t.Fatalf("seed %d: %v should be reachable: %v", seed, tuple, want)
			}
		}
	}
}
