package workbench

import (
	"bytes"
	"os"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
)

// painter writes each frame to the terminal as soon as it is drawn.
//
// Bubble Tea's renderer writes on a timer, which adds up to a tick to every key
// and wakes an idle program many times a second. So it is set to its slowest and
// given nothing to draw, and still does the rest: raw mode, the alternate screen,
// the mouse, resizes, and putting all that back.
type painter struct {
	*Shell
	terminal *os.File
	shown    []string
	activity activity
}

func (p *painter) options() []tea.ProgramOption {
	return []tea.ProgramOption{tea.WithAltScreen(), tea.WithMouseCellMotion(), tea.WithFPS(1), tea.WithOutput(frameless{p.terminal})}
}

// Update implements tea.Model.
func (p *painter) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg.(type) {
	case tea.WindowSizeMsg, resumed:
		p.shown = nil
	}
	_, command := p.Shell.Update(msg)
	return p, tea.Batch(command, p.activity.update(msg, p.Busy()))
}

// View implements tea.Model by writing the lines that have changed.
func (p *painter) View() string {
	p.activity.draw(p.draw())
	p.DropUnasked()
	lines := strings.Split(p.frame.Render(p.theme), "\n")
	var changes strings.Builder
	for y, line := range lines {
		if y >= len(p.shown) || p.shown[y] != line {
			changes.WriteString(ansi.CursorPosition(1, y+1) + ansi.EraseEntireLine + line)
		}
	}
	p.shown = lines
	if changes.Len() > 0 {
		// Wrapping is off in case the terminal finds an emoji wider than we do. A
		// terminal that has gone away ends the program by its signal, not by this error.
		_, _ = p.terminal.WriteString(ansi.SetModeSynchronizedOutput + ansi.ResetModeAutoWrap +
			changes.String() + ansi.SetModeAutoWrap + ansi.ResetModeSynchronizedOutput)
	}
	return ""
}

// frameless is the terminal as Bubble Tea gets it: its blank frames, which
// alone start at the home position and go on, are dropped.
type frameless struct{ *os.File }

func (f frameless) Write(data []byte) (int, error) {
	if rest, home := bytes.CutPrefix(data, []byte(ansi.CursorHomePosition)); home && len(rest) > 0 {
		return len(data), nil
	}
	return f.File.Write(data)
}
