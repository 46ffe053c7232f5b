package relation

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"pairlab/model"
)

const head = "RUN \"./p\" {x};\nCASE c WITH [x] = 1;\n"

const everything = `# every form
run "python3" "check.py" "--x={x}" {Screen size} {input} timeout 1m30s;  # trailing
OUTPUT JSON UNORDERED [a], [b.c] IGNORE [took] TOLERANCE 1%;
CASE small FROM "a.tsv" WITH [x] = -1.50, [Screen size] = "a \"b\"";
CASE rows FROM MODEL "m.pict" STRENGTH 3;
CASE kept FROM MODEL "m.pict" SUITE "s.csv";
CASE in-2 DRAW 5 TABLES OF 3 TO 8 ROWS FROM MODEL "m.pict" KEY [id] AS CSV;
ANCHOR small THEN [a] = {1, {"b", NULL}} AND SIZE [a] > INPUT [x];
RELATION order: PERMUTE ROWS IF ROWS > 1 THEN SAME [a], [b];
RELATION names: RENAME [id], [room] WITH [x] THEN SAME;
RELATION more: ADD ROW WITH [id] = FRESH, [day] = 2
  # inside
  THEN NEW [a] SUPERSET OLD [a];
# [off] RELATION fewer: DROP ROW
# [off]   THEN SAME;
RELATION step: STEP [x] BY -0.5 THEN NEW [n] = OLD [n] - 2 * [x]; RELATION down: VARY [x] DOWN THEN SAME;
RELATION own: TRANSFORM "sort" "-r" IF OLD [ok] THEN SAME;
MUTANT always-a: RUN "./p" TIMEOUT 500ms;
`

func sound(t testing.TB, text string) *File {
	t.Helper()
	f := Parse(text)
	if len(f.Diagnostics) > 0 {
		t.Fatalf("%v\nin:\n%s", f.Diagnostics, text)
	}
	return f
}

func outline(f *File) (names []string) {
	for _, s := range f.Statements {
		name := strings.TrimSpace(string(s.Kind) + " " + s.Name)
		if s.Off {
			name += " (off)"
		}
		names = append(names, name)
	}
	return names
}

func TestEveryFormIsRead(t *testing.T) {
	for _, text := range []string{everything, strings.ReplaceAll(everything, "\n", "\r\n")} {
		f := sound(t, text)
		want := "RUN|OUTPUT|CASE small|CASE rows|CASE kept|CASE in-2|ANCHOR small|RELATION order|RELATION names|RELATION more|" +
			"RELATION fewer (off)|RELATION step|RELATION down|RELATION own|MUTANT always-a"
		if got := strings.Join(outline(f), "|"); got != want {
			t.Errorf("statements: %s", got)
		}
		if diff := cmp.Diff([]string{"python3", "check.py", "--x={x}", "{Screen size}", "{input}"}, f.Run.Words()); diff != "" {
			t.Error(diff)
		}
		small, drawn := f.Cases[0], f.Cases[3].Draw
		switch {
		case f.Run.Timeout != 90*time.Second || f.Mutants[0].Run.Timeout != 500*time.Millisecond:
			t.Errorf("timeouts %v and %v", f.Run.Timeout, f.Mutants[0].Run.Timeout)
		case small.Settings[0].Value != "-1.50" || small.Settings[1].Value != `a "b"`:
			t.Errorf("settings %v", small.Settings)
		case drawn.Tables != 5 || drawn.LeastRows != 3 || drawn.MostRows != 8 || drawn.Key.Text != "id" || drawn.Format != "csv":
			t.Errorf("draw %v", drawn)
		case len(f.Checks) != 7 || f.Cases[1].Strength != 3 || f.Checks[5].Change.Direction != Down:
			t.Errorf("%d checks, strength %d", len(f.Checks), f.Cases[1].Strength)
		}
	}
}

