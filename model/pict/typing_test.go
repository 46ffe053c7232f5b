package pict

import (
	"strings"
	"testing"
)

const carModel = `Cover type: Third party only, Third party fire and theft, Comprehensive
Driver age: ~16, 17, 25, ~abc
Use: Social and commuting, Business use (class 1), ~(blank)
Plan: Annual in full, Monthly instalments
Size (MB): <10, 10 or more
$Outcome: Quote, Refer to underwriter
`

var typedRules = map[string]string{
	`if cover TYPE = third party fire and theft and driver age < 25 then outcome = refer to underwriter`: `IF [Cover type] = ` +
		`"Third party fire and theft" AND [Driver age] < 25 THEN [$Outcome] = "Refer to underwriter"`,
	`use in {social and commuting, business use (class 1), (blank)}`: `[Use] IN {"Social and commuting", "Business use (class 1)", "(blank)"}`,
	`(use = business use (class 1)) or size (mb) = <10`:              `([Use] = "Business use (class 1)") OR [Size (MB)] = "<10"`,
	`[plan] = "annual IN full" or [outcome] = quote`:                 `[Plan] = "Annual in full" OR [$Outcome] = "Quote"`,
	`driver age not in {~16, abc, 17}`:                               `[Driver age] NOT IN {16, "abc", 17}`,
}

func TestTypedRulesGetTheModelsSpelling(t *testing.T) {
	for typed, want := range typedRules {
		if got := Parse(carModel, Options{}).TypeRule(typed); got.Text != want || len(got.Faults) > 0 {
			t.Errorf("%s\nbecomes %s\nand not %s: %v", typed, got.Text, want, got.Faults)
		}
	}
}

func TestAHalfTypedRuleIsNoError(t *testing.T) {
	source := Parse(carModel, Options{})
	for typed, saved := range typedRules {
		for _, whole := range []string{typed, saved} {
			for end := range len(whole) {
				if got := source.TypeRule(whole[:end]); len(got.Faults) > 0 && !got.Unfinished {
					t.Errorf("%q: %v", whole[:end], got.Faults)
				}
			}
		}
	}
	for _, typed := range []string{"Plan = weekly ", "Plan = Monthly;", "if Colour is ", "Colour = red or Driver age = 1"} {
		if got := source.TypeRule(typed); len(got.Faults) == 0 || got.Unfinished {
			t.Errorf("%q passes for unfinished", typed)
		}
	}
}

func TestOnlyANearNameIsOffered(t *testing.T) {
	for typed, want := range map[string]string{
		"Plan = Monthly": `"Monthly instalments"`, "Plan = instalments": `"Monthly instalments"`, "Plan = Montly": `"Monthly instalments"`,
		"Cover type = theft": `"Third party fire and theft"`, "age = 17": "[Driver age]",
		"Plna = weekly": "[Plan]", "Plan = weekly": "", "Weather = 1": "",
	} {
		if faults := Parse(carModel, Options{}).TypeRule(typed).Faults; len(faults) != 1 || faults[0].Fix != want {
			t.Errorf("%s: %v, want the fix %s", typed, faults, want)
		}
	}
}

func TestARangeOffersItsEdges(t *testing.T) {
	for typed, want := range map[string]string{
		"Age: 17..99":            "Age: ~16, 17, 18, 98, 99, ~100",
		"Age: 0..17, 18 .. 64, ": "Age: ~-1, 0, 1, 16, 17, 18, 19, 63, 64, ~65",
		"0.01..9.99, ~abc":       "~0.00, 0.01, 0.02, 9.98, 9.99, ~10.00, ~abc",
		"N: 1..2, 3":             "N: ~0, 1, 2, 3",
		"N: 5..5":                "N: ~4, 5, ~6",
		"Version: 1.2.3, a..b":   "Version: 1.2.3, a..b",
	} {
		if got, offered := Parse(carModel, Options{}).Boundaries(typed); got != want || offered != (want != typed) {
			t.Errorf("%s: got %s, want %s", typed, got, want)
		}
	}
	source := Parse("Age: 0..17, 18..19\nB: x, y\n", Options{})
	warnings := source.Slips()
	if len(warnings) != 1 || warnings[0].Code != CodeRange {
		t.Fatalf("warnings: %v", warnings)
	}
	if fixed, _ := source.ApplyFix(warnings[0]); fixed.Text != "Age: ~-1, 0, 1, 16, 17, 18, 19, ~20\nB: x, y\n" {
		t.Errorf("fixed to %s", fixed.Text)
	}
}

func TestNegativesOnceIsKeptInTheSettingsLine(t *testing.T) {
	for text, want := range map[string]string{
		"A: x, ~y\r\n":                "# pairlab: /negatives:once\r\nA: x, ~y\r\n",
		"# pairlab: /d:;\nA: x; ~y\n": "# pairlab: /d:; /negatives:once\nA: x; ~y\n",
	} {
		on, err := Parse(text, Options{}).SetNegativesOnce(true)
		if err != nil || on.Text != want || !on.Model.NegativesOnce {
			t.Fatalf("%q: got %q, %v", text, on.Text, err)
		}
		if off, _ := on.SetNegativesOnce(false); off.Text != text || off.Model.NegativesOnce {
			t.Errorf("%q came back as %q", text, off.Text)
		}
		if plain, err := on.Plain(); err != nil || !strings.HasPrefix(plain, "# pairlab: /negatives:once") {
			t.Errorf("as plain PICT: %q, %v", plain, err)
		}
	}
}

func TestAnOpenSetGoesOnOrCloses(t *testing.T) {
	const rule = `IF [Plan] IN {"Annual in full" `
	if got := Parse(carModel, Options{}).Complete(rule, len(rule)).Candidates; strings.Join(got, " ") != ", }" {
		t.Errorf("offered %q", got)
	}
}
