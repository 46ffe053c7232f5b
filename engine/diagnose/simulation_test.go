package diagnose_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"pairlab/engine"
	"pairlab/engine/diagnose"
	"pairlab/engine/enginetest"
	"pairlab/engine/internal/rules"
	"pairlab/model"
	"pairlab/model/modeltest"
	"pairlab/model/pict"
)

// world is a model and its pairwise suite, in which faults are planted.
type world struct {
	problem *engine.Problem
	solver  *rules.Session
	suite   []model.Row
}

func newWorld(t testing.TB, m *model.Model) *world {
	problem, err := engine.Compile(t.Context(), m, model.DefaultStrength)
	if err != nil {
		t.Fatal(err)
	}
	suite, err := problem.Generate(t.Context(), engine.Options{Effort: engine.Quick})
	if err != nil {
		t.Fatal(err)
	}
	return &world{problem, problem.Rules.NewSession(t.Context()), suite.Rows}
}

// domains are the least and the most values of a factor, in the models of a simulation.
var domains = [][2]int{{2, 2}, {3, 3}, {2, 4}, {4, 4}, {2, 6}}

// randomModel has a rule for each three factors if it is ruled: a forbidden pair
// or triple, or one value that forces another. One random row obeys them all.
func randomModel(rng *rand.Rand, factors int, domain [2]int, ruled bool) *model.Model {
	sizes, valid := make([]int, factors), make(model.Row, factors)
	for f := range sizes {
		sizes[f] = domain[0] + rng.IntN(domain[1]-domain[0]+1)
		valid[f] = model.ValueID(rng.IntN(sizes[f]))
	}
	m := enginetest.Shape(sizes...)
	for ruled && len(m.Rules) < factors/3 {
		kind := rng.IntN(3)
		var all model.And
		for _, c := range randomTuple(rng, m, 2+kind/2) {
			all = append(all, model.In{Factor: c.Factor, Values: []model.ValueID{c.Value}})
		}
		if kind == 0 {
			all[1] = model.Not{Operand: all[1]}
		}
		if !all.Holds(valid) {
			m.Rules = append(m.Rules, model.Rule{Expr: model.Not{Operand: all}})
		}
	}
	return m
}

func randomTuple(rng *rand.Rand, m *model.Model, size int) model.Tuple {
	row := model.BlankRow(len(m.Factors))
	for _, f := range rng.Perm(len(row))[:size] {
		row[f] = model.ValueID(rng.IntN(len(m.Factors[f].Values)))
	}
	return row.Tuple()
}

// plant draws faults of these sizes that the suite triggers. Each is minimal and
// needed beside the others, since no result could tell it from a simpler set.
func (w *world) plant(rng *rand.Rand, sizes ...int) []model.Tuple {
	for {
		faults := make([]model.Tuple, len(sizes))
		for i := range faults {
			for faults[i] == nil || !slices.ContainsFunc(w.suite, func(row model.Row) bool { return row.Holds(faults[i]) }) {
				faults[i] = randomTuple(rng, w.problem.Model, sizes[i])
			}
		}
		if w.irreducible(faults) {
			return faults
		}
	}
}

func (w *world) irreducible(faults []model.Tuple) bool {
	for i, fault := range faults {
		if !w.canPass(fault, without(faults, i)) {
			return false
		}
		for j := range fault {
			// A value that the rules force is no reduction: the fault is the same without it.
			if part := without(fault, j); !w.canPass(part, faults) && (len(part) == 0 || !w.implies(part, fault)) {
				return false
			}
		}
	}
	return true
}

// canPass reports whether some valid row holds the tuple and none of the faults.
func (w *world) canPass(tuple model.Tuple, faults []model.Tuple) bool {
	row := tuple.Row(len(w.problem.Model.Factors))
	if len(faults) == 0 {
		return w.solver.Completable(row)
	}
	for _, c := range faults[0] {
		for v := range model.ValueID(len(w.problem.Model.Factors[c.Factor].Values)) {
			other := slices.Clone(row)
			other[c.Factor] = v
			if v != c.Value && other.Holds(tuple) && w.canPass(other.Tuple(), faults[1:]) {
				return true
			}
		}
	}
	return false
}

func without[S ~[]E, E any](items S, i int) S { return slices.Delete(slices.Clone(items), i, i+1) }

// implies reports whether each valid row that holds a also holds b.
func (w *world) implies(a, b model.Tuple) bool { return !w.canPass(a, []model.Tuple{b}) }

// exact reports whether the causes are the faults, or their equivalents under the rules.
func (w *world) exact(r *diagnose.Report, faults []model.Tuple) bool {
	return len(r.Causes) == len(faults) && !slices.ContainsFunc(faults, func(fault model.Tuple) bool {
		return !slices.ContainsFunc(r.Causes, func(c diagnose.Finding) bool {
			return w.implies(c.Tuple, fault) && w.implies(fault, c.Tuple)
		})
	})
}

func outcomeOf(row model.Row, faults []model.Tuple) model.Outcome {
	if slices.ContainsFunc(faults, row.Holds) {
		return model.Failed
	}
	return model.Passed
}

func faulty(faults ...model.Tuple) diagnose.Try {
	return func(row model.Row) (model.Outcome, error) { return outcomeOf(row, faults), nil }
}

