package expr_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pairlab/model"
	"pairlab/model/expr"
)

func factor(name string, values ...string) model.Factor {
	f := model.Factor{Name: name}
	for _, text := range values {
		bare, negative := strings.CutPrefix(text, "~")
		names := strings.Split(bare, "|")
		f.Values = append(f.Values, model.Value{Name: names[0], Aliases: names[1:], Negative: negative})
	}
	return f
}

var sample = &model.Model{Factors: []model.Factor{
	factor("N", "1", "2", "10"),
	factor("M", "0.1", "0.2", "2.0"),
	factor("OS", "Linux|Tux", "Windows", "~DOS"),
	factor("V", "3.1", "3.10"),
	factor("Size", "1", "~bad"),
	factor(`a]"b`, `x"y`, "L*"),
	factor("Copies", "5", "none"),
}}

func resolve(text string) (model.Expr, model.Diagnostics) {
	p := expr.NewParser(text, 0, len(text), expr.Dialect{})
	tree, fault := p.Rule()
	if fault != nil {
		return nil, model.Diagnostics{*fault}
	}
	return (&expr.Resolver{Scope: expr.NewScope(sample)}).Resolve(tree)
}

// allowed lists the combinations of the factors that a rule mentions for which it holds.
func allowed(e model.Expr) string {
	var found []string
	row, factors := make(model.Row, len(sample.Factors)), model.Mentions(e)
	var fill func(names []string)
	fill = func(names []string) {
		if len(names) == len(factors) {
			if e.Holds(row) {
				found = append(found, strings.Join(names, "/"))
			}
			return
		}
		f := factors[len(names)]
		for v, value := range sample.Factors[f].Values {
			row[f] = model.ValueID(v)
			fill(append(names, value.Name))
		}
	}
	fill(nil)
	return strings.Join(found, " ")
}

func TestMeaning(t *testing.T) {
	for rule, want := range map[string]string{
		`[n] = 1.0;`:                              "1",
		`[N] = 0xA;`:                              "10",
		`[N] > 1e0;`:                              "2 10",
		`[N] >= -1;`:                              "1 2 10",
		`[N] < inf;`:                              "1 2 10",
		`[N] NOT IN {1, +10};`:                    "2",
		`[OS] <> "linux";`:                        "Windows DOS",
		`[OS] = "Tux";`:                           "Linux",
		`[OS] < "m";`:                             "Linux DOS",
		`[OS] LIKE "*in??";`:                      "Linux",
		`[OS] NOT LIKE "dos**";`:                  "Linux Windows",
		`[OS] LIKE [a\]\"b];`:                     "Linux/L*",
		`[a\]\"b] = "x\"y";`:                      `x"y`,
		"[OS] = \"Lin\nux\";":                     "Linux",
		"[N] = 1\n # not 2\n OR [N] = 10;":        "1 10",
		`[N] = [M];`:                              "2/2.0",
		`[V] = 3.1;`:                              "3.1",
		`[V] <> 3.10;`:                            "3.1",
		`[Size] = 1;`:                             "1",
		`[Size] = "bad";`:                         "bad",
		`[Size] >= 0;`:                            "1",
		`IsNegative( OS );`:                       "DOS",
		`IsPositive();`:                           "Linux/1 Windows/1",
		`NOT [N] = 1 AND [N] = 2 OR [N] = 1;`:     "1 2",
		`if[n]=1andnot[v]=3.1then[n]=2else[n]=1;`: "1/3.1",
		`[M] + 0.1 = 0.3;`:                        "0.2",
		`1 + [N] * 2 = 5;`:                        "2",
		`([N] - 1) * -2 < -2;`:                    "10",
		`[N]-1 = 1;`:                              "2",
		`[N] DIV 3 = 3 OR [N] MOD 2 = 1;`:         "1 10",
		`1 / ([N] - 1) <> 5;`:                     "2 10",
		`at most 1 of ([N] > 1, [N] < 10);`:       "1 10",
		`AT LEAST 2 OF ([N] > 1, [N] < 10);`:      "2",
		`EXACTLY [N] OF ([V] = 3.1, [N] = 2);`:    "1/3.1 2/3.1",
		`COUNT([N] = 1, [N] <= 2) = 0;`:           "10",
	} {
		e, faults := resolve(rule)
		if faults != nil {
			t.Errorf("%s: %v", rule, faults)
		} else if got := allowed(e); got != want {
			t.Errorf("%s allows %q, want %q", rule, got, want)
		}
	}
}

