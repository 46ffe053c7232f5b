package modes

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pairlab/model/modeltest"
	"pairlab/ui/terminal"
	"pairlab/ui/workbench"
	"pairlab/ui/workbench/screentest"
)

// BenchmarkUpdateAndView presses keys in each pane of each real model at 200x60, while the engine runs.
func BenchmarkUpdateAndView(b *testing.B) {
	keys := strings.Fields(`r down right down space 5 down right ] down ] down pgdown [ [ 1 down pgdown
		2 down a n e w enter 3 down down 4 r down space ? down esc z end z home u`)
	paths, err := filepath.Glob(filepath.Join(modeltest.Shared(b, "corpus"), "real", "*.pict"))
	if err != nil {
		b.Fatal(err)
	}
	defer terminal.ReserveThreads()()
	defer workbench.PaceCollector()()
	var times []time.Duration
	for b.Loop() {
		for _, path := range paths {
			screen := screentest.StartHurried(b, Config(), 200, 60, func(s *workbench.Shell) error {
				return s.Load(workbench.Source{Paths: []string{path}})
			})
			screen.Until(func() bool { return screen.Figure("rows") != "0" })
			for _, key := range keys {
				screen.Pass(10 * time.Millisecond)
				start := time.Now()
				screen.Press(key)
				times = append(times, time.Since(start))
			}
			screen.Shell.Close()
		}
	}
	slices.Sort(times)
	for unit, percent := range map[string]int{"p50-ms": 50, "p99-ms": 99, "worst-ms": 100} {
		b.ReportMetric(times[(len(times)-1)*percent/100].Seconds()*1000, unit)
	}
}
