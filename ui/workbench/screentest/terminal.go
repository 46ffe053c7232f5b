package screentest

import (
	"context"
	"os/exec"
	"sync/atomic"

	tea "github.com/charmbracelet/bubbletea"
)

// fakeTerminal records what is copied, and runs programs on the spot.
type fakeTerminal struct {
	clipboard atomic.Value
	// ended is the message from a program that has run.
	ended tea.Msg
}

func (t *fakeTerminal) Copy(_ context.Context, text string) (note string, err error) {
	t.clipboard.Store(text)
	return "", nil
}

func (t *fakeTerminal) Lend(command *exec.Cmd, done tea.ExecCallback) tea.Cmd {
	t.ended = done(command.Run())
	return nil
}

func (*fakeTerminal) WhyNoSuspend() string { return "" }

// Emitted is the text that the shell last sent to the clipboard.
func (s *Screen) Emitted() string {
	text, _ := s.terminal.clipboard.Load().(string)
	return text
}
