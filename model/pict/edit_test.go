package pict_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"pairlab/model"
	"pairlab/model/pict"
)

const shop = `# A shop.
Browser: Chrome, Firefox, Safari
OS:      Linux, Mac | OSX, ~DOS
Host:    <OS>
Copies:  1, 5, 20

{ Browser, OS, Copies } @ 3

IF [Browser] = "Safari" THEN [OS] = "Mac";
IF [browser] LIKE "*r*o*"
  # Too slow.
  THEN [Copies] < 10;
[Host] <> "Linux" OR IsPositive(OS); [Copies] IN {1, 5} OR [OS] = [Host];
# [off] [Browser] IN {"Chrome", "Safari"};
`

const (
	browser model.FactorID = iota
	system
	host
	copies
)

type edit func(*pict.Source) (*pict.Source, error)

func TestEditsChangeOnlyWhatTheyMust(t *testing.T) {
	for name, c := range map[string]struct {
		edit edit
		// changes holds pairs of old and new text.
		changes []string
	}{
		"add factors": {
			func(s *pict.Source) (*pict.Source, error) { return s.AddFactors(1, "Net: 4G,5G\r\nX: y\n") },
			[]string{"OS:  ", "Net:     4G,5G\nX:       y\nOS:  "},
		},
		"rename a factor": {
			func(s *pict.Source) (*pict.Source, error) { return s.RenameFactor(system, "Sys]") },
			[]string{"OS:  ", "Sys]:", "<OS>", "<Sys]>", " OS,", " Sys],", "[OS]", `[Sys\]]`, "(OS)", "(Sys])"},
		},
		"retype a factor": {
			func(s *pict.Source) (*pict.Source, error) { return s.ReplaceFactor(host, "Server: <OS>, BSD") },
			[]string{"Host:    <OS>", "Server: <OS>, BSD", "[Host]", "[Server]"},
		},
		"move a factor": {
			func(s *pict.Source) (*pict.Source, error) { return s.MoveFactor(copies, host) },
			[]string{"Host:    <OS>", "Copies:  1, 5, 20", "Copies:  1, 5, 20", "Host:    <OS>"},
		},
		"delete a factor": {
			func(s *pict.Source) (*pict.Source, error) { return s.DeleteFactor(system) },
			[]string{
				"OS:      Linux, Mac | OSX, ~DOS\n", "", "<OS>", "Linux, Mac | OSX, ~DOS", " OS, Copies } @ 3", " Copies } @ 2",
				"IF [Browser]", "# [off] IF [Browser]", "[Host] <>", "# [off] [Host] <>", "; [Copies]", ";\n# [off] [Copies]",
			},
		},
		"add values": {
			func(s *pict.Source) (*pict.Source, error) { return s.AddValues(copies, 1, "2, 3") },
			[]string{"1, 5, 20", "1, 2, 3, 5, 20"},
		},
		"move a value": {
			func(s *pict.Source) (*pict.Source, error) { return s.MoveValue(browser, 0, 2) },
			[]string{"Chrome, Firefox, Safari", "Firefox, Safari, Chrome"},
		},
		"rename a value": {
			func(s *pict.Source) (*pict.Source, error) { return s.SetValue(browser, 2, `We"b | WK (2)`) },
			[]string{`"Safari"`, `"We\"b"`, "Safari", `We"b | WK (2)`},
		},
		"rename a reused value": {
			func(s *pict.Source) (*pict.Source, error) { return s.SetValue(host, 0, "BSD") },
			[]string{"Linux", "BSD"},
		},
		"rename a value out of a pattern": {
			func(s *pict.Source) (*pict.Source, error) { return s.SetValue(browser, 0, "Edge") },
			[]string{"Chrome", "Edge", `[browser] LIKE "*r*o*"`, `[Browser] IN {"Edge", "Firefox"}`},
		},
		"rename a number to a word": {
			func(s *pict.Source) (*pict.Source, error) { return s.SetValue(copies, 2, "many") },
			[]string{"20", "many", "< 10", `IN {"1", "5"}`, "{1, 5}", `{"1", "5"}`},
		},
		"delete a value": {
			func(s *pict.Source) (*pict.Source, error) { return s.DeleteValue(browser, 2) },
			[]string{", Safari", "", `, "Safari"`, "", "IF [Browser]", "# [off] IF [Browser]"},
		},
		"raise the strength": {
			func(s *pict.Source) (*pict.Source, error) { return s.RaiseStrength([]model.FactorID{3, 2, 0}, 3) },
			[]string{"@ 3\n", "@ 3\n{ Browser, Host, Copies } @ 3\n"},
		},
		"delete a sub-model": {
			func(s *pict.Source) (*pict.Source, error) { return s.DeleteGroup(0) },
			[]string{"{ Browser, OS, Copies } @ 3\n", ""},
		},
		"add a rule": {
			func(s *pict.Source) (*pict.Source, error) {
				return s.AddRule(s.Forbid(model.Tuple{{Factor: 0}, {Factor: 3}}))
			},
			[]string{`"Safari"};`, `"Safari"};` + "\n" + `IF [Browser] = "Chrome" THEN [Copies] <> 1;`},
		},
		"retype a switched-off rule": {
			func(s *pict.Source) (*pict.Source, error) { return s.ReplaceRule(4, "[Copies]\n= 1") },
			[]string{`[Browser] IN {"Chrome", "Safari"};`, "[Copies]\n# [off] = 1;"},
		},
		"delete a rule that shares a line": {
			func(s *pict.Source) (*pict.Source, error) { return s.DeleteRule(2) },
			[]string{`[Host] <> "Linux" OR IsPositive(OS); `, ""},
		},
		"switch a rule off": {
			func(s *pict.Source) (*pict.Source, error) { return s.SwitchRule(1, false) },
			[]string{"IF [browser]", "# [off] IF [browser]", "  # Too", "# [off]   # Too", "  THEN", "# [off]   THEN"},
		},
		"switch a rule on": {
			func(s *pict.Source) (*pict.Source, error) { return s.SwitchRule(4, true) },
			[]string{"# [off] ", ""},
		},
		"make a numeric factor conditional": {
			func(s *pict.Source) (*pict.Source, error) { return s.AppliesOnlyWhen(copies, `[OS] = "Mac"`) },
			[]string{
				"20", "20, n/a", "< 10", `IN {"1", "5"}`, "{1, 5}", `{"1", "5"}`,
				`"Safari"};`, `"Safari"};` + "\n" + `IF [OS] = "Mac" THEN [Copies] <> "n/a" ELSE [Copies] = "n/a";`,
			},
		},
	} {
		for _, style := range []func(string) string{
			func(text string) string { return text },
			func(text string) string { return strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\r\n") },
		} {
			next, err := c.edit(parse(t, style(shop)))
			if err != nil || next.Diagnostics.Err() != nil {
				t.Errorf("%s: %v %v", name, err, next)
			} else if diff := cmp.Diff(style(strings.NewReplacer(c.changes...).Replace(shop)), next.Text); diff != "" {
				t.Errorf("%s (-want +got):\n%s", name, diff)
			}
		}
	}
}

func TestRefusedEdits(t *testing.T) {
	s := parse(t, shop)
	refusal := func(_ *pict.Source, err error) error { return err }
	for want, err := range map[string]error{
		"already a factor":   refusal(s.RenameFactor(system, "browser")),
		"cannot be a factor": refusal(s.RenameFactor(system, "a:b")),
		"no colon":           refusal(s.AddFactors(0, "Network")),
		"Name: value":        refusal(s.AddFactors(0, `[OS] = "Mac";`)),
		"already has":        refusal(s.SetValue(browser, 0, "safari")),
		"separates values":   refusal(s.SetValue(browser, 0, "a, b")),
		"defined above":      refusal(s.MoveFactor(host, 0)),
		"reused from OS":     refusal(s.MoveValue(host, 0, 1)),
		"sub-models":         refusal(s.SetOrder(host, 3)),
		"too few":            refusal(s.SetGroup(0, "{OS} @ 2")),
		"at least 3":         refusal(s.RaiseStrength([]model.FactorID{0, 1}, 3)),
		"other factors":      refusal(s.AppliesOnlyWhen(copies, "[Copies] = 1")),
		"write a rule":       refusal(parse(t, "A: 1").AddRule("B: 2")),
		"needs a value":      refusal(parse(t, "A: 1").DeleteValue(0, 0)),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a refusal with %q", err, want)
		}
	}
}

