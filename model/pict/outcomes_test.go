package pict

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pairlab/model"
)

const outcomeModel = "A: a1, a2, a3\nB: b1, b2, ~bad\nN: 1, 2, 3\n\n[A] <> \"a3\" OR [N] < 3;\n"

var outcomeConditions = []string{
	`[A] = "a1"`, `[A] = "a2" OR [B] = "b1"`, `IsNegative()`, `NOT ([A] = "a1")`, `[N] > 1 AND [B] = "b2"`,
	`([A] = "a1" OR [N] = 2) AND [B] <> "b1"`, `NOT [N] = 1 AND ([A] = "a3" OR [B] = "b2")`, `[A] IN {"a2", "a3"}`,
}

func TestTheFirstConditionThatHoldsGivesTheOutcome(t *testing.T) {
	random, source := rand.New(rand.NewPCG(1, 2)), Parse(outcomeModel, Options{})
	outcomes := []string{"Quote", "Refer to us", "Decline"}
	for range 200 {
		table := Outcomes{Factor: DefaultOutcomeFactor, Otherwise: outcomes[random.IntN(3)]}
		for range random.IntN(5) {
			table.Cases = append(table.Cases, Case{outcomeConditions[random.IntN(len(outcomeConditions))], outcomes[random.IntN(3)]})
		}
		var err error
		if source, err = source.SetOutcomes(table); err != nil || source.Diagnostics.Err() != nil {
			t.Fatalf("%v: %v", table, err)
		}
		back, err := source.Outcomes("$outcome")
		if err != nil || !slices.Equal(back.Cases, table.Cases) || back.Otherwise != table.Otherwise ||
			len(source.trees) != len(table.Cases)+2 {
			t.Fatalf("%v came back as %v, %v from\n%s", table, back, err, source.Text)
		}
		for n := range model.ValueID(27) {
			row, want := model.Row{n % 3, n / 3 % 3, n / 9, 0}, table.Otherwise
			for _, c := range slices.Backward(table.Cases) {
				if when, _ := source.readCondition(c.When); when.Holds(row) {
					want = c.Outcome
				}
			}
			for v, name := range source.Model.Factors[3].ValueNames() {
				row[3] = model.ValueID(v)
				allowed := !slices.ContainsFunc(back.Rules, func(r model.RuleID) bool { return !source.Model.Rules[r].Expr.Holds(row) })
				if allowed != (name == want) {
					t.Fatalf("row %v should expect %s under\n%s", row, want, source.Text)
				}
			}
		}
	}
}

func TestRulesWrittenByHandReadAsATable(t *testing.T) {
	const factors = "A: x, y, z\n$R: ok, no\n"
	for rules, want := range map[string]string{
		`IF [A] = "x" THEN [$R] = "OK"; IF [A] <> "x" THEN [$R] = "no";`: `[A] = "x":ok [A] <> "x":no else:`,
		`IF [A] = "x" THEN [$R] = "ok" ELSE [$R] = "no";`:                `[A] = "x":ok else:no`,
		`IF [A] = "x" THEN [$R] <> "ok";`:                                "line 3 does not fit",
		`IF [$R] = "ok" THEN [A] = "x";`:                                 "line 3 does not fit",
	} {
		table, err := Parse(factors+rules, Options{}).Outcomes("$R")
		got := ""
		for _, c := range table.Cases {
			got += c.When + ":" + c.Outcome + " "
		}
		if got += "else:" + table.Otherwise; err == nil && got != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %s, %v", rules, got, err)
		}
	}
}

func TestAFaultyTableIsRefused(t *testing.T) {
	for want, c := range map[string]Case{
		"needs an outcome":    {"A = a1", " "},
		"cannot be one value": {"A = a1", "yes, but"},
		"has no value":        {"A = a7", "ok"},
		"other factors":       {"Outcome = ok", "ok"},
	} {
		_, err := Parse(outcomeModel, Options{}).SetOutcomes(Outcomes{Factor: DefaultOutcomeFactor, Cases: []Case{c}})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %s", c, err, want)
		}
	}
}

func TestRowsThatNoCaseDecidesStayOpen(t *testing.T) {
	table := Outcomes{Factor: DefaultOutcomeFactor, Cases: []Case{{"A = a1", "refused"}}}
	open, err := Parse(outcomeModel, Options{}).SetOutcomes(table)
	if err != nil || !strings.Contains(open.Text, "$Outcome: refused, not decided\n") {
		t.Fatal(open, err)
	}
	table.Otherwise = "accepted"
	if closed, err := open.SetOutcomes(table); err != nil || !strings.Contains(closed.Text, "$Outcome: refused, accepted\n") {
		t.Error(closed, err)
	}
}

func TestChangingAnOutcomeChangesNoMoreThanItMust(t *testing.T) {
	const a = "A: x, y, z\n"
	for _, c := range []struct{ name, text, want string }{
		{"rules keep their words, and the old outcome goes",
			"$R: ok, no\nIF [A]=\"x\"  THEN ([$R] = \"ok\");\n# why\nIF [A] <> \"x\" THEN [$R] = \"no\";\n",
			"$R: no, new\nIF [A]=\"x\"  THEN ([$R] = \"new\");\n# why\nIF [A] <> \"x\" THEN [$R] = \"no\";\n"},
		{"ELSE stays",
			`$R: ok, no` + "\n" + `IF [A] = "x" THEN [$R] = "ok" ELSE [$R] = "no";`,
			`$R: no, new` + "\n" + `IF [A] = "x" THEN [$R] = "new" ELSE [$R] = "no";`},
		{"other rows stay open",
			`$R: ok, not decided` + "\n" + `IF [A] = "x" THEN [$R] = "ok";`,
			`$R: not decided, new` + "\n" + `IF [A] = "x" THEN [$R] = "new";`},
		{"rules that overlap are made exclusive",
			`$R: ok, no` + "\n" + `IF [A] = "x" THEN [$R] = "ok";` + "\n" + `IF [A] <> "y" THEN [$R] = "ok";`,
			`$R: ok, no, new` + "\n" + `IF [A] = "x" THEN [$R] = "new";` + "\n" +
				`IF NOT ([A] = "x") AND [A] <> "y" THEN [$R] = "ok";`},
	} {
		source := Parse(a+c.text, Options{})
		table, _ := source.Outcomes("$R")
		table.Cases[0].Outcome = "new"
		if next, err := source.SetOutcomes(table); err != nil {
			t.Errorf("%s: %v", c.name, err)
		} else if strings.TrimSpace(next.Text) != strings.TrimSpace(a+c.want) {
			t.Errorf("%s: got\n%s", c.name, next.Text)
		}
	}
}
