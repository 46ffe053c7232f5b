package metamorphic

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"pairlab/engine/run/process"
	"pairlab/model/relation"
)

const (
	parcels = "id\tfrom\tto\tkg\n9\tb\ta\t2\n10\ta\tc\t5\n11\tc\t\t2\n"
	onTable = `RUN "p" {hub}; CASE c FROM "t.tsv" WITH [hub] = "a";`
)

// echo prints its input, so that SAME fails on each change.
var echo fake = func(args []string, rows [][]string) process.Result { return prints(fmt.Sprint(args[1:], rows)) }

// followUps lists the new inputs that a relation makes of the parcels.
func followUps(t *testing.T, change string) (all []string) {
	plan, err := Load(t.Context(), relation.Parse(onTable+"RELATION r: "+change+" THEN SAME;"), beside(t, "t.tsv", parcels), 0)
	if err != nil {
		t.Fatal(err)
	}
	r := &run{Plan: plan}
	for _, trial := range r.trials(plan.program, plan.File.Checks[0]) {
		pair, err := trial.change.apply(t.Context(), trial.origin.Input, trial.change.row)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, fmt.Sprint(pair.New.settingValues(), pair.New.Table.Rows))
	}
	return all
}

func TestChanges(t *testing.T) {
	for change, wanted := range map[string][]string{
		"RENAME [id], [from], [to] WITH [hub]":  {"1", "[new4] [[73199 new5 new4 2] [731910 new4 new6 5] [731911 new6  2]]"},
		"DROP ROW":                              {"3", "[a] [[10 a c 5] [11 c  2]]"},
		"PERMUTE ROWS":                          {"5", "[a] [[9 b a 2] [11 c  2] [10 a c 5]]"},
		`ADD ROW WITH [id] = FRESH, [kg] = 0.5`: {"3", "[a] [[9 b a 2] [10 a c 5] [11 c  2] [73199 b a 0.5]]"},
		`SET [hub] = "z"`:                       {"1", "[z] [[9 b a 2] [10 a c 5] [11 c  2]]"},
		`SET [to] = "z"`:                        {"3", "[a] [[9 b z 2] [10 a c 5] [11 c  2]]"},
		"VARY [kg] UP":                          {"2", "[a] [[9 b a 5] [10 a c 5] [11 c  2]]"},
		"VARY [id] DOWN":                        {"3", "[a] [[9 b a 2] [9 a c 5] [11 c  2]]"},
		"STEP [kg] BY -0.1":                     {"3", "[a] [[9 b a 1.9] [10 a c 5] [11 c  2]]"},
	} {
		got := followUps(t, change)
		want(t, change, fmt.Sprint(len(got), " ", got[0]), strings.Join(wanted, " "))
		want(t, change+" repeats itself", len(slices.Compact(slices.Sorted(slices.Values(got)))), len(got))
	}
}

func TestWhatIsNeverTriedIsNotPassed(t *testing.T) {
	constant := fake(func([]string, [][]string) process.Result { return prints("1") })
	for text, skipped := range map[string]Result{
		onTable + `RELATION r: SET [hub] = "a" THEN SAME;`:                                                             {Unchanged: 1},
		onTable + `RELATION r: DROP ROW IF [kg] > 5 THEN SAME;`:                                                        {Unmet: 3},
		onTable + `RELATION r: DROP ROW IF OLD [output] = 2 THEN SAME;`:                                                {Unmet: 3},
		onTable + `RELATION r: DROP ROW IF NEW [output] = 2 THEN SAME;`:                                                {Unmet: 3},
		`RUN "p"; CASE c FROM "twins.tsv"; RELATION r: PERMUTE ROWS THEN SAME;`:                                        {Unchanged: 1},
		`RUN "p"; CASE c WITH [x] = 1; RELATION r: PERMUTE ROWS THEN SAME;`:                                            {},
		`RUN "p"; CASE c WITH [unused] = 1; RELATION r: STEP [unused] BY 1 THEN SAME;`:                                 {Unchanged: 1},
		`RUN "p" {Weight}; CASE c FROM MODEL "shipping.pict" SUITE "s.tsv"; RELATION r: STEP [Weight] BY 1 THEN SAME;`: {Forbidden: 1},
	} {
		report := examine(t, text, 0, Options{Execute: constant.execute},
			"t.tsv", parcels, "twins.tsv", "a\tb\n1\t2\n1\t2\n", "s.tsv", "Weight\tZone\tSpeed\tMember\n10\tworld\texpress\tno\n")
		skipped.Check = report.Results[0].Check
		want(t, text, report.Results[0], skipped)
		want(t, text, skipped.Verdict(), NotExercised)
		wantIn(t, report.Warnings.Error(), "a constant program would pass")
	}
}

