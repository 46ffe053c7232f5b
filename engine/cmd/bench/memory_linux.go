package main

import (
	"os"
	"runtime/debug"
	"syscall"
)

// forgetPeakMemory lowers this process's own peak to what it now holds, since a
// child's peak starts from there. If that is refused, peaks only read higher.
func forgetPeakMemory() {
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)
}

func peakMegabytes(state *os.ProcessState) float64 {
	return float64(state.SysUsage().(*syscall.Rusage).Maxrss) / 1024
}
