package workbench

import (
	"context"
	"errors"
	"os"
	"runtime"
	"runtime/debug"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/term"

	"pairlab/ui/terminal"
	"pairlab/ui/theme"
)

// heapSlack is the percentage of garbage allowed. A large heap here is tables
// of numbers, which cost the collector next to nothing to look over.
const heapSlack = 40

// PaceCollector sets the garbage collector up for the workbench, until the returned function is called.
func PaceCollector() (restore func()) {
	// A small heap would be collected every few frames. This block is never touched, so it takes no memory, but it counts as heap.
	ballast, before := make([]byte, 64<<20), debug.SetGCPercent(heapSlack)
	return func() {
		runtime.KeepAlive(ballast)
		debug.SetGCPercent(before)
	}
}

// Run shows the workbench until the user quits; start opens its first mode.
// However it ends, the terminal is restored and the mode is closed.
func Run(ctx context.Context, config Config, start func(*Shell) error) error {
	look, certain := theme.Detect()
	s := New(config, look, terminal.Console{})
	defer s.Close()
	if err := start(s); err != nil {
		return err
	}
	width, height, err := term.GetSize(os.Stdout.Fd())
	if err != nil {
		return errors.New("the workbench needs a terminal; to print a suite, use: pairlab generate MODEL")
	}
	s.resize(width, height)
	if !certain && look.Depth == theme.Colours256 && runtime.GOOS != "windows" {
		s.commands = append(s.commands, terminal.AskBackground)
	}
	defer PaceCollector()()
	err = terminal.Run(ctx, s)
	if err == nil && !s.left || errors.Is(err, tea.ErrInterrupted) {
		return errors.New("stopped by a signal; the next start offers any unsaved work back")
	}
	return err
}