func TestACrashOrATimeoutIsNeverSameAndNeverAKill(t *testing.T) {
	for why, bad := range map[string]process.Result{
		"exit status 3: boom": {Status: process.Failed, Reason: "exit status 3", Stdout: process.Output{Text: "1"},
			Stderr: process.Output{Text: "trace\nboom\n"}},
		"crashed":                      {Status: process.Crashed, Reason: "crashed"},
		"timed out after 10s":          {Status: process.TimedOut},
		"the output is not one number": prints("oops"),
		"over the limit":               {Status: process.Succeeded, Stdout: process.Output{Text: "1", Cut: true}},
	} {
		program := fake(func(args []string, _ [][]string) process.Result {
			if args[0] == "bad" {
				return bad
			}
			return prints("1")
		})
		const rest = `OUTPUT NUMBER; CASE c FROM "t.tsv"; RELATION r: PERMUTE ROWS THEN SAME; MUTANT m: RUN "bad";`
		report := examine(t, `RUN "bad";`+rest, 0, Options{Execute: program.execute}, "t.tsv", parcels)
		want(t, why, report.Results[0].Verdict(), Errored)
		want(t, why, report.Mutants[0].Fate(), NotJudged)
		wantIn(t, report.Results[0].Example.Why, why)
		report = examine(t, `RUN "good";`+rest, 0, Options{Execute: program.execute}, "t.tsv", parcels)
		want(t, why, report.Mutants[0].Fate(), Inconclusive)
	}
}

func TestACheckGivesUpOnAProgramThatHangs(t *testing.T) {
	hangs := fake(func(_ []string, rows [][]string) process.Result {
		if len(rows) < 50 {
			return process.Result{Status: process.TimedOut}
		}
		return prints("1")
	})
	report := examine(
		t,
		`RUN "p"; CASE c DRAW 1 TABLE OF 50 ROWS FROM MODEL "lessons.pict" KEY [id]; RELATION r: DROP ROW THEN SAME;`,
		0,
		Options{Execute: hangs.execute},
	)
	want(t, "errors and abandoned", [2]int{report.Results[0].Errors, report.Results[0].Abandoned}, [2]int{4, 46})
}

func TestAnUnstableProgramIsNoBrokenRelation(t *testing.T) {
	var runs atomic.Int32
	for _, from := range []int{3, 2} {
		// With 2, only the changed inputs waver.
		wavers := fake(func(_ []string, rows [][]string) process.Result {
			if len(rows) > from {
				return prints("0")
			}
			return prints(strconv.Itoa(int(runs.Add(1))))
		})
		result := examine(t, onTable+"RELATION r: DROP ROW THEN SAME;", 0, Options{Execute: wavers.execute}, "t.tsv",
			parcels).Results[0]
		want(t, "verdict", result.Verdict(), Errored)
		wantIn(t, result.Example.Why, "the program is unstable")
	}
}

func TestTheUsersOwnTransformation(t *testing.T) {
	program := fake(func(args []string, rows [][]string) process.Result {
		if args[0] != "double" {
			return prints(strconv.Itoa(len(rows)))
		}
		text := "id\tfrom\tto\tkg\n"
		for _, row := range slices.Concat(rows, rows) {
			text += strings.Join(row, "\t") + "\n"
		}
		return prints(text)
	})
	report := examine(t, onTable+`RELATION twice: TRANSFORM "double" THEN NEW [output] = 2 * OLD [output];
		RELATION same: TRANSFORM "double" THEN SAME;`, 0, Options{Execute: program.execute}, "t.tsv", parcels)
	want(t, "verdicts", verdicts(report.Results), "twice passed 0/1, same failed 1/1")
	want(t, "rows", [2]int{report.Results[1].Example.Old.Rows(), report.Results[1].Example.New.Rows()}, [2]int{1, 2})
}

func TestShrinkingKeepsThePreconditionAndTheChangedRow(t *testing.T) {
	example := examine(t, onTable+"RELATION r: DROP ROW IF ROWS >= 2 AND [kg] = 5 THEN SAME;", 0,
		Options{Execute: echo.execute}, "t.tsv", parcels).Results[0].Example
	want(t, "rows", example.Old.Rows(), 2)
	want(t, "the dropped row", example.Old.Table.Rows[example.Row][0], "10")
}

func TestShrinkingFindsExactlyTheRowsThatMatter(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		size := rapid.IntRange(1, 60).Draw(rt, "size")
		guilty := rapid.SliceOfNDistinct(rapid.IntRange(1, size), 1, min(size, 4), rapid.ID).Draw(rt, "guilty")
		program := fake(func(args []string, rows [][]string) process.Result {
			all := !slices.ContainsFunc(guilty, func(n int) bool {
				return !slices.ContainsFunc(rows, func(row []string) bool { return row[0] == strconv.Itoa(n) })
			})
			return prints(strconv.FormatBool(all && args[1] == "z"))
		})
		table := "id\tx\n"
		for n := range size {
			table += strconv.Itoa(n+1) + "\tx\n"
		}
		example := examine(t, onTable+`RELATION r: SET [hub] = "z" THEN SAME;`, 0, Options{Execute: program.execute, Jobs: 1},
			"t.tsv", table).Results[0].Example
		if slices.Sort(guilty); fmt.Sprint(example.Old.Table.Cells(0)) != fmt.Sprint(guilty) {
			rt.Fatalf("shrunk to %v", example.Old.Table.Cells(0))
		}
	})
}

