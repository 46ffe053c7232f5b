package engine_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/model/pict"
)

func TestARepeatedRuleFollowsFromARuleThatIsNeeded(t *testing.T) {
	source := pict.Parse("A: 1, 2\nB: 1, 2\n[A] = 1 OR [B] = 1;\n[A] = 1;\n[A] = 1 OR [B] = 1;\n[A] = 1;", pict.Options{})
	found, err := engine.Check(t.Context(), source.Model)
	if err != nil {
		t.Fatal(err)
	}
	needed := []model.RuleID{1}
	want := []engine.IdleRule{{Rule: 0, FollowsFrom: needed}, {Rule: 2, FollowsFrom: needed}, {Rule: 3, FollowsFrom: needed}}
	if diff := cmp.Diff(want, found.Idle); diff != "" {
		t.Error(diff)
	}
}
