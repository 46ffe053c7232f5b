package main

import (
	"bytes"
	"context"
	"os/exec"
	"strings"
	"time"

	"pairlab/model"
)

// The verdicts on a run, beside the text of a fault.
const (
	passed   = "ok"
	timedOut = "timeout"
)

// outcome is one run of one tool. Its figures are 0 where they are unknown; a run
// that was stopped has its time limit as its wall time.
type outcome struct {
	verdict   string
	rows      []model.Row
	size      float64
	wall, cpu float64
	megabytes float64
}

func measure(ctx context.Context, timeout time.Duration, c *checker, program string, args ...string) outcome {
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(limited, program, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	forgetPeakMemory()
	start := time.Now()
	err := cmd.Run()
	wall := time.Since(start)
	switch {
	case limited.Err() != nil:
		return outcome{verdict: timedOut, wall: timeout.Seconds()}
	case err != nil:
		return outcome{verdict: strings.Join(strings.Fields(err.Error()+": "+stderr.String()), " ")}
	}
	state := cmd.ProcessState
	o := outcome{verdict: passed, wall: wall.Seconds(), cpu: (state.UserTime() + state.SystemTime()).Seconds(), megabytes: peakMegabytes(state)}
	if o.rows, err = c.check(ctx, stdout.Bytes()); err != nil {
		return outcome{verdict: strings.Join(strings.Fields(err.Error()), " ")}
	}
	o.size = float64(len(o.rows))
	return o
}
