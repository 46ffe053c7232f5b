package process

import (
	"fmt"
	"os/exec"
	"strings"
	"time"
)

// Status is how a command ended.
type Status string

// The ways to end. Only the first four say anything about the program.
const (
	Succeeded  Status = "succeeded"
	Failed     Status = "failed"
	Crashed    Status = "crashed"
	TimedOut   Status = "timed out"
	NotStarted Status = "not started"
	Cancelled  Status = "cancelled"
)

// Result is what one run of a command gave.
type Result struct {
	Status Status
	// Reason is the status in full, as "exit status 3".
	Reason string
	// ExitCode is set for a command that failed.
	ExitCode       int
	Stdout, Stderr Output
	Elapsed        time.Duration
}

var cancelled = Result{Status: Cancelled, Reason: "interrupted"}

func resultOf(cmd *exec.Cmd, waitErr error) Result {
	state := cmd.ProcessState
	if state == nil {
		return Result{Status: Crashed, Reason: waitErr.Error()}
	}
	if how, crashed := crashOf(state); crashed {
		return Result{Status: Crashed, Reason: "crashed: " + how}
	}
	status := Failed
	if state.Success() {
		status = Succeeded
	}
	return Result{Status: status, ExitCode: state.ExitCode(), Reason: fmt.Sprintf("exit status %d", state.ExitCode())}
}

// LastLines returns up to n lines from the end of each stream, where a program says why it stopped.
func (r Result) LastLines(n int) []string {
	var last []string
	for _, stream := range []Output{r.Stdout, r.Stderr} {
		text := stream.Text
		if stream.Cut {
			_, text, _ = strings.Cut(text, cutNotice(stream.Size))
		}
		lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
		last = append(last, lines[max(len(lines)-n, 0):]...)
		if stream.Cut {
			last = append(last, cutNotice(stream.Size))
		}
	}
	return last
}
