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

func TestRulesThatAreTooHardAreRefusedByName(t *testing.T) {
	const guests = 22
	seats := strings.Trim(strings.ReplaceAll(fmt.Sprint(enginetest.Shape(guests - 1).Factors[0].ValueNames()), " ", ", "), "[]")
	var text strings.Builder
	for g := range guests {
		fmt.Fprintf(&text, "G%d: %s\n", g, seats)
	}
	for g := range guests {
		for other := range g {
			fmt.Fprintf(&text, "[G%d] <> [G%d];\n", g, other)
		}
	}
	_, err := rules.Compile(t.Context(), pict.Parse(text.String(), pict.Options{}).Model)
	if want := "the rule on line 23 is too hard to solve together with 230 other rules"; err == nil ||
		!strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

// TestArithmeticIsCountedExactly has a model of each kind that gets a diagram, against a count by plain loops.
func TestArithmeticIsCountedExactly(t *testing.T) {
	const size = 24
	values := strings.Join(enginetest.Shape(size).Factors[0].ValueNames(), ", ")
	for rule, holds := range map[string]func(a, b, c, d int) bool{
		"[A] * [B] * [C] <= 500 + [D];":                     func(a, b, c, d int) bool { return a*b*c <= 500+d },
		"[A] * [B] + [B] * [C] + [A] * [C] < 300;":          func(a, b, c, _ int) bool { return a*b+b*c+a*c < 300 },
		"[D] + 3 * [C] + [B] + [A] = 50; [A] + [C] >= [B];": func(a, b, c, d int) bool { return d+3*c+b+a == 50 && a+c >= b },
		"[C] < [A]; [D] <= [B]; [A] < [D];":                 func(a, b, c, d int) bool { return c < a && d <= b && a < d },
		"[A] / [B] > [C] / [D];":                            func(a, b, c, d int) bool { return b > 0 && d > 0 && a*d > c*b },
	} {
		m := pict.Parse(fmt.Sprintf("A: %[1]s\nB: %[1]s\nC: %[1]s\nD: %[1]s\n%s", values, rule), pict.Options{}).Model
		set, err := rules.Compile(t.Context(), m)
		if err != nil {
			t.Fatal(rule, err)
		}
		want := int64(0)
		for i := range size * size * size * size {
			if holds(i%size, i/size%size, i/size/size%size, i/size/size/size) {
				want++
			}
		}
		if got, ok := set.Count(t.Context()); !ok || got.Int64() != want {
			t.Errorf("%s allows %v rows, want %d", rule, got, want)
		}
	}
}
