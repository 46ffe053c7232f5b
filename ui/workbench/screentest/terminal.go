package screentest

import (
	"os/exec"

	tea "github.com/charmbracelet/bubbletea"
)

// terminal records what is emitted, and runs programs on the spot.
type terminal struct {
	emitted string
	// ended is the message from a program that has run.
	ended tea.Msg
}

func (t *terminal) Emit(sequence string) { t.emitted += sequence }

func (t *terminal) Lend(command *exec.Cmd, done tea.ExecCallback) tea.Cmd {
	t.ended = done(command.Run())
	return nil
}

// Emitted is all that the shell has written to the terminal beside its frames.
func (s *Screen) Emitted() string { return s.terminal.emitted }
