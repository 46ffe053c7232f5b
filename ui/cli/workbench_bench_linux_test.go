package cli_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"pairlab/model/modeltest"
)

// processorTime is what a process has used, in the kernel's ticks of 10 ms.
func processorTime(b *testing.B, pid int) time.Duration {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		b.Fatal(err)
	}
	fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')'):]))
	user, _ := strconv.Atoi(fields[12])
	system, _ := strconv.Atoi(fields[13])
	return time.Duration(user+system) * 10 * time.Millisecond
}

// awaitRest waits for half a second with no work, and returns the processor
// time of the second after it. A process that never rests is stopped as hung.
func awaitRest(b *testing.B, pid int) time.Duration {
	usedIn := func(pause time.Duration) time.Duration {
		before := processorTime(b, pid)
		time.Sleep(pause)
		return processorTime(b, pid) - before
	}
	for usedIn(time.Second/2) > 0 {
	}
	return usedIn(time.Second)
}

// BenchmarkWorkbenchProcess opens each real model in the real program, and lets
// it come to rest. It reports the worst of each figure.
func BenchmarkWorkbenchProcess(b *testing.B) {
	paths, err := filepath.Glob(filepath.Join(modeltest.Shared(b, "corpus"), "real", "*.pict"))
	if err != nil {
		b.Fatal(err)
	}
	var firstFrame, idle time.Duration
	var kilobytes int64
	for b.Loop() {
		for _, path := range paths {
			start := time.Now()
			terminal := onSilentTerminal(b, path)
			terminal.await("quit")
			firstFrame = max(firstFrame, time.Since(start))
			go func() { _, _ = io.Copy(io.Discard, terminal.file) }()
			idle = max(idle, awaitRest(b, terminal.command.Process.Pid))
			_, _ = terminal.file.WriteString("q")
			if err := terminal.command.Wait(); err != nil {
				b.Fatal(err)
			}
			kilobytes = max(kilobytes, terminal.command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
		}
	}
	b.ReportMetric(firstFrame.Seconds()*1000, "first-frame-ms")
	b.ReportMetric(idle.Seconds()*1000, "idle-cpu-ms")
	b.ReportMetric(float64(kilobytes)/1024, "peak-MB")
}
