package engine_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/model/modeltest"
)

// TestCorpusTupleCounts compares with the counts of an independent SAT checker.
// Triples are counted only for real/, unless PAIRLAB_LONG is set.
func TestCorpusTupleCounts(t *testing.T) {
	corpus := modeltest.Shared(t, "corpus")
	data, err := os.ReadFile(filepath.Join(corpus, "tuples.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
		var name string
		var strength model.Strength
		var reachable, impossible int64
		if _, err := fmt.Sscan(line, &name, &strength, &reachable, &impossible); err != nil {
			t.Fatal(err)
		}
		if strength > 2 && strings.HasPrefix(name, "synthetic/") && os.Getenv("PAIRLAB_LONG") == "" {
			continue
		}
		space := compileAt(t, readModel(t, filepath.Join(corpus, name)), strength).Space
		if space.Reachable != reachable || space.Impossible != impossible {
			t.Errorf("%s at strength %d: %d reachable and %d impossible, want %d and %d",
				name, strength, space.Reachable, space.Impossible, reachable, impossible)
		}
	}
}

func eachCorpusModel(b *testing.B, names []string, run func(*testing.B, *model.Model)) {
	for _, name := range names {
		m := readModel(b, modeltest.Shared(b, "corpus/"+name+".pict"))
		b.Run(name, func(b *testing.B) { run(b, m) })
	}
}

var (
	realModels    = []string{"real/apache", "real/gcc", "real/spinv", "real/telecom", "real/storage5", "synthetic/syn28"}
	featureModels = []string{"features/am31-sim", "features/busybox-1-28-0", "features/uclinux"}
)

func compiling(strength model.Strength) func(*testing.B, *model.Model) {
	return func(b *testing.B, m *model.Model) {
		for b.Loop() {
			compileAt(b, m, strength)
		}
	}
}

func BenchmarkCompilePairs(b *testing.B) {
	eachCorpusModel(b, append(realModels, featureModels...), compiling(2))
}

func BenchmarkCompileTriples(b *testing.B) { eachCorpusModel(b, realModels, compiling(3)) }

func BenchmarkCheck(b *testing.B) {
	eachCorpusModel(b, append(realModels, featureModels...), func(b *testing.B, m *model.Model) {
		for b.Loop() {
			must(engine.Check(b.Context(), m))(b)
		}
	})
}

// BenchmarkExplain asks why of impossible pairs in each real model, every time from
// nothing, as a key press does. The slowest answer is to stay under 100 ms.
func BenchmarkExplain(b *testing.B) {
	names := slices.Clone(featureModels)
	for _, path := range must(filepath.Glob(filepath.Join(modeltest.Shared(b, "corpus/real"), "*.pict")))(b) {
		names = append(names, "real/"+strings.TrimSuffix(filepath.Base(path), ".pict"))
	}
	eachCorpusModel(b, names, func(b *testing.B, m *model.Model) {
		p := compileAt(b, m, 2)
		audit := must(p.Audit(b.Context(), nil))(b)
		if audit.Impossible == 0 {
			b.Skip("no pair is impossible")
		}
		var slowest time.Duration
		for i := int64(0); b.Loop(); i += 7919 {
			for tuple := range audit.Tuples(engine.Impossible, i%audit.Impossible) {
				start := time.Now()
				must(p.Explain(b.Context(), tuple))(b)
				slowest = max(slowest, time.Since(start))
				break
			}
		}
		b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
	})
}

func BenchmarkAuditTriples(b *testing.B) {
	eachCorpusModel(b, realModels, func(b *testing.B, m *model.Model) {
		p := compileAt(b, m, 3)
		rows := must(p.RandomSuite(b.Context(), 40, 1))(b)
		for b.Loop() {
			must(p.Audit(b.Context(), rows))(b)
		}
	})
}
