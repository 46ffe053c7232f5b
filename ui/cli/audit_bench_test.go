package cli_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pairlab/ui/cli"
)

// randomSuite writes a model of 100 factors with a few rules, and rows that obey them.
func randomSuite(b *testing.B, rows, values int) (modelPath, suitePath string) {
	const factors = 100
	var modelText, suiteText strings.Builder
	names, cells := make([]string, values), make([]string, factors)
	for v := range names {
		names[v] = fmt.Sprint("v", v)
	}
	for f := range cells {
		cells[f] = fmt.Sprint("F", f)
		fmt.Fprintf(&modelText, "%s: %s\n", cells[f], strings.Join(names, ", "))
	}
	modelText.WriteString(`IF [F0] = "v0" THEN [F1] = "v0"; IF [F1] = "v0" THEN [F2] = "v0";`)
	fmt.Fprintln(&suiteText, strings.Join(cells, ","))
	rng := rand.New(rand.NewPCG(1, 2))
	for range rows {
		for f := range cells {
			if cells[f] = names[rng.IntN(values)]; (f == 1 || f == 2) && cells[f-1] == "v0" {
				cells[f] = "v0"
			}
		}
		fmt.Fprintln(&suiteText, strings.Join(cells, ","))
	}
	modelPath, suitePath = filepath.Join(b.TempDir(), "model.pict"), filepath.Join(b.TempDir(), "suite.csv")
	for path, text := range map[string]string{modelPath: modelText.String(), suitePath: suiteText.String()} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			b.Fatal(err)
		}
	}
	return modelPath, suitePath
}

// BenchmarkAudit times the whole command, reading included.
func BenchmarkAudit(b *testing.B) {
	for _, size := range []struct{ rows, values int }{{10_000, 2}, {10_000, 5}, {10_000, 10}, {10_000, 20}, {100_000, 5}} {
		modelPath, suitePath := randomSuite(b, size.rows, size.values)
		for _, args := range [][]string{{"audit", modelPath, suitePath}, {"audit", suitePath}} {
			b.Run(fmt.Sprintf("rows=%d/values=%d/model=%t", size.rows, size.values, len(args) == 3), func(b *testing.B) {
				for b.Loop() {
					root := cli.Root()
					root.SetArgs(args)
					root.SetOut(io.Discard)
					root.SetErr(io.Discard)
					// With no model, the pairs that the rules exclude count as missing.
					if err := root.ExecuteContext(b.Context()); err != nil && err.Error() != "exit status 1" {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
