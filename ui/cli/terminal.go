package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"pairlab/model"
)

// printable lets through tabs and line feeds, but nothing else that a terminal would obey.
func printable(w io.Writer) io.Writer {
	return transform.NewWriter(w, runes.Map(func(r rune) rune {
		if r == '\n' || r == '\t' {
			return r
		}
		return model.PrintableRune(r)
	}))
}

// terminalSafe leaves data for a pipe or a file as it is.
func terminalSafe(f *os.File) io.Writer {
	if isTerminal(f) {
		return printable(f)
	}
	return f
}

func isTerminal(f *os.File) bool { return term.IsTerminal(f.Fd()) }

// helpWidth is where the descriptions of options are wrapped.
func helpWidth() int {
	const narrowest, widest = 80, 110
	if width, _, err := term.GetSize(os.Stdout.Fd()); err == nil {
		return min(max(width, narrowest), widest)
	}
	return widest
}

// progressLine is one line on stderr that is written over as work goes on. It
// does nothing unless stderr is a terminal.
type progressLine struct {
	mu       sync.Mutex
	terminal *os.File
	drawn    time.Time
}

func newProgress() *progressLine {
	if !isTerminal(os.Stderr) {
		return &progressLine{}
	}
	return &progressLine{terminal: os.Stderr}
}

func (p *progressLine) show(line string) {
	const frame = 30 * time.Millisecond
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.terminal == nil || time.Since(p.drawn) < frame {
		return
	}
	line = model.Printable(line)
	if width, _, err := term.GetSize(p.terminal.Fd()); err == nil && width > 1 {
		line = ansi.Truncate(line, width-1, "…")
	}
	fmt.Fprint(p.terminal, "\r"+line+ansi.EraseLineRight)
	p.drawn = time.Now()
}

func (p *progressLine) clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.drawn.IsZero() {
		fmt.Fprint(p.terminal, "\r"+ansi.EraseLineRight)
		p.drawn = time.Time{}
	}
}
