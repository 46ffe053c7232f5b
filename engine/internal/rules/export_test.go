package rules

import (
	"context"

	"pairlab/model"
)

// CompileToDiagrams is Compile with a diagram for each component, as only arithmetic and hard rules otherwise get.
func CompileToDiagrams(ctx context.Context, m *model.Model) (*Set, error) {
	f, err := newFormula(ctx, m, Variant{})
	if err != nil {
		return nil, err
	}
	return newSet(ctx, f, forAll)
}
