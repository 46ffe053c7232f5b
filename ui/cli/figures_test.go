package cli_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"pairlab/ui/cli"
	"pairlab/ui/workbench/factors"
	"pairlab/ui/workbench/screentest"
)

// figures are what every front end says of one model and suite.
type figures struct {
	Rows, Covered, Missing, Impossible, Reachable int
	Bound                                         struct{ Rows int }
}

// outputOf runs a command whose exit status is a finding, and so no reason to stop.
func outputOf(args ...string) []byte {
	var out bytes.Buffer
	root := cli.Root()
	root.SetArgs(args)
	root.SetOut(&out)
	root.SetErr(io.Discard)
	_ = root.Execute()
	return out.Bytes()
}

func figuresOfCommand(t *testing.T, args ...string) (f figures) {
	t.Helper()
	if err := json.Unmarshal(outputOf(append(args, "--json")...), &f); err != nil {
		t.Fatalf("%v: %v", args, err)
	}
	return f
}

func fileIn(t testing.TB, folder, name, content string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// randomModelAndSuite gives rules that v0 always obeys, and rows that may break them,
// have blanks or unknown values, or be headings.
func randomModelAndSuite(random *rand.Rand) (modelText, suiteText string, tests int) {
	var m, s strings.Builder
	sizes := make([]int, 3+random.IntN(3))
	s.WriteString("ID")
	for f := range sizes {
		sizes[f] = 2 + random.IntN(2)
		fmt.Fprintf(&m, "F%d: %s\n", f, strings.Join([]string{"v0", "v1", "v2"}[:sizes[f]], ", "))
		fmt.Fprintf(&s, ",F%d", f)
	}
	for range random.IntN(5) {
		two := random.Perm(len(sizes))
		fmt.Fprintf(&m, "IF [F%d] = \"v1\" THEN [F%d] <> \"v%d\";\n", two[0], two[1], 1+random.IntN(sizes[two[1]]-1))
	}
	s.WriteString(",Status\n")
	tests = 2 + random.IntN(12)
	for row := range tests {
		if random.IntN(8) == 0 {
			s.WriteString("More tests" + strings.Repeat(",", len(sizes)+1) + "\n")
		}
		fmt.Fprintf(&s, "T%d", row+1)
		for _, size := range sizes {
			cell := fmt.Sprint("v", random.IntN(size))
			if odd := random.IntN(30); odd < 2 {
				cell = []string{"", "other"}[odd]
			}
			s.WriteString("," + cell)
		}
		s.WriteString("," + []string{"pass", "fail", ""}[random.IntN(3)] + "\n")
	}
	return m.String(), s.String(), tests
}

var markup = regexp.MustCompile(`(\s*<[^>]*>)+\s*`)

func TestTheCommandsTheReportAndTheWorkbenchGiveTheSameFigures(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	for seed := range uint64(20) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			modelText, suiteText, tests := randomModelAndSuite(rand.New(rand.NewPCG(seed, 0)))
			t.Log("\n" + modelText + suiteText)
			folder := t.TempDir()
			modelPath, suitePath := fileIn(t, folder, "m.pict", modelText), fileIn(t, folder, "s.csv", suiteText)

			audit := figuresOfCommand(t, "audit", modelPath, suitePath)
			if audit.Rows != tests || audit.Bound.Rows == 0 || audit.Covered+audit.Missing != audit.Reachable {
				t.Fatalf("audit says %+v of %d tests", audit, tests)
			}
			ofModel := figures{Impossible: audit.Impossible, Reachable: audit.Reachable, Bound: audit.Bound}
			if check := figuresOfCommand(t, "check", modelPath); check != ofModel {
				t.Errorf("check says %+v, and audit %+v", check, audit)
			}

			reportPath := filepath.Join(folder, "r.html")
			outputOf("report", modelPath, suitePath, "-o", reportPath)
			page, _ := os.ReadFile(reportPath) // a missing page lacks every figure
			report := markup.ReplaceAllString(string(page), " ")
			for _, want := range []string{
				fmt.Sprintf(" %d rows ", audit.Rows),
				fmt.Sprintf(" %d/%d pairs ", audit.Covered, audit.Reachable),
				fmt.Sprintf(" %d missing, %d impossible", audit.Missing, audit.Impossible),
				fmt.Sprintf("No suite has fewer than %d rows", audit.Bound.Rows),
			} {
				if !strings.Contains(report, want) {
					t.Errorf("the report lacks %q", want)
				}
			}

			screen := screentest.Open(t, factors.Open, 120, 36, modelPath, suitePath)
			for _, keys := range [][]string{nil, {"4", "space", "u"}} {
				screen.Press(keys...)
				for name, want := range map[string]int{
					"rows": audit.Rows, "bound": audit.Bound.Rows,
					"pairs.covered": audit.Covered, "pairs.missing": audit.Missing, "pairs.impossible": audit.Impossible,
				} {
					if got := screen.Figure(name); got != fmt.Sprint(want) {
						t.Errorf("after the keys %v the workbench has %s = %q, and audit %d", keys, name, got, want)
					}
				}
			}
		})
	}
}
