package bound

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pairlab/engine/enginetest"
	"pairlab/engine/internal/algebra"
	"pairlab/model"
	"pairlab/model/pict"
)

// exclusions is a model of two groups of factors, each with many forbidden pairs.
func exclusions(random *rand.Rand) *model.Model {
	var text strings.Builder
	for f := range 6 {
		fmt.Fprintf(&text, "F%d: 0, 1, 2\n", f)
	}
	for range 4 + random.IntN(20) {
		group, f := 3*random.IntN(2), random.IntN(3)
		fmt.Fprintf(&text, "IF [F%d] = %d THEN [F%d] <> %d;\n", group+f, 1+random.IntN(2), group+(f+1)%3, random.IntN(3))
	}
	return pict.Parse(text.String(), pict.Options{}).Model
}

// ring is a circle of switches, no two neighbours of which are on, and a free factor.
func ring(switches, values int) *model.Model {
	text := "Free: 0"
	for v := 1; v < values; v++ {
		text += fmt.Sprint(", ", v)
	}
	for f := range switches {
		text += fmt.Sprintf("\nS%d: off, on", f)
	}
	for f := range switches {
		text += fmt.Sprintf("\n[S%d] = \"off\" OR [S%d] = \"off\";", f, (f+1)%switches)
	}
	return pict.Parse(text, pict.Options{}).Model
}

// checkCertificate reads a bound's own data against every valid row.
func checkCertificate(b Bound, reachable []model.Tuple, valid []model.Row) error {
	points := map[int]int{}
	tuples, total, most := b.Tuples, len(b.Tuples), 1
	if b.Kind == Score {
		tuples, total, most = nil, 0, b.Points
		for i, part := range b.Parts {
			needed := 0
			for _, tuple := range reachable {
				if holds(tuple, part.Given) && len(tuple) == len(part.Given)+len(part.Factors) &&
					!slices.ContainsFunc(part.Factors, func(f model.FactorID) bool { return tuple.Row(len(valid[0]))[f] == model.Any }) {
					needed++
				}
			}
			tuples, points[i], total = append(tuples, part.Given), part.Points, total+part.Points*needed
		}
	}
	for _, tuple := range b.Tuples {
		if !slices.ContainsFunc(reachable, func(other model.Tuple) bool { return slices.Equal(tuple, other) }) {
			return fmt.Errorf("%v is not required", tuple)
		}
	}
	for _, row := range valid {
		score := 0
		for i, tuple := range tuples {
			if row.Holds(tuple) {
				score += max(points[i], 1)
			}
		}
		if score > most {
			return fmt.Errorf("row %v scores %d, over %d", row, score, most)
		}
	}
	if (b.Rows-1)*most >= total {
		return fmt.Errorf("%d rows could score %d", b.Rows-1, total)
	}
	return nil
}

func TestCertificatesHoldForEveryValidRow(t *testing.T) {
	kinds := map[Kind]int{}
	for seed := range uint64(60) {
		m, strength := exclusions(rand.New(rand.NewPCG(seed, 1))), model.Strength(2+seed%4/3)
		if seed%3 == 0 {
			m = enginetest.Model(seed, enginetest.Options{})
		} else if seed%5 == 0 {
			m = ring(5+int(seed%3), 2+int(seed%4))
		}
		space, valid := enginetest.Space(t, m, strength), enginetest.ValidRows(m)
		reachable, _ := enginetest.Required(m, strength)
		whole := newTask(space.Goals[0])
		values := whole.valueShares(t.Context())
		for _, b := range []Bound{whole.clique(t.Context(), values), whole.score(t.Context(), values)} {
			if b.Rows == 0 {
				continue
			}
			if err := checkCertificate(b, reachable, valid); err != nil {
				t.Fatalf("seed %d: %v: %s", seed, err, b.Explain(m))
			}
			if b.Kind != Score || b.Points > 1 {
				kinds[b.Kind]++
			}
		}
	}
	if len(kinds) < 2 {
		t.Errorf("only these kinds were met: %v", kinds)
	}
}

func TestNoTheoremExceedsAnArrayThatExists(t *testing.T) {
	for v := 2; v <= 13; v++ {
		for k := 2; k <= 3*v; k++ {
			array, _ := algebra.Construct(t.Context(), algebra.Request{Sizes: slices.Repeat([]int{v}, k), Strength: 2})
			if rows, kind := pairRows(k, v); rows > len(array.Rows) {
				t.Errorf("%d^%d: %s asks for %d rows, and %d do", v, k, kind, rows, len(array.Rows))
			}
		}
	}
	for _, c := range [][3]int{{4, 3, 9}, {5, 3, 11}, {11, 3, 12}, {3, 6, 36}, {4, 6, 37}, {20, 10, 105}} {
		if rows, _ := pairRows(c[0], c[1]); rows != c[2] {
			t.Errorf("%d^%d: got %d rows, want %d", c[1], c[0], rows, c[2])
		}
	}
}
