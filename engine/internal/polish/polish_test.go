package polish

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"pairlab/engine/enginetest"
	"pairlab/model"
)

func polished(t *testing.T, m *model.Model, strength model.Strength, rows []model.Row, kept int) []model.Row {
	t.Helper()
	space := enginetest.Space(t, m, strength)
	result := Suite(t.Context(), m, space, rows, kept)
	if err := enginetest.CheckSuite(m, strength, result); err != nil {
		t.Fatal(err)
	}
	if len(result) != len(rows) || !reflect.DeepEqual(result[:kept], rows[:kept]) {
		t.Fatalf("rows were added, dropped or, though kept, changed:\n%v\n%v", rows, result)
	}
	return result
}

// wasteful takes, for each tuple, the first row that holds it, clean rows before the others.
func wasteful(m *model.Model, strength model.Strength) []model.Row {
	var valid, suite []model.Row
	for _, row := range enginetest.ValidRows(m) {
		valid = append(valid, enginetest.Shown(m, row))
	}
	slices.SortStableFunc(valid, func(a, b model.Row) int { return enginetest.Negatives(m, a) - enginetest.Negatives(m, b) })
	tuples, _ := enginetest.Required(m, strength)
	for _, tuple := range tuples {
		row := valid[slices.IndexFunc(valid, func(row model.Row) bool { return row.Holds(tuple) })]
		if !slices.ContainsFunc(suite, func(other model.Row) bool { return slices.Equal(row, other) }) {
			suite = append(suite, row)
		}
	}
	return suite
}

func covered(m *model.Model, strength model.Strength, rows []model.Row) int {
	tuples, _ := enginetest.Required(m, strength)
	return len(slices.DeleteFunc(tuples, func(tuple model.Tuple) bool {
		return !slices.ContainsFunc(rows, func(row model.Row) bool { return row.Holds(tuple) })
	}))
}

func TestPolishKeepsASuiteCompleteAndValid(t *testing.T) {
	for seed := range uint64(150) {
		m := enginetest.Model(
			seed,
			enginetest.Options{Negatives: seed%2 == 0, Results: seed%3 == 0, Groups: seed%5 == 0, Orders: seed%7 == 0},
		)
		strength := model.Strength(1 + seed%4%3)
		rows := wasteful(m, strength)
		polished(t, m, strength, rows, int(seed)%len(rows)/2)
	}
}

func TestSlackCellsCoverTriplesAndEvenOutValues(t *testing.T) {
	m := enginetest.Shape(5, 4, 2, 2, 2, 2)
	rows := wasteful(m, 2)
	result := polished(t, m, 2, rows, 0)
	if before, after := covered(m, 3, rows), covered(m, 3, result); after < before*5/4 {
		t.Errorf("triples went from %d to %d", before, after)
	}
	if ones := uses(result, 5, 1); ones*5 < len(rows)*2 || ones*5 > len(rows)*3 {
		t.Errorf("a value of two is in %d of %d rows", ones, len(rows))
	}
}

func uses(rows []model.Row, f model.FactorID, v model.ValueID) int {
	return len(slices.DeleteFunc(slices.Clone(rows), func(row model.Row) bool { return row[f] != v }))
}

func TestWeightsComeFirst(t *testing.T) {
	m := enginetest.Shape(6, 6, 2)
	m.Factors[2].Values[1].Weight = 3
	var rows []model.Row
	for i := range model.ValueID(36) {
		rows = append(rows, model.Row{i / 6, i % 6, (i/6 + i) % 2})
	}
	if got := uses(polished(t, m, 2, rows, 0), 2, 1); got != 27 {
		t.Errorf("the value of weight 3 is in %d of 36 rows, want 27", got)
	}
}

func TestEachRowAddsMostToThoseBefore(t *testing.T) {
	m := enginetest.Shape(4, 3, 3, 2)
	rows := polished(t, m, 2, wasteful(m, 2), 2)
	for next := 2; next < len(rows); next++ {
		for _, later := range rows[next:] {
			if covered(m, 2, append(rows[:next:next], later)) > covered(m, 2, rows[:next+1]) {
				t.Fatalf("%v adds more than row %d", later, next)
			}
		}
	}
}

func changes(rows []model.Row, order []int, f model.FactorID) (count int) {
	for i := 1; i < len(order); i++ {
		if rows[order[i]][f] != rows[order[i-1]][f] {
			count++
		}
	}
	return count
}

func TestGroupingCarriesTheSecondFactorAcrossRuns(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		rows := make([]model.Row, random.IntN(8))
		for r := range rows {
			rows[r] = model.Row{model.ValueID(random.IntN(3)), model.ValueID(random.IntN(3))}
		}
		cost := func(order []int) int { return 100*changes(rows, order, 0) + changes(rows, order, 1) }
		order := GroupBy(rows, []model.FactorID{0, 1})
		if sorted := slices.Compact(slices.Sorted(slices.Values(order))); len(order) != len(rows) || len(sorted) != len(rows) {
			t.Fatalf("%v is no order of %d rows", order, len(rows))
		}
		// The runs of the first factor stay in order of appearance; within that, no order may do better.
		var try func(other []int, from int)
		try = func(other []int, from int) {
			if cost(other) < cost(order) {
				t.Fatalf("%v: order %v beats %v", rows, other, order)
			}
			for i := from; i < len(other) && rows[other[i]][0] == rows[other[from]][0]; i++ {
				other[from], other[i] = other[i], other[from]
				try(other, from+1)
				other[from], other[i] = other[i], other[from]
			}
		}
		try(slices.Clone(order), 0)
	}
}
