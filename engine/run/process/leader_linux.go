package process

import (
	"errors"
	"syscall"

	"golang.org/x/sys/unix"
)

// dieWithUs ends the command if this process is killed outright.
func dieWithUs(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGKILL }

// awaitExit waits for a child to end, and leaves it unreaped.
func awaitExit(pid int) {
	for errors.Is(unix.Waitid(unix.P_PID, pid, new(unix.Siginfo), unix.WEXITED|unix.WNOWAIT, nil), unix.EINTR) {
		continue
	}
}