func (w *world) trials(try diagnose.Try) []diagnose.Trial {
	trials := make([]diagnose.Trial, len(w.suite))
	for i, row := range w.suite {
		trials[i].Row = row
		trials[i].Outcome, _ = try(row)
	}
	return trials
}

// isolate runs the suite and then the isolation, and checks each extra row against the rules.
func (w *world) isolate(t testing.TB, budget int, try diagnose.Try) *diagnose.Report {
	report, err := diagnose.Isolate(t.Context(), w.problem.Model, w.problem.Rules, w.trials(try), budget, try)
	if err != nil {
		t.Fatal(err)
	}
	for _, extra := range report.Extra {
		if !extra.Row.Complete() || !enginetest.Valid(w.problem.Model, extra.Row) {
			t.Fatalf("the extra row %v is not valid", extra.Row)
		}
	}
	return report
}

// tally is the result of a simulation.
type tally struct {
	cases, exact, runs int
	// wrong counts the cases with a cause that some passing row holds.
	wrong int
}

func (t tally) exactPercent() float64 { return 100 * float64(t.exact) / float64(t.cases) }
func (t tally) meanRuns() float64     { return float64(t.runs) / float64(t.cases) }

// simulate plants faults in one new model of each domain: once for each list of sizes.
func (t *tally) simulate(tb testing.TB, rng *rand.Rand, factors int, ruled bool, sizes [][]int) {
	for _, domain := range domains {
		t.plantIn(tb, rng, newWorld(tb, randomModel(rng, factors, domain, ruled)), sizes)
	}
}

func (t *tally) plantIn(tb testing.TB, rng *rand.Rand, w *world, sizes [][]int) {
	for _, faultSizes := range sizes {
		faults := w.plant(rng, faultSizes...)
		report := w.isolate(tb, diagnose.DefaultBudget, faulty(faults...))
		t.cases++
		t.runs += len(report.Extra)
		if w.exact(report, faults) {
			t.exact++
		}
		if slices.ContainsFunc(report.Causes, func(c diagnose.Finding) bool { return w.canPass(c.Tuple, faults) }) {
			t.wrong++
		}
	}
}

func (t tally) report(b *testing.B) {
	b.ReportMetric(float64(t.cases), "cases")
	b.ReportMetric(t.exactPercent(), "%exact")
	b.ReportMetric(float64(t.wrong), "wrong")
	b.ReportMetric(t.meanRuns(), "extra-runs")
}

var (
	oneFault    = [][]int{{1}, {2}, {3}}
	twoFaults   = [][]int{{1, 1}, {1, 2}, {1, 3}, {2, 1}, {2, 2}, {2, 3}, {3, 1}, {3, 2}, {3, 3}}
	fourValues  = [][]int{{4}}
	threeFaults = [][]int{{1, 2, 3}, {2, 2, 2}, {2, 3, 3}}
)

func TestSimulationMeetsTheTargets(t *testing.T) {
	for _, c := range []struct {
		factors, rounds int
		sizes           [][]int
		exact, runs     float64
	}{
		{10, 2, oneFault, 99, 15},
		{100, 1, oneFault, 99, 30},
		{10, 1, twoFaults, 95, 45},
		{10, 1, fourValues, 95, 30},
	} {
		var got tally
		rng := rand.New(rand.NewPCG(1, 2))
		for round := range 2 * c.rounds {
			got.simulate(t, rng, c.factors, round%2 == 1, c.sizes)
		}
		if got.exactPercent() < c.exact || got.meanRuns() > c.runs {
			t.Errorf("%d factors, faults of %v: %.1f%% exact in %.1f runs, want %v%% in %v",
				c.factors, c.sizes, got.exactPercent(), got.meanRuns(), c.exact, c.runs)
		}
	}
}

// BenchmarkIsolation is the full simulation; -benchtime 20x gives 100 models a line.
// Its extra runs include repeats, confirmation and the search for masked faults.
func BenchmarkIsolation(b *testing.B) {
	for _, kind := range []struct {
		name  string
		sizes [][]int
	}{{"one", oneFault}, {"two", twoFaults}, {"three", threeFaults}, {"four-values", fourValues}} {
		for _, factors := range []int{10, 30, 100} {
			for _, ruled := range []bool{false, true} {
				b.Run(fmt.Sprintf("%s/factors=%d/rules=%t", kind.name, factors, ruled), func(b *testing.B) {
					var got tally
					rng := rand.New(rand.NewPCG(uint64(factors), 7))
					for b.Loop() {
						got.simulate(b, rng, factors, ruled, kind.sizes)
					}
					got.report(b)
				})
			}
		}
	}
}

// BenchmarkIsolationInRealModels plants faults in the corpus's models of real systems that have 10 to 100 factors.
func BenchmarkIsolationInRealModels(b *testing.B) {
	paths, _ := filepath.Glob(filepath.Join(modeltest.Shared(b, "corpus/real"), "*.pict"))
	var worlds []*world
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			b.Fatal(err)
		}
		if m := pict.Parse(string(text), pict.Options{}).Model; len(m.Factors) >= 10 && len(m.Factors) <= 100 {
			worlds = append(worlds, newWorld(b, m))
		}
	}
	for name, sizes := range map[string][][]int{"one": oneFault, "two": twoFaults} {
		b.Run(name, func(b *testing.B) {
			var got tally
			rng := seeded(7)
			for b.Loop() {
				for _, w := range worlds {
					got.plantIn(b, rng, w, sizes)
				}
			}
			got.report(b)
		})
	}
}
