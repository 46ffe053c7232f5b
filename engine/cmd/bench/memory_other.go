//go:build !linux

package main

import "os"

// Peak memory is measured on Linux alone.

func forgetPeakMemory() {}

func peakMegabytes(*os.ProcessState) float64 { return 0 }
