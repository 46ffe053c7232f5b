package terminal

import (
	"context"
	"errors"
	"os"

	"github.com/atotto/clipboard"
	"github.com/charmbracelet/x/ansi"

	"pairlab/engine/run/process"
)

// Copy puts text on each clipboard that it can reach. The terminal's works over SSH but
// gives no answer, so where no other took the text, the note says what to try.
func (Console) Copy(ctx context.Context, text string) (note string, err error) {
	copied := clipboard.WriteAll(text) == nil
	if os.Getenv("TMUX") == "" {
		emit(ansi.SetSystemClipboard(text))
		if copied {
			return "", nil
		}
		return " through the terminal; if pasting gives nothing, x exports a file", nil
	}
	// By default tmux ignores the escape sequence. With -w it passes its buffer to the terminal's clipboard.
	load := process.Command{Args: []string{"tmux", "load-buffer", "-w", "-"}, Stdin: []byte(text)}
	switch loaded := load.Run(ctx); {
	case copied:
		return "", nil
	case loaded.Status != process.Succeeded:
		return "", errors.New("not copied: inside tmux, copying needs tmux 3.2 or later on the PATH; x exports a file")
	}
	return " to tmux's buffer, and on to the terminal", nil
}
