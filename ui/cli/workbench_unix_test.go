//go:build unix

package cli_test

import (
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/creack/pty"
)

// silentTerminal runs pairlab on a terminal that answers no query.
type silentTerminal struct {
	t       testing.TB
	command *exec.Cmd
	file    *os.File
	shown   string
}

func onSilentTerminal(t testing.TB, args ...string) *silentTerminal {
	t.Helper()
	return startAt(t, t.TempDir(), exec.Command("pairlab", args...))
}

// startAt runs a command in a folder that is also its home.
func startAt(t testing.TB, home string, command *exec.Cmd) *silentTerminal {
	t.Helper()
	command.Dir = home
	command.Env = append(command.Env, "TERM=xterm-256color", "HOME="+home,
		"PATH="+os.Getenv("PATH"), "GOCOVERDIR="+os.Getenv("GOCOVERDIR"))
	file, err := pty.StartWithSize(command, &pty.Winsize{Cols: 80, Rows: 24})
	if err != nil {
		t.Fatal(err)
	}
	hung := time.AfterFunc(time.Minute, func() { _ = command.Process.Kill() })
	t.Cleanup(func() {
		hung.Stop()
		_ = command.Process.Kill()
		_ = command.Wait()
		_ = file.Close()
	})
	return &silentTerminal{t: t, command: command, file: file}
}

func (s *silentTerminal) await(text string) {
	s.t.Helper()
	buffer := make([]byte, 1<<16)
	for !strings.Contains(s.shown, text) {
		n, err := s.file.Read(buffer)
		if s.shown += string(buffer[:n]); err != nil {
			s.t.Fatalf("the program ended without showing %q: %q", text, s.shown)
		}
	}
}

// press types keys, and waits for a text that they bring.
func (s *silentTerminal) press(keys, text string) {
	s.t.Helper()
	s.shown = ""
	if _, err := s.file.WriteString(keys); err != nil {
		s.t.Fatal(err)
	}
	s.await(text)
}

// The query that Bubble Tea's init would wait on ends with this one.
const blockingQuery = ansi.RequestCursorPositionReport

func TestACommandAsksTheTerminalNothing(t *testing.T) {
	terminal := onSilentTerminal(t, "--version")
	if terminal.await("pairlab version"); strings.Contains(terminal.shown, "\x1b") {
		t.Errorf("the terminal got %q", terminal.shown)
	}
}

func TestTheWorkbenchWaitsForNoAnswerAndRestoresTheTerminalOnASignal(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGHUP, syscall.SIGTERM} {
		terminal := onSilentTerminal(t)
		if terminal.await("12/12"); strings.Contains(terminal.shown, blockingQuery) || !strings.Contains(terminal.shown, "38;5;") {
			t.Errorf("want colours and no blocking query, got %q", terminal.shown)
		}
		if err := terminal.command.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		terminal.await(ansi.ResetModeAltScreenSaveCursor)
		terminal.await("stopped by a signal")
	}
}

func TestCtrlZGoesBackToTheShellAndFgReturns(t *testing.T) {
	terminal := startAt(t, t.TempDir(), exec.Command("sh", "-mc", "pairlab; echo back in the shell; read line; fg"))
	terminal.await("12/12")
	terminal.press("\x1a", "back in the shell")
	terminal.press("\n", "12/12")
	terminal.await(ansi.SetModeMouseButtonEvent)

	alone := onSilentTerminal(t)
	alone.await("12/12")
	alone.press("\x1a", "there is no shell to go back to")
}