func TestFaults(t *testing.T) {
	for _, c := range []struct{ rule, at, says, fix string }{
		{`[OS] = "Linx";`, `"Linx"`, "no value", `"Linux"`},
		{`[Sise] = 1;`, `[Sise]`, "no factor", `[Size]`},
		{`IsNegative(Sise);`, `Sise`, "no factor", `Size`},
		{`[N] IN {1, 11};`, `11`, "no value", `1`},
		{`[N] = "2";`, `"2"`, "holds numbers", `2`},
		{`[Copies] > 10;`, `10`, `"none"`, ``},
		{`[Copies] + 1 > 10;`, `[Copies]`, `"none"`, ``},
		{`[V] > 3;`, `[V] > 3`, "3.1 and 3.10", ``},
		{`[V] = 3.100;`, `3.100`, "3.1 and 3.10", ``},
		{`[N] = [N];`, `[N] = [N]`, "itself", ``},
		{`[N] LIKE "1*";`, `"1*"`, "not numbers", ``},
		{`[N] != 1;`, `!=`, "write <>", `<>`},
		{`[OS] = Linux;`, `Linux`, "no quotes", `"Linux"`},
		{`OS = "Linux";`, `OS`, "write a factor as", `[OS]`},
		{`[N] = 1`, `1`, "; is missing", `1;`},
		{`[OS] = "Linux;`, `"Linux`, "quote is missing", ``},
		{`[OS = 1;`, `[OS = 1`, "no closing ]", ``},
		{`([N] = 1;`, `;`, "ends where ) should", ``},
		{`[OS] = "a\b";`, `"a\b"`, "backslash", ``},
		{`[OS] = 10;`, `10`, "OS holds text", ``},
		{`[OS] = "Linux" OR "macOS";`, `"macOS"`, "name its factor", ``},
		{`[OS] IN ("Linux");`, `(`, "write a set as", ``},
		{`1 < [N] < 3;`, `<`, "chained", ``},
		{`[N] = 1 => [M] = 2;`, `=>`, "write IF", ``},
		{`// why`, `/`, "after #", ``},
		{`[N] IN {};`, `}`, "a factor or a value", ``},
		{`[N] = 1 ELSE [N] = 2;`, `ELSE`, "expected ;", ``},
		{`IF [N] THEN [N] = 2;`, `THEN`, "a comparison", ``},
		{`IF [N] = 1 THEN [M] = 2 ELSE IF [N] = 2 THEN [M] = 2;`, `IF`, "only start a rule", ``},
		{strings.Repeat("(", 10*expr.MaxNesting), `(`, "nested", ``},
		{strings.Repeat("1 + ", 2*expr.MaxOperators), `1`, "steps", ``},
	} {
		e, faults := resolve(c.rule)
		if e != nil || len(faults) != 1 {
			t.Errorf("%.60s: got %v", c.rule, faults)
			continue
		}
		d := faults[0]
		if at := c.rule[d.Span.Start:d.Span.End]; at != c.at || !strings.Contains(d.Message(), c.says) || d.Fix != c.fix {
			t.Errorf("%.60s: at %q, %q, fix %q", c.rule, at, d.Message(), d.Fix)
		}
	}
}

func TestLikeAgreesWithRegexp(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func(letters []rune) string {
		var text []rune
		for range random.IntN(7) {
			text = append(text, letters[random.IntN(len(letters))])
		}
		return string(text)
	}
	for range 3000 {
		pattern, text := word([]rune("aя*?")), word([]rune("aя*"))
		want := regexp.MustCompile("^" + strings.NewReplacer("*", ".*", "?", ".").Replace(pattern) + "$").MatchString(text)
		if expr.Like(pattern, text) != want {
			t.Fatalf("Like(%q, %q) is not %v", pattern, text, want)
		}
	}
}

func TestCompletion(t *testing.T) {
	for typed, want := range map[string]string{
		`IF [o^`:                       `IF [OS]`,
		`IF si^`:                       `IF [Size]`,
		`IF [Co^p] = 1`:                `IF [Copies] = 1`,
		`[OS] = "w^`:                   `[OS] = "Windows"`,
		`[OS] <> ^`:                    `[OS] <> "Linux"`,
		`[OS] NOT IN {"Linux", d^`:     `[OS] NOT IN {"Linux", "DOS"`,
		`[M] IN {2^`:                   `[M] IN {2.0`,
		`[N] = [^`:                     `[N] = [N]`,
		`IF [N] = 1 ^`:                 `IF [N] = 1 THEN`,
		`IF [N] = 1 THEN [M] = 2 e^`:   `IF [N] = 1 THEN [M] = 2 ELSE`,
		`AT MOST 2 OF ([N] = 1, [v^`:   `AT MOST 2 OF ([N] = 1, [V]`,
		`AT MOST 2 OF ([N] = 1, size^`: `AT MOST 2 OF ([N] = 1, [Size]`,
		`IsNegative(o^`:                `IsNegative(OS)`,
	} {
		text := strings.Replace(typed, "^", "", 1)
		c := expr.NewScope(sample).Complete(text, strings.Index(typed, "^"))
		if len(c.Candidates) == 0 || text[:c.Start]+c.Candidates[0]+text[c.End:] != want {
			t.Errorf("%s: %+v, want %s", typed, c, want)
		}
	}
}

func TestHighlight(t *testing.T) {
	var kinds []expr.TokenKind
	for _, token := range expr.Highlight("# c\nif [A]>=1.5 then x \"s\"; \"open") {
		kinds = append(kinds, token.Kind)
	}
	want := []expr.TokenKind{
		expr.Comment,
		expr.Keyword,
		expr.Name,
		expr.Operator,
		expr.Number,
		expr.Keyword,
		expr.Word,
		expr.String,
		expr.Punctuation,
		expr.Invalid,
	}
	if !slices.Equal(kinds, want) {
		t.Errorf("got %v, want %v", kinds, want)
	}
}

func FuzzRule(f *testing.F) {
	for _, seed := range []string{`IF [N] = 1 THEN [OS] IN {"Linux"} ELSE IsNegative();`, `AT MOST 1 OF ([N] * 2 > [M], [V] = 3.1);`, `[a\`, `"`} {
		f.Add(seed, 3)
	}
	scope := expr.NewScope(sample)
	f.Fuzz(func(t *testing.T, text string, cursor int) {
		if c := scope.Complete(text, cursor); c.Start > c.End || c.End > len(text) {
			t.Errorf("the completion %+v lies outside the text", c)
		}
		e, faults := resolve(text)
		if (e == nil) != (faults.Err() != nil) {
			t.Errorf("meaning %v with faults %v", e, faults)
		}
	})
}