func TestFaultsHaveAPlaceAndARemedy(t *testing.T) {
	for text, want := range map[string]string{
		"":                                   "no program is named",
		`RUN "./p";`:                         "there is no case",
		head:                                 "no anchor or relation is turned on",
		"# old\rRUN \"./p\";\r":              "a carriage return alone",
		"RUN ./p;":                           "1:5: expected an argument, found .; put each in quotes",
		`RUN "./p" {x;`:                      "1:12: this placeholder has no closing }",
		`RUN "./p" TIMEOUT 5;`:               "1:19: this is not a length of time",
		`RUN “./p”;`:                         `1:5: “ is not a quote here; write "`,
		"RUN \"./p\"\nCASE c WITH [x] = 1;":  "1:5: the closing ; is missing",
		"RUN \"\xff\";":                      "1:6: byte 0xFF is not UTF-8",
		head + `RUN "./q";`:                  "3:1: line 1 already has RUN",
		head + "Browser: a, b":               "3:1: expected a statement, found Browser",
		head + "ANCHOR d THEN [output] = 1;": "3:1: no case that is turned on is named d; add it with CASE",
		head + "ANCHOR c THEN [a] = [b];":    "3:15: the output has no field [a]; with no OUTPUT line",
		head + "ANCHOR c THEN [outptu] = 1; OUTPUT TEXT;":      "3:15: the output has no field [outptu]; did you mean output?",
		head + "ANCHOR c THEN [a] = 1; OUTPUT NUMBR [a];":      "3:31: expected a format",
		head + "OUTPUT LINES [hits] UNORDERED [hit];":          "3:31: the output has no field [hit]; did you mean hits?",
		head + "RELATION r: DROP ROW THEN NEW [a] <= new [A];": "NEW [a] is compared with itself",
		head + "RELATION r: DROP ROW THEN MORE [a];":           "3:27: MORE stands only after NOT",
		head + "// why":                                          "3:1: expected a statement, found /; a comment starts with #",
		`RUN "./p" EXIT 1;`:                                      "1:11: EXIT belongs to OUTPUT",
		head + "ANCHOR c THEN NEW [a] = 1;":                      "3:15: an anchor has only one output",
		head + "ANCHOR c THEN [a] == 1;":                         "3:19: == is not part of the rule language; write =",
		head + "RELATION r: SHUFFLE THEN SAME":                   "3:13: expected a change, found SHUFFLE; write PERMUTE, RENAME",
		head + "RELATION r: DROP ROW;":                           "3:21: expected THEN, found ;",
		head + "RELATION r: DROP ROW THEN [a] <= OLD [a];":       "does not read the new output",
		head + "RELATION r: SET [x] = yes THEN SAME;":            "3:23: expected a value, found yes",
		head + `OUTPUT MATCH "\d+";`:                             "3:14: the pattern has no named group",
		head + `CASE d DRAW 1000 TABLES OF 101 ROWS;`:            "over 100,000 rows in all",
		head + "ANCHOR c THEN [a] = " + strings.Repeat("{", 999): "nested more than 200 deep",
		strings.Repeat("#", MaxSize+1):                           "over the limit of 1 MiB",
	} {
		if faults := Parse(text).Diagnostics; len(faults) != 1 || !strings.Contains(faults.Error(), want) ||
			faults[0].Remedy == "" {
			t.Errorf("%.80q gives %v, want only %q", text, faults, want)
		}
	}
}

func TestEditsChangeOnlyTheirLines(t *testing.T) {
	for _, lineEnd := range []string{"\n", "\r\n"} {
		text := strings.ReplaceAll(everything, "\n", lineEnd)
		f := sound(t, text)
		named := func(name string) *Statement {
			return f.Statements[slices.IndexFunc(f.Statements, func(s *Statement) bool { return s.Name == name })]
		}
		check := func(got *File, err error, old, replacement string) {
			t.Helper()
			want := strings.ReplaceAll(strings.Replace(everything, old, replacement, 1), "\n", lineEnd)
			if err != nil || want == text {
				t.Fatal(err, old)
			}
			if diff := cmp.Diff(want, got.Text); diff != "" {
				t.Error(diff)
			}
		}
		check(f.Switch(named("order")), nil, "RELATION order", "# [off] RELATION order")
		check(f.Switch(named("fewer")), nil, "# [off] RELATION fewer: DROP ROW\n# [off] ", "RELATION fewer: DROP ROW\n")
		check(f.Switch(named("down")), nil, "RELATION down", "\n# [off] RELATION down")
		check(f.Delete(named("kept")), nil, "CASE kept FROM MODEL \"m.pict\" SUITE \"s.csv\";\n", "")
		check(f.Delete(named("down")), nil, "RELATION down: VARY [x] DOWN THEN SAME;", "")
		edited, err := f.Replace(named("fewer"), "RELATION few: DROP ROW THEN SAME")
		check(edited, err, "fewer: DROP ROW", "few: DROP ROW")
		added, err := f.Add("ANCHOR rows THEN [a] = 1")
		check(added, err, "RELATION order", "ANCHOR rows THEN [a] = 1;\nRELATION order")
	}
}

