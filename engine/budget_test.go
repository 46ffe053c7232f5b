package engine_test

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"pairlab/engine"
	"pairlab/engine/enginetest"
	"pairlab/model"
	"pairlab/model/modeltest"
)

// distinctRows lists a model's valid rows as suites show them.
func distinctRows(m *model.Model) (rows []model.Row) {
	for _, row := range enginetest.ValidRows(m) {
		if row = enginetest.Shown(m, row); !slices.ContainsFunc(rows, func(other model.Row) bool { return slices.Equal(other, row) }) {
			rows = append(rows, row)
		}
	}
	return rows
}

// eachChoice visits each way to choose so many rows.
func eachChoice(rows []model.Row, count int, chosen []model.Row, visit func([]model.Row)) {
	if len(chosen) == count {
		visit(chosen)
		return
	}
	for i, row := range rows {
		eachChoice(rows[i+1:], count, append(chosen, row), visit)
	}
}

func valuesShown(rows []model.Row) int {
	seen := map[model.Choice]bool{}
	for _, row := range rows {
		for _, c := range row.Tuple() {
			seen[c] = true
		}
	}
	return len(seen)
}

func held(tuples []model.Tuple, rows []model.Row) (count int) {
	for _, t := range tuples {
		if slices.ContainsFunc(rows, func(row model.Row) bool { return row.Holds(t) }) {
			count++
		}
	}
	return count
}

// eachTinyModel visits models that have few enough valid rows to try every small suite.
func eachTinyModel(t *testing.T, check func(seed uint64, p *engine.Problem, valid []model.Row, pairs []model.Tuple)) {
	tried := 0
	for seed := uint64(0); tried < 25; seed++ {
		m := enginetest.Model(seed, enginetest.Options{Results: seed%2 == 0})
		if len(enginetest.ValidRows(m)) > 40 {
			continue
		}
		if valid := distinctRows(m); len(valid) >= 6 && len(valid) <= 16 {
			pairs, _ := enginetest.Required(m, 2)
			check(seed, compileAt(t, m, 2), valid, pairs)
			tried++
		}
	}
}

func TestABudgetGivesTheBestRows(t *testing.T) {
	eachTinyModel(t, func(seed uint64, p *engine.Problem, valid []model.Row, pairs []model.Tuple) {
		merit := func(rows []model.Row) int { return 1000*valuesShown(rows) + held(pairs, rows) }
		budget, best := 2+int(seed%3), 0
		eachChoice(valid, budget, nil, func(rows []model.Row) { best = max(best, merit(rows)) })
		s := must(p.Generate(t.Context(), engine.Options{Rows: budget}))(t)
		if len(s.Rows) > budget || merit(s.Rows) != best || int(s.Missing) != len(pairs)-held(pairs, s.Rows) {
			t.Errorf(
				"seed %d: %v has merit %d and misses %d; the best %d rows have %d",
				seed,
				s.Rows,
				merit(s.Rows),
				s.Missing,
				budget,
				best,
			)
		}
	})
}

func TestAShareGivesTheFewestRows(t *testing.T) {
	eachTinyModel(t, func(seed uint64, p *engine.Problem, valid []model.Row, pairs []model.Tuple) {
		enough := func(rows []model.Row) bool {
			return valuesShown(rows) == valuesShown(valid) && 10*held(pairs, rows) >= 8*len(pairs)
		}
		s := must(p.Generate(t.Context(), engine.Options{Coverage: 0.8}))(t)
		smaller := false
		eachChoice(valid, len(s.Rows)-1, nil, func(rows []model.Row) { smaller = smaller || enough(rows) })
		if !enough(s.Rows) || smaller {
			t.Errorf("seed %d: %v is enough: %v; fewer rows are: %v", seed, s.Rows, enough(s.Rows), smaller)
		}
	})
}

func TestLimitedSuitesAreValidAndKeepTheirRows(t *testing.T) {
	for seed := range uint64(120) {
		m := enginetest.Model(seed, enginetest.Options{Negatives: true, Results: seed%2 == 0, Groups: seed%5 == 0, Orders: seed%5 == 1})
		m.NegativesOnce = seed%4 == 0
		strength := []model.Strength{1, 2, 2, 3, model.Exhaustive}[seed/2%5]
		p, valid := compileAt(t, m, strength), enginetest.ValidRows(m)
		kept := enginetest.Shown(m, valid[int(seed)%len(valid)])
		kept[0] = model.Any
		o := engine.Options{Effort: engine.Quick, Seed: seed, Keep: []model.Row{kept}, Rows: 3}
		if seed%3 == 0 {
			o.Rows, o.Coverage = 0, 0.6
		}
		s := must(p.Generate(t.Context(), o))(t)
		audit := must(p.Audit(t.Context(), s.Rows))(t)
		if !s.Rows[0].Holds(kept.Tuple()) || s.Origins[0].Source != engine.Kept || audit.Missing != s.Missing ||
			o.Rows > 0 && len(s.Rows) > o.Rows || float64(audit.Covered) < o.Coverage*float64(audit.Reachable())-1e-9 {
			t.Fatalf("seed %d: %v, keeping %v, misses %d and says %d", seed, s.Rows, kept, audit.Missing, s.Missing)
		}
		for _, row := range s.Rows {
			if !slices.Equal(row, enginetest.Shown(m, row)) {
				t.Fatalf("seed %d: %v is not valid", seed, row)
			}
		}
		if below := p.Strength - 1; o.Coverage > 0 && below > 0 && seed%5 > 1 {
			if err := enginetest.CheckSuite(m, below, s.Rows); err != nil {
				t.Fatalf("seed %d: at the strength below, %v", seed, err)
			}
		}
	}
}

