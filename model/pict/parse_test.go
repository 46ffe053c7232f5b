package pict_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pairlab/model"
	"pairlab/model/expr"
	"pairlab/model/file"
	"pairlab/model/modeltest"
	"pairlab/model/pict"
)

func parse(t testing.TB, text string) *pict.Source {
	t.Helper()
	s := pict.Parse(text, pict.Options{})
	if err := s.Diagnostics.Err(); err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return s
}

// outline words a model's factors and groups with every part marked off.
func outline(m *model.Model) string {
	var parts []string
	for f, factor := range m.Factors {
		text := fmt.Sprintf("<%s>", factor.Name)
		if factor.Order != 0 {
			text += fmt.Sprint("@", factor.Order)
		}
		for v, value := range factor.Values {
			text += "[" + strings.Join(append([]string{m.Label(model.FactorID(f), model.ValueID(v))}, value.Aliases...), "][=") + "]"
			if value.Weight != 0 {
				text += fmt.Sprint("*", value.Weight)
			}
		}
		parts = append(parts, text)
	}
	for _, group := range m.Groups {
		parts = append(parts, fmt.Sprint(group.Factors, "@", group.Strength))
	}
	return strings.Join(append(parts, model.Plural(len(m.Rules), "rule")), " ")
}

func TestDefinitions(t *testing.T) {
	for text, want := range map[string]string{
		"A: 1,,2,\r\nB:\r\n":                         "<A>[1][][2][] <B>[] 0 rules",
		"A,1,2\nB,1:0,2":                             "<A>[1][2] <B,1>[0][2] 0 rules",
		"A:\u3000x\u3000, y\u00a0":                   "<A>[x][y\u00a0] 0 rules",
		"A: ~ a | b (2.7), c (0), d (-1), e|~f":      "<A>[~a][=b]*2[c (0)][d (-1)][e][=~f] 0 rules",
		"A: 1 (2), ~2\nB: <a>, 3, < A >, <C>\nC: x":  "<A>[1]*2[~2] <B>[1]*2[~2][3][< A >][<C>] <C>[x] 0 rules",
		"A @ 3: 1\nB @ x: 1\nC @ 1 @ 2: 1\nD @ 0: 1": "<A>@3[1] <B @ x>[1] <C @ 1 @ 2>[1] <D>[1] 0 rules",
		"A: 1\nB: 1\n{ a, B } @ 2 \r\n{A}":           "<A>[1] <B>[1] [0 1]@2 [0]@0 0 rules",
		"# pairlab: /d:; /n:!\nA: 1,000; !2,000":     "<A>[1,000][!2,000] 0 rules",
		"# run with /d:;\nA: 1;2, 3":                 "<A>[1;2][3] 0 rules",
		"Iface: a[0], b\nIf set: x\nNot [x] on: y":   "<Iface>[a[0]][b] <If set>[x] <Not [x] on>[y] 0 rules",
		"Count,1,2\nAt most 2 of (x): a\nNot,x[1]":   "<Count>[1][2] <At most 2 of (x)>[a] <Not>[x[1]] 0 rules",
		"A: 0, 1\nNOT [A] IN {0};":                   "<A>[0][1] 1 rule",
		"A: 0, ~1\nIsPositive(A);":                   "<A>[0][~1] 1 rule",
		"A: 0, 1\nIF (\n[A] = 0) THEN [A] = 1;":      "<A>[0][1] 1 rule",
		"A: 0, 1\nAT MOST 1 OF (\n[A] = 0, [A]=1);":  "<A>[0][1] 1 rule",
		"A: 0, 1\n2 * [A] = 2; [A] = 1;":             "<A>[0][1] 2 rules",
		"A: 0, 1\n[A] = 0 OR\n# [off] x\n[A] = 1;":   "<A>[0][1] 1 rule",
	} {
		if got := outline(parse(t, text).Model); got != want {
			t.Errorf("%q\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestFaultsArePlaced(t *testing.T) {
	for text, want := range map[string]string{
		"":                           "1:1: the model has no factors",
		"A: 1\nstray":                "2:1: this line is not a factor",
		"名：甲，乙":                      "1:1: the full-width ：",
		"A: 1\n a: 2":                "2:2: there is already a factor named a, on line 1",
		"A: ~1":                      "1:1: every value of A is negative",
		"A: 1\rB: 2\r":               "1:1: this line holds a carriage return",
		"# \xe9\nA: caf\xe9":         "2:7: byte 0xE9",
		"Größe: 1\n{ Größe, Grose }": `2:10: no factor is named "Grose"; did you mean Größe?`,
		"A: 1\nWHEN [A] = 1;":        "2:1: this line is neither",
		"# shop\rA: 1\r":             "1:1: this line holds a carriage return",
		"-- ACTS\r[System]\r":        "1:1: this line holds a carriage return",
		"A: 1\n{A":                   "2:1: this sub-model has no closing }",
		"A: 1\n{A} @ 2":              "2:1: this sub-model has 1 factor, too few",
		"A: 1\n{A} 1":                "2:5: only @",
		"A: 1\n{A}\nB: 1":            "3:1: a factor cannot follow a sub-model",
		"A: 1\n[A] = 1;\nB: 1":       "3:1: a factor cannot follow a rule",
		"A: 1\n[A] = 1; # why":       "2:10: a comment cannot share a line",
		"# pairlab: /d\nA: 1":        "1:1: /d is not a setting",
	} {
		if faults := pict.Parse(text, pict.Options{}).Diagnostics; len(faults) != 1 || !strings.HasPrefix(faults.Error(), want) {
			t.Errorf("%q\n got %v\nwant %s", text, faults, want)
		}
	}
}

func TestOneBadRuleHidesNoOther(t *testing.T) {
	broken := []string{
		`IF [A] = "x" THEN [B] = "y"`, `[A] = "x"`, `IF [A] = "x THEN [B] = "y";`, `IF [A] = "x" THEN [B] = "y;`,
		`IF [A] = "x" THEN [B] = "y`, `IF [A] = "x" THEN [B = "y";`, `IF ([A] = "x" THEN [B] = "y";`, `[A] IN {"x";`,
		`[A] IN {"x"`, `IF [A] = "x" [B] = "y";`, `IF IsNegative(A THEN [B] = "y";`, `[A] = "z";`, `[A] = "x";;`,
	}
	for _, first := range broken {
		for _, second := range []string{`IF [B] = "typo" THEN [A] = "x";`, `[B] = "typo";`, `([B] = "typo");`} {
			s := pict.Parse("A: x\nB: y\n"+first+"\n"+second+"\n[A] = \"x\";\n", pict.Options{})
			faults, last := s.Diagnostics, s.Model.Rules[len(s.Model.Rules)-1]
			if len(faults) != 2 || faults[0].Span.Line != 3 || faults[1].Span.Line != 4 || faults[1].Code != expr.CodeUnknownValue ||
				!last.Active() {
				t.Errorf("%s\n%s\n%v", first, second, faults)
			}
		}
	}
}

func TestCompatibleReadingOnlyWarns(t *testing.T) {
	s := pict.Parse("A: x, y\n{A, Z}\n[Z] = 1;\n[A] <> \"z\";", pict.Options{Compatible: true})
	rules := s.Model.Rules
	if len(s.Diagnostics) != 3 || s.Diagnostics.Err() != nil || len(s.Model.Groups) != 0 || rules[0].Active() ||
		!rules[1].Expr.Holds(model.Row{0}) {
		t.Errorf("%s\n%v", outline(s.Model), s.Diagnostics)
	}
}

func TestLimits(t *testing.T) {
	doubling := "F0: a, b\n"
	for i := range 40 {
		doubling += fmt.Sprintf("F%d: <F%d>, <F%d>\n", i+1, i, i)
	}
	for _, text := range []string{doubling, "A: " + strings.Repeat("x,", pict.MaxValues), strings.Repeat("#", pict.MaxSize+1)} {
		if faults := pict.Parse(text, pict.Options{}).Diagnostics; len(faults) != 1 || faults[0].Code != pict.CodeLimit {
			t.Errorf("%.20q: %v", text, faults)
		}
	}
}

func TestSlips(t *testing.T) {
	for text, want := range map[string]string{
		"Port: HDMI, HDMI (2)":     "(2) is read as a weight",
		"Price: 500, 1,000":        "1,000 is read as two values",
		"Price: 5,1,000":           "1,000 is read as two values",
		"A: x, y # why":            "# does not start a comment",
		"名: 甲，乙":                   "full-width ，",
		"名：甲, 乙":                   "full-width ：",
		"A: x, y | X":              "has the value X twice",
		"A: x, y,":                 "empty",
		"A: <B>\nB: x":             "plain text",
		"A @ 3: x\nB: y\n{ A, B }": "is ignored",
		"A: x, y\n  z, w":          "no colon, so it is a factor called z",
		"A: x; y; z":               "has just one value",
		"A: x,\u00a0y":             "invisible character U+00A0",
		"\x1b[32mA: x":             "invisible character U+001B",
		"A: 1\u00a0000, 👩\u200d💻":  "",
		"A: x, y;":                 "the ; is part",
		"A: x, y // why":           "// does not start a comment",
		`A: "x, y", z`:             "quotes do not hold",
		"A, x, y\nB, z":            "",
		`A: 5", "x", &lt;`:         "",
		"A: 100,200,300":           "",
		"A: C#, #fff, 1, 200":      "",
		"A: x (3), y (1)":          "",
	} {
		if got := parse(t, text).Slips().Error(); !strings.Contains(got, want) || (want == "") != (got == "") {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestCommentsLeaveOutRulesAndSettings(t *testing.T) {
	s := parse(t, "# pairlab: /c\n # first\nA: 1\n# [off] [A] = 1;\n#second")
	if len(s.Comments) != 2 || s.Comments[0].Text != "first" || s.Comments[1].Span.Line != 5 {
		t.Errorf("%+v", s.Comments)
	}
}

func TestCheckingTypedText(t *testing.T) {
	s := parse(t, "A: x, y")
	if faults := slices.Concat(s.CheckRule(`[A] = "x"`), s.CheckRule(""), s.CheckCondition(`[A] = "x"`)); faults != nil {
		t.Error(faults)
	}
	for _, faults := range []model.Diagnostics{s.CheckRule(`[A] = "q"`), s.CheckCondition(`[A] = "q"`)} {
		if len(faults) != 1 || faults[0].Span.Column != 7 {
			t.Errorf("%+v", faults)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(shop)
	f.Add("# pairlab: /d:space\nA: 1 2\n{A} @ 1\n# [off] [A] = 1;\n[A] + 1 > 1; [A] = \"")
	f.Fuzz(func(t *testing.T, text string) {
		s := pict.Parse(text, pict.Options{})
		for _, d := range slices.Concat(s.Diagnostics, s.Slips(), s.CheckRule(text), s.CheckCondition(text)) {
			if d.Span.Line < 1 || d.Span.Start > d.Span.End || d.Span.End > len(text) {
				t.Errorf("%v is out of place: %+v", d, d.Span)
			}
		}
		for seed := range uint64(20) {
			if next, err := randomEdit(s, seed); (next == nil) == (err == nil) {
				t.Errorf("edit %d gave %v and %v", seed, next, err)
			}
		}
	})
}

func BenchmarkParse(b *testing.B) {
	text, err := file.ReadText(filepath.Join(modeltest.Shared(b, "corpus/features"), "am31-sim.pict"), "")
	if err != nil {
		b.Fatal(err)
	}
	b.SetBytes(int64(len(text.Content)))
	for b.Loop() {
		parse(b, text.Content)
	}
}