func applied(t *testing.T, s *pict.Source, edits ...edit) *pict.Source {
	t.Helper()
	for i, e := range edits {
		var err error
		if s, err = e(s); err != nil {
			t.Fatalf("edit %d: %v", i, err)
		}
	}
	return s
}

func TestBuildingFromNothing(t *testing.T) {
	s := applied(t, pict.Parse("", pict.Options{}),
		func(s *pict.Source) (*pict.Source, error) { return s.AddFactors(0, "A:") },
		func(s *pict.Source) (*pict.Source, error) { return s.AddValues(0, 1, "x, y") },
		func(s *pict.Source) (*pict.Source, error) { return s.AddRule(`[A] = "xx"`) },
		func(s *pict.Source) (*pict.Source, error) { return s.ApplyFix(s.Diagnostics[0]) },
		func(s *pict.Source) (*pict.Source, error) { return s.AddFactors(1, "B: 1, 2") },
		func(s *pict.Source) (*pict.Source, error) { return s.SetOrder(1, 1) },
		func(s *pict.Source) (*pict.Source, error) { return s.RaiseStrength([]model.FactorID{0, 1}, 2) },
	)
	if want := "A @ 2: x, y\nB @ 2: 1, 2\n\n[A] = \"x\";\n"; s.Text != want {
		t.Errorf("got %q, want %q", s.Text, want)
	}
}

