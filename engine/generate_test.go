package engine_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"pairlab/engine"
	"pairlab/engine/balance"
	"pairlab/engine/enginetest"
	"pairlab/model"
)

// generate runs Generate, and checks each suite that it reports or returns against brute force.
func generate(t *testing.T, m *model.Model, strength model.Strength, o engine.Options) *engine.Suite {
	t.Helper()
	p, err := engine.Compile(t.Context(), m, strength)
	if err != nil {
		t.Fatal(err)
	}
	var suites []*engine.Suite
	o.Progress = func(s *engine.Suite) {
		if n := len(suites); n > 0 && len(s.Rows) >= len(suites[n-1].Rows) {
			t.Errorf("progress went from %d rows to %d", len(suites[n-1].Rows), len(s.Rows))
		}
		suites = append(suites, s)
	}
	suite, err := p.Generate(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range []*engine.Suite{suites[0], suites[len(suites)-1], suite} {
		if err := enginetest.CheckSuite(m, strength, s.Rows); err != nil {
			t.Fatal(err)
		}
		if len(s.Origins) != len(s.Rows) || len(s.Rows) < s.Bound.Rows {
			t.Fatalf("%d rows with %d origins and a bound of %d", len(s.Rows), len(s.Origins), s.Bound.Rows)
		}
	}
	return suite
}

var allFeatures = enginetest.Options{Negatives: true, Results: true, Groups: true, Orders: true}

func TestGenerateCoversRandomModels(t *testing.T) {
	strengths := []model.Strength{1, 2, 2, 3, 4, model.Exhaustive}
	for seed := range uint64(120) {
		features := allFeatures
		if seed%5 < 2 {
			features = enginetest.Options{}
		}
		generate(t, enginetest.Model(seed, features), strengths[seed%6], engine.Options{Seed: seed})
	}
}

func randomRows(m *model.Model, count int, rng *rand.Rand) []model.Row {
	rows := make([]model.Row, count)
	for r := range rows {
		rows[r] = model.BlankRow(len(m.Factors))
		for f, factor := range m.Factors {
			if !factor.Result && rng.IntN(4) > 0 {
				rows[r][f] = model.ValueID(rng.IntN(len(factor.Values)))
			}
		}
	}
	return rows
}

func TestGenerateKeepsOrRejectsEachKeptRow(t *testing.T) {
	for seed := range uint64(60) {
		m, rng := enginetest.Model(seed, allFeatures), rand.New(rand.NewPCG(seed, 0))
		keep, valid := randomRows(m, 4, rng), enginetest.ValidRows(m)
		suite := generate(t, m, 2, engine.Options{Keep: keep, Start: randomRows(m, int(seed%3)*4, rng)})
		next := 0
		for i, row := range keep {
			possible := slices.ContainsFunc(valid, func(v model.Row) bool { return v.Holds(row.Tuple()) })
			if slices.Contains(suite.Rejected, i) == possible {
				t.Fatalf("seed %d: kept row %v: possible %v, rejected %v", seed, row, possible, suite.Rejected)
			}
			if !possible {
				continue
			}
			if suite.Origins[next] != (engine.Origin{Source: engine.Kept, Index: i}) || !suite.Rows[next].Holds(row.Tuple()) {
				t.Fatalf("seed %d: kept row %v came back as %v from %v", seed, row, suite.Rows[next], suite.Origins[next])
			}
			next++
		}
	}
}

func TestGenerateRejectsKeptRowsOfTheWrongShape(t *testing.T) {
	keep := []model.Row{{0, model.Unknown, 0}, {0, 0}, {0, 0, 2}, {1, 1, 1}}
	suite := generate(t, enginetest.Shape(2, 2, 2), 2, engine.Options{Keep: keep})
	if !slices.Equal(suite.Rejected, []int{0, 1, 2}) || len(suite.Rows) != 4 {
		t.Errorf("rejected %v, with %d rows", suite.Rejected, len(suite.Rows))
	}
}

func TestGenerateLeavesMostStartingRowsAlone(t *testing.T) {
	before := generate(t, enginetest.Shape(5, 4, 3, 3, 2, 2), 2, engine.Options{}).Rows
	forbidding := enginetest.Shape(5, 4, 3, 3, 2, 2)
	forbidding.Rules = []model.Rule{{Expr: model.Not{Operand: model.And{
		model.In{Factor: 2, Values: []model.ValueID{0}}, model.In{Factor: 3, Values: []model.ValueID{1}},
	}}}}
	for name, edit := range map[string]struct {
		model *model.Model
		rows  int
	}{
		"nothing":       {enginetest.Shape(5, 4, 3, 3, 2, 2), 20},
		"a value more":  {enginetest.Shape(6, 4, 3, 3, 2, 2), 24},
		"a value fewer": {enginetest.Shape(4, 4, 3, 3, 2, 2), 16},
		"a rule":        {forbidding, 20},
	} {
		suite := generate(t, edit.model, 2, engine.Options{Start: before})
		same := 0
		for r, origin := range suite.Origins {
			if origin.Source == engine.Started && slices.Equal(suite.Rows[r], before[origin.Index]) {
				same++
			}
		}
		if len(suite.Rows) != edit.rows || 2*same <= len(suite.Rows) {
			t.Errorf("%s: %d rows, of which %d are as before; want %d and most", name, len(suite.Rows), same, edit.rows)
		}
	}
}

func TestGenerateStartsAfreshWhenThatSavesMuch(t *testing.T) {
	m := enginetest.Shape(5, 5, 5, 5, 5, 5)
	start := randomRows(m, 60, rand.New(rand.NewPCG(1, 1)))
	if suite := generate(t, m, 2, engine.Options{Start: start}); len(suite.Rows) != 25 {
		t.Errorf("%d rows, want 25", len(suite.Rows))
	}
}

func compileShape(t *testing.T, strength model.Strength, sizes ...int) *engine.Problem {
	t.Helper()
	p, err := engine.Compile(t.Context(), enginetest.Shape(sizes...), strength)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestGenerateIsTheSameOnAnyNumberOfCores(t *testing.T) {
	p := compileShape(t, 2, 4, 3, 3, 3, 3, 3, 2, 2, 2, 2, 2)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var first *engine.Suite
	for _, cores := range []int{1, 2, 8} {
		runtime.GOMAXPROCS(cores)
		suite, err := p.Generate(t.Context(), engine.Options{Seed: 7})
		if err != nil {
			t.Fatal(err)
		}
		if first == nil {
			first = suite
		} else if !reflect.DeepEqual(first, suite) {
			t.Errorf("the suite on %d cores differs from that on one", cores)
		}
	}
}

func TestGenerateCancelled(t *testing.T) {
	p := compileShape(t, 3, 5, 5, 4, 4, 4, 3, 3, 3, 3, 2, 2, 2)
	for _, reports := range []int{1, 3} {
		ctx, cancel := context.WithCancel(t.Context())
		var last *engine.Suite
		suite, err := p.Generate(ctx, engine.Options{Effort: engine.Deep, Progress: func(s *engine.Suite) {
			if last, reports = s, reports-1; reports == 0 {
				cancel()
			}
		}})
		if err != nil || !reflect.DeepEqual(suite.Rows, last.Rows) {
			t.Fatalf("want the last suite reported; error %v", err)
		}
		if audit, err := p.Audit(t.Context(), suite.Rows); err != nil || !audit.Complete() {
			t.Errorf("the suite is not complete; error %v", err)
		}
		if _, err := p.Generate(ctx, engine.Options{}); !errors.Is(err, context.Canceled) {
			t.Errorf("cancelled from the start: got %v", err)
		}
	}
}

func TestGenerateGroupsByACostlyFactor(t *testing.T) {
	suite := generate(t, enginetest.Shape(4, 3, 3, 2), 2, engine.Options{GroupBy: []model.FactorID{2}})
	runs := slices.CompactFunc(suite.Rows, func(a, b model.Row) bool { return a[2] == b[2] })
	if len(runs) != 3 {
		t.Errorf("three values come in %d runs", len(runs))
	}
}

func TestGenerateFollowsWeightsInFreeCells(t *testing.T) {
	m := enginetest.Shape(40, 2)
	m.Factors[1].Values[1].Weight = 20
	for _, effort := range []engine.Effort{engine.Quick, engine.Normal} {
		heavy := 0
		for _, row := range generate(t, m, 1, engine.Options{Effort: effort}).Rows {
			heavy += int(row[1])
		}
		if heavy < 32 {
			t.Errorf("%v: the heavy value is in %d rows of 40", effort, heavy)
		}
	}
}

func TestGenerateOrthogonal(t *testing.T) {
	m := enginetest.Shape(2, 3, 3, 3, 3, 3, 3, 3)
	if suite := generate(t, m, 2, engine.Options{Orthogonal: true}); len(suite.Rows) != 18 || !balance.Of(m, suite.Rows).Orthogonal {
		t.Errorf("%d rows, want L18", len(suite.Rows))
	}
}

func TestGenerateRefusesASuiteBeyondMemory(t *testing.T) {
	if _, err := compileShape(t, 2, 3000, 3000).Generate(t.Context(), engine.Options{}); err == nil {
		t.Error("nine million rows were accepted")
	}
}