func TestWeightsSayWhichPairsABudgetCovers(t *testing.T) {
	m := parseModel(t, "A: a1, a2, a3, a4 (9)\nB: b1, b2, b3, b4\nC: c1, c2, c3, c4")
	s := must(compileAt(t, m, 2).Generate(t.Context(), engine.Options{Rows: 7}))(t)
	heavy := slices.DeleteFunc(slices.Clone(s.Rows), func(row model.Row) bool { return row[0] != 3 })
	if valuesShown(s.Rows) != 12 || valuesShown(heavy) != 9 {
		t.Errorf("each value should appear, and a4 beside each other one: %v", s.Rows)
	}
}

func TestABudgetLeavesTheRowsThatItStartsFrom(t *testing.T) {
	p := compileAt(t, enginetest.Shape(4, 4, 3, 3, 3, 2), 2)
	before := must(p.Generate(t.Context(), engine.Options{Rows: 9}))(t)
	after := must(p.Generate(t.Context(), engine.Options{Rows: 9, Start: before.Rows, Seed: 1}))(t)
	if !slices.EqualFunc(after.Rows, before.Rows, slices.Equal) || after.Origins[8] != (engine.Origin{Source: engine.Started, Index: 8}) {
		t.Errorf("%v became %v, from %v", before.Rows, after.Rows, after.Origins)
	}
	poor := slices.Repeat(before.Rows[:1], 9)
	if after = must(p.Generate(t.Context(), engine.Options{Rows: 9, Start: poor}))(t); after.Missing > before.Missing+before.Missing/5 {
		t.Errorf("from poor rows, %d are missing where %d can be", after.Missing, before.Missing)
	}
}

func TestShareableRowsShareARow(t *testing.T) {
	p := compileAt(t, parseModel(t, "A: 0, 1\nB: 0, 1\nC: 0, 1\n[B] = 0 OR [C] = 0;"), 2)
	const blank = model.Any
	keep := []model.Row{{1, blank, blank}, {0, 0, 0}, {blank, 1, blank}, {blank, blank, 1}, {blank, 1, 1}, {blank, 0, 0}}
	s := must(p.Generate(t.Context(), engine.Options{Rows: 3, Keep: keep, Shareable: []int{0, 2, 3, 4, 5}}))(t)
	if got := fmt.Sprint(s.Rows[0], s.Origins, s.Shared, s.Rejected); got != "[1 1 0] [{1 0} {1 1} {1 3}] [2 5] [4]" {
		t.Error(got)
	}
}

