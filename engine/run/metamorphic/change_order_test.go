package metamorphic

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// newOrders gives the origins of the rows in each order that PERMUTE ROWS makes of a table.
func newOrders(t *testing.T, text string, everyPair bool, seed uint64) (all [][]int) {
	in, err := ReadInput("t.tsv", []byte(text), "")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range permutations(in.Table, everyPair, rand.New(rand.NewPCG(seed, 1))) {
		pair, err := c.apply(t.Context(), in, NoRow)
		if err != nil || !slices.Equal(slices.Sorted(slices.Values(pair.New.Origins)), in.Origins) {
			t.Fatal(err, pair.New.Origins)
		}
		all = append(all, pair.New.Origins)
	}
	return all
}

func TestEachTwoRowsBecomeNeighbours(t *testing.T) {
	for _, rows := range []int{2, 3, 4, 5, 6, 7, 20, 43, 44, 45, 200, 201} {
		text := "id\tkind\n"
		for row := range rows {
			text += fmt.Sprintf("r%d\t%d\n", row, row%3)
		}
		orders, pairs := newOrders(t, text, rows > 44, uint64(rows)), map[[2]int]bool{}
		for _, order := range append(orders, upTo(rows)) {
			for i := 1; i < rows; i++ {
				pairs[[2]int{min(order[i-1], order[i]), max(order[i-1], order[i])}] = true
			}
		}
		want(t, fmt.Sprint("pairs of ", rows), len(pairs), rows*(rows-1)/2)
		if rows >= allOrders && rows <= 44 {
			want(t, "orders", len(orders), sampledOrders)
		}
	}
}

func TestRowsThatAgreeInAnyColumnsStandTogetherInSomeOrder(t *testing.T) {
	const columns, rows = 6, 200
	random, text := rand.New(rand.NewPCG(1, 2)), "id\ta\tb\tc\td\te\tf\n"
	cells := make([][]string, rows)
	for row := range cells {
		for range columns {
			cells[row] = append(cells[row], fmt.Sprint(random.IntN(3)))
		}
		text += fmt.Sprintf("r%d\t%s\n", row, strings.Join(cells[row], "\t"))
	}
	orders := newOrders(t, text, false, 3)
	want(t, "orders", len(orders), sampledOrders)
	for set := range 1 << columns {
		together := slices.ContainsFunc(orders, func(order []int) bool {
			keys := make([]string, rows)
			for i, row := range order {
				for column, cell := range cells[row] {
					keys[i] += strings.Repeat(cell, set>>column&1)
				}
			}
			groups := slices.Compact(keys)
			return len(groups) == len(slices.Compact(slices.Sorted(slices.Values(groups))))
		})
		want(t, fmt.Sprintf("the columns %06b", set), together, true)
	}
}

func TestALoneClashFarApartIn200RowsKillsTheNeighboursMutant(t *testing.T) {
	const text = `RUN "pairlab" "sample" "timetable" "--prefer" "A" {input}; OUTPUT JSON UNORDERED [clashes]; CASE c FROM "far.tsv";
		RELATION order: PERMUTE ROWS THEN SAME;
		MUTANT neighbours: RUN "pairlab" "sample" "timetable" "--bug" "neighbours" "--prefer" "A" {input};`
	far := "id\troom\tteacher\tslot\tday\n"
	for row := range 199 {
		far += fmt.Sprintf("L%d\tP%d\tT%d\t%d\t%d\n", row, row%10, (row+row/10)%10, row/10%4, row/40)
	}
	for seed := range uint64(5) {
		report := examine(t, text, seed, Options{}, "far.tsv", far+"late\tP7\tX\t0\t0\n")
		want(t, "fate", report.Mutants[0].Fate(), Killed)
		want(t, "rows", report.Mutants[0].Results[0].Example.Old.Rows(), 3)
	}
}
