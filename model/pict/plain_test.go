package pict_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pairlab/model"
	"pairlab/model/pict"
)

func validRows(m *model.Model) (rows []string) {
	eachRow(m, func(row model.Row) {
		if !slices.ContainsFunc(m.Rules, func(r model.Rule) bool { return r.Active() && !r.Expr.Holds(row) }) {
			rows = append(rows, strings.Join(m.Table([]model.Row{row}).Rows[0], "\t"))
		}
	})
	slices.Sort(rows)
	return rows
}

func plain(t *testing.T, s *pict.Source) *pict.Source {
	t.Helper()
	text, err := s.Plain()
	if err != nil {
		t.Fatal(err)
	}
	return parse(t, text)
}

// calculating makes a small model with a random rule that uses arithmetic or counting.
func calculating(seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 6))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	var number, condition func(depth int) string
	number = func(depth int) string {
		if depth == 0 {
			return pick("[A]", "[B]", "[C]", "[D]", "2", "-1", "0", "0.5")
		}
		if random.IntN(5) == 0 {
			return "COUNT(" + condition(depth-1) + ", " + condition(0) + ")"
		}
		return "(" + number(depth-1) + pick(" + ", " + ", " - ", " * ", " / ", " DIV ", " MOD ") + number(random.IntN(depth)) + ")"
	}
	condition = func(depth int) string {
		if depth == 0 {
			return pick("[A] > 0", "[B] <> 2", `[D] = "n/a"`, "[A] < [C]")
		}
		return pick("", "NOT ") + number(depth) + pick(" = ", " <> ", " < ", " <= ", " > ", " >= ") + number(depth-1)
	}
	return "A: -1, 0, 3\nB: 2, 0, 1\nC: 0.5, 2\nD: 1, 4, n/a\n" + pick(
		condition(2),
		"IF "+condition(1)+" THEN "+condition(2)+" ELSE "+condition(0),
		pick(
			"AT MOST",
			"AT LEAST",
			"EXACTLY",
		)+" 2 OF ("+strings.Join(
			[]string{condition(0), condition(1), condition(0), condition(0)},
			", ",
		)+")",
	) + ";\n"
}

func TestPlainAllowsTheSameRows(t *testing.T) {
	for seed := range uint64(400) {
		s := parse(t, calculating(seed))
		if p := plain(t, s); plain(t, p).Text != p.Text || !slices.Equal(validRows(p.Model), validRows(s.Model)) {
			t.Fatalf("these differ:\n%s\n%s", s.Text, p.Text)
		}
	}
}

func TestPICTReadsPlain(t *testing.T) {
	program := os.Getenv("PICT")
	if program == "" {
		t.Skip("set PICT to the path of Microsoft PICT")
	}
	path := filepath.Join(t.TempDir(), "plain.pict")
	for seed := range uint64(100) {
		p := plain(t, parse(t, calculating(seed)))
		if err := os.WriteFile(path, []byte(p.Text), 0o600); err != nil {
			t.Fatal(err)
		}
		// With no valid row PICT fails and prints nothing, which the comparison covers.
		output, _ := exec.CommandContext(t.Context(), program, path, "/o:max").Output()
		got := strings.FieldsFunc(string(output), func(r rune) bool { return r == '\n' })
		if got = got[min(len(got), 1):]; !slices.Equal(slices.Sorted(slices.Values(got)), validRows(p.Model)) {
			t.Errorf("PICT finds the rows %q in\n%s", got, p.Text)
		}
	}
}

func TestPlainStaysSmall(t *testing.T) {
	var factors, switches []string
	for i := range 30 {
		factors, switches = append(factors, fmt.Sprintf("F%d: on, off", i)), append(switches, fmt.Sprintf(`[F%d] = "on"`, i))
	}
	// Listing the forbidden combinations would take 55 million rules.
	s := parse(t, strings.Join(factors, "\n")+"\nAT MOST 10 OF ("+strings.Join(switches, ", ")+");")
	if size := len(plain(t, s).Text); size > 200_000 {
		t.Errorf("%d bytes", size)
	}
	product := "F0: 1, 2, 3\n" + strings.ReplaceAll(strings.Join(factors[1:], "\n"), "on, off", "<F0>")
	_, err := parse(t, product+"\n"+strings.ReplaceAll(strings.Join(switches, " * "), ` = "on"`, "")+" > 9;").Plain()
	if err == nil || !strings.HasPrefix(err.Error(), "31:1: this rule has too many cases") {
		t.Errorf("got %v", err)
	}
}

func TestPlainSettingsAndAliases(t *testing.T) {
	for text, want := range map[string]string{
		"# pairlab: /d:;\nA: x; y\n":       "A: x, y\n",
		"# pairlab: /d:;\nA: 1,000; 2\n":   "# Give PICT the options on the next line.\n# pairlab: /d:;\nA: 1,000; 2\n",
		"A: x | ex, y\n[A] <> \"ex\";\n":   "A: x | ex, y\n# [A] <> \"ex\";\n[A] <> \"x\";\n",
		"A: 1, 2\n# [off] [A] + 1 = 2;\n":  "A: 1, 2\n# [off] [A] + 1 = 2;\n",
		"A: 1, 2\n[A]+1=2; [A] = 1;\n":     "A: 1, 2\n# [A]+1=2;\n[A] = 1;\n [A] = 1;\n",
		"A: 1, 2\nB: 1, 2\n[A]+[B] < 4;\n": "A: 1, 2\nB: 1, 2\n# [A]+[B] < 4;\nIF [A] <> 1 THEN [B] = 1;\n",
	} {
		if got := plain(t, parse(t, text)).Text; got != want {
			t.Errorf("%q\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestFormatReadsBack(t *testing.T) {
	awkward := model.Factor{Name: "Odd"}
	for _, name := range []string{"1,000", "a|b", "a;b", "~home", "Win (10)", "<OS>", ""} {
		awkward.Values = append(awkward.Values, model.Value{Name: name})
	}
	m := *parse(t, shop).Model
	m.Factors = append(slices.Clip(m.Factors), awkward)
	m.Rules = append(slices.Clip(m.Rules), model.Rule{Expr: model.In{Factor: 4, Values: []model.ValueID{0, 3, 4}}})
	text, err := pict.Format(&m)
	if err != nil {
		t.Fatal(err)
	}
	read := *parse(t, text).Model
	if read.NegativeMark = ""; !slices.Equal(validRows(&read), validRows(&m)) || len(read.Groups) != 1 || !read.Rules[4].Off {
		t.Errorf("another model came back from\n%s", text)
	}
}

func TestFormatEscapesWhatPICTCannotName(t *testing.T) {
	values := []model.Value{{Name: "two\nlines"}, {Name: " 100%"}}
	for _, name := range []string{"Step: login", "# of items", "[x]", "$ paid", "Run @ 2", "If [x], y"} {
		m := &model.Model{
			Factors: []model.Factor{{Name: name, Values: values}, {Name: "B", Values: values}},
			Groups:  []model.Group{{Factors: []model.FactorID{0, 1}}},
		}
		text, err := pict.Format(m)
		if err != nil {
			t.Fatal(err)
		}
		s := parse(t, text)
		if outline(s.Model) != outline(m) || s.Model.Factors[0].Result {
			t.Errorf("another model came back from\n%s", text)
		}
		if s, err = s.RenameFactor(1, "a:b"); err != nil || s.Model.Factors[1].Name != "a:b" {
			t.Fatalf("renaming in\n%s\n%v", text, err)
		}
		if _, err := s.Plain(); err == nil {
			t.Errorf("PICT cannot read\n%s", text)
		}
	}
}