func TestNegativesOnceMatchesBruteForce(t *testing.T) {
	for seed := range uint64(120) {
		m := enginetest.Model(seed, enginetest.Options{Negatives: true, Results: seed%2 == 0, Groups: seed%5 == 0, Orders: seed%5 == 1})
		m.NegativesOnce = true
		strength := model.Strength(1 + seed%3)
		p := compileAt(t, m, strength)
		reachable, impossible := enginetest.Required(m, strength)
		if int(p.Space.Reachable) != len(reachable) || int(p.Space.Impossible) != len(impossible) {
			t.Fatalf(
				"seed %d: %d and %d tuples, want %d and %d",
				seed,
				p.Space.Reachable,
				p.Space.Impossible,
				len(reachable),
				len(impossible),
			)
		}
		if err := enginetest.CheckSuite(m, strength, must(p.Generate(t.Context(), engine.Options{}))(t).Rows); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
}

func TestTheExampleModelsWithinTheirBudgets(t *testing.T) {
	loan := compileAt(t, readModel(t, modeltest.Shared(t, "examples/loan.pict")), 2)
	if s := must(loan.Generate(t.Context(), engine.Options{Rows: 21}))(t); s.Missing > 9 || len(s.Rows) != 21 {
		t.Errorf("%d rows miss %d pairs", len(s.Rows), s.Missing)
	}
	m := readModel(t, modeltest.Shared(t, "examples/insurance.pict"))
	p := compileAt(t, m, 2)
	all := must(p.Generate(t.Context(), engine.Options{Effort: engine.Quick}))(t)
	if s := must(p.Generate(t.Context(), engine.Options{Rows: 20}))(t); valuesShown(s.Rows) != valuesShown(all.Rows) {
		t.Errorf("20 rows show %d of %d values", valuesShown(s.Rows), valuesShown(all.Rows))
	}
	once := *m
	once.NegativesOnce = true
	if s := must(compileAt(t, &once, 2).Generate(t.Context(), engine.Options{}))(t); len(s.Rows) > 40 {
		t.Errorf("%d rows with each negative value once", len(s.Rows))
	}
}

func TestEachSeedGivesAnotherSuiteWhereAFormulaGivesTheRows(t *testing.T) {
	p, seen := compileAt(t, enginetest.Shape(3, 3, 3, 3), 2), map[string]bool{}
	for seed := range uint64(5) {
		rows := must(p.Generate(t.Context(), engine.Options{Seed: seed}))(t).Rows
		if err := enginetest.CheckSuite(p.Model, 2, rows); err != nil || len(rows) != 9 {
			t.Fatalf("seed %d: %d rows, %v", seed, len(rows), err)
		}
		slices.SortFunc(rows, slices.Compare)
		seen[fmt.Sprint(rows)] = true
	}
	if len(seen) != 5 {
		t.Errorf("5 seeds gave %d suites", len(seen))
	}
}

func TestASubModelHasFewSetups(t *testing.T) {
	const text = "CPU: x86, x64, arm\nCores: 1, 2, 4\nRAM: 1, 4, 64\nDisk: SCSI, IDE\nOS: a, b, c\nBrowser: d, e, f, g\nApp: h, i, j\n" +
		"{ CPU, Cores, RAM, Disk } @ 2\n"
	for _, c := range []struct {
		rules        string
		strength     model.Strength
		setups, rows int
	}{{"", 3, 9, 60}, {"", 2, 9, 20}, {`IF [OS] = "a" THEN [RAM] = 64 AND [Cores] = 4;`, 3, 14, 70}} {
		m := parseModel(t, text+c.rules)
		rows := must(compileAt(t, m, c.strength).Generate(t.Context(), engine.Options{FewSetups: c.strength == 2}))(t).Rows
		setups := map[string]bool{}
		for _, row := range rows {
			setups[fmt.Sprint(row[:4])] = true
		}
		if err := enginetest.CheckSuite(m, c.strength, rows); err != nil || len(setups) > c.setups || len(rows) > c.rows {
			t.Errorf("%+v: %d set-ups in %d rows, %v", c, len(setups), len(rows), err)
		}
	}
}

func TestATimedSearchGivesACompleteSuite(t *testing.T) {
	m := enginetest.Shape(4, 4, 4, 3, 3, 3, 3)
	p := compileAt(t, m, 3)
	first := must(p.Generate(t.Context(), engine.Options{Effort: engine.Quick}))(t)
	s, err := p.Generate(t.Context(), engine.Options{Time: 100 * time.Millisecond})
	if err = errors.Join(err, enginetest.CheckSuite(m, 3, s.Rows)); err != nil || len(s.Rows) > len(first.Rows) {
		t.Errorf("%d rows from %d, %v", len(s.Rows), len(first.Rows), err)
	}
	if s = must(p.Generate(t.Context(), engine.Options{Time: 50 * time.Millisecond, Rows: 20}))(t); len(s.Rows) != 20 {
		t.Errorf("%d rows within a budget of 20", len(s.Rows))
	}
}

// BenchmarkBudget compares the best rows at a half and three quarters of each real model's suite with
// as many of its first rows. The geometric mean of the missing pairs is to stay under 0.55 of theirs.
func BenchmarkBudget(b *testing.B) {
	for b.Loop() {
		var logs, cases float64
		var slowest time.Duration
		for _, path := range must(filepath.Glob(filepath.Join(modeltest.Shared(b, "corpus/real"), "*.pict")))(b) {
			m := readModel(b, path)
			p := compileAt(b, m, 2)
			full := must(p.Generate(b.Context(), engine.Options{}))(b).Rows
			for _, rows := range []int{len(full) / 2, len(full) * 3 / 4} {
				start := time.Now()
				best := must(compileAt(b, m, 2).Generate(b.Context(), engine.Options{Rows: rows}))(b)
				slowest = max(slowest, time.Since(start))
				logs += math.Log(float64(max(best.Missing, 1)) / float64(must(p.Audit(b.Context(), full[:rows]))(b).Missing))
				cases++
			}
		}
		b.ReportMetric(math.Exp(logs/cases), "missing-ratio")
		b.ReportMetric(slowest.Seconds(), "slowest-s")
	}
}
