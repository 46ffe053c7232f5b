//go:build unix && !linux

package runner

import "syscall"

// These systems give no way to follow a process that has left its group.

func adoptOrphans(*syscall.SysProcAttr) {}

func endOrphans() {}
