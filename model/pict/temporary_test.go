package pict

import (
	"slices"
	"testing"

	"pairlab/model"
)

func TestARuleStaysTemporaryWhenItsCommentIsReworded(t *testing.T) {
	source := Parse(
		"A: 1, 2, 3\r\nB: 1, 2\r\n[A] <> 3;\r\n  # temporary: bug 7\r\nIF [A] = 1 THEN [B] <> 1;\r\nIF [A] = 2 THEN [B] <> 2;\r\n",
		Options{},
	)
	if got := source.TemporaryRules(); !slices.Equal(got, []model.RuleID{1}) {
		t.Errorf("got the rules %v, want only the second", got)
	}
}