func TestATableKeepsItsFormat(t *testing.T) {
	for content, wanted := range map[string]string{
		"t.csv:id;note\r\n1;=x\r\n":         "id;note\r\n73191;=x\r\n",
		`t.json:[{"id": 1, "note": "007"}]`: `{"id": 73191, "note": "007"}`,
	} {
		name, data, _ := strings.Cut(content, ":")
		stdin := func(c process.Command, _ context.Context) process.Result { return prints(strconv.Itoa(len(c.Stdin))) }
		report := examine(t, `RUN "p"; CASE c FROM "`+name+`"; RELATION r: RENAME [id] THEN SAME;`, 0, Options{Execute: stdin},
			name, data)
		wantIn(t, string(report.Results[0].Example.New.Data), wanted)
	}
}

func TestADrawnTableHasTheModelsValuesAsTheyAre(t *testing.T) {
	const columns = "op: -x, y\nn: -5, 2.5\ncode: 1, 007\nok: true, false\n[op] = \"-x\" AND [n] < 0 AND [code] = 1 AND " +
		"[ok] = \"true\";"
	for format, wanted := range map[string]string{
		"TSV": "-x\t-4\t1\ttrue", "CSV": "\n-x,-4,1,true", "JSON": `{"op": "-x", "n": -4, "code": "1", "ok": true}`,
	} {
		stdin := func(c process.Command, _ context.Context) process.Result { return prints(string(c.Stdin)) }
		text := `RUN "p"; CASE c DRAW 1 TABLE OF 1 ROW FROM MODEL "m.pict" AS ` + format +
			"; RELATION r: STEP [n] BY 1 THEN SAME;"
		wantIn(t, string(examine(t, text, 0, Options{Execute: stdin}, "m.pict", columns).Results[0].Example.New.Data), wanted)
	}
}

func TestAProgramGetsANewCellWithNoGuardAgainstFormulas(t *testing.T) {
	report := examine(t, onTable+`RELATION r: SET [to] = "-x" THEN SAME;`, 0, Options{Execute: echo.execute}, "t.tsv", parcels)
	wantIn(t, string(report.Results[0].Example.New.Data), "\t-x\t")
}

func TestLoadingNamesWhatIsMissing(t *testing.T) {
	for text, wanted := range map[string]string{
		`RUN "p" {hob}; CASE c WITH [hub] = 1;`: "1:9: {hob} names a setting that no case has; " +
			"the nearest is {hub}",
		`RUN "p" {hub}; CASE c WITH [hub] = 1; CASE d WITH [x]=1;`: "1:9: the case d has no setting hub",
		`RUN "p" {input}; CASE c WITH [hub] = 1;`:                  "1:9: the case c has no table for {input}",
		`RUN "p --fast {hub}"; CASE c WITH [hub] = 1;`: "1:5: no program is named p --fast {hub}; " +
			"there is no shell to split it, so give each argument quotes",
		`RUN "p"; OUTPUT NUMBER [hub]; CASE c FROM "clean.tsv";`:    "for the output, write OLD [hub] or NEW [hub]",
		`RUN "p"; CASE c FROM "gone.tsv";`:                          "1:10: open gone.tsv",
		`RUN "p"; CASE c FROM "clean.tsv";`:                         "no case has a column or setting [hub]",
		`RUN "p"; CASE c FROM MODEL "shipping.pict" SUITE "s.tsv";`: "s.tsv:2: this is not a whole, valid row",
	} {
		_, err := Load(t.Context(), relation.Parse(text+"RELATION r: VARY [hub] THEN SAME;"),
			beside(t, "s.tsv", "Weight\tZone\tSpeed\tMember\n20\tworld\texpress\tno\n"), 0)
		wantIn(t, fmt.Sprint(err), wanted)
	}
}

func TestStoppingEndsTheRun(t *testing.T) {
	plan, err := Load(t.Context(), relation.Parse(sampleText(t, "term.rel")), beside(t), 0)
	if err != nil {
		t.Fatal(err)
	}
	for last := 1; last < 60; last += 7 {
		ctx, stop := context.WithCancel(t.Context())
		report, err := plan.Run(ctx, Options{Execute: builtIn, Progress: func(p Progress) {
			if p.Runs == last {
				stop()
			}
		}})
		if ctx.Err() != nil && (report != nil || !errors.Is(err, context.Canceled)) {
			t.Errorf("stopped after %d runs: %v", last, err)
		}
		stop()
	}
}
