package shrink

import (
	"reflect"
	"runtime"
	"slices"
	"testing"

	"pairlab/engine/enginetest"
	"pairlab/model"
)

// searchFor spends so much work on a job, and carries what it has gained up to the whole suite.
func searchFor(t *testing.T, job Job, work Work) *Search {
	t.Helper()
	s := New(t.Context(), job)
	for !s.Done() && s.Spent() < work {
		s.Round(t.Context())
	}
	for s.Pending() > 0 {
		s.Hurry(t.Context())
	}
	return s
}

func TestSearchKeepsSuitesCompleteAndPinsInPlace(t *testing.T) {
	dropped := 0
	for seed := range uint64(80) {
		m, strength := enginetest.Model(seed, enginetest.Options{Groups: seed%4 == 0}), model.Strength(2+seed%3)
		pins := enginetest.ValidRows(m)
		pins = pins[:min(int(seed%3), len(pins))]
		for _, pin := range pins {
			pin[0] = model.Any
		}
		job := greedyJob(t, m, strength, pins...)
		job.Budget = 2e6
		best := searchFor(t, job, job.Budget).Best()
		if err := enginetest.CheckSuite(m, strength, best.Rows); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		for r, pin := range pins {
			if best.From[r] != r || !best.Rows[r].Holds(pin.Tuple()) {
				t.Fatalf("seed %d: pinned row %v became %v, from %d", seed, pin, best.Rows[r], best.From[r])
			}
		}
		dropped += len(job.Rows) - len(best.Rows)
	}
	if dropped == 0 {
		t.Error("no suite got smaller")
	}
}

func TestSearchClimbsFromTheLargeFactors(t *testing.T) {
	m := enginetest.Shape(2, 2, 5, 2, 5, 5, 2, 5, 2, 2)
	job := greedyJob(t, m, 2)
	job.Floor = 25
	s := searchFor(t, job, 1e8)
	if err := enginetest.CheckSuite(m, 2, s.Best().Rows); err != nil {
		t.Fatal(err)
	}
	if len(s.stages) != 2 || len(job.Rows) == 25 || len(s.Best().Rows) != 25 {
		t.Errorf("%d stages went from %d rows to %d, want two that end at 25", len(s.stages), len(job.Rows), len(s.Best().Rows))
	}
}

func TestSearchDropsRowsOfALongSuiteInBatches(t *testing.T) {
	m := enginetest.Shape(3, 3, 3, 2)
	job := greedyJob(t, m, 2)
	job.Floor, job.Rows = 9, slices.Repeat(job.Rows, 300)
	s := searchFor(t, job, 3e8)
	if err := enginetest.CheckSuite(m, 2, s.Best().Rows); err != nil || len(s.Best().Rows) != 9 {
		t.Errorf("%d rows, want 9; error %v", len(s.Best().Rows), err)
	}
}

// From a greedy suite the search stalls near 185 rows here, and gets below 170 only from an algebraic array.
func TestRaceFindsStructureOnAnyNumberOfCores(t *testing.T) {
	job := greedyJob(t, enginetest.Shape(6, 5, 5, 5, 5, 4), 3)
	job.Budget = 4e8
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := searchFor(t, job, 1e8).Best()
	if len(alone.Rows) >= 170 {
		t.Errorf("%d rows, want under 170", len(alone.Rows))
	}
	runtime.GOMAXPROCS(8)
	if !reflect.DeepEqual(alone, searchFor(t, job, 1e8).Best()) {
		t.Error("the suite on 8 cores differs from that on one")
	}
}

func TestDistinctLeavesOutConstantAndMirroredFactors(t *testing.T) {
	rows := []model.Row{{0, 1, 1, 0}, {1, 1, 0, 0}, {0, 1, 1, 1}, {1, 1, 0, 1}}
	if kept := distinct([]model.FactorID{0, 1, 2, 3}, rows); !slices.Equal(kept, []model.FactorID{0, 3}) {
		t.Errorf("kept %v", kept)
	}
}
