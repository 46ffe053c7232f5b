package costs

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	"pairlab/engine/enginetest"
	"pairlab/model"
	"pairlab/model/modeltest"
	"pairlab/model/pict"
)

func costsOf(t *testing.T, text string) Report {
	t.Helper()
	report, err := Of(t.Context(), pict.Parse(text, pict.Options{}), Options{})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestTheLargestFactorsCostTheMostAndASmallOneHasRoom(t *testing.T) {
	report := costsOf(t, "A: a1, a2, a3, a4\nB: 1, 2, 3\nC: yes, no\nIF [B] > 2 THEN [A] <> \"a1\";\n")
	var lines []string
	for _, cost := range report.Costs {
		lines = append(lines, cost.String())
	}
	if report.Rows != 11 || lines[0] != "without the factor A: 5 fewer" || report.Costs[0].RulesOff != 1 {
		t.Fatalf("%d rows, and the costs %q", report.Rows, lines)
	}
	for _, want := range []string{
		"without the value B=1: 3 fewer", "one more value of C: 1 more", "one more factor of two values: free",
		"one more value of B: 3 more", `without the rule IF [B] > 2 THEN [A] <> "a1";: 1 more`, "without the factor C: no change",
	} {
		if !slices.Contains(lines, want) {
			t.Errorf("the costs lack %q: %q", want, lines)
		}
	}
}

// fewestRows finds the size of the smallest complete suite by trying every choice.
func fewestRows(m *model.Model) int {
	rows := enginetest.ValidRows(m)
	required, _ := enginetest.Required(m, 2)
	var covers func(missing []model.Tuple, left int) bool
	covers = func(missing []model.Tuple, left int) bool {
		if len(missing) == 0 || left*3 < len(missing) { // a row of three factors has three pairs
			return len(missing) == 0
		}
		return slices.ContainsFunc(rows, func(row model.Row) bool {
			return row.Holds(missing[0]) && covers(slices.DeleteFunc(slices.Clone(missing), row.Holds), left-1)
		})
	}
	size := 0
	for !covers(required, size) {
		size++
	}
	return size
}

func TestAnExactCostIsTheDifferenceOfTheTrueMinima(t *testing.T) {
	checked := 0
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 0))
		text := "A: 0, 1, 2\nB: 0, 1\nC: 0, 1\n"
		for range random.IntN(3) {
			two := random.Perm(3)
			text += fmt.Sprintf("IF [%c] = %d THEN [%c] <> %d;\n", 'A'+two[0], random.IntN(2), 'A'+two[1], random.IntN(2))
		}
		source, report := pict.Parse(text, pict.Options{}), costsOf(t, text)
		before := fewestRows(source.Model)
		for _, cost := range report.Costs {
			changed, err := cost.Apply(source)
			if err != nil {
				t.Fatal(err)
			}
			if cost.Kind == NewFactor {
				continue
			}
			after := fewestRows(changed.Model)
			if checked++; cost.Rows < after || cost.Exact && cost.Saved != before-after {
				t.Errorf("%s%v, but the minimum goes from %d to %d", text, cost, before, after)
			}
		}
	}
	if checked < 100 {
		t.Errorf("only %d costs were checked", checked)
	}
}

func TestProgressKeepsItsOrderAndCancellingEndsTheWork(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	calls := 0
	_, err := Of(ctx, pict.Parse("A: 1, 2, ~3\nB: 1, 2\nC: 1, 2\n", pict.Options{}), Options{Progress: func(r Report) {
		if calls++; !slices.IsSortedFunc(r.Costs, rank) || r.Tried != calls {
			t.Errorf("report %d is %+v", calls, r)
		}
		if calls == 3 {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) || calls != 3 {
		t.Errorf("after %d reports: %v", calls, err)
	}
}

func BenchmarkInsurance(b *testing.B) {
	text, err := os.ReadFile(modeltest.Shared(b, "examples/insurance.pict"))
	if err != nil {
		b.Fatal(err)
	}
	var first time.Duration
	for b.Loop() {
		start := time.Now()
		if _, err := Of(b.Context(), pict.Parse(string(text), pict.Options{}), Options{Progress: func(r Report) {
			if r.Tried == 2 {
				first = time.Since(start)
			}
		}}); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(first.Seconds()*1000, "first-lines-ms")
}
