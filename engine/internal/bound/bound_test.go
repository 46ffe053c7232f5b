package bound

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pairlab/engine/enginetest"
	"pairlab/model"
	"pairlab/model/pict"
)

// oracle finds smallest suites by trying each row for the tuple that fewest rows hold.
type oracle struct {
	holders [][]model.Row
	tuples  []model.Tuple
	steps   int
}

func newOracle(m *model.Model, strength model.Strength) *oracle {
	o := &oracle{}
	reachable, _ := enginetest.Required(m, strength)
	valid := enginetest.ValidRows(m)
	holders := func(tuple model.Tuple) []model.Row {
		all := slices.DeleteFunc(slices.Clone(valid), func(row model.Row) bool { return !row.Holds(tuple) })
		clean := slices.DeleteFunc(slices.Clone(all), func(row model.Row) bool { return enginetest.Negatives(m, row) > 0 })
		if len(clean) > 0 {
			return clean
		}
		return all
	}
	slices.SortStableFunc(reachable, func(a, b model.Tuple) int { return len(holders(a)) - len(holders(b)) })
	for _, tuple := range reachable {
		o.tuples, o.holders = append(o.tuples, tuple), append(o.holders, holders(tuple))
	}
	return o
}

// smallest gives the least suite holding the kept rows that it finds in a fixed number of steps.
func (o *oracle) smallest(kept []model.Row) (best []model.Row) {
	var extend func(suite []model.Row, next int)
	extend = func(suite []model.Row, next int) {
		for next < len(o.tuples) && slices.ContainsFunc(suite, func(row model.Row) bool { return o.serves(row, next) }) {
			next++
		}
		if next == len(o.tuples) {
			best = slices.Clone(suite)
			return
		}
		for _, row := range o.holders[next] {
			if o.steps++; best == nil || len(suite)+1 < len(best) && o.steps < 5000 {
				extend(append(suite, row), next+1)
			}
		}
	}
	o.steps = 0
	extend(slices.Clone(kept), 0)
	return best
}

func (o *oracle) serves(row model.Row, tuple int) bool {
	return row.Holds(o.tuples[tuple]) &&
		slices.ContainsFunc(o.holders[tuple], func(holder model.Row) bool { return slices.Equal(holder, row) })
}

func TestNoBoundExceedsASuiteThatExists(t *testing.T) {
	kinds, tight, cases := map[Kind]int{}, 0, 0
	for seed := range uint64(250) {
		m := enginetest.Model(seed, enginetest.Options{Negatives: seed%4 == 0, Groups: seed%5 == 0, Orders: seed%7 == 0})
		valid, strength := enginetest.ValidRows(m), model.Strength(1+(seed+1)%3)
		if len(valid) > 80 {
			continue
		}
		random := rand.New(rand.NewPCG(seed, 0))
		var kept, partial []model.Row
		for range random.IntN(2) * random.IntN(5) {
			row := valid[random.IntN(len(valid))]
			kept, partial = append(kept, row), append(partial, slices.Clone(row))
			if seed%2 == 0 {
				partial[len(partial)-1][random.IntN(len(row))] = model.Any
			}
		}
		space, least := enginetest.Space(t, m, strength), newOracle(m, strength).smallest(kept)
		// Spare rows in the best suite tempt the arguments to prove too much.
		padded := slices.Concat(least, valid[:1], valid[len(valid)-1:])
		cheap, strong := Cheap(space, partial), Strong(t.Context(), space, partial, padded)
		if cheap.Rows > strong.Rows || strong.Rows > len(least) {
			t.Fatalf("seed %d: bounds %d and %d for a suite of %d: %s", seed, cheap.Rows, strong.Rows, len(least), strong.Explain(m))
		}
		if argument := strong.Argument(m); argument.Sum() != 0 && argument.Sum() != strong.Rows {
			t.Errorf("seed %d: the lines do not add up: %s", seed, strong.Explain(m))
		}
		kinds[strong.Kind]++
		if cases++; strong.Rows == len(least) {
			tight++
		}
	}
	if tight*10 < cases*7 || len(kinds) < 4 {
		t.Errorf("%d of %d bounds were met, by these arguments: %v", tight, cases, kinds)
	}
}

func TestReasons(t *testing.T) {
	binary := func(k int) *model.Model { return enginetest.Shape(slices.Repeat([]int{2}, k)...) }
	parse := func(text string) *model.Model { return pict.Parse(text, pict.Options{}).Model }
	settings := parse("theme: light, dark\nlang: ru, en\ntips: off, banner, modal\n")
	implied := parse(`Browser: Chrome, Firefox, Safari
OS: Windows, macOS, Linux
Input: mouse, touch
IF [Browser] = "Safari" THEN [OS] = "macOS";
IF [OS] = "macOS" THEN [Input] = "mouse";`)
	for _, c := range []struct {
		model    *model.Model
		strength model.Strength
		kept     []model.Row
		want     string
	}{
		{settings, 2, nil, "No suite has fewer than 6 rows. A row holds only one pair of theme and tips: 2 values of theme × 3 values of tips"},
		{implied, 2, nil, "3 values of OS, minus the pairs that are impossible or not required (7 rows)"},
		{binary(4), 2, nil, "4 rows can do that for at most 3 factors (a theorem of Kleitman, Spencer and Katona)"},
		{binary(5), 3, nil, "with all pairs of 4 other factors (5 rows); "},
		{enginetest.Shape(3, 3, 3, 3, 3), 2, nil, "That makes 10 independent columns of ones and zeros, and only 9 fit."},
		{enginetest.Shape(6, 6, 6, 6), 2, nil, "two orthogonal Latin squares of order 6, and there are none (a theorem of Tarry)"},
		{parse("a: 0, 1, 2\nb: 0, 1, 2\nc: 0, 1, 2\nd: 0, 1, 2\n[a] = 0 OR [b] = 0;\n[c] = 0 OR [d] = 0;"), 2, nil,
			"fewer than 17 rows. Each of these pairs needs its own row, as no valid row holds two of them: each of a (1, 2) and b (1, 2) with each of c (1, 2) and d (1, 2) (16 rows)"},
		{ring(5, 24), 2, nil, "collects at least 120 points, and one valid row at most 2. So it takes 120 ÷ 2 rows"},
		{binary(3), 2, []model.Row{{0, 0, 0}, {0, 0, 1}}, "the kept rows (2 rows); rows for what they miss"},
		{parse("a: 1, 2, ~0\nb: x, y\n"), 2, nil, "rows without a negative value (4 rows) [3 values of a × 2 values of b"},
	} {
		best := slices.Concat(c.kept, newOracle(c.model, c.strength).smallest(nil))
		if got := Strong(
			t.Context(),
			enginetest.Space(t, c.model, c.strength),
			c.kept,
			best,
		).Explain(c.model); !strings.Contains(
			got,
			c.want,
		) {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

func TestACancelledProofClaimsOnlyWhatCountingShows(t *testing.T) {
	m := enginetest.Shape(3, 3, 3, 3, 3)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if got := Strong(ctx, enginetest.Space(t, m, 2), nil, newOracle(m, 2).smallest(nil)); got.Rows != 11 {
		t.Errorf("got %d rows, want 11", got.Rows)
	}
}
