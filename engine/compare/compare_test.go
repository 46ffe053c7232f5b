package compare

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pairlab/engine"
	"pairlab/engine/enginetest"
	"pairlab/model"
	"pairlab/model/pict"
)

func compile(t *testing.T, m *model.Model) *engine.Problem {
	t.Helper()
	p, err := engine.Compile(t.Context(), m, 2)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// bruteShare counts the reachable tuples that the valid ones of the rows hold.
func bruteShare(m *model.Model, rows []model.Row, t model.Strength) Share {
	reachable, _ := enginetest.Required(m, t)
	share := Share{Of: int64(len(reachable))}
	for _, tuple := range reachable {
		if len(bruteHolders(m, rows, tuple)) > 0 {
			share.Covered++
		}
	}
	return share
}

func bruteHolders(m *model.Model, rows []model.Row, tuple model.Tuple) []int {
	var holders []int
	for i, row := range rows {
		if enginetest.Valid(m, row) && row.Holds(tuple) {
			holders = append(holders, i)
		}
	}
	return holders
}

// eachSuite gives random models with rules, and some rows for each, valid or not.
func eachSuite(t *testing.T, check func(*model.Model, *engine.Problem, []model.Row)) {
	for seed := range uint64(30) {
		m := enginetest.Model(seed, enginetest.Options{})
		rows := enginetest.AllRows(m)
		rand.New(rand.NewPCG(seed, 0)).Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
		check(m, compile(t, m), rows[:min(len(rows), 7)])
	}
}

func TestCurvesAgainstBruteForce(t *testing.T) {
	eachSuite(t, func(m *model.Model, p *engine.Problem, rows []model.Row) {
		curves, err := Curves(t.Context(), p, append([]model.Row{nil}, rows...))
		if err != nil || len(curves) != 2 {
			t.Fatalf("%d curves, %v", len(curves), err)
		}
		for _, curve := range curves {
			for n := range rows {
				designed := bruteShare(m, rows[:n+1], curve.Strength)
				if curve.Reachable != designed.Of || curve.Suite[n] != designed.Covered || curve.Random[n] > float64(designed.Of) {
					t.Fatalf("after %d rows: %+v, want %v", n+1, curve, designed)
				}
			}
		}
	})
}

func TestHuntsAgainstBruteForce(t *testing.T) {
	eachSuite(t, func(m *model.Model, p *engine.Problem, rows []model.Row) {
		for width := model.Strength(1); width <= 3; width++ {
			hunt, err := NewHunt(t.Context(), p, rows, width)
			if want := bruteShare(m, rows, width); err != nil || hunt.Caught != want.Covered || hunt.Possible != want.Of {
				t.Fatalf("width %d: %+v, %v; want %v", width, hunt, err, want)
			}
			reachable, impossible := enginetest.Required(m, width)
			for i, fault := range slices.Concat(reachable, impossible) {
				got, possible := hunt.Catchers(fault)
				if want := bruteHolders(m, rows, fault); !slices.Equal(got, want) || possible != (i < len(reachable)) {
					t.Fatalf("%s: caught by %v, possible %t; want %v", m.Describe(fault), got, possible, want)
				}
			}
		}
	})
}

func TestEachFaultIsDrawnEquallyOften(t *testing.T) {
	const faults, each = 2*3 + 2*4 + 3*4, 400
	hunt, err := NewHunt(t.Context(), compile(t, enginetest.Shape(2, 3, 4)), []model.Row{{0, 0, 0}}, 2)
	if err != nil {
		t.Fatal(err)
	}
	rng, drawn := rand.New(rand.NewPCG(1, 0)), map[string]int{}
	for range faults * each {
		drawn[fmt.Sprint(hunt.Draw(rng))]++
	}
	for fault, times := range drawn {
		if len(drawn) != faults || times < each*3/4 || times > each*5/4 {
			t.Errorf("%s, one of %d, was drawn %d times", fault, len(drawn), times)
		}
	}
}

func finalDesigns(t *testing.T, m *model.Model) (designs []Design) {
	t.Helper()
	if err := Designs(t.Context(), compile(t, m), 0, func(latest []Design) { designs = latest }); err != nil {
		t.Fatal(err)
	}
	return designs
}

func TestDesignsAgainstBruteForce(t *testing.T) {
	for seed := range uint64(16) {
		m := enginetest.Model(seed, enginetest.Options{})
		if len(m.Factors) > 4 {
			continue // searching at each strength would take seconds
		}
		designs := finalDesigns(t, m)
		if valid := len(enginetest.ValidRows(m)); len(designs) != len(m.Factors)+2 || len(designs[0].Rows) != valid {
			t.Fatalf("seed %d: %d designs, the first of %d rows; want %d", seed, len(designs), len(designs[0].Rows), valid)
		}
		for _, d := range designs {
			if d.Orthogonal && d.Size == nil && d.Note != "" {
				continue
			}
			if err := enginetest.CheckSuite(m, d.Strength, d.Rows); err != nil || !d.Final || d.Size.Int64() != int64(len(d.Rows)) {
				t.Errorf("seed %d, strength %d: %v rows, final %t: %v", seed, d.Strength, d.Size, d.Final, err)
			}
			if pairs, triples := bruteShare(m, d.Rows, 2), bruteShare(m, d.Rows, 3); d.Pairs != pairs || d.Triples != triples {
				t.Errorf("seed %d, strength %d: %v and %v, want %v and %v", seed, d.Strength, d.Pairs, d.Triples, pairs, triples)
			}
		}
	}
}

func TestDesignsOfAKnownShape(t *testing.T) {
	var sizes []int64
	designs := finalDesigns(t, enginetest.Shape(4, 4, 4, 4))
	for _, d := range designs {
		sizes = append(sizes, d.Size.Int64())
	}
	if want := []int64{256, 4, 16, 64, 256, 16}; !slices.Equal(sizes, want) || !designs[5].Balance.Orthogonal {
		t.Errorf("the sizes are %v, want %v, the last orthogonal", sizes, want)
	}
}

func TestWhatIsTooLargeIsNamedAndNotTried(t *testing.T) {
	p := compile(t, enginetest.Shape(slices.Repeat([]int{10}, 70)...))
	all, wide := Design{Strength: model.Exhaustive}, Design{Strength: 4}
	if err := all.work(t.Context(), p, engine.Options{}); err != nil || all.Rows != nil || len(all.Size.String()) != 71 {
		t.Errorf("all combinations: %v rows, %v", all.Size, err)
	}
	if err := wide.work(t.Context(), p, engine.Options{}); err == nil || !strings.Contains(err.Error(), "9,168,950,000") {
		t.Errorf("strength 4: %v", err)
	}
	if few := compile(t, enginetest.Shape(30, 30, 30, 2)); tooLarge(few, 2) != nil || tooLarge(few, 3) == nil {
		t.Error("900 rows are worth trying, and 27,000 are not")
	}
	if _, err := NewHunt(t.Context(), p, nil, 3); err == nil || !strings.Contains(err.Error(), "54,740,000 triples") {
		t.Errorf("3-way faults: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	if err := Designs(ctx, p, 0, func([]Design) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}

func TestAFloorCountsTheRequiredTuplesOfItsFactors(t *testing.T) {
	proved := 0
	for seed := range uint64(120) {
		m := enginetest.Model(seed, enginetest.Options{Negatives: seed%2 == 0})
		p := compile(t, m)
		floor := floorOf(t.Context(), p, p.Strength)
		if floor == nil {
			continue
		}
		proved++
		required, _ := enginetest.Required(m, p.Strength)
		required = slices.DeleteFunc(required, func(tuple model.Tuple) bool {
			return !slices.EqualFunc(tuple, floor.Factors, func(c model.Choice, f model.FactorID) bool { return c.Factor == f })
		})
		if floor.Rows.Int64() != int64(len(required)) {
			t.Errorf("seed %d: the floor is %v, but %d tuples of %v are required", seed, floor.Rows, len(required), floor.Factors)
		}
	}
	if proved < 30 {
		t.Errorf("only %d models have a floor", proved)
	}
}

func TestExplainingAFloorLeavesItAsItIs(t *testing.T) {
	m := enginetest.Shape(30, 30, 30)
	floor := floorOf(t.Context(), compile(t, m), 3)
	if text := floor.Explain(m); !strings.Contains(text, "27,000") || floor.Rows.Int64() != 27_000 {
		t.Errorf("the floor is %v after %q", floor.Rows, text)
	}
}

// Of 24 combinations, 6 hold each of 12 pairs and 4 hold each of the other 18. So six different
// rows cover 12·(1 − C(18,6)/C(24,6)) + 18·(1 − C(20,6)/C(24,6)) = 23.16 pairs on average.
func TestTheRandomCurveIsAMean(t *testing.T) {
	p := compile(t, pict.Parse("A: 1, 2\nB: 1, 2\nC: 1, 2\nD: 1, 2, 3\n", pict.Options{}).Model)
	curves, err := Curves(t.Context(), p, enginetest.AllRows(p.Model)[:6])
	if err != nil || math.Abs(curves[0].Random[5]-23.16) > 0.2 || curves[0].Random[0] != 6 || curves[0].RandomShare(6) != "77%" {
		t.Errorf("%+v, %v", curves, err)
	}
}
