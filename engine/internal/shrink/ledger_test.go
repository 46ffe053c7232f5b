package shrink

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pairlab/engine/enginetest"
	"pairlab/engine/internal/coverage"
	"pairlab/engine/internal/greedy"
	"pairlab/model"
)

// greedyJob asks to shrink a greedy suite for a model's first goal.
func greedyJob(t *testing.T, m *model.Model, strength model.Strength, pins ...model.Row) Job {
	t.Helper()
	space := enginetest.Space(t, m, strength)
	plan, rng := greedy.NewPlan(t.Context(), space.Goals[0]), rand.New(rand.NewPCG(1, 1))
	drafts, err := plan.Drafts(t.Context(), pins)
	if err == nil {
		drafts, err = plan.Grow(t.Context(), drafts, 0, len(m.Factors), rng)
	}
	if err != nil {
		t.Fatal(err)
	}
	rows := plan.Fill(t.Context(), drafts, nil, rng)
	return Job{Goal: space.Goals[0], Plan: plan, Rows: rows, Pins: pins, Searchers: 2, Budget: 1e9}
}

// ledgersOf returns a searcher on the job's rows for each ledger that can serve it.
func ledgersOf(t *testing.T, job *Job) []*searcher {
	t.Helper()
	st := &stage{job: job, columns: newColumns(job.Plan.Order(), job.Goal.Rules.Sizes())}
	var searchers []*searcher
	if job.Plan.Plain() {
		searchers = append(searchers, st.newSearcher(t.Context(), 0))
	}
	st.layout = func() *layout { return newLayout(t.Context(), job, st.columns) }
	searchers = append(searchers, st.newSearcher(t.Context(), 0))
	if job.Goal.Pairs != nil {
		dense := *job
		dense.Dense, st.job = true, &dense
		searchers = append(searchers, st.newSearcher(t.Context(), 0))
	}
	for _, s := range searchers {
		s.adopt(t.Context(), Suite{job.Rows, make([]int, len(job.Rows))})
	}
	return searchers
}

// keyOf is a ledger's name for a tuple, and the weight that it has on record.
func keyOf(s *searcher, tuple model.Tuple) (key uint64, weight int32) {
	if sieve, ok := s.ledger.(*sieve); ok {
		for _, c := range tuple {
			key ^= sieve.keys[s.first[s.of[c.Factor]]+int(c.Value)]
		}
		return key, sieve.weights.get(key)
	}
	if l, ok := s.ledger.(*pairLedger); ok {
		key = pairKey(int(l.pairs.Number(tuple[0])), int(l.pairs.Number(tuple[1])))
		return key, l.weights.get(key)
	}
	table, row := s.ledger.(*table), model.BlankRow(s.width)
	for _, c := range tuple {
		row[s.of[c.Factor]] = c.Value
	}
	first := 0
	for scope := range table.scopes {
		rank, size, matched := 0, 1, len(scope) == len(tuple)
		for _, column := range scope {
			rank, size, matched = rank*s.sizes[column]+int(row[column]), size*s.sizes[column], matched && row[column] >= 0
		}
		if matched {
			return uint64(first + rank), table.entries[first+rank].weight
		}
		first += size
	}
	panic("the tuple is in no scope")
}

// checkAgainstRecount works out every loss and gap from the rows alone.
func checkAgainstRecount(t *testing.T, s *searcher) {
	t.Helper()
	loss := make([]int32, len(s.loss))
	var gaps, listed []uint64
	for tuple := range s.job.Goal.Index.Spell(s.job.Goal.Required.All()) {
		if l, ok := s.ledger.(*pairLedger); ok && !l.needed[l.pairs.Number(tuple[0])].Has(int(l.pairs.Number(tuple[1]))) {
			continue
		}
		var holders []int
		for r, row := range s.rows {
			if row != nil && row.Holds(tuple) {
				holders = append(holders, r)
			}
		}
		if len(holders) > 1 {
			continue
		}
		key, weight := keyOf(s, tuple)
		if len(holders) == 0 {
			gaps = append(gaps, key)
			continue
		}
		for _, c := range tuple {
			loss[holders[0]*s.width+int(s.of[c.Factor])] += weight
		}
	}
	for _, g := range s.gaps {
		listed = append(listed, g.key)
	}
	if slices.Sort(gaps); !slices.Equal(gaps, slices.Sorted(slices.Values(listed))) {
		t.Fatalf("%T after %d steps: gaps %v, want %v", s.ledger, s.steps, listed, gaps)
	}
	if !slices.Equal(loss, s.loss) {
		t.Fatalf("%T after %d steps: losses %v, want %v", s.ledger, s.steps, s.loss, loss)
	}
}

func walkAndRecount(t *testing.T, job Job) {
	t.Helper()
	for _, s := range ledgersOf(t, &job) {
		checkAgainstRecount(t, s)
		for range 3 {
			s.run(t.Context(), s.work+100_000, 1)
			checkAgainstRecount(t, s)
		}
	}
}

func TestLedgersAgreeWithARecount(t *testing.T) {
	for seed := range uint64(90) {
		var features enginetest.Options
		if seed%2 == 1 {
			features = enginetest.Options{Results: true, Groups: true, Orders: true}
		}
		walkAndRecount(t, greedyJob(t, enginetest.Model(seed, features), model.Strength(1+seed%5)))
	}
}

// Rows, columns and values each fill more than one word of a bitset here.
func TestLedgersAgreeWithARecountAcrossWords(t *testing.T) {
	wide := append([]int{9, 9, 3}, slices.Repeat([]int{2}, 64)...)
	walkAndRecount(t, greedyJob(t, enginetest.Shape(wide...), 2))
	ruled := enginetest.Shape(wide...)
	for f := range model.FactorID(20) {
		ruled.Rules = append(ruled.Rules, model.Rule{Expr: model.Tuple{{Factor: f / 2, Value: 0}, {Factor: f + 3, Value: 1}}.Forbidden()})
	}
	walkAndRecount(t, greedyJob(t, ruled, 2))
	walkAndRecount(t, greedyJob(t, enginetest.Shape(2, 60, 3, 2, 2), 3))
}

func TestGainsAgreeWithARecount(t *testing.T) {
	for seed := range uint64(30) {
		job := greedyJob(t, enginetest.Model(seed, enginetest.Options{}), model.Strength(2+seed%2))
		s := ledgersOf(t, &job)[0]
		s.run(t.Context(), s.work+100_000, 1)
		for _, target := range s.gaps {
			clear(s.gain)
			s.aim(target)
			s.findNear()
			for r := range s.height {
				checkGain(t, s, r)
			}
		}
	}
}

func checkGain(t *testing.T, s *searcher, r int) {
	t.Helper()
	for i, c := range s.target.tuple() {
		row := slices.Clone(s.row(r))
		row[c.column] = c.value
		near := s.target.heldBy(row)
		if near != coverage.Bits(s.near[i]).Has(r) {
			t.Fatalf("row %v is near %v: want %v", s.row(r), s.target.tuple(), near)
		}
		gain := -s.target.weight
		for _, g := range s.gaps {
			if g.heldBy(row) {
				gain += g.weight
			}
		}
		if near && s.gain[r] != gain {
			t.Fatalf("row %v gains %d, want %d", s.row(r), s.gain[r], gain)
		}
	}
}
