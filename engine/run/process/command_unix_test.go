//go:build unix

package process

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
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
		{Command{Args: []string{"echo hello"}}, NotStarted, "leave out the quotes"},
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
	if last := got.LastLines(5); len(last) != 2 || last[1] != "[output cut: 50 MB in all]" {
		t.Errorf("the last lines are %.40q", last)
	}
}

// Each script's background process holds a pipe open, so the pipe's end shows that it has gone.
func TestNoProcessIsLeftBehind(t *testing.T) {
	for name, text := range map[string]string{
		"clean exit": "sleep 600 &",
		"crash":      "sleep 600 & kill -KILL $$",
		"deaf hang":  "trap '' TERM; sleep 600 & echo >&3; wait",
	} {
		t.Run(name, func(t *testing.T) {
			pipe := filepath.Join(t.TempDir(), "pipe")
			if err := syscall.Mkfifo(pipe, 0o600); err != nil {
				t.Fatal(err)
			}
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			ended := make(chan Result)
			go func() { ended <- Command{Args: []string{"sh", "-c", `exec 3>"$0"; ` + text, pipe}}.Run(ctx) }()
			held, err := os.Open(pipe)
			if err != nil {
				t.Fatal(err)
			}
			defer func() { _ = held.Close() }()
			_ = held.SetReadDeadline(time.Now().Add(time.Minute))
			for err == nil {
				if _, err = held.Read(make([]byte, 1)); err == nil {
					cancel() // the script says that it hangs
				}
			}
			if got := <-ended; !errors.Is(err, io.EOF) {
				t.Errorf("a process is still there after %+v: %v", got, err)
			}
		})
	}
}

func TestAProcessOutsideTheGroupIsSpared(t *testing.T) {
	other := exec.Command("cat")
	other.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	input, err := other.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	RunAll(ctx, []Command{script("sleep 600"), script("true")}, 2, func(i int, _ Result) {
		if i == 1 {
			err = other.Start()
			cancel()
		}
	})
	if err := errors.Join(err, input.Close(), other.Wait()); err != nil {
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
