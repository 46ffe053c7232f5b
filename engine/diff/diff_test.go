package diff_test

import (
	"slices"
	"strings"
	"testing"

	"pairlab/engine/diff"
	"pairlab/engine/enginetest"
	"pairlab/model"
	"pairlab/model/pict"
	"pairlab/model/suite"
)

func compare(t *testing.T, before, after diff.Side) *diff.Changes {
	t.Helper()
	changes, err := diff.Compare(t.Context(), before, after, diff.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return changes
}

func side(t *testing.T, text string, lines ...string) diff.Side {
	t.Helper()
	source := pict.Parse(text, pict.Options{})
	if err := source.Diagnostics.Err(); err != nil {
		t.Fatal(err)
	}
	s := diff.Side{Model: source.Model}
	if lines != nil {
		table := &model.Table{Header: strings.Split(lines[0], ",")}
		for _, line := range lines[1:] {
			table.Rows = append(table.Rows, strings.Split(line, ","))
		}
		s.Suite = suite.Read(s.Model, table)
	}
	return s
}

func without[T ~[]E, E comparable](all, others []T) []T {
	return slices.DeleteFunc(slices.Clone(all), func(item T) bool {
		return slices.ContainsFunc(others, func(other T) bool { return slices.Equal(item, other) })
	})
}

func TestChangedRulesMatchBruteForce(t *testing.T) {
	differed := 0
	for seed := range uint64(150) {
		a := enginetest.Model(seed, enginetest.Options{Negatives: seed%3 == 0})
		if len(a.Rules) < 2 {
			continue
		}
		first, second := *a, *a
		first.Rules, second.Rules = a.Rules[1:], a.Rules[:len(a.Rules)-1]
		c := compare(t, diff.Side{Model: &first}, diff.Side{Model: &second})
		was, is := enginetest.ValidRows(&first), enginetest.ValidRows(&second)
		for want, got := range map[*[]model.Row]*diff.Combinations{new(without(is, was)): c.Allowed, new(without(was, is)): c.Forbidden} {
			if (got == nil) != (len(*want) == 0) || got != nil && got.Count.Int64() != int64(len(*want)) {
				t.Fatalf("seed %d: got %+v, want %d combinations", seed, got, len(*want))
			}
		}
		if c.Equivalent != slices.EqualFunc(was, is, slices.Equal) {
			t.Fatalf("seed %d: equivalent is %v", seed, c.Equivalent)
		}
		_, wasImpossible := enginetest.Required(&first, 2)
		_, isImpossible := enginetest.Required(&second, 2)
		for got, want := range map[*diff.Tuples][]model.Tuple{
			&c.Possible: without(wasImpossible, isImpossible), &c.Impossible: without(isImpossible, wasImpossible),
		} {
			if !slices.EqualFunc(got.Listed, want, func(a diff.Tuple, b model.Tuple) bool { return slices.Equal(a.Tuple, b) }) {
				t.Fatalf("seed %d: got %v, want %v", seed, got.Listed, want)
			}
			differed += len(want)
		}
	}
	if differed == 0 {
		t.Error("no pair ever changed")
	}
}

func TestModelsAreComparedByWhatTheyAllow(t *testing.T) {
	teacher := side(t, "Browser: Chrome, Safari\nOS: Windows, mac OS\nAge: ~-1, 1, 18\n"+
		`IF [Browser] = "Safari" THEN [OS] = "mac OS"; [Age] * [Age] > 1 OR [OS] = "Windows";`)
	const factors = "age: 18.0, 1, ~-1\nSystem: macOS, windows\nbrowser: safari, chrome\n"
	const ageRule = `IF [System] = "macOS" THEN [age] >= 18;`
	for text, want := range map[string]string{
		factors + ageRule + `NOT ([browser] = "safari" AND [System] = "windows");`: "",
		factors + ageRule: "3 combinations now allowed, such as System=windows, browser=safari",
		factors + ageRule + `[browser] = "chrome";`:   "1 combination now forbidden, such as Browser=Safari",
		strings.Replace(factors, "~-1", "-1", 1):      "age=-1 (no longer a negative value)",
		strings.Replace(factors, "chrome", "edge", 1): "- Browser=Chrome",
		factors + "Locale: en, de":                    "+ Locale (en and de)",
	} {
		c := compare(t, teacher, side(t, text))
		if printed := c.Markdown(20); c.Equivalent != (want == "") || !strings.Contains(printed, want) {
			t.Errorf("%s\ngives\n%s\nwhich lacks %q", text, printed, want)
		}
	}
}

func TestAChangedOutcomeForbidsNothing(t *testing.T) {
	const text = "A: x, y\nB: p, q\n$R: good, bad\n"
	before := side(t, text+`IF [A] = "x" THEN [$R] = "bad" ELSE [$R] = "good";`)
	after := side(t, text+`IF [A] = "x" AND [B] = "p" THEN [$R] = "bad" ELSE [$R] = "good";`, "A,B,$R", "x,q,good")
	want := "expects another result for 1 combination, such as A=x, B=q, $R=bad"
	if c := compare(t, before, after); c.Allowed != nil || c.Forbidden != nil || c.Equivalent || c.Difference() != want {
		t.Errorf("got %q\n%s", c.Difference(), c.Markdown(20))
	}
	before = diff.Side{Model: after.Model, Suite: side(t, text, "A,B,$R", "x,q,bad", "x,,").Suite.Rebind(after.Model, false)}
	if got := compare(t, before, after).Summary(); got != "1 row changed" {
		t.Error(got)
	}
}

func TestRowsAreFollowedByIDAndByValues(t *testing.T) {
	const text = "A: x, y\nB: p, q\n"
	before := side(t, text, "ID,A,B,Result", "T1,x,p,pass", "T2,x,q,pass", "T3,y,p,", "T4,y,q,")
	after := side(t, text+`[A] = "x" OR [B] = "q";`, "ID,A,B,Result", "T3,y,p,", "T1,x,p,pass", "T2,x,p,pass", "T5,y,,")
	want := "1 rule added, 1 combination now forbidden, 1 pair became impossible, 2 pairs became missing, " +
		"1 row added, 1 row dropped, 1 row changed, 1 row became invalid, 1 row to retest"
	if c := compare(t, before, after); c.Summary() != want || c.Retest[0].Name != "T2" || c.Invalid[0].Name != "T3" {
		t.Errorf("got\n%s", c.Markdown(20))
	}
	c := compare(t, side(t, text, "A,B", "x,p", "y,"), side(t, text, "B,A", "q,x", "q,y", "p,x"))
	if got := c.Markdown(20); !strings.Contains(got, "+ row 1 (x, q)\n~ row 2 (B: blank → q)\n```") || c.Covered.Count != 2 {
		t.Errorf("got\n%s", got)
	}
}
