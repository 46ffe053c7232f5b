package metamorphic

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"pairlab/engine/run/process"
)

func TestTheCorrectCheckerPassesItsAnchorsEveryOrderAndTheRenaming(t *testing.T) {
	report := examine(t, sampleText(t, "timetable.rel"), 0, Options{})
	want(t, "verdicts", verdicts(report.Results),
		"clean passed 0/1, clash passed 0/1, order passed 0/10, names passed 0/2, fewer passed 0/6")
	want(t, "all well", report.AllWell(), true)
}

func TestEachMutantIsKilledByOneCheckAlone(t *testing.T) {
	report := examine(t, sampleText(t, "timetable.rel"), 0, Options{})
	constant, neighbours, alwaysA := report.Mutants[0], report.Mutants[1], report.Mutants[2]
	want(t, "constant", verdicts(constant.Results),
		"clean passed 0/1, clash failed 1/1, order passed 0/10, names passed 0/2, fewer passed 0/6")
	want(t, "neighbours", verdicts(neighbours.Results),
		"clean passed 0/1, clash passed 0/1, order failed 2/10, names passed 0/2, fewer passed 0/6")
	want(t, "always-a", verdicts(alwaysA.Results),
		"clean passed 0/1, clash passed 0/1, order passed 0/10, names failed 1/2, fewer passed 0/6")

	order, names := neighbours.Results[2].Example, alwaysA.Results[3].Example
	want(t, "orders", fmt.Sprint(order.Old.Table.Cells(0), order.New.Table.Cells(0)), "[L1 L2 L3] [L1 L3 L2]")
	want(t, "new output", order.NewOutput.String(), "{rooms: 0, teachers: 0, penalty: 5, clashes: []}")
	want(t, "rows", fmt.Sprint(names.Old.Table.Cells(0)), "[L1 L3]")
}

func TestRenamingWithoutThePreferenceTakesTheScoreFrom5To0(t *testing.T) {
	report := examine(t, sampleText(t, "preference.rel"), 0, Options{})
	want(t, "verdicts", verdicts(report.Results), "clean passed 0/1, names failed 1/1")
	want(t, "why", report.Results[1].Example.Why, "penalty went from 5 to 0; expected SAME")
	wantIn(t, report.Results[1].Example.Hint, "add WITH [prefer]")
}

func TestTheNeighboursMutantShrinksFrom200RowsTo3(t *testing.T) {
	const mutant = `RUN "pairlab" "sample" "timetable" "--prefer" "A" {input}; OUTPUT JSON UNORDERED [clashes]; RELATION order: PERMUTE ROWS THEN %s;
		MUTANT neighbours: RUN "pairlab" "sample" "timetable" "--bug" "neighbours" "--prefer" "A" {input};`
	oneClash := "id\troom\tteacher\tslot\tday\n"
	for row := range 200 {
		oneClash += fmt.Sprintf("L%d\tP\tB\t%d\t1\n", row, row-row/117)
	}
	for _, cases := range []string{`CASE c DRAW 1 TABLE OF 200 ROWS FROM MODEL "lessons.pict" KEY [id];`,
		`CASE c FROM "one.tsv";`} {
		for seed, then := range []string{"SAME", "SAME", "SAME [rooms]", "SAME [rooms]"} {
			report := examine(t, fmt.Sprintf(mutant, then)+cases, uint64(seed), Options{}, "one.tsv", oneClash)
			want(t, "the program", verdicts(report.Results), "order passed 0/23")
			example := report.Mutants[0].Results[0].Example
			want(t, "rows", [2]int{example.Case.Rows(), example.Old.Rows()}, [2]int{200, 3})
		}
	}
}

func TestTheShippingVerdicts(t *testing.T) {
	report := examine(t, sampleText(t, "shipping.rel"), 0, Options{})
	for i, verdict := range []Verdict{Passed, Passed, Passed, NotExercised} {
		want(t, report.Results[i].Check.Name, report.Results[i].Verdict(), verdict)
	}
	want(t, "steps to 20 kg for the world are skipped", report.Results[1].Forbidden > 0, true)
	want(t, "typo is killed by", fmt.Sprint(report.Mutants[0].KilledBy()), "[heavier]")
	want(t, "all well", report.AllWell(), false)
	example := report.Mutants[0].Results[1].Example
	want(t, "change", slices.Contains([]string{"Weight from 5 to 20", "Weight from 10 to 20"}, example.Change), true)
	want(t, "simplified", strings.Join(example.New.settingValues(), " "), "20 home standard no")
}

// recorded gives how often each input was run.
func recorded(t *testing.T, text string, seed uint64, jobs int) (*Report, map[string]int) {
	var mu sync.Mutex
	runs := map[string]int{}
	return examine(t, text, seed, Options{Jobs: jobs, Execute: func(c process.Command, ctx context.Context) process.Result {
		mu.Lock()
		runs[seen(c)]++
		mu.Unlock()
		return builtIn(c, ctx)
	}}), runs
}

func TestTheSeedAloneDecidesWhatIsRun(t *testing.T) {
	text := sampleText(t, "term.rel")
	_, serial := recorded(t, text, 7, 1)
	_, parallel := recorded(t, text, 7, 8)
	_, other := recorded(t, text, 8, 8)
	want(t, "the same runs on 1 job and on 8", fmt.Sprint(serial) == fmt.Sprint(parallel), true)
	want(t, "the same runs under another seed", fmt.Sprint(serial) == fmt.Sprint(other), false)
}

func TestNoInputIsRunTwiceExceptForStability(t *testing.T) {
	for _, name := range []string{"timetable.rel", "shipping.rel", "term.rel"} {
		report, runs := recorded(t, sampleText(t, name), 0, 8)
		times := map[int]int{}
		for _, n := range runs {
			times[n]++
		}
		want(t, name, fmt.Sprint(times), fmt.Sprint(map[int]int{1: report.Runs - 2*report.Repeats, 2: report.Repeats}))
	}
}

func TestRunsGoInParallelUpToTheJobs(t *testing.T) {
	const jobs = 3
	var running atomic.Int32
	var once sync.Once
	together := make(chan struct{})
	// No run ends until three are under way, so a serial engine would never finish.
	examine(t, sampleText(t, "shipping.rel"), 0,
		Options{Jobs: jobs, Execute: func(c process.Command, ctx context.Context) process.Result {
			defer running.Add(-1)
			if n := running.Add(1); n == jobs {
				once.Do(func() { close(together) })
			} else if n > jobs {
				t.Errorf("%d runs at once", n)
			}
			<-together
			return builtIn(c, ctx)
		}})
}
