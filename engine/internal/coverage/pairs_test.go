package coverage_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"pairlab/engine/enginetest"
	"pairlab/engine/internal/coverage"
	"pairlab/model"
	"pairlab/model/dimacs"
)

// randomProductLine has short clauses, and so many values that imply others. Its last variables are helpers.
func randomProductLine(t *testing.T, seed uint64) *model.Model {
	random := rand.New(rand.NewPCG(seed, 0))
	variables, clauses := 4+random.IntN(5), 1+random.IntN(12)
	text := "c ind"
	for v := range variables - random.IntN(3) {
		text += fmt.Sprint(" ", v+1)
	}
	text += fmt.Sprintf(" 0\np cnf %d %d\n", variables, clauses)
	for range clauses {
		text += fmt.Sprint(1+random.IntN(variables), " ") // so that all on is valid
		for range 1 + random.IntN(2) {
			text += fmt.Sprint((1+random.IntN(variables))*(1-2*random.IntN(2)), " ")
		}
		text += "0\n"
	}
	source, err := dimacs.Read(text)
	if err != nil {
		t.Fatal(err)
	}
	return source.Model
}

// heldPairs lists, once each and in order, the pairs of inputs that some of the rows hold.
func heldPairs(m *model.Model, rows []model.Row) []string {
	var held []string
	inputs := coverage.Inputs(m)
	for _, row := range rows {
		for i, f := range inputs {
			for _, g := range inputs[i+1:] {
				held = append(held, fmt.Sprint(model.Tuple{{Factor: f, Value: row[f]}, {Factor: g, Value: row[g]}}))
			}
		}
	}
	slices.Sort(held)
	return slices.Compact(held)
}

func validRows(m *model.Model) []model.Row {
	rows := []model.Row{nil}
	for _, factor := range m.Factors {
		var longer []model.Row
		for _, row := range rows {
			for v := range model.ValueID(len(factor.Values)) {
				longer = append(longer, append(slices.Clone(row), v))
			}
		}
		rows = longer
	}
	return slices.DeleteFunc(rows, func(row model.Row) bool { return !obeys(m, row) })
}

func obeys(m *model.Model, row model.Row) bool {
	return !slices.ContainsFunc(m.Rules, func(r model.Rule) bool { return r.Active() && !r.Expr.Holds(row) })
}

func TestPairsMatchBruteForce(t *testing.T) {
	tried, reduced := 0, 0
	for seed := range uint64(600) {
		m := randomProductLine(t, seed)
		if seed%3 == 0 {
			m = enginetest.Model(seed, enginetest.Options{})
		}
		space := enginetest.Space(t, m, 2)
		pairs, valid := space.Goals[0].Pairs, validRows(m)
		if pairs == nil {
			continue
		}
		tried++
		want, got := heldPairs(m, valid), []string{}
		for _, tuple := range spell(space.Index, space.Required) {
			got = append(got, fmt.Sprint(tuple))
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Fatalf("seed %d: the possible pairs are %v, not %v", seed, want, got)
		}
		given := slices.Clone(valid[len(valid)/2])
		given[0], given[1] = model.Any, model.Any
		rare, _ := pairs.Rare(pairs.Proof.Rows, 2)
		cover, _ := pairs.Cover(t.Context(), []model.Row{given}, rare, seed)
		for _, rows := range [][]model.Row{pairs.Proof.Rows, cover.Rows} {
			if !slices.Equal(heldPairs(m, rows), want) || slices.ContainsFunc(rows, func(row model.Row) bool { return !obeys(m, row) }) {
				t.Fatalf("seed %d: %v is no complete suite", seed, rows)
			}
		}
		if !cover.Rows[0].Holds(given.Tuple()) {
			t.Fatalf("seed %d: the given row became %v", seed, cover.Rows[0])
		}
		// A row for each needed pair, chosen to hold as little else as chance has it, must cover all.
		var rows []model.Row
		for a, partners := range pairs.Needed() {
			for b := range partners.All() {
				tuple := pairs.Tuple(coverage.Pair{int32(a), int32(b)})
				rows = append(rows, valid[slices.IndexFunc(valid, func(row model.Row) bool { return row.Holds(tuple) })])
			}
		}
		if !slices.Equal(heldPairs(m, rows), want) {
			t.Fatalf("seed %d: the needed pairs do not bring all others with them", seed)
		}
		if len(rows) < 2*len(want) {
			reduced++
		}
	}
	if tried < 400 || reduced < tried/2 {
		t.Errorf("%d models were tried, and %d had pairs that are not needed", tried, reduced)
	}
}
