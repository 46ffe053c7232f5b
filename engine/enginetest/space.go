package enginetest

import (
	"testing"

	"pairlab/engine/internal/coverage"
	"pairlab/engine/internal/rules"
	"pairlab/model"
)

// Space compiles a model at a strength, or fails the test.
func Space(t testing.TB, m *model.Model, strength model.Strength) *coverage.Space {
	t.Helper()
	set, err := rules.Compile(t.Context(), m)
	if err != nil {
		t.Fatal(err)
	}
	space, err := coverage.New(t.Context(), m, set, strength)
	if err != nil {
		t.Fatal(err)
	}
	return space
}