func TestConditionsComeAndGo(t *testing.T) {
	const text = "A: x, y\nN: 1, 2\n\n[N] = 1 OR [A] = \"x\";\n"
	when := func(condition string) edit {
		return func(s *pict.Source) (*pict.Source, error) { return s.AppliesOnlyWhen(1, condition) }
	}
	s := applied(t, parse(t, text), when(`[A] = "x"`), when(`[A] = "y"`))
	if got, _ := s.Condition(1); got != (pict.Conditional{Rule: 1, Value: 2, When: `[A] = "y"`}) {
		t.Errorf("%+v in\n%s", got, s.Text)
	}
	if got := applied(t, s, when("")).Text; got != text {
		t.Errorf("got %q", got)
	}
	s = parse(t, "A: x, y\nB: b, N/A\nIF [A] = \"x\" THEN [B] = \"n/a\" ELSE [B] <> \"n/a\";")
	if got, _ := s.Condition(1); got.When != `[A] <> "x"` {
		t.Errorf("%+v", got)
	}
}

func TestWhichRulesNameWhat(t *testing.T) {
	s := parse(t, shop)
	if factor, value := s.RulesOfFactor(
		system,
	), s.RulesOfValue(
		browser,
		2,
	); !slices.Equal(factor, []model.RuleID{0, 2, 3}) ||
		!slices.Equal(value, []model.RuleID{0, 4}) {
		t.Errorf("rules of OS %v, of Safari %v", factor, value)
	}
}

// verdicts lists, for each rule, whether it holds in each row there is.
func verdicts(m *model.Model) [][]bool {
	all := make([][]bool, len(m.Rules))
	eachRow(m, func(row model.Row) {
		for r, rule := range m.Rules {
			all[r] = append(all[r], rule.Expr.Holds(row))
		}
	})
	return all
}

func eachRow(m *model.Model, visit func(model.Row)) {
	for row := make(model.Row, len(m.Factors)); ; {
		visit(row)
		f := 0
		for ; f < len(row) && int(row[f]) == len(m.Factors[f].Values)-1; f++ {
			row[f] = 0
		}
		if f == len(row) {
			return
		}
		row[f]++
	}
}

