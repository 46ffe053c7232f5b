package engine

import (
	"pairlab/engine/balance"
	"pairlab/model"
)

// Balance has moved to package balance.
type Balance = balance.Measure

// BalanceOf has moved to package balance.
func BalanceOf(m *model.Model, rows []model.Row) Balance { return balance.Of(m, rows) }
