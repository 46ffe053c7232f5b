package algebra

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pairlab/engine/internal/subset"
	"pairlab/model"
)

func mustBeOrthogonal(t *testing.T, sizes []int, strength int) []model.Row {
	t.Helper()
	rows, ok := Orthogonal(t.Context(), sizes, strength)
	if !ok {
		t.Fatalf("no array for %v at strength %d", sizes, strength)
	}
	for columns := range subset.All[int](len(sizes), min(strength, len(sizes))) {
		if counts := tally(rows, sizes, columns); slices.Min(counts) != slices.Max(counts) || counts[0]*len(counts) != len(rows) {
			t.Fatalf("%v at strength %d, %d rows: columns %v have counts %v", sizes, strength, len(rows), columns, counts)
		}
	}
	return rows
}

func TestOrthogonalArraysOfTheTables(t *testing.T) {
	for _, c := range []struct {
		strength, rows int
		// levels alternates a size and how many factors have it.
		levels []int
	}{
		{2, 4, []int{2, 3}}, {2, 8, []int{2, 7}}, {2, 8, []int{4, 1, 2, 4}}, {2, 9, []int{3, 4}},
		{2, 12, []int{2, 11}}, {2, 12, []int{2, 4, 3, 1}}, {2, 12, []int{6, 1, 2, 2}},
		{2, 16, []int{2, 15}}, {2, 16, []int{4, 5}}, {2, 16, []int{4, 2, 2, 9}}, {2, 16, []int{8, 1, 2, 8}},
		{2, 18, []int{2, 1, 3, 7}}, {2, 18, []int{6, 1, 3, 6}}, {2, 20, []int{2, 19}}, {2, 20, []int{5, 1, 2, 8}},
		{2, 24, []int{4, 1, 3, 1, 2, 8}}, {2, 25, []int{5, 6}}, {2, 27, []int{3, 13}}, {2, 27, []int{9, 1, 3, 9}},
		{2, 32, []int{2, 31}}, {2, 32, []int{2, 1, 4, 9}}, {2, 32, []int{8, 1, 4, 8}},
		{2, 36, []int{2, 11, 3, 12}}, {2, 36, []int{2, 2, 3, 13}}, {2, 36, []int{2, 3, 3, 13}}, {2, 36, []int{2, 35}}, {2, 36, []int{6, 3}},
		{2, 48, []int{4, 13}}, {2, 49, []int{7, 8}}, {2, 50, []int{2, 1, 5, 11}}, {2, 54, []int{2, 1, 3, 25}},
		{2, 64, []int{4, 21}}, {2, 72, []int{6, 4}}, {2, 81, []int{9, 10}}, {2, 81, []int{3, 40}}, {2, 98, []int{7, 15}},
		{3, 8, []int{2, 4}}, {3, 24, []int{2, 12}}, {3, 16, []int{4, 1, 2, 3}}, {3, 64, []int{4, 6}}, {3, 81, []int{3, 8}},
		{4, 16, []int{2, 5}}, {4, 625, []int{5, 6}}, {1, 12, []int{4, 1, 3, 2, 2, 5}}, {2, 1, []int{1, 3}},
	} {
		var sizes []int
		for level := range slices.Chunk(c.levels, 2) {
			sizes = append(sizes, uniformSizes(level[0], level[1])...)
		}
		if rows := mustBeOrthogonal(t, sizes, c.strength); len(rows) != c.rows {
			t.Errorf("%v at strength %d: %d rows, want %d", c.levels, c.strength, len(rows), c.rows)
		}
	}
}

func TestRandomSizesGetAnOrthogonalArray(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for range 60 {
		sizes := make([]int, 1+random.IntN(6))
		for f := range sizes {
			sizes[f] = 1 + random.IntN(6)
		}
		mustBeOrthogonal(t, sizes, 1+random.IntN(4))
	}
}

func TestCoprimeSizesHaveNoUsableArray(t *testing.T) {
	if _, ok := Orthogonal(t.Context(), []int{7, 7, 11, 11, 13, 13}, 2); ok {
		t.Error("found an array below the least common multiple")
	}
}
