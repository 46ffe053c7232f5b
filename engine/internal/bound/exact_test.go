package bound

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pairlab/engine/enginetest"
	"pairlab/model"
	"pairlab/model/pict"
)

// coverExists is an exact solver: it tries each valid row for the tuple that the fewest rows still hold.
func coverExists(valid []model.Row, missing []model.Tuple, rows int) bool {
	if len(missing) == 0 {
		return true
	}
	hardest, fewest, most := 0, len(valid)+1, 0
	holders := make([]int, len(missing))
	for _, row := range valid {
		held := 0
		for i, tuple := range missing {
			if row.Holds(tuple) {
				held, holders[i] = held+1, holders[i]+1
			}
		}
		most = max(most, held)
	}
	for i, count := range holders {
		if count < fewest {
			hardest, fewest = i, count
		}
	}
	if most*rows < len(missing) {
		return false
	}
	for r := len(valid) - 1; r >= 0; r-- {
		if row := valid[r]; row.Holds(missing[hardest]) {
			// Once a row has been tried here, no later branch needs it.
			valid = slices.Delete(slices.Clone(valid), r, r+1)
			if coverExists(valid, slices.DeleteFunc(slices.Clone(missing), row.Holds), rows-1) {
				return true
			}
		}
	}
	return false
}

// smallModel has a few factors, some of them free, and either forbidden tuples or a count or a sum.
func smallModel(random *rand.Rand) *model.Model {
	var text strings.Builder
	sizes := []int{2 + random.IntN(2), 2, 2, 2, 2 + random.IntN(5)/4}[:4+random.IntN(2)]
	for f, size := range sizes {
		fmt.Fprintf(&text, "F%d: %s\n", f, "0, 1, 2"[:3*size-2])
	}
	switch ruled := 2 + random.IntN(len(sizes)-1); random.IntN(5) {
	case 0:
		fmt.Fprintf(&text, "AT MOST %d OF ([F0] = 1, [F0] > 0, [F1] = 1, [F2] = 0, [F3] = 1);\n", 1+random.IntN(3))
	case 1:
		fmt.Fprintf(&text, "[F0] + 2 * [F1] - [F2] + [F3] %s %d;\n", []string{"<", "<=", "=", ">", ">="}[random.IntN(5)], 1+random.IntN(2))
	default:
		for range random.IntN(5) {
			var terms []string
			for _, f := range random.Perm(ruled)[:min(ruled, 2+random.IntN(2))] {
				terms = append(terms, fmt.Sprintf("[F%d] <> %d", f, max(random.IntN(sizes[f]), 1-len(terms))))
			}
			text.WriteString(strings.Join(terms, " OR ") + ";\n")
		}
	}
	return pict.Parse(text.String(), pict.Options{}).Model
}

func TestEachArgumentAgreesWithAnExactSolver(t *testing.T) {
	met := map[string]int{}
	for seed := range uint64(150) {
		m, strength := smallModel(rand.New(rand.NewPCG(seed, 3))), model.Strength(2+seed%6/5)
		valid := enginetest.ValidRows(m)
		if strength > 2 && len(valid) > 16 {
			continue
		}
		reachable, _ := enginetest.Required(m, strength)
		least := 1
		for !coverExists(valid, reachable, least) {
			least++
		}
		whole := newTask(enginetest.Space(t, m, strength).Goals[0])
		values, counted := whole.valueShares(t.Context()), whole.count()
		bounds := map[string]Bound{
			"clique": whole.clique(t.Context(), values), "columns": whole.exhaustColumns(t.Context(), counted),
			"tuples": whole.exhaust(t.Context(), counted, nil), "score": whole.score(t.Context(), values),
		}
		for _, l := range limitsOf(m) {
			bounds["limit"] = bounds["limit"].or(whole.limited(l, values))
		}
		for name, b := range bounds {
			if b.Rows > least || name == "columns" && strength == 2 && b.Rows < min(least, 9) {
				t.Fatalf("seed %d: the minimum is %d, and %s gives %s", seed, least, name, b.Explain(m))
			}
			if b.Rows > counted.Rows {
				met[name]++
			}
		}
	}
	if len(met) < 5 {
		t.Errorf("only these arguments did better than counting: %v", met)
	}
}

func TestACountNeedsARowForEachFewOfItsPairs(t *testing.T) {
	var factors, conditions []string
	for f := range 30 {
		factors, conditions = append(factors, fmt.Sprintf("F%d: 0, 1\n", f)), append(conditions, fmt.Sprintf("[F%d] = 1", f))
	}
	m := pict.Parse(strings.Join(factors, "")+"AT MOST 3 OF ("+strings.Join(conditions, ", ")+");", pict.Options{}).Model
	// The covering number C(30, 3, 2) is 150.
	got := Strong(t.Context(), enginetest.Space(t, m, 2), nil, nil).Explain(m)
	if want := "fewer than 150 rows. A rule lets a row hold at most 3 of these 30 values, and they are needed 450 times"; !strings.Contains(
		got,
		want,
	) {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestASuiteChangesNoBound(t *testing.T) {
	for seed := range uint64(8) {
		m := exclusions(rand.New(rand.NewPCG(seed, 4)))
		if seed%4 == 0 {
			m = ring(5+int(seed%3), 2)
		}
		space := enginetest.Space(t, m, 2)
		want := Strong(t.Context(), space, nil, nil).Rows
		if got := Strong(t.Context(), space, nil, make([]model.Row, want)).Rows; got != want {
			t.Errorf("seed %d: %d rows alone, and %d beside a suite of that size", seed, want, got)
		}
	}
}

func TestALargeCliqueFitsAFewLines(t *testing.T) {
	m := enginetest.Shape(slices.Repeat([]int{30}, 40)...)
	var clique []model.Tuple
	for i := range model.ValueID(900) {
		clique = append(clique, model.Tuple{{Factor: 0, Value: i / 30}, {Factor: 1, Value: i % 30}})
	}
	for f := range model.FactorID(38) {
		clique = append(clique, model.Tuple{{Factor: f + 1, Value: 0}, {Factor: f + 2, Value: 1}})
	}
	argument := Bound{Rows: len(clique), Kind: Clique, Tuples: clique}.Argument(m)
	if first := argument.Lines[0]; len(argument.Lines) != mostLines || argument.Sum() != 938 ||
		first.Text != "each of the 30 values of F1 with each of the 30 values of F2" {
		t.Errorf("got %s", argument.Sentence())
	}
}
