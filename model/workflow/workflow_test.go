package workflow_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/model/export"
	"pairlab/model/suite"
	"pairlab/model/workflow"
)

type job = map[string]any

func inJob(matrix string) string {
	return "on: push\njobs:\n  test:\n    strategy:\n      matrix:" + strings.ReplaceAll("\n"+matrix, "\n", "\n        ") + "\n"
}

func read(t rapid.TB, matrix string) (*workflow.Matrix, *model.Model) {
	t.Helper()
	m, err := workflow.Read(inJob(matrix), "")
	if err != nil {
		t.Fatal(err)
	}
	source, err := m.Source()
	if err != nil {
		t.Fatal(err)
	}
	return m, source.Model
}

func jobsOf(t rapid.TB, s export.Suite) []job {
	t.Helper()
	var matrix struct{ Include []job }
	data, err := s.Bytes(export.GitHubMatrix)
	if err != nil || json.Unmarshal(data, &matrix) != nil {
		t.Fatalf("%s: %v", data, err)
	}
	return matrix.Include
}

func text(v any) string {
	data, _ := json.Marshal(v)
	return string(data)
}

func TestJobsAreThoseOfGitHub(t *testing.T) {
	for matrix, want := range map[string]string{
		// Later entries overwrite added keys, and never extend an added job.
		"size: [s, l]\nink: [red, blue]\ninclude: [{paper: a4}, {paper: a3, ink: red}, {size: s, fold: true}, {size: xl}, {size: xl, ink: red}]": `[
			{"size":"s","ink":"red","paper":"a3","fold":true}, {"size":"s","ink":"blue","paper":"a4","fold":true},
			{"size":"l","ink":"red","paper":"a3"}, {"size":"l","ink":"blue","paper":"a4"}, {"size":"xl"}, {"size":"xl","ink":"red"}]`,
		// An object is matched by the keys that are named, a text in any letter case, and '20' is 20.
		"cc: [{name: gcc, v: 12}, {name: clang}]\nnode: [20, '22']\nexclude: [{cc: {name: GCC}, node: '20'}, {cc: {name: clang}, Node: 22}]": `[
			{"cc":{"name":"gcc","v":12},"node":"22"}, {"cc":{"name":"clang"},"node":20}]`,
		"os: [a, b]\nv: [1]\nexclude: [{os: b}]\ninclude: [{os: b, v: 1, slow: yes}]": `[{"os":"a","v":1}, {"os":"b","v":1,"slow":"yes"}]`,
		"include: [{os: a, to: x}, {os: a, to: y}, {os: b}]":                          `[{"os":"a","to":"x"}, {"os":"a","to":"y"}, {"os":"b"}]`,
		"v: [3.10, '3.10', 010, 1_0, '', null, 'false', False, [a], 2024-01-31]": `[
			{"v":3.1},{"v":"3.10"},{"v":10},{"v":"1_0"},{"v":""},{"v":null},{"v":"false"},{"v":false},{"v":["a"]},{"v":"2024-01-31"}]`,
		"a: &both [x]\nb: *both\ninclude: [{a: x, key: '${{ secrets.K }}'}]": `[{"a":"x","b":"x","key":"${{ secrets.K }}"}]`,
	} {
		var wanted []job
		if err := json.Unmarshal([]byte(want), &wanted); err != nil {
			t.Fatal(err)
		}
		m, built := read(t, matrix)
		if diff := cmp.Diff(wanted, jobsOf(t, export.Suite{Table: m.Jobs(), Model: built, Matrix: m})); diff != "" {
			t.Errorf("%s\n%s", matrix, diff)
		}
	}
}

func TestRefusalsAreOneLine(t *testing.T) {
	const several = "jobs:\n  a: {strategy: {matrix: {x: [1]}}}\n  b: {strategy: {matrix: {x: [2]}}}\n"
	for yaml, want := range map[string]string{
		inJob("${{ fromJSON(needs.a.outputs.m) }}"):    "6:9: the matrix is built by an expression",
		inJob("os: ${{ fromJSON(inputs.os) }}"):        "built by an expression",
		inJob("os: [a]\ninclude: ${{ inputs.more }}"):  "built by an expression",
		inJob("os: [a]\nexclude: [{os: '${{ x }}'}]"):  "built by an expression",
		"jobs:\n  a:\n    strategy: ${{ inputs.s }}\n": "built by an expression",
		inJob("os: [a]\nexclude: [{node: 1}]"):         "exclude names node",
		inJob("os: [a]\nexclude: [{os: a}]"):           "has no jobs",
		inJob("os: a"):                                 "os is not a list",
		inJob("os: [a]\nOS: [b]"):                      "the key OS is here twice",
		inJob("os: &loop [*loop]"):                     "too deeply nested",
		inJob("os: [a"):                                "the YAML is broken",
		"jobs:\n  a:\n    runs-on: x\n":                "no job of this workflow has a matrix",
		several:                                        "2 jobs have a matrix (a, b); choose one with --job",
	} {
		if _, err := workflow.Read(yaml, ""); err == nil || !strings.Contains(err.Error(), want) ||
			strings.Contains(err.Error(), "\n") {
			t.Errorf("%s\ngot %v, want %s", yaml, err, want)
		}
	}
	if m, err := workflow.Read(several, "b"); err != nil || m.Jobs().Rows[0][0] != "2" {
		t.Errorf("--job b: %v", err)
	}
}

