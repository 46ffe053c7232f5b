//go:build unix

package process

import (
	"os"
	"os/exec"
	"sync"
	"syscall"
)

// group is a command's process group. Signals go to it alone, and only before its
// leader is reaped: until then, the system cannot give its number to anyone else.
type group struct{ cmd *exec.Cmd }

var hasTerminal = sync.OnceValue(func() bool {
	terminal, err := os.Open("/dev/tty")
	return err == nil && terminal.Close() == nil
})

// startGroup starts the command as the leader of a new group. Under a terminal it
// gets a whole session, from which it can neither draw on the screen nor wait for
// a key. That is not done otherwise, since a busy Linux is slow to schedule a new session.
func startGroup(cmd *exec.Cmd) (*group, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: hasTerminal(), Setpgid: !hasTerminal()}
	dieWithUs(cmd.SysProcAttr)
	return &group{cmd}, cmd.Start()
}

func (g *group) awaitLeader() { awaitExit(g.cmd.Process.Pid) }

func (g *group) askToStop() { g.signal(syscall.SIGTERM) }

func (g *group) kill() { g.signal(syscall.SIGKILL) }

func (g *group) signal(signal syscall.Signal) {
	_ = syscall.Kill(-g.cmd.Process.Pid, signal) // fails only if nothing is left to end
}

// close ends what the command left running, and reaps it.
func (g *group) close() error {
	g.kill()
	return g.cmd.Wait()
}

func crashOf(state *os.ProcessState) (string, bool) {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return status.Signal().String(), true
	}
	return "", false
}
