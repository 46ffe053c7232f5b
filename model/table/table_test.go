package table_test

import (
	"encoding/csv"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"pairlab/model"
	"pairlab/model/suite"
	"pairlab/model/table"
)

var readable = []table.Format{table.TSV, table.CSV, table.XLSX, table.Markdown, table.JSON, table.JSONLines, table.Gherkin}

func mustRead(t testing.TB, name, text string, columns ...string) *table.Sheet {
	t.Helper()
	sheet, err := table.Read(name, []byte(text), table.Options{Columns: columns})
	if err != nil {
		t.Fatal(err)
	}
	return sheet
}

func roundTrip(t rapid.TB, want *model.Table, format table.Format) {
	t.Helper()
	data, err := table.Write(want, format)
	if err != nil {
		t.Fatal(err)
	}
	got, err := table.Read("suite"+format.Extension(), data, table.Options{Columns: want.Header})
	if err != nil {
		t.Fatalf("%s: %v", format, err)
	}
	if diff := cmp.Diff(want.Grid(), got.Grid()); diff != "" {
		t.Fatalf("%s changed the text:\n%s", format, diff)
	}
}

func TestAwkwardValuesComeBackFromEachFormat(t *testing.T) {
	want := &model.Table{Header: []string{"ID", "=Value"}}
	for i, value := range []string{
		"=1+1", "007", "1-2", "a|b", "'=1+1", "-O2", "-1", "+", "@home", `5" disk`, `"quoted"`, "a,b;c", "a\tb", "two\nlines",
		`C:\dir\`, "**bold**", "`code`", "<br>", "&amp;", "snake_case", "_x000D_", "3.10", "TRUE", "日本語", "👍", "",
	} {
		want.Rows = append(want.Rows, []string{fmt.Sprint("T", i), value})
	}
	for _, format := range readable {
		roundTrip(t, want, format)
	}
}

func TestRandomTextComesBack(t *testing.T) {
	text := rapid.Map(rapid.StringOfN(rapid.RuneFrom([]rune("ab1 =+-@'\"|\\,;*_`<>&#\t\nя")), 0, 6, -1), strings.TrimSpace)
	rapid.Check(t, func(t *rapid.T) {
		want := &model.Table{Header: []string{"ID", "First", "Second"}}
		for i := range rapid.IntRange(1, 4).Draw(t, "rows") {
			want.Rows = append(want.Rows, []string{fmt.Sprint("T", i), text.Draw(t, "a"), text.Draw(t, "b")})
		}
		for _, format := range []table.Format{table.TSV, table.CSV, table.Markdown, table.JSON} {
			roundTrip(t, want, format)
		}
	})
}

func TestNoCellIsAFormula(t *testing.T) {
	data, err := table.Write(&model.Table{Header: []string{"=A"}, Rows: [][]string{{"=1+1"}, {"@x"}, {"-O2"}, {"+A1"}, {"-1.5"}}},
		table.CSV)
	if err != nil {
		t.Fatal(err)
	}
	got, _ := csv.NewReader(strings.NewReader(string(data))).ReadAll()
	if diff := cmp.Diff([][]string{{"'=A"}, {"'=1+1"}, {"'@x"}, {"'-O2"}, {"'+A1"}, {"-1.5"}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := [][]string{{"ID", "OS", "Size"}, {"1", "mac", "1,5"}, {"2", "win", ""}, {"3", "mac", "2"}}
	for name, text := range map[string]string{
		"tabs in a.csv":    "ID\tOS\tSize\n1\tmac\t1,5\n2\twin\n3\tmac\t2",
		"semicolons.csv":   "\ufeffID;OS;Size\r\n1;mac;1,5\r\n2;win;\r\n3;mac;2\r\n",
		"fenced.tsv":       "\n```tsv\r\nID\tOS\tSize\r\n1\tmac\t1,5\r\n2\twin\r\n3\tmac\t2\r\n```\r\n",
		"hint.csv":         "sep=;\nID;OS;Size\n1;mac;1,5\n2;win;\n3;mac;2\n",
		"title.csv":        "Release 4,,\nExported,today,\n,,\nID,OS,Size\n1,mac,\"1,5\"\n,,\n\n2,win,\n3,mac,2\n,,\n",
		"spaces.csv":       "ID, OS , Size\n1, mac, \"1,5\"\n2, win,\n3, mac, 2\n",
		"margins.csv":      ",ID,OS,Size,\n,1,mac,\"1,5\",\n,2,win,,\n,3,mac,2,\n",
		"header twice.tsv": "ID\tOS\tSize\n1\tmac\t1,5\nID\tOS\tSize\n2\twin\t\n3\tmac\t2\n",
		"old mac.tsv":      "ID\tOS\tSize\r1\tmac\t1,5\r2\twin\t\r3\tmac\t2\r",
		"page.md": "# Plan\n\n| x |\n|---|\n| y |\n\nID | **OS** | Size\n:--|--|--:\n1 | `mac` | 1,5\n" +
			"2 | win |\n\n| 3 | mac | 2 |\n\nThe end.\n",
		"markdown, stdin": "|ID|OS|Size|\n|-|-|-|\n|1|mac|1,5|\n|2|win||\n|3|mac|2|\n",
		"wrapped.json":    `{"title":"x","rows":[{"ID":1,"OS":"mac","Size":"1,5"},{},{"os":"win","ID":2,"Size":null},{"ID":3,"OS":"mac","Size":2}]}`,
		"lines, stdin": `{"ID":1,"OS":"mac","Size":"1,5"}` + "\n" + `{"ID":2,"OS":"win"}` + "\n" +
			`{"ID":3,"OS":"mac","Size":2}`,
		"pict.json": `[[{"key":"ID","value":"1"},{"key":"OS","value":"mac"},{"key":"Size","value":"1,5"}],
			[{"key":"ID","value":"2"},{"key":"OS","value":"win"}],[{"key":"ID","value":"3"},{"key":"OS","value":"mac"},{"key":"Size","value":"2"}]]`,
	} {
		for _, columns := range [][]string{nil, {"os", "size"}} {
			if diff := cmp.Diff(want, mustRead(t, name, text, columns...).Grid()); diff != "" {
				t.Errorf("%s, expecting %v:\n%s", name, columns, diff)
			}
		}
	}
}

func TestATabInOneCellSeparatesNothing(t *testing.T) {
	if got := mustRead(t, "a.csv", "A,B\n1,x\ty\n2,z\n").Rows[0][1]; got != "x\ty" {
		t.Errorf("got %q", got)
	}
}

func TestALinkHasNoBackslash(t *testing.T) {
	for text, want := range map[string]string{
		"https://a.test/?a=1&copy=2": "https://a.test/?a=1&copy=2", "https://a.test/~bob": "https://a.test/~bob",
		"first_@a.test":            "first_@a.test",
		"https://a.test/_x_?a[]=1": "<https://a.test/_x_?a[]=1>", "~a~ &amp;": `\~a\~ \&amp;`,
	} {
		one := &model.Table{Header: []string{"A"}, Rows: [][]string{{text}}}
		if data, _ := table.Write(one, table.Markdown); !strings.Contains(string(data), "| "+want+" |") {
			t.Errorf("%s gave\n%s", text, data)
		}
		roundTrip(t, one, table.Markdown)
	}
}

func TestAFeatureKeepsAllButItsTable(t *testing.T) {
	const head = "# language: de\r\nFunktionalität: a\r\n  Szenariogrundriss: b\r\n    Wenn <size>\r\n" +
		"      \"\"\"\r\n      Beispiele:\r\n      | size |\r\n      \"\"\"\r\n    Beispiele: all\r\n"
	const tail = "\r\n  Szenariogrundriss: c\r\n    Wenn <other>\r\n    Beispiele:\r\n      | other |\r\n"
	next := &model.Table{Header: []string{"Size"}, Rows: [][]string{{"a|b"}}}
	for old, want := range map[string]string{
		"\t| size |\r\n\t# why\r\n\t| 1 |\r\n": "\t# why\r\n\t| size |\r\n\t| a\\|b |\r\n",
		"":                                     "      | size |\r\n      | a\\|b |\r\n",
	} {
		got, err := mustRead(t, "a.feature", head+old+tail, "Size").Rewrite(next)
		if diff := cmp.Diff(head+want+tail, string(got)); diff != "" || err != nil {
			t.Error(diff, err)
		}
	}
	twice := "Feature: a\n" + strings.Repeat("Scenario Outline: b\nGiven <Size>\nExamples:\n| Size |\n", 2)
	if _, err := mustRead(t, "a.feature", twice, "Size").Rewrite(next); err == nil {
		t.Error("one of two like tables was replaced")
	}
}

func TestUnquotedQuotesAreText(t *testing.T) {
	for name, text := range map[string]string{"a.tsv": "A\tB\n5\" disk\tx\n", "a.csv": "A,B\n5\" disk,x\n"} {
		if got := mustRead(t, name, text).Rows[0][0]; got != `5" disk` {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestBrokenFilesSayWhereAndWhy(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a.csv", "", "a.csv: there is no table here"},
		{"a.csv", "A,B\n1,2\n1,5,2\n1,2\n", "a.csv:3:1: the row has 3 cells"},
		{"a.tsv", "A\tB\nx\ty\tz\n", "a.tsv:2:1: the row has 3 cells"},
		{"a.tsv", "A\tB\nx\ty\tz\nx\tv\tw\n", "a.tsv:2:1: the row has 3 cells"},
		{"a.csv", "A,B\n1,2\n\"x,2\n1,2\n", "a.csv:3:1: a quoted cell"},
		{"a.tsv", "A\tB\ncaf\xe9\t1\n",
			"a.tsv:2:4: byte 0xE9 is not UTF-8 text; save the file as UTF-8, or name its encoding with --encoding"},
		{"a.tsv", "Here it is:\n```\nA\tB\nx\ty\n```\nBye\n", "a.tsv:5:1: the table is in a code block"},
		{"a.feature", "Feature: a\nScenario: b\nGiven c\nWen d\n", "a.feature:4:1: Cucumber cannot read this line"},
		{"a.feature", "Feature: a\nScenario: b\nGiven c\nWhen\u00a0d\n", "a.feature:4:1: this line has a no-break space"},
		{"a.feature", "Examples:\n| A | B |\n| 1 |\n", "a.feature:3:1: this row does not have as many cells"},
		{"a.feature", "Feature: a\n@tag\n", "a.feature: the feature ends too soon"},
		{"a.json", "[\n{\"A\": 1,}]", "a.json:2:9: the JSON is broken"},
		{"a.json", "[\n{\"A\": 1},\n7]", "a.json:3:1: a row is not an object"},
		{"a.json", `[{"A": 1, "a": 2}]`, `has the key "a" twice`},
		{"a.md", "|A|B|\n|-|-|\n|a|b|c|\n", `a.md:3:1: the row has 3 cells but the header has 2; write a | inside a cell as \|`},
		{"a.xlsx", "PK\x03\x04 cut short", "cannot read it as an xlsx workbook"},
		{"a.csv", strings.Repeat("\n", table.MaxRows+1), "over the limit of 1,000,000 rows"},
	} {
		if _, err := table.Read(c.name, []byte(c.text), table.Options{}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestRewriteKeepsTheFilesStyle(t *testing.T) {
	for _, c := range []struct{ name, before, after string }{
		{"a.csv", "\ufeffPlan;\r\n\r\nA;Sum\r\n1;=A2\r\n", "\ufeffPlan;\r\n\r\nA;Sum\r\n1;=A2\r\n2;'=new\r\n"},
		{"a.md", "# Plan\n\n|A|Sum|\n|-|-|\n|1|**x**|\n\nEnd\n",
			"# Plan\n\n| A   | Sum   |\n| --- | ----- |\n| 1   | **x** |\n| 2   | =new  |\n\nEnd\n"},
		{"a.json", `{"v": 1, "rows": [{"A": 1, "Sum": true}]}`,
			"{\"v\": 1, \"rows\": [\n  {\"A\": 1, \"Sum\": true},\n  {\"A\": \"2\", \"Sum\": \"=new\"}\n]}"},
	} {
		sheet := mustRead(t, c.name, c.before)
		got, err := sheet.Rewrite(&model.Table{Header: sheet.Header, Rows: append(sheet.Rows, []string{"2", "=new"})})
		if err != nil || string(got) != c.after {
			t.Errorf("%s: got %q, %v\nwant %q", c.name, got, err, c.after)
		}
	}
}

func TestGherkinEscapes(t *testing.T) {
	suite := &model.Table{Header: []string{"os", "flag"}, Rows: [][]string{{"mac", `a|b\`}}}
	gherkin, _ := table.Write(suite, table.Gherkin)
	if want := "Examples:\n  | os  | flag   |\n  | mac | a\\|b\\\\ |\n"; string(gherkin) != want {
		t.Errorf("got %q, want %q", gherkin, want)
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"A\tB\n1\t2\n", "t\n\nA;B\n\"1\";2", "|A|B|\n|-|-|\n|\\||`x`|", `{"r":[{"A":1}]}`,
		`[[{"key":"A","value":"1"}]]`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		sheet, err := table.Read("fuzz", data, table.Options{Columns: []string{"A"}})
		if err != nil {
			return
		}
		for _, cells := range sheet.Rows {
			if len(cells) != len(sheet.Header) {
				t.Fatalf("a row of %d cells under a header of %d", len(cells), len(sheet.Header))
			}
		}
		if m, err := suite.Infer(&sheet.Table); err == nil {
			suite.Read(m, &sheet.Table)
		}
		if _, err := sheet.Rewrite(&sheet.Table); err != nil {
			t.Fatal(err)
		}
	})
}

func BenchmarkRead(b *testing.B) {
	large := &model.Table{Rows: make([][]string, 10_000)}
	for column := range 100 {
		large.Header = append(large.Header, fmt.Sprint("F", column))
		for row := range large.Rows {
			large.Rows[row] = append(large.Rows[row], fmt.Sprint("v", (row*31+column*row/7)%5))
		}
	}
	m, _ := suite.Infer(large)
	for _, format := range readable[:5] {
		b.Run(string(format), func(b *testing.B) {
			data, _ := table.Write(large, format)
			for b.Loop() {
				m.Bind(&mustRead(b, "suite"+format.Extension(), string(data), large.Header...).Table)
			}
		})
	}
}
