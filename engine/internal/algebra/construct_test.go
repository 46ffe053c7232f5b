package algebra

import (
	"context"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"pairlab/engine/internal/subset"
	"pairlab/model"
)

// tally counts the rows that hold each tuple of the columns.
func tally(rows []model.Row, sizes, columns []int) []int {
	tuples := 1
	for _, c := range columns {
		tuples *= sizes[c]
	}
	counts := make([]int, tuples)
next:
	for _, row := range rows {
		code := 0
		for _, c := range columns {
			if row[c] == model.Any {
				continue next
			}
			code = code*sizes[c] + int(row[c])
		}
		counts[code]++
	}
	return counts
}

func mustCover(t *testing.T, name string, rows []model.Row, sizes []int, strength int) {
	t.Helper()
	for _, row := range rows {
		for c, size := range sizes {
			if row[c] < model.Any || int(row[c]) >= size {
				t.Fatalf("%s: column %d of size %d holds %d", name, c, size, row[c])
			}
		}
	}
	for columns := range subset.All[int](len(sizes), min(strength, len(sizes))) {
		if slices.Contains(tally(rows, sizes, columns), 0) {
			t.Fatalf("%s: columns %v miss a tuple", name, columns)
		}
	}
}

func TestSubsetsListsEachOnce(t *testing.T) {
	var got [][]int
	for set := range subset.All[int](4, 2) {
		got = append(got, slices.Clone(set))
	}
	if want := [][]int{{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFieldsDistributeAndDivide(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for q := range fieldOrders(2) {
		f := newField(q)
		for range 100 {
			a, b, c := element(random.IntN(q)), element(random.IntN(q)), element(1+random.IntN(q-1))
			if f.mul(f.add(a, b), c) != f.add(f.mul(a, c), f.mul(b, c)) || f.div(f.mul(a, c), c) != a {
				t.Fatalf("order %d fails on %d, %d, %d", q, a, b, c)
			}
		}
	}
}

func TestEachConstructionKeepsItsPromises(t *testing.T) {
	c := newCatalogue()
	constructions := []func(shape) recipe{
		bush, zeroSum, kleitmanSpencer, paley, projection, singerPair, affineSingerPair, oneFactorization, orthogonalProduct,
		c.columnProduct, c.symbolProduct, c.doubling, c.multiplication, c.orderedDesign, c.hashPower, c.fusion,
	}
	for i, construct := range constructions {
		built := 0
		for _, s := range smallShapes() {
			r := construct(s)
			if times(r.rows, binomial(s.k, s.t)) > 600_000 {
				continue
			}
			built++
			name := fmt.Sprint("construction ", i, s)
			rows := pickColumns(r.build(), s.k, func(column int) int { return column })
			mustCover(t, name, rows, uniformSizes(s.v, s.k), s.t)
			if len(rows) != r.rows || r.disjoint > 1 && frontDisjoint(rows[:r.disjoint]) != r.disjoint {
				t.Fatalf("%s: has %d rows; promised %d, of which %d disjoint", name, len(rows), r.rows, r.disjoint)
			}
		}
		if built == 0 {
			t.Errorf("construction %d was never built", i)
		}
	}
}

func smallShapes() []shape {
	var shapes []shape
	for t := 2; t <= 5; t++ {
		for _, v := range []int{2, 3, 4, 5, 6, 7, 8, 10, 12} {
			for _, k := range []int{3, 4, 5, 6, 8, 10, 11, 12, 13, 15, 24, 35, 54} {
				if k > t {
					shapes = append(shapes, shape{t, k, v})
				}
			}
		}
	}
	return shapes
}

func TestEachKindOfSearchGivesACoveringArray(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	solved := map[string]bool{}
	for _, s := range []shape{{2, 7, 3}, {2, 9, 5}, {3, 8, 2}, {3, 7, 3}, {3, 7, 4}, {4, 7, 3}} {
		for _, trial := range append(newCatalogue().starterTrials(s, 400), slices.Concat(familyTrials(s, 400, false), cyclicTrials(s, 400, Brief))...) {
			if trial.advance(random); trial.running.solved() {
				mustCover(t, fmt.Sprint(trial.method, s), trial.running.expand(), uniformSizes(trial.v, s.k), s.t)
				solved[trial.method] = true
			}
		}
	}
	if len(solved) != 7 {
		t.Errorf("only these kinds were solved: %v", solved)
	}
}

func TestLayeredFamiliesCoverWithAndWithoutAPatch(t *testing.T) {
	patched := 0
	for _, s := range []shape{{3, 14, 3}, {3, 24, 4}, {4, 8, 3}, {4, 13, 3}, {4, 12, 4}, {5, 9, 3}} {
		c := newCatalogue()
		if c.layeredFamilies(t.Context(), s, 5000, briefWork, rand.New(rand.NewPCG(1, 1))); len(c.found) == 0 {
			t.Errorf("%v: no family", s)
		}
		for _, found := range c.found {
			rows := found.build()
			mustCover(t, fmt.Sprint(s), rows, uniformSizes(s.v, s.k), s.t)
			if !rows[len(rows)-1].Complete() {
				patched++
			}
		}
	}
	if patched == 0 {
		t.Error("no family was finished with single rows")
	}
}

func TestMixedSizesAreCovered(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for range 300 {
		r := Request{Sizes: make([]int, 1+random.IntN(8)), Strength: 1 + random.IntN(3)}
		for f := range r.Sizes {
			r.Sizes[f] = 1 + random.IntN(9)
		}
		array, ok := Construct(t.Context(), r)
		if !ok {
			t.Fatalf("no array for %+v", r)
		}
		mustCover(t, fmt.Sprint(r), array.Rows, r.Sizes, r.Strength)
		r.Beat = len(array.Rows)
		if _, ok := Construct(t.Context(), r); ok {
			t.Fatalf("%+v beat itself", r)
		}
	}
}

func TestKnownSizes(t *testing.T) {
	for _, c := range []struct {
		shape
		effort Effort
		most   int
	}{
		{shape{2, 100, 2}, Instant, 10},
		{shape{2, 13, 3}, Instant, 15},
		{shape{3, 8, 7}, Instant, 343},
		{shape{3, 6, 4}, Instant, 64},
		{shape{3, 100, 2}, Instant, 33},
		{shape{3, 21, 5}, Instant, 245},
		{shape{3, 38, 4}, Brief, 152},
		{shape{4, 17, 4}, Brief, 511},
		{shape{6, 12, 3}, Brief, 1457},
		{shape{4, 24, 2}, Brief, 48},
		{shape{4, 36, 2}, Brief, 67},
		{shape{3, 10, 5}, Instant, 185},
		{shape{2, 7, 5}, Normal, 29},
		{shape{3, 14, 3}, Brief, 45},
		{shape{2, 20, 10}, Normal, 165},
		{shape{4, 10, 5}, Brief, 1245},
		{shape{6, 15, 2}, Instant, 128},
		{shape{5, 14, 2}, Instant, 64},
		{shape{5, 12, 3}, Normal, 485},
		{shape{6, 10, 5}, Brief, 31245},
	} {
		array, _ := Construct(t.Context(), Request{Sizes: uniformSizes(c.v, c.k), Strength: c.t, Effort: c.effort})
		mustCover(t, fmt.Sprint(c.shape), array.Rows, uniformSizes(c.v, c.k), c.t)
		if len(array.Rows) > c.most {
			t.Errorf("%v: %d rows, want at most %d", c.shape, len(array.Rows), c.most)
		}
	}
}

func TestFoundationCoversTheLargestFactors(t *testing.T) {
	sizes := append(uniformSizes(2, 30), uniformSizes(7, 6)...)
	array, _ := Foundation(t.Context(), Request{Sizes: sizes, Strength: 2})
	if len(array.Rows) != 49 || len(array.Factors) != 8 {
		t.Fatalf("got %d rows on %d factors, want 49 on 8", len(array.Rows), len(array.Factors))
	}
	rows := pickColumns(array.Rows, 8, func(column int) int { return int(array.Factors[column]) })
	mustCover(t, "foundation", rows, []int{7, 7, 7, 7, 7, 7, 2, 2}, 2)
}

func TestACancelledRequestDoesNotSearch(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	cancelled, _ := Construct(ctx, Request{Sizes: uniformSizes(10, 20), Strength: 2, Effort: Deep})
	instant, _ := Construct(t.Context(), Request{Sizes: uniformSizes(10, 20), Strength: 2})
	if !reflect.DeepEqual(cancelled, instant) {
		t.Errorf("got an array of %d rows, want the instant one of %d", len(cancelled.Rows), len(instant.Rows))
	}
}
