package balance_test

import (
	"strings"
	"testing"

	"pairlab/engine/balance"
	"pairlab/engine/enginetest"
	"pairlab/model"
)

func TestBalance(t *testing.T) {
	m := enginetest.Shape(2, 2, 2)
	rows := []model.Row{{0, 0, 0}, {0, 1, 1}, {1, 0, 1}, {1, 1, 0}}
	for want, rows := range map[string][]model.Row{
		"orthogonal: ":                       append(rows[:4:4], nil),
		"75% balanced; some values":          rows[:3],
		"83.3% balanced; the values of each": {{0, 0, 0}, {0, 1, 1}, {1, 0, 0}, {1, 1, 1}},
		"0% balanced":                        nil,
	} {
		if got := balance.Of(m, rows).String(); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got := balance.Of(m, rows[:3]).Score; got != 0.75 {
		t.Errorf("three rows of L4 score %v, want 0.75", got)
	}
}

func TestSmallAndLargeFactorsAreCountedAlike(t *testing.T) {
	// All 294 combinations, less one, cross several words of a bit set.
	var rows []model.Row
	for i := range model.ValueID(2 * 3 * 7 * 7) {
		rows = append(rows, model.Row{i % 2, i / 2 % 3, i / 6 % 7, i / 42})
	}
	m := enginetest.Shape(2, 3, 7, 7)
	if got := balance.Of(m, rows); !got.Orthogonal || got.EvenPairs != 6 {
		t.Errorf("all combinations give %+v", got)
	}
	rows[200][0] = model.Any
	if got := balance.Of(m, rows); got.EvenPairs != 3 {
		t.Errorf("with one blank cell, %d pairs of factors are even, want 3", got.EvenPairs)
	}
}