var awkwardNames = []string{"1", "1.0", "07", "-3", "z", "Mac", "OSX", "chrome", `q"\`, "a]b", "*", "é", "x: y", "<OS>", "IF", "nan"}

func TestRenamingKeepsEachRulesMeaning(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	s, renamed := parse(t, shop+"[Browser] > [OS] OR [Host] NOT LIKE [Browser];\n"), 0
	start, want := s, verdicts(s.Model)
	for i := range 600 {
		if i%6 == 0 {
			s = start
		}
		f, v, name := model.FactorID(random.IntN(4)), model.ValueID(random.IntN(3)), awkwardNames[random.IntN(len(awkwardNames))]
		next, err := s.RenameFactor(f, name)
		if s.Model.Factors[f].Values[v].Negative {
			name = "~" + name
		}
		if i%3 > 0 {
			next, err = s.SetValue(f, v, name)
		}
		if err != nil {
			continue
		}
		if renamed++; next.Diagnostics.Err() != nil || !cmp.Equal(verdicts(next.Model), want) {
			t.Fatalf("the meaning changed from\n%s\nto\n%s\n%v", s.Text, next.Text, next.Diagnostics)
		}
		s = next
	}
	if renamed < 400 {
		t.Errorf("only %d renames were accepted", renamed)
	}
}

// randomEdit makes some edit that keeps a sound model sound.
func randomEdit(s *pict.Source, seed uint64) (*pict.Source, error) {
	random, m := rand.New(rand.NewPCG(seed, 5)), s.Model
	name := awkwardNames[random.IntN(len(awkwardNames))]
	if len(m.Factors) < 2 || random.IntN(12) == 0 {
		return s.AddFactors(model.FactorID(random.IntN(len(m.Factors)+1)), name+": 1, 2")
	}
	f, g := model.FactorID(random.IntN(len(m.Factors))), model.FactorID(random.IntN(len(m.Factors)))
	v := model.ValueID(random.IntN(len(m.Factors[f].Values)))
	rule := s.Forbid(model.Tuple{{Factor: g}})
	edits := []func() (*pict.Source, error){
		func() (*pict.Source, error) { return s.RenameFactor(f, name) },
		func() (*pict.Source, error) { return s.MoveFactor(f, g) },
		func() (*pict.Source, error) { return s.DeleteFactor(f) },
		func() (*pict.Source, error) { return s.SetValue(f, v, name) },
		func() (*pict.Source, error) { return s.MoveValue(f, v, 0) },
		func() (*pict.Source, error) { return s.DeleteValue(f, v) },
		func() (*pict.Source, error) { return s.RaiseStrength([]model.FactorID{f, g}, 2) },
		func() (*pict.Source, error) { return s.AppliesOnlyWhen(f, rule) },
		func() (*pict.Source, error) { return s.AddRule(rule) },
	}
	if len(m.Rules) > 0 {
		r := model.RuleID(random.IntN(len(m.Rules)))
		edits = append(edits,
			func() (*pict.Source, error) { return s.SwitchRule(r, m.Rules[r].Off && m.Rules[r].Expr != nil) },
			func() (*pict.Source, error) { return s.ReplaceRule(r, rule) },
			func() (*pict.Source, error) { return s.DeleteRule(r) },
		)
	}
	return edits[random.IntN(len(edits))]()
}

func TestEditsKeepAModelSound(t *testing.T) {
	var s *pict.Source
	for seed := range uint64(4000) {
		if seed%20 == 0 {
			s = parse(t, shop)
		}
		next, err := randomEdit(s, seed)
		if err != nil {
			continue
		}
		if err := next.Diagnostics.Err(); err != nil || !strings.Contains(next.Text, "# A shop.\n") {
			t.Fatalf("edit %d turned\n%s\ninto\n%s\n%v", seed, s.Text, next.Text, err)
		}
		s = next
	}
}
