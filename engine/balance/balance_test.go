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
