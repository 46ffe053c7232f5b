package factors

import (
	"path/filepath"
	"slices"
	"testing"
	"time"

	"pairlab/model/modeltest"
	"pairlab/ui/terminal"
	"pairlab/ui/workbench"
	"pairlab/ui/workbench/screentest"
)

// eachModel runs a benchmark over the real models, and over the largest feature model.
func eachModel(b *testing.B, measure func(b *testing.B, path string) []time.Duration) {
	for name, pattern := range map[string]string{"real": "real/*.pict", "uclinux": "features/uclinux.pict"} {
		b.Run(name, func(b *testing.B) {
			paths, err := filepath.Glob(filepath.Join(modeltest.Shared(b, "corpus"), pattern))
			if err != nil {
				b.Fatal(err)
			}
			defer terminal.ReserveThreads()()
			var times []time.Duration
			for b.Loop() {
				for _, path := range paths {
					times = append(times, measure(b, path)...)
				}
			}
			slices.Sort(times)
			for unit, percent := range map[string]int{"p50-ms": 50, "p99-ms": 99, "worst-ms": 100} {
				b.ReportMetric(times[(len(times)-1)*percent/100].Seconds()*1000, unit)
			}
		})
	}
}

func hurry(b *testing.B, path string) *screentest.Screen {
	return screentest.StartHurried(b, workbench.Config{Open: Open}, 200, 60, func(s *workbench.Shell) error {
		return s.Load(workbench.Source{Paths: []string{path}})
	})
}

func awaitCompleteSuite(screen *screentest.Screen) {
	doc := modeOf(screen).doc
	shown := doc.Revision()
	screen.Until(func() bool { return doc.Revision() != shown })
}

func timed(action func()) time.Duration {
	start := time.Now()
	action()
	return time.Since(start)
}

func BenchmarkStartToFirstFrame(b *testing.B) {
	eachModel(b, func(b *testing.B, path string) []time.Duration {
		var screen *screentest.Screen
		took := timed(func() { screen = hurry(b, path) })
		screen.Shell.Close()
		return []time.Duration{took}
	})
}

// BenchmarkEditToFirstSuite adds a value, which no row on screen holds.
func BenchmarkEditToFirstSuite(b *testing.B) {
	eachModel(b, func(b *testing.B, path string) []time.Duration {
		screen := hurry(b, path)
		defer screen.Shell.Close()
		awaitCompleteSuite(screen)
		screen.Press("2", "a")
		return []time.Duration{timed(func() {
			screen.Press("99")
			awaitCompleteSuite(screen)
		})}
	})
}
