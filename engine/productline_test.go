package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/model/dimacs"
)

// featureTree is a product line with enough rules to be worked on row by row. Each feature needs its parent,
// some exclude each other or need one of two others, and the last ten are helpers.
func featureTree(t *testing.T, seed uint64) *engine.Problem {
	const features = 90
	random, text, clauses := rand.New(rand.NewPCG(seed, 0)), "", 0
	add := func(format string, variables ...any) {
		text, clauses = text+fmt.Sprintf(format+" 0\n", variables...), clauses+1
	}
	for v := 2; v <= features; v++ {
		add("-%d %d", v, 1+random.IntN(1+v/8))
		for range 6 {
			add("-%d %d %d", v, 1+random.IntN(features), 1+random.IntN(12))
		}
		if v > 70 {
			add("-%d -%d", v, 20+random.IntN(50))
		}
	}
	head := "c ind"
	for v := range features - 10 {
		head += fmt.Sprint(" ", v+1)
	}
	source, err := dimacs.Read(fmt.Sprintf("%s 0\np cnf %d %d\n%s", head, features, clauses, text))
	if err != nil {
		t.Fatal(err)
	}
	p, err := engine.Compile(t.Context(), source.Model, 2)
	if err != nil || !p.Space.Goals[0].Pairs.Dense() {
		t.Fatal("no dense product line: ", err)
	}
	return p
}

func TestAProductLineKeepsItsRowsAndItsBound(t *testing.T) {
	p := featureTree(t, 1)
	kept, err := p.RandomSuite(t.Context(), 3, 1)
	if err != nil {
		t.Fatal(err)
	}
	kept[2] = slices.Concat(kept[2][:20], model.BlankRow(len(kept[2])-20))
	first, err := p.Generate(t.Context(), engine.Options{Effort: engine.Quick, Seed: 5})
	if err != nil {
		t.Fatal(err)
	}
	suite, err := p.Generate(t.Context(), engine.Options{Keep: kept, Start: first.Rows[3:]})
	if err != nil {
		t.Fatal(err)
	}
	for _, rows := range [][]model.Row{first.Rows, suite.Rows} {
		if audit, err := p.Audit(t.Context(), rows); err != nil || !audit.Complete() || rows[0][len(rows[0])-1] != model.Any {
			t.Errorf("the suite is not complete, or shows a helper: %v", err)
		}
	}
	for r, row := range kept {
		if !suite.Rows[r].Holds(row.Tuple()) {
			t.Errorf("kept row %d became %v", r, suite.Rows[r])
		}
	}
	if got := p.LowerBound(t.Context()).Rows; suite.Bound.Rows != got || got > len(suite.Rows) {
		t.Errorf("%d rows have the bound %d, and the model %d", len(suite.Rows), suite.Bound.Rows, got)
	}
}
