package workbench

import (
	"time"

	"github.com/charmbracelet/bubbles/spinner"
	tea "github.com/charmbracelet/bubbletea"

	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// spinnerDelay keeps the spinner from flickering for work that ends at once.
const spinnerDelay = 200 * time.Millisecond

// activity is the spinner that turns while a job is at work. Idle, it asks for no ticks.
type activity struct {
	spinner        spinner.Model
	started, shown bool
}

func (a *activity) update(msg tea.Msg, busy bool) (next tea.Cmd) {
	switch {
	case !busy:
		*a = activity{}
	case !a.started:
		// A new spinner takes no notice of a tick that is still on its way to the last.
		fresh := spinner.New(spinner.WithSpinner(spinner.MiniDot))
		a.spinner, a.started = fresh, true
		next = tea.Tick(spinnerDelay, func(time.Time) tea.Msg { return fresh.Tick() })
	default:
		a.spinner, next = a.spinner.Update(msg)
		a.shown = a.shown || next != nil
	}
	return next
}

// draw draws on the top border of the panes, and returns the part that it covers.
func (a *activity) draw(room widget.Canvas) widget.Canvas {
	if !a.shown || room.W < leastWidth {
		return widget.Canvas{}
	}
	corner := room.Sub(room.W-5, 0, 3, 1)
	corner.Clear()
	return label(corner, widget.S(theme.Accent|theme.Bold, " "+a.spinner.View()+" "))
}
