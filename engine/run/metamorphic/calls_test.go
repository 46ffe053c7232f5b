package metamorphic

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pairlab/engine/run/process"
	"pairlab/model/relation"
)

func TestAListedExitStatusIsAnAnswer(t *testing.T) {
	for _, c := range []struct{ output, stdout, stderr, verdict, why string }{
		{"TEXT", "found", "", "error", "end OUTPUT with EXIT 0, 1"},
		{"TEXT EXIT 0, 2", "found", "", "error", "exit status 1"},
		{"TEXT EXIT 0, 1", "found", "1 finding", "failed", "exit status went from 1 to 0"},
		{"TEXT EXIT 0, 1 IGNORE [exit status]", "found", "", "passed", ""},
		{"TEXT EXIT 0, 1 IGNORE [exit status]", "", "", "passed", ""},
		{"TEXT EXIT 0, 1 IGNORE [exit status]", "", "Traceback\nKeyError", "error", "exit status 1: KeyError"},
	} {
		program := fake(func(args []string, _ [][]string) process.Result {
			ran := prints(c.stdout)
			if args[1] == "a" {
				ran.Status, ran.ExitCode, ran.Reason, ran.Stderr.Text = process.Failed, 1, "exit status 1", c.stderr
			}
			return ran
		})
		result := examine(t, onTable+"OUTPUT "+c.output+`; RELATION r: SET [hub] = "z" THEN SAME;`, 0,
			Options{Execute: program.execute}, "t.tsv", parcels).Results[0]
		if want(t, fmt.Sprint(c), string(result.Verdict()), c.verdict); result.Example != nil {
			wantIn(t, result.Example.Why, c.why)
		}
	}
}

func TestOutputsPastTheRoomInMemoryAreJudgedAlike(t *testing.T) {
	padding := strings.Repeat("x", heldOutput/4)
	program := fake(func(_ []string, rows [][]string) process.Result {
		return prints(fmt.Sprint(padding, slices.IndexFunc(rows, func(row []string) bool { return row[0] == "9" }) == 2))
	})
	report := examine(t, onTable+`CASE d FROM "t.tsv" WITH [hub] = "b"; RELATION r: PERMUTE ROWS THEN SAME;`, 0,
		Options{Execute: program.execute, Jobs: 1}, "t.tsv", parcels)
	want(t, "verdicts", verdicts(report.Results), "r failed 4/10")

	s, held := spool{folder: t.TempDir()}, 0
	for range 6 {
		kept, err := s.keep(padding)
		if text, again := kept.read(); err != nil || again != nil || text != padding {
			t.Fatal(err, again, len(text))
		}
		held += len(kept.text)
	}
	want(t, "bytes in memory", held, heldOutput)
}

func TestADifferenceOfOrderAloneIsPointedOut(t *testing.T) {
	ids := fake(func(_ []string, rows [][]string) process.Result {
		text := ""
		for _, row := range rows {
			text += row[0] + "\n"
		}
		return prints(text)
	})
	for rest, hint := range map[string]string{
		"RELATION r: PERMUTE ROWS THEN SAME;":                     "write OUTPUT LINES [output] UNORDERED.",
		"OUTPUT LINES [ids]; RELATION r: PERMUTE ROWS THEN SAME;": "add UNORDERED [ids] to OUTPUT.",
		"OUTPUT LINES [ids]; RELATION r: DROP ROW THEN SAME;":     "",
	} {
		_, got, _ := strings.Cut(examine(t, onTable+rest, 0, Options{Execute: ids.execute}, "t.tsv",
			parcels).Results[0].Example.Hint, "does not matter, ")
		want(t, rest, got, hint)
	}
}

func TestAWordThatTheModelLacksIsWarnedOf(t *testing.T) {
	text := strings.NewReplacer(`SET [Member] = "yes"`, `SET [Member] = "yse"`, `[Weight] = 5`, `[Weight] = 7`, `"europe"`,
		`"Europe"`).Replace(sampleText(t, "shipping.rel"))
	warnings := examine(t, text, 0, Options{Only: []string{"overseas"}}).Warnings
	want(t, "warnings", len(warnings), 1)
	wantIn(t, warnings.Error(), `"yse" is not one of the model's values of Member; did you mean yes?`)
}

func TestAFieldThatIsNamedInVainIsExplained(t *testing.T) {
	program := fake(func([]string, [][]string) process.Result { return prints(`{"ids": [1], "took": {"ms": 2}}`) })
	try := func(output, check string) *Report {
		return examine(t, onTable+"OUTPUT JSON "+output+"; ANCHOR c THEN "+check+";", 0, Options{Execute: program.execute},
			"t.tsv", parcels)
	}
	want(t, "warnings", len(try("UNORDERED [ids] IGNORE [took.ms]", "SIZE [ids] = 1").Warnings), 0)
	wantIn(t, try("UNORDERED [idz]", "SIZE [ids] = 1").Warnings.Error(), "no output had the field [idz]; did you mean ids?")
	wantIn(t, try("IGNORE [elapsed]", "SIZE [ids] = 1").Warnings.Error(),
		"no output had the field [elapsed]; choose from ids and took")
	wantIn(t, try("", "[penalty] = 1").Results[0].Example.Why, "no such field; choose from ids and took")
}

func TestATableThatCannotBeWrittenIsNoInterruption(t *testing.T) {
	plan, err := Load(t.Context(), relation.Parse(`RUN "p" {input}; CASE c FROM "clean.tsv"; RELATION r: DROP ROW THEN SAME;`),
		beside(t), 0)
	if err != nil {
		t.Fatal(err)
	}
	_, err = plan.Run(t.Context(), Options{Jobs: 1, Execute: func(c process.Command, _ context.Context) process.Result {
		return prints(fmt.Sprint(os.RemoveAll(filepath.Dir(c.Args[1]))))
	}})
	if !errors.Is(err, fs.ErrNotExist) || errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
