package engine

import (
	"pairlab/engine/internal/coverage"
	"pairlab/model"
)

// Inputs lists the factors whose values are combined: all but the expected results.
func Inputs(m *model.Model) []model.FactorID { return coverage.Inputs(m) }

// Noun names the tuples of a strength, such as "pairs".
func Noun(t model.Strength) string { return coverage.Noun(t) }
