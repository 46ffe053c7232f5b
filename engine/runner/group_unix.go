//go:build unix

package runner

import (
	"errors"
	"os"
	"os/exec"
	"syscall"
)

// group is a command and the processes that it starts.
type group struct{ id int }

// startGroup starts the command in a session of its own, where it can neither
// touch the terminal nor get its signals.
func startGroup(cmd *exec.Cmd) (*group, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	adoptOrphans(cmd.SysProcAttr)
	if err := cmd.Start(); err != nil {
		endOrphans()
		return nil, err
	}
	return &group{id: cmd.Process.Pid}, nil
}

func (g *group) askToStop() { _ = syscall.Kill(-g.id, syscall.SIGTERM) }

// kill reports whether any process was left to kill.
func (g *group) kill() bool { return syscall.Kill(-g.id, syscall.SIGKILL) == nil }

// close ends what is left of the group once the command itself has been waited for.
func (g *group) close() {
	if g.kill() {
		reap(-g.id)
	}
	endOrphans()
}

// reap waits for our killed children that pid selects, as in waitpid.
func reap(pid int) {
	for {
		if _, err := syscall.Wait4(pid, nil, 0, nil); err != nil && !errors.Is(err, syscall.EINTR) {
			return
		}
	}
}

func crashOf(state *os.ProcessState) (string, bool) {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return status.Signal().String(), true
	}
	return "", false
}
