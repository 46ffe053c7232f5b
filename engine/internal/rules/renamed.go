package rules

import "pairlab/model"

// Mend is the old name of Repair.
func (s *Session) Mend(row model.Row, t model.Tuple, keep model.Row, into []model.Choice) ([]model.Choice, bool) {
	return s.Repair(row, t, keep, into)
}

// MendNearby is the old name of RepairNearby.
func (s *Session) MendNearby(row model.Row, t model.Tuple, keep model.Row, into []model.Choice) ([]model.Choice, bool) {
	return s.RepairNearby(row, t, keep, into)
}
