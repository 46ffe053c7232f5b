//go:build unix

package terminal

import "golang.org/x/sys/unix"

// WhyNoSuspend says why ctrl+z cannot stop the program, or returns "". With no shell
// above it the system ignores the signal, and Bubble Tea would wait for ever to be woken.
func (Console) WhyNoSuspend() string {
	session, _ := unix.Getsid(0)
	if group, _ := unix.Getpgid(0); group == session {
		return "there is no shell to go back to; u undoes, and q quits"
	}
	return ""
}
