package load_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pairlab/model/load"
	"pairlab/model/modeltest"
	"pairlab/model/table"
)

func open(t testing.TB, name, content string) *load.File {
	t.Helper()
	f, err := load.Open(name, []byte(content), load.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return f
}

var prose = strings.Repeat("The login page must load in a second, even on a phone.\nAsk Ann.\nIt fails: see the log\n\n", 50)

func TestFilesAreRecognisedByContentAndName(t *testing.T) {
	for _, c := range []struct{ name, content, format string }{
		{"m.pict", "", "a PICT model"},
		{"m.pict", "Browser Chrome Firefox\n", "a PICT model"},
		{"m.txt", "# why\nA: 1, 2\nB: x, y\nIF [A] = 1\nTHEN\n[B] = \"x\"\n;\n", "a PICT model"},
		{"stdin", "A: 1, 2\nB 3\n", "a PICT model"},
		{"m.txt", "OS, Linux, macOS\nShell, bash, zsh, fish\n", "a PICT model"},
		{"m.yml", "A: 1, 2\nB: x, y\n", "a PICT model"},
		{"m.pict", "[Parameter]\na (int): 1, 2\n", "an ACTS model"},
		{"ci.yml", "on: push\njobs:\n  a: {}\n", "a GitHub Actions workflow"},
		{"stdin", "A\tB\n10:30\tx\n11:00\ty\n", "a table"},
		{"s.txt", "A,B\n1,x\n1,y\n", "a table"},
		{"stdin", "| A | B |\n|---|---|\n| 1 | x |\n", "a table"},
		{"s.md", "<!-- plan -->\n| A | B |\n|---|---|\n| 1 | x |\n<br>", "a table"},
		{"stdin", `[{"A": 1}]`, "JSON"},
		{"s.md", "```mermaid\nstateDiagram-v2\n[*] --> A\n```\n", "a state machine"},
		{"r.rel", "", "a file of relations"},
	} {
		if got := open(t, c.name, c.content).Format(); got != c.format {
			t.Errorf("%s %q is %s, want %s", c.name, c.content, got, c.format)
		}
	}
}

func TestWhatIsNotReadIsRefusedInOneLine(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"pom.xml", "<?xml version=\"1.0\"?>\n<project>\n<a>1, 2</a>\n</project>\n", "XML"},
		{"s.csv", "<?xml version=\"1.0\"?>\n<a>\n<b/>\n</a>\n", "XML"},
		{"m.pict", "<!doctype html>\n<html><body>a: 1, 2</body></html>", "HTML"},
		{"door.xml", "<?xml version=\"1.0\"?>\n<!-- a door -->\n<scxml>\n</scxml>", "SCXML"},
		{"w.json", `{"models": [{"name": "a", "edges": [1]}, {"name": "b", "edges": []}]}`, "JSON"},
		{"package.json", `{"name": "x", "scripts": {"test": "go test"}}`, "JSON"},
		{"p.json", `{"about": "` + strings.Repeat("x", 200) + `", "people": [{"name": "a", "mail": "b"}]}`, "JSON"},
		{"m.pict", "{\n  \"a\": [1, 2],\n  \"b\": [3, 4]\n}\n", "JSON"},
		{"compose.yaml", "services:\n  web:\n    image: nginx\n", "YAML"},
		{"settings.yml", "name: shop\nport: 80\n", "YAML"},
		{"a.txt", "graph G {\n a -- b\n}\n", "DOT"},
		{"run.log", strings.Repeat("started: ok\n", 20), "plain text"},
		{"a.pdf", "%PDF-1.7\n", "PDF"},
		{"a.png", "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "binary"},
		{"notes.txt", prose, "plain text"},
		{"notes.pict", prose, "plain text"},
		{"notes.txt", "Dear Ann\nplease test the shop\n", "plain text"},
		{"notes.tsv", "These are the things that we must test\nand we must do it by Friday\n", "plain text"},
		{"main.c", "#include <stdio.h>\nint main() {\n\tputs(\"a\");\n\treturn 0;\n}\n", "source code"},
		{"a.py", "import os\n\ndef f(a, b):\n    return {'a': 1, 'b': 2}\n\nprint(f(1, 2))\n", "source code"},
	} {
		f := open(t, c.name, c.content)
		_, asModel := f.Model()
		_, asSuite := f.ModelWithSuite()
		for _, err := range []error{asModel, asSuite} {
			if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "\n") {
				t.Errorf("%s %.30q: got %.200v, want one line with %q", c.name, c.content, err, c.want)
			}
		}
	}
}

func TestCSVThatPICTWouldReadIsWhatTheCommandAsksFor(t *testing.T) {
	f := open(t, "stdin", "OS,Linux,macOS\nShell,bash,zsh\n")
	asModel, modelErr := f.Model()
	asSuite, suiteErr := f.ModelWithSuite()
	if modelErr != nil || suiteErr != nil || len(asModel.Model.Factors) != 2 || !asSuite.Inferred {
		t.Errorf("got %v, %v", modelErr, suiteErr)
	}
}

func TestASuiteOfOneColumnIsKnownByItsHeader(t *testing.T) {
	f := open(t, "stdin", "Browser\nChrome\n")
	if sheet, err := f.Table(table.Options{Columns: []string{"Browser"}}); err != nil || len(sheet.Rows) != 1 {
		t.Errorf("got %v, %v", sheet, err)
	}
	if _, err := f.Table(table.Options{Columns: []string{"OS"}}); err == nil {
		t.Error("other text was read as a suite")
	}
}

func TestRealModelsNeedNoExtension(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(modeltest.Shared(t, "corpus/real"), "*.pict"))
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if got := open(t, "stdin", string(data)); err != nil || got.Kind() != load.Factors {
			t.Errorf("%s is %s (%v)", path, got.Format(), err)
		}
	}
	if len(paths) == 0 {
		t.Error("no model was found")
	}
}

func FuzzOpen(f *testing.F) {
	f.Add("a.feature", "Feature: a\n Scenario Outline: b\n  Given <x>\n  Examples:\n  | x |\n  # c\n  | 1 |")
	f.Add("a.json", `[{"id": "T1", "values": {"a": 1}, "expected": null}]`)
	f.Add("", "A: 1, 2\n")
	f.Add("twice.csv", "A,a\n1,2\n")
	f.Fuzz(func(t *testing.T, name, content string) {
		m, err := open(t, name, content).Model()
		if err == nil && m.Suite != nil {
			_, _ = m.Suite.Rewrite(&m.Suite.Table)
		}
		if err == nil && m.Imported && m.Diagnostics.Err() != nil {
			t.Errorf("an imported model has errors: %v", m.Diagnostics)
		}
	})
}