// naiveJobs follows GitHub's docs step by step.
func naiveJobs(lists map[string][]any, exclude, include []job) []job {
	agrees := func(j, entry job) bool {
		return !slices.ContainsFunc(slices.Collect(maps.Keys(entry)),
			func(k string) bool { return lists[k] != nil && j[k] != entry[k] })
	}
	var jobs, added []job
	if len(lists) > 0 {
		jobs = []job{{}}
	}
	for key, values := range lists {
		var longer []job
		for _, j := range jobs {
			for _, v := range values {
				longer = append(longer, maps.Clone(j))
				longer[len(longer)-1][key] = v
			}
		}
		jobs = longer
	}
	jobs = slices.DeleteFunc(jobs, func(j job) bool {
		return slices.ContainsFunc(exclude,
			func(e job) bool { return agrees(j, e) })
	})
	for _, entry := range include {
		matched := false
		for _, j := range jobs {
			if agrees(j, entry) {
				maps.Copy(j, entry)
				matched = true
			}
		}
		if !matched {
			added = append(added, entry)
		}
	}
	return append(jobs, added...)
}

func TestASmallerMatrixHasTheSamePairsAndNoNewJob(t *testing.T) {
	// No two of these are equal to GitHub, and each is awkward in PICT.
	values := []any{"", "3.10", "3.1", 20.0, true, "a, b", "~1", `say "x"`, "x (3)", "*", " pad "}
	rapid.Check(t, func(t *rapid.T) {
		lists, matrix := map[string][]any{}, job{}
		keys := []string{"os", "node-version", "db", "id"}[:rapid.IntRange(0, 4).Draw(t, "lists")]
		for _, key := range keys {
			lists[key] = rapid.SliceOfNDistinct(rapid.SampledFrom(values), 1, 3, text).Draw(t, key)
			matrix[key] = lists[key]
		}
		entries := func(name string, keys []string) (all []job) {
			for range min(len(keys), rapid.IntRange(0, 4).Draw(t, name)) {
				entry := job{}
				for _, key := range rapid.SliceOfN(rapid.SampledFrom(keys), 1, 4).Draw(t, "keys") {
					entry[key] = rapid.SampledFrom(append(slices.Repeat(lists[key], 9), values...)).Draw(t, "value")
				}
				all = append(all, entry)
			}
			matrix[name] = all
			return all
		}
		want := naiveJobs(lists, entries("exclude", keys), entries("include", append(keys, "extra", "flag")))
		if len(want) == 0 {
			t.Skip()
		}
		m, built := read(t, text(matrix))
		sorted := func(jobs []job) (texts []string) {
			for _, j := range jobs {
				texts = append(texts, text(j))
			}
			return slices.Sorted(slices.Values(texts))
		}
		if diff := cmp.Diff(sorted(want), sorted(jobsOf(t, export.Suite{Table: m.Jobs(), Model: built, Matrix: m}))); diff != "" {
			t.Fatal(diff)
		}

		problem, err := engine.Compile(t.Context(), built, model.DefaultStrength)
		if err != nil {
			t.Fatal(err)
		}
		options := engine.Options{Effort: engine.Quick}
		if kept := m.Kept(); kept != nil {
			options.Keep = suite.Read(built, kept).Values()
		}
		found, err := problem.Generate(t.Context(), options)
		if err != nil || len(found.Rejected) > 0 {
			t.Fatalf("%v, rejected %v", err, found)
		}
		smaller := jobsOf(t, export.Suite{Table: built.Table(found.Rows), Model: built, Matrix: m})
		for _, j := range sorted(smaller) {
			if !slices.Contains(sorted(want), j) {
				t.Fatalf("%s is a new job", j)
			}
		}
		if diff := cmp.Diff(pairsOf(want, keys), pairsOf(smaller, keys)); diff != "" {
			t.Fatal(diff)
		}
	})
}

func pairsOf(jobs []job, keys []string) map[string]bool {
	pairs := map[string]bool{}
	for _, j := range jobs {
		for i, a := range keys {
			for _, b := range keys[i:] {
				pairs[fmt.Sprint(a, text(j[a]), b, text(j[b]))] = true
			}
		}
	}
	return pairs
}

func FuzzRead(f *testing.F) {
	f.Add(inJob("os: [a, {b: [1]}]\nv: &v [3.10, '']\nw: *v\nexclude: [{os: a, v: ''}]\n" +
		"include: [{os: c, x: 1}, {os: a, v: 3.1, y: ~}]"))
	f.Fuzz(func(t *testing.T, yaml string) {
		m, err := workflow.Read(yaml, "")
		if err != nil {
			return
		}
		if jobs := m.WithExtraKeys(m.Jobs()); len(jobs.Rows) != m.Size() {
			t.Errorf("%d rows for %d jobs", len(jobs.Rows), m.Size())
		}
		m.Kept()
		_, _ = m.Source()
	})
}
