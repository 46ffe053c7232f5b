package metamorphic

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pairlab/engine/run/process"
	"pairlab/model/relation"
	"pairlab/samples"
	"pairlab/samples/programs"
)

// builtIn runs "pairlab sample ..." without a process.
func builtIn(c process.Command, _ context.Context) process.Result {
	var stdout, stderr strings.Builder
	if programs.Main(c.Args[2:], nil, &stdout, &stderr) != 0 {
		return process.Result{Status: process.Failed, Reason: stderr.String()}
	}
	return prints(stdout.String())
}

func prints(stdout string) process.Result {
	return process.Result{Status: process.Succeeded, Stdout: process.Output{Text: stdout}}
}

// fake is a program that is given its arguments, and its table's rows on stdin.
type fake func(args []string, rows [][]string) process.Result

func (f fake) execute(c process.Command, _ context.Context) process.Result {
	var rows [][]string
	for line := range strings.Lines(string(c.Stdin)) {
		rows = append(rows, strings.Split(strings.TrimSuffix(line, "\n"), "\t"))
	}
	return f(c.Args, rows[min(len(rows), 1):])
}

func sampleText(t testing.TB, name string) string {
	data, err := fs.ReadFile(samples.FS, "relations/"+name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// beside is the samples' folder with more files, given as name, content, name, content.
func beside(t testing.TB, more ...string) Place {
	files := fstest.MapFS{}
	for _, name := range []string{"clean.tsv", "clash.tsv", "shipping.pict", "lessons.pict"} {
		more = append(more, name, sampleText(t, name))
	}
	for pair := range slices.Chunk(more, 2) {
		files[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return Place{FS: files}
}

func examine(t testing.TB, text string, seed uint64, o Options, files ...string) *Report {
	t.Helper()
	plan, err := Load(t.Context(), relation.Parse(text), beside(t, files...), seed)
	if err != nil {
		t.Fatal(err)
	}
	if o.Execute == nil {
		o.Execute = builtIn
	}
	report, err := plan.Run(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// verdicts words each result as "name verdict failed/tried".
func verdicts(results []Result) string {
	var words []string
	for _, r := range results {
		words = append(words, fmt.Sprintf("%s %s %d/%d", r.Check.Name, r.Verdict(), r.Failed, r.Tried()))
	}
	return strings.Join(words, ", ")
}

func want[T comparable](t testing.TB, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Errorf("%s: got %v, want %v", what, got, wanted)
	}
}

func wantIn(t testing.TB, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Errorf("%q lacks %q", text, part)
	}
}

// seen is all that a program can see of a call.
func seen(c process.Command) string {
	args := slices.Clone(c.Args)
	if data, err := os.ReadFile(args[len(args)-1]); err == nil {
		args[len(args)-1] = string(data)
	}
	return fmt.Sprintf("%q %s", args, c.Stdin)
}
