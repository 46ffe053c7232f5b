package engine

import (
	"pairlab/engine/internal/polish"
	"pairlab/model"
)

// GroupBy returns the positions of the rows in an order in which the factors,
// the costliest first, change as seldom as they can.
func GroupBy(rows []model.Row, factors []model.FactorID) []int {
	return polish.GroupBy(rows, factors)
}