func TestRetypingLosesNoComment(t *testing.T) {
	const old = "RELATION r: DROP ROW  # one\n  # two\n  IF [x] = 1 # three\n  THEN SAME; # tail\n"
	for typed, want := range map[string]string{
		"RELATION s: DROP ROW IF [x] = 1 THEN SAME":      strings.Replace(old, " r:", " s:", 1),
		"RELATION r: DROP ROW IF [x] = 1 THEN SAME [a];": strings.Replace(old, "SAME", "SAME [a]", 1),
		"RELATION r: ADD ROW IF [x] = 2 THEN SAME [a]": "RELATION r: ADD ROW  # one\n  # two\n  IF [x] = 2 # three\n  " +
			"THEN SAME [a]; # tail\n",
		"RELATION r: DROP ROW IF [x] = 1 THEN SAME # why": strings.Replace(old, ";", "; # why", 1),
		"RELATION r: DROP ROW THEN SAME":                  "",
		`MUTANT m: RUN "p" {a b}`:                         "",
	} {
		for _, off := range []bool{false, true} {
			f := Parse(old)
			if off {
				f = f.Switch(f.Statements[0])
			}
			f, err := f.Replace(f.Statements[0], typed)
			if err != nil || len(f.Statements) != 1 || f.Statements[0].Off != off {
				t.Fatalf("%s: %v\n%s", typed, err, f.Text)
			}
			if off {
				f = f.Switch(f.Statements[0])
			}
			lost := slices.ContainsFunc([]string{"# one\n", "# two\n", "# three\n", "# tail\n"}, func(c string) bool {
				return !strings.Contains(f.Text, c)
			})
			code := strings.Join(strings.Fields(f.Statements[0].Text), " ")
			if lost || want != "" && f.Text != want || want == "" && code != typed+";" {
				t.Errorf("%s gives:\n%s", typed, f.Text)
			}
		}
	}
	f := Parse(`RUN "p"; CASE c WITH [x] = 1;`)
	f, _ = f.Replace(f.Statements[0], `RUN "q" # new`)
	if f, _ = f.Add("ANCHOR c THEN [output] = 1 # known"); f.Text != "RUN \"q\"; # new\n CASE c WITH [x] = 1;\nANCHOR c "+
		"THEN [output] = 1; # known\n" {
		t.Errorf("typed comments give:\n%s", f.Text)
	}
}

func TestOnlyOneSoundStatementCanBeTyped(t *testing.T) {
	for _, text := range []string{"", "# a comment", "RELATION r: DROP", `RUN "a"; RUN "b"`} {
		if _, err := sound(t, everything).Add(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestCompletion(t *testing.T) {
	for text, want := range map[string]string{
		"RELATION r: per": "PERMUTE", "RELATION r: VARY [": "[Weight]", "RELATION r: DROP ROW THEN NEW [p": "[price]",
		"ANCHOR c THEN [": "[price]", `RUN "per`: "", "RELATION ": "",
	} {
		if _, options := Complete(text, len(text), []string{"Weight"}, []string{"price"}); strings.Join(options, " ") != want {
			t.Errorf("%q offers %v, want %q", text, options, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(everything, `{"a": [1, 2], "n": 3, "ok": true}`)
	f.Add(head+`OUTPUT MATCH "(?P<n>\d+)"; ANCHOR c THEN [n] / 2 IN {1, 2} OR [n] LIKE "1*";`, "12")
	f.Fuzz(func(t *testing.T, text, stdout string) {
		file := Parse(text)
		for _, d := range file.Diagnostics {
			if d.Span.Start > d.Span.End || d.Span.End > len(text) {
				t.Fatalf("%v is outside the text", d)
			}
		}
		if output, err := file.Output.Read(stdout, 0, new(Sightings)); err == nil {
			facts := Facts{Input: func(string) (Value, bool) { return Cell("1"), true }, Old: output, New: output,
				Tolerance: file.Output.Tolerance}
			for _, check := range file.Checks {
				if holds, err := check.Then.Holds(facts); !holds && err == nil {
					check.Then.Blame(facts)
				}
			}
			if !file.Output.Tolerance.Equal(output, output) {
				t.Fatalf("%v differs from itself", output)
			}
		}
		if len(file.Statements) == 0 {
			return
		}
		i := len(stdout) % len(file.Statements)
		s := file.Statements[i]
		switched := file.Switch(s)
		if retyped, err := file.Replace(s, "RELATION r: DROP ROW THEN SAME"); err != nil || strings.Count(retyped.Text,
			"#") < strings.Count(text, "#")-strings.Count(s.Text, "#")-strings.Count(text, model.OffMark) {
			t.Fatalf("retyping statement %d loses a comment: %v", i, err)
		}
		if file.Delete(s); len(file.Diagnostics) > 0 ||
			slices.ContainsFunc(file.Statements, func(s *Statement) bool { return Type(s.Text, nil, nil).Err != nil }) {
			return
		}
		if len(switched.Statements) != len(file.Statements) || switched.Statements[i].Off == s.Off {
			t.Fatalf("switching statement %d gives:\n%s", i, switched.Text)
		}
	})
}
