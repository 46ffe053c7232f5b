//go:build unix

package runner

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

func script(text string) Command { return Command{Args: []string{"sh", "-c", text}} }

func TestEachEndingHasItsResult(t *testing.T) {
	for _, c := range []struct {
		command Command
		status  Status
		reason  string
	}{
		{script("exit 0"), Succeeded, "exit status 0"},
		{script("exit 3"), Failed, "exit status 3"},
		{script("ulimit -c 0; kill -SEGV $$"), Crashed, "crashed: segmentation fault"},
		{Command{Args: []string{"sleep", "60"}, Timeout: 20 * time.Millisecond}, TimedOut, "timed out after 20ms"},
		{Command{Args: []string{"no-such-program"}}, NotStarted, "command not found"},
		{Command{Args: []string{"./no-such-program"}}, NotStarted, "no such file"},
		{Command{Args: []string{"./doc.go"}}, NotStarted, "permission denied"},
		{Command{}, NotStarted, "no program"},
		{Command{Args: []string{Self, "-test.run=^$"}}, Succeeded, "exit status 0"},
		{Command{Args: []string{"true"}, Stdin: make([]byte, 1<<20)}, Succeeded, "exit status 0"},
	} {
		if got := c.command.Run(t.Context()); got.Status != c.status || !strings.Contains(got.Reason, c.reason) {
			t.Errorf("%v: %s, %s; want %s, %s", c.command, got.Status, got.Reason, c.status, c.reason)
		}
	}
}

func TestCommandGetsItsInputs(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "show"), []byte("#!/bin/sh\ncat; echo \"$#:$1:$A\"; ls >&2\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	got := Command{Args: []string{"./show", "$(x) ; y"}, Env: []string{"A=b"}, Stdin: []byte("in:"), Dir: dir}.Run(t.Context())
	if got.Stdout.Text != "in:1:$(x) ; y:b\n" || got.Stderr.Text != "show\n" {
		t.Errorf("got %+v", got)
	}
}

func TestAFloodIsCut(t *testing.T) {
	got := script("echo first; head -c 50000000 /dev/zero; echo last").Run(t.Context())
	text := got.Stdout.Text
	if got.Status != Succeeded || len(text) > DefaultOutputLimit+100 || !strings.Contains(text, "50 MB in all") ||
		!strings.HasPrefix(text, "first\n") || !strings.HasSuffix(text, "last\n") {
		t.Errorf("%s with %d bytes kept of %d", got.Reason, len(text), got.Stdout.Size)
	}
}

func TestNoProcessIsLeftBehind(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("elsewhere a killed orphan lingers until init reaps it")
	}
	hang := script("trap '' TERM; sleep 60 & echo $!; wait")
	hang.Timeout = 500 * time.Millisecond
	for name, command := range map[string]Command{
		"clean exit":   script("sleep 60 & echo $!"),
		"deaf hang":    hang,
		"daemon":       script("{ setsid sh -c 'echo $$; exec sleep 60' & } | head -n 1"),
		"daemon's own": script("{ setsid sh -c 'sleep 60 & echo $!; wait' & } | head -n 1"),
	} {
		got := command.Run(t.Context())
		pid, err := strconv.Atoi(strings.TrimSpace(got.Stdout.Text))
		if err != nil || syscall.Kill(pid, 0) == nil {
			t.Errorf("%s: process %d is still there after %+v", name, pid, got)
		}
	}
}

func TestAnEarlierChildIsSpared(t *testing.T) {
	earlier := exec.CommandContext(t.Context(), "sleep", "60")
	earlier.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := earlier.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = earlier.Wait() })
	script("true").Run(t.Context())
	if err := syscall.Kill(earlier.Process.Pid, 0); err != nil {
		t.Error(err)
	}
}

func TestRunAllRunsTogetherAndStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	statuses := make([]Status, 3)
	RunAll(ctx, []Command{script("sleep 60"), script("true"), script("true")}, 2, func(i int, r Result) {
		statuses[i] = r.Status
		cancel()
	})
	if statuses[0] != Cancelled || statuses[1] != Succeeded || statuses[2] == Succeeded {
		t.Errorf("got %q", statuses)
	}
}

// BenchmarkOverhead reports what Run adds to a bare start and wait of the same program.
func BenchmarkOverhead(b *testing.B) {
	var bare, ours time.Duration
	for b.Loop() {
		began := time.Now()
		if err := exec.Command("true").Run(); err != nil {
			b.Fatal(err)
		}
		between := time.Now()
		Command{Args: []string{"true"}}.Run(b.Context())
		bare, ours = bare+between.Sub(began), ours+time.Since(between)
	}
	b.ReportMetric((ours-bare).Seconds()*1000/float64(b.N), "added-ms/run")
	b.ReportMetric(float64(ours)/float64(bare), "ratio")
}
