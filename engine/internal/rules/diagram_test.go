package rules_test

import (
	"fmt"
	"strings"
	"testing"

	"pairlab/engine/enginetest"
	"pairlab/engine/internal/rules"
	"pairlab/model"
	"pairlab/model/pict"
)

// Clause learning needs exponentially many conflicts to see that ten cannot take nine seats.
func TestAValueThatLeavesTooFewSeatsIsDead(t *testing.T) {
	var text strings.Builder
	text.WriteString("Full: no, yes\n")
	const guests = 10
	for g := range guests {
		fmt.Fprintf(&text, "G%d: 0, 1, 2, 3, 4, 5, 6, 7, 8, 9\n", g)
	}
	for g := range guests {
		fmt.Fprintf(&text, "IF [Full] = \"yes\" THEN [G%d] <> 0;\n", g)
		for other := range g {
			fmt.Fprintf(&text, "[G%d] <> [G%d];\n", g, other)
		}
	}
	m := pict.Parse(text.String(), pict.Options{}).Model
	set, err := rules.Compile(t.Context(), m)
	if err != nil {
		t.Fatal(err)
	}
	if !set.Live(0, 0) || set.Live(0, 1) || !set.Live(guests, 0) || !enginetest.Valid(m, set.Example()) {
		t.Errorf("Full=yes alone should be dead, and %v valid", set.Example())
	}
	if row := model.BlankRow(guests + 1); !set.NewSession(t.Context()).Complete(row, nil) || !enginetest.Valid(m, row) {
		t.Errorf("completing a blank row gave %v", row)
	}
	explainer, err := rules.NewExplainer(t.Context(), m)
	if err != nil {
		t.Fatal(err)
	}
	if reason, err := explainer.Why(model.Tuple{{Factor: 0, Value: 1}}); err != nil || reason == nil || len(reason.Rules) != len(m.Rules) {
		t.Errorf("Full=yes should be blamed on every rule; got %v, %v", reason, err)
	}
	if reason, err := explainer.Why(model.Tuple{{Factor: 0, Value: 0}}); err != nil || reason != nil {
		t.Errorf("Full=no is possible; got %v, %v", reason, err)
	}
}
