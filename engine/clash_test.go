package engine_test

import (
	"strings"
	"testing"

	"pairlab/engine"
	"pairlab/engine/enginetest"
	"pairlab/model"
)

func TestOutcomeClashesMatchBruteForce(t *testing.T) {
	clashes := 0
	for seed := range uint64(400) {
		m := enginetest.Model(seed, enginetest.Options{Results: true, Clashes: true, Negatives: seed%3 == 0})
		_, err := engine.Compile(t.Context(), m, 1)
		faults := model.DiagnosticsOf(err)
		found := len(faults) == 1 && faults[0].Code == engine.CodeOutcomeClash
		if found != enginetest.HasClash(m) || err != nil && !found {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if found {
			clashes++
		}
	}
	if clashes == 0 {
		t.Error("no model had a clash")
	}
}

func TestAnOutcomeClashNamesBothRulesAndARow(t *testing.T) {
	const text = "Use: private, taxi\nClaims: 0, 3\nCar: old, new\n$Outcome: Quote, Refer, Decline\n" +
		"IF [Claims] = 3 THEN [$Outcome] = \"Decline\";\nIF [Use] = \"taxi\" THEN [$Outcome] = \"Refer\";\n"
	_, err := engine.Compile(t.Context(), parseModel(t, text), 2)
	if want := "lines 5 and 6 disagree on $Outcome in a row with Use=taxi, Claims=3,"; err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
	must(engine.Compile(t.Context(), parseModel(t, text+`[Use] <> "taxi" OR [Claims] = 0;`), 2))(t)
}
