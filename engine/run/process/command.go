package process

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"
)

const (
	// Self is the program name that stands for the running binary, so that the
	// built-in samples work whether or not it is installed.
	Self = "pairlab"
	// DefaultTimeout ends a hang in a run that nobody watches, and is ample for one test.
	DefaultTimeout = time.Minute
	// DefaultOutputLimit keeps some hundreds of lines from each stream.
	DefaultOutputLimit = 32 << 10
	// tidyTime is how long a command that is asked to stop may take before it is killed.
	tidyTime = 500 * time.Millisecond
)

// Command is one call of a program.
type Command struct {
	// Args are the program and its arguments. A relative path is relative to Dir.
	Args []string
	// Env is NAME=value settings, added to this process's environment.
	Env []string
	// Stdin is the program's input; it never reads the terminal.
	Stdin []byte
	// Dir is the working directory; empty means this process's.
	Dir string
	// Timeout is DefaultTimeout if zero.
	Timeout time.Duration
	// OutputLimit is the most bytes kept of each stream; DefaultOutputLimit if zero.
	OutputLimit int
}

// String spells the command so that it can be pasted into a shell.
func (c Command) String() string { return Quote(c.Args) }

// Run runs the command to its end, and then ends whatever it left in its process group.
func (c Command) Run(ctx context.Context) Result {
	if ctx.Err() != nil {
		return cancelled
	}
	cmd, err := c.prepare()
	if err != nil {
		return c.notStarted(err)
	}
	streams, err := connect(cmd, c.Stdin, cmp.Or(c.OutputLimit, DefaultOutputLimit))
	if err != nil {
		return c.notStarted(err)
	}
	result := c.supervise(ctx, cmd, streams.handOver)
	result.Stdout, result.Stderr = streams.finish()
	return result
}

func (c Command) prepare() (*exec.Cmd, error) {
	if len(c.Args) == 0 || c.Args[0] == "" {
		return nil, errNoProgram
	}
	program := c.Args[0]
	if program == Self {
		var err error
		if program, err = os.Executable(); err != nil {
			return nil, err
		}
	}
	cmd := exec.Command(program, c.Args[1:]...)
	cmd.Args[0], cmd.Dir = c.Args[0], c.Dir
	cmd.Env = append(cmd.Environ(), c.Env...)
	return cmd, cmd.Err
}

func (c Command) supervise(ctx context.Context, cmd *exec.Cmd, started func()) Result {
	// Linux ties the signal that a child gets when its parent dies to the thread that started it.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	began := time.Now()
	group, err := startGroup(cmd)
	started()
	if err != nil {
		return c.notStarted(err)
	}

	timeout := cmp.Or(c.Timeout, DefaultTimeout)
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	exited, stopped := make(chan struct{}), make(chan struct{})
	callOff := context.AfterFunc(limited, func() {
		defer close(stopped)
		group.askToStop()
		select {
		case <-exited:
		case <-time.After(tidyTime):
			group.kill()
		}
	})
	group.awaitLeader()
	close(exited)
	cutShort := !callOff()
	if cutShort {
		<-stopped
	}
	result := resultOf(cmd, group.close())
	if cutShort {
		result = Result{Status: TimedOut, Reason: fmt.Sprintf("timed out after %v", timeout)}
		if ctx.Err() != nil {
			result = cancelled
		}
	}
	result.Elapsed = time.Since(began)
	return result
}

var errNoProgram = errors.New("no program is named")

func (c Command) notStarted(err error) Result {
	var pathErr *fs.PathError
	reason := err.Error()
	switch {
	case errors.Is(err, errNoProgram):
		return Result{Status: NotStarted, Reason: reason}
	case len(c.Args) == 1 && strings.Contains(c.Args[0], " ") &&
		(errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist)):
		reason = "no program has this name; there is no shell to split it, so leave out the quotes around the whole command"
	case errors.Is(err, exec.ErrNotFound), errors.Is(err, exec.ErrDot):
		reason = "command not found; check its spelling, and write ./ before a program in this folder"
	case errors.Is(err, fs.ErrNotExist):
		reason = "no such file; check its path, and the #! line if it is a script"
	case errors.Is(err, fs.ErrPermission):
		reason = "permission denied; make it executable, or name its interpreter before it"
	case errors.As(err, &pathErr):
		reason = pathErr.Err.Error() + "; if it is a script, name its interpreter before it"
	}
	return Result{Status: NotStarted, Reason: fmt.Sprintf("cannot run %q: %s", c.Args[0], reason)}
}
