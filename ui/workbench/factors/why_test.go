package factors

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"pairlab/engine"
	"pairlab/engine/enginetest"
	"pairlab/model"
	"pairlab/ui/workbench/screentest"
)

func TestWhyAnswersForEachThingUnderTheCursor(t *testing.T) {
	const dead = "A: 1, 2\nB: x, y\nIF [A] = 2 THEN [B] = \"x\";\nIF [A] = 2 THEN [B] = \"y\";\n"
	for name, c := range map[string]struct {
		screen      *screentest.Screen
		keys, wants []string
		lit         []model.RuleID
	}{
		"the count": {showSettings(t), []string{"W"}, []string{"Why 6 rows", "No suite has fewer than 6 rows"}, nil},
		"too few":   {showSettings(t), []string{"space", "W"}, []string{"Why at least 6 rows"}, nil},
		"a row":     {showBrowsers(t), []string{"end", "w"}, []string{"Without PW4 the suite loses 3 pairs", "en + viewer"}, nil},
		"a triple": {showBrowsers(t), []string{"5", "]", "right", "w"},
			[]string{"Chrome + en is in PW2", "Chrome + viewer is in PW1", "en + viewer is in PW4"}, nil},
		"a pair": {showSample(t, "implied.pict"), []string{"5", "v", "down", "down", "w"},
			[]string{"Why Safari + touch is impossible", "OS must be macOS"}, []model.RuleID{0, 1}},
		"a rule":  {showSample(t, "implied.pict"), []string{"3", "w"}, []string{"3 more pairs would be possible"}, nil},
		"a value": {showText(t, dead), []string{"2", "down", "w"}, []string{"Why A=2 is in no row"}, []model.RuleID{0, 1}},
	} {
		c.screen.Resize(160, 40)
		c.screen.Press(c.keys...)
		c.screen.Want(c.wants...)
		if lit := modeOf(c.screen).spot.Rules; c.lit != nil && !slices.Equal(lit, c.lit) {
			t.Errorf("%s lights the rules %v, want %v", name, lit, c.lit)
		}
	}
}

// allows reports whether some row that obeys only the given rules holds the tuple.
func allows(m *model.Model, rules []model.RuleID, tuple model.Tuple) bool {
	relaxed := *m
	relaxed.Rules = nil
	for _, r := range rules {
		relaxed.Rules = append(relaxed.Rules, m.Rules[r])
	}
	return slices.ContainsFunc(enginetest.ValidRows(&relaxed), func(row model.Row) bool { return row.Holds(tuple) })
}

// listImpossible turns the Audit view to the impossible tuples, and counts them.
func listImpossible(screen *screentest.Screen) int {
	screen.Shell.Focus(auditTab) // by name, since a large model has a tab more
	screen.Press("v", "v")
	return int(modeOf(screen).doc.Coverage(2).Impossible)
}

// randomImplications is a model whose rules form chains. No rule applies to the row of zeros, so they never contradict each other.
func randomImplications(seed uint64) string {
	const factors, rules = 5, 8
	rng, text := rand.New(rand.NewPCG(seed, 0)), ""
	for f := range factors {
		text += fmt.Sprintf("F%d: 0, 1, 2\n", f)
	}
	for range rules {
		two := rng.Perm(factors)
		text += fmt.Sprintf("IF [F%d] = %d THEN [F%d] %s %d;\n", two[0], 1+rng.IntN(2), two[1], []string{"=", "<>"}[rng.IntN(2)],
			rng.IntN(3))
	}
	return text
}

func TestTheLitRulesExcludeThePairAndNoneOfThemIsSpare(t *testing.T) {
	asked := 0
	for seed := range uint64(8) {
		text := randomImplications(seed)
		screen := showText(t, text)
		screen.WantNot("out of date")
		for range listImpossible(screen) {
			screen.Press("w")
			pick, _ := modeOf(screen).views[auditTab].(*auditView).Pick()
			lit := modeOf(screen).spot.Rules
			if asked++; pick.State(pick.Tuple) != engine.Impossible || allows(pick.Model, lit, pick.Tuple) {
				t.Fatalf("the rules %v do not exclude %s:\n%s", lit, pick.Model.Describe(pick.Tuple), text)
			}
			for i := range lit {
				if !allows(pick.Model, slices.Delete(slices.Clone(lit), i, i+1), pick.Tuple) {
					t.Fatalf("of the rules %v, %d is not needed against %s:\n%s",
						lit, lit[i], pick.Model.Describe(pick.Tuple), text)
				}
			}
			screen.Press("esc", "down")
		}
	}
	if asked < 25 {
		t.Errorf("only %d pairs were impossible", asked)
	}
}

// BenchmarkWhy measures from the key to the frame with the reason, for up to 50 impossible pairs of each model.
func BenchmarkWhy(b *testing.B) {
	eachModel(b, func(b *testing.B, path string) (times []time.Duration) {
		screen := hurry(b, path)
		defer screen.Shell.Close()
		screen.Settle()
		for range min(listImpossible(screen), 50) {
			times = append(times, timed(func() {
				screen.Press("w")
				screen.Until(screen.Shell.InDialog)
			}))
			screen.Want("is impossible")
			screen.Press("esc", "down")
		}
		return times
	})
}
