package metamorphic

import (
	"context"
	"fmt"
	"os/exec"
	"testing"
	"time"

	"pairlab/engine/run/process"
)

// BenchmarkOverhead times a whole run on one job, and then starts the same
// program as often with os/exec alone. The gap is all that pairlab adds to a run.
func BenchmarkOverhead(b *testing.B) {
	const output = `{"rooms": 0, "teachers": 0, "penalty": 5, "clashes": [["room", "L1", "L2"]]}`
	if _, err := exec.LookPath("echo"); err != nil {
		b.Skip("there is no echo to run")
	}
	for _, size := range [][2]int{{10, 4}, {1, 200}} {
		text := fmt.Sprintf(
			`RUN "echo" {input}; OUTPUT JSON UNORDERED [clashes]; CASE c DRAW %d TABLES OF %d ROWS FROM MODEL "lessons.pict" KEY [id];
			RELATION order: PERMUTE ROWS THEN SAME; RELATION fewer: DROP ROW THEN NEW [clashes] SUBSET OLD [clashes];`,
			size[0],
			size[1],
		)
		echo := func(c process.Command, ctx context.Context) process.Result {
			c.Args[1] = output
			return c.Run(ctx)
		}
		b.Run(fmt.Sprintf("%d rows", size[1]), func(b *testing.B) {
			var ours, bare time.Duration
			runs := 0
			for b.Loop() {
				began := time.Now()
				report := examine(b, text, 0, Options{Jobs: 1, Execute: echo})
				ours, runs, began = ours+time.Since(began), runs+report.Runs, time.Now()
				for range report.Runs {
					if _, err := exec.Command("echo", output).Output(); err != nil || !report.AllWell() {
						b.Fatal(err, verdicts(report.Results))
					}
				}
				bare += time.Since(began)
			}
			b.ReportMetric((ours-bare).Seconds()*1000/float64(runs), "added-ms/run")
			b.ReportMetric(ours.Seconds()/bare.Seconds(), "times-bare")
		})
	}
}
