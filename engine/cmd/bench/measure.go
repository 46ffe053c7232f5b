package main

import (
	"bytes"
	"cmp"
	"context"
	"os/exec"
	"regexp"
	"strings"
	"time"

	"pairlab/model"
)

// status is how a run ended: one of these, or else the text of a fault.
type status string

const (
	passed   status = "ok"
	timedOut status = "timeout"
)

// outcome is one run of one tool. Its figures are 0 where they are unknown; a run
// that was stopped has its time limit as its wall time.
type outcome struct {
	status status
	rows   []model.Row
	// bound is the lower bound that pairlab gave.
	size, bound float64
	wall, cpu   float64
	megabytes   float64
}

var boundWords = regexp.MustCompile(`\((?:the minimum|at least ([\d,]+))\) covering`)

func failedWith(fault string) outcome {
	return outcome{status: status(model.Squeezed(fault))}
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
		return outcome{status: timedOut, wall: timeout.Seconds()}
	case err != nil:
		return failedWith(err.Error() + ": " + stderr.String())
	}
	state := cmd.ProcessState
	cpu := state.UserTime() + state.SystemTime()
	o := outcome{status: passed, wall: wall.Seconds(), cpu: cpu.Seconds(), megabytes: peakMegabytes(state)}
	if o.rows, err = c.check(ctx, stdout.Bytes()); err != nil {
		return failedWith(err.Error())
	}
	o.size = float64(len(o.rows))
	if said := boundWords.FindStringSubmatch(stderr.String()); said != nil {
		o.bound = cmp.Or(figureIn(strings.ReplaceAll(said[1], ",", "")), o.size)
	}
	return o
}
