package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestCheckFindsEachKindOfFault(t *testing.T) {
	// A=0 with C=1 is excluded by the two rules only together.
	path := write(t, filepath.Join(t.TempDir(), "m.pict"), "A: 0, 1\nB: 0, 1\nC: 0, 1\nIF [A] = 0 THEN [B] = 0;\nIF [B] = 0 THEN [C] = 0;\n")
	for rows, want := range map[string]string{
		"000 100 110 111": "",
		"000 100 111":     "no row holds B=1, C=0",
		"100 110 111":     "no row holds A=0",
		"000 100 110 011": "row 4 breaks IF [A] = 0",
		"000 100 110 112": "row 4 has a cell that is no value",
	} {
		suite := "A\tB\tC\n"
		for row := range strings.FieldsSeq(rows) {
			suite += strings.Join(strings.Split(row, ""), "\t") + "\n"
		}
		for _, reachable := range []float64{0, 9} {
			c, err := newChecker("", path, 2, reachable)
			if err != nil {
				t.Fatal(err)
			}
			if _, err := c.check(t.Context(), []byte(suite)); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %q", rows, err, want)
			}
		}
	}
}

func TestHelpersAreLeftToTheSolver(t *testing.T) {
	// The helper is on if x1 is, and then x2 is on.
	path := write(t, filepath.Join(t.TempDir(), "m.cnf"), "c ind 1 2 0\np cnf 3 2\n-1 3 0\n-3 2 0\n")
	for rows, want := range map[string]string{
		"0\t0\n0\t1\n1\t1\n": "", "0\t0\n1\t1\n": "no row holds x1=0, x2=1", "0\t0\n1\t0\n": "row 2 breaks a rule",
	} {
		c, err := newChecker("", path, 2, 0)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := c.check(t.Context(), []byte("x1\tx2\n"+rows)); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", rows, err, want)
		}
	}
}

func TestFiguresComeFromTheTablesBesideTheFolder(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "peers.tsv"), "model\tstrength\ttool\trows\nreal/m.pict\t2\tpict\ttimeout\nreal/m.pict\t2\tfastca\t9\nreal/m.pict\t3\tfastca\t27\n")
	got, err := readFigures(filepath.Join(dir, "real", "m.pict"), 2)
	if want := (figures{fastCA: 9}); got != want || err != nil {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestSummaryTakesGeometricMeansAndReportsFailure(t *testing.T) {
	results := []result{
		{ours: outcome{status: passed, size: 10}, known: figures{best: 10}},
		{ours: outcome{status: passed, size: 40}, known: figures{best: 10}},
		{ours: outcome{status: timedOut}, known: figures{best: 10}},
	}
	var out strings.Builder
	err := summarize(&out, results)
	if want := "rows/best 2 2.000 2.500 4.000 0 1 1"; !strings.Contains(strings.Join(strings.Fields(out.String()), " "), want) || !errors.Is(err, errFailed) {
		t.Errorf("got %v and\n%s\nwant %s", err, &out, want)
	}
}

func TestAClaimNamesTheModelsThatBreakIt(t *testing.T) {
	results := []result{
		{name: "real/a.pict", job: job{strength: 2}, ours: outcome{status: passed, size: 10}, known: figures{best: 10}},
		{name: "real/b.pict", job: job{strength: 3}, ours: outcome{status: passed, size: 12}, known: figures{best: 10}},
		{name: "real/c.pict", job: job{strength: 3}, ours: outcome{status: passed, size: 12}},
	}
	for _, c := range []struct {
		claim claim
		want  string
	}{
		{each("", rowsToBest, atMost(1)), "missed 1 of 2, largest 1.2; not b t=3 (1.2)"},
		{onShare("", 50, rowsToBest, atMost(1)), "met 1 of 2, largest 1.2; not b t=3 (1.2)"},
		{overall("", geometricMean, rowsToBest, atMost(1.1)), "met 1.095 over 2 runs"},
		{each("", timeToPICT, atMost(1)), "not measured "},
	} {
		if verdict, figure := c.claim.judge(results); string(verdict)+" "+figure != c.want {
			t.Errorf("got %q and %q, want %q", verdict, figure, c.want)
		}
	}
}
