package workbench

import (
	"image"
	"slices"
	"strings"

	"pairlab/ui/theme"
)

// The two panes at the right; those before them are at the left.
const mainPane, detailPane = 3, 4

// pane is a mode's pane and the shell's state for it.
type pane struct {
	views []View
	tab   int
	// area is where the last frame drew it; empty if it was hidden.
	area image.Rectangle
}

func (p *pane) view() *View { return &p.views[p.tab] }

// tabs lists the views that are not hidden, by their places.
func (p *pane) tabs() []int {
	var tabs []int
	for i, view := range p.views {
		if i == p.tab || view.Hidden == nil || !view.Hidden() {
			tabs = append(tabs, i)
		}
	}
	return tabs
}

func (p *pane) turnTab(step int) {
	tabs := p.tabs()
	p.tab = tabs[(slices.Index(tabs, p.tab)+step+len(tabs))%len(tabs)]
}

func (s *Shell) view() *View { return s.panes[s.focus].view() }

// Focus brings a view to the front of its pane, and gives it the keys.
func (s *Shell) Focus(name string) bool {
	pane, tab, found := s.find(name)
	if found {
		s.focus, s.panes[pane].tab = pane, tab
	}
	return found
}

// Reveal brings a view to the front of its pane, and leaves the focus where it is.
func (s *Shell) Reveal(name string) {
	if pane, tab, found := s.find(name); found {
		s.panes[pane].tab = tab
	}
}

func (s *Shell) find(name string) (pane, tab int, found bool) {
	for i := range s.panes {
		for tab, view := range s.panes[i].views {
			if strings.EqualFold(view.Name, name) {
				return i, tab, true
			}
		}
	}
	return 0, 0, false
}

// Focused names the view that has the keys.
func (s *Shell) Focused() string {
	if s.mode == nil {
		return ""
	}
	return s.view().Name
}

// Why lets the focused view explain what is under its cursor, and reports whether it did.
func (s *Shell) Why() bool { return s.view().Why != nil && s.view().Why() }

// Showing reports whether a view is at the front of its pane.
func (s *Shell) Showing(name string) bool {
	for i := range s.panes {
		if s.mode != nil && s.panes[i].view().Name == name {
			return true
		}
	}
	return false
}

// Zoom makes the focused pane fill the screen, or brings the others back.
func (s *Shell) Zoom(on bool) { s.zoomed = on }

// SetProjector switches the look for a classroom: few panes, large cells, high contrast.
func (s *Shell) SetProjector(on bool) {
	s.projector = on
	s.restyle(func(look *theme.Look) { look.Contrast = on })
}

func (s *Shell) restyle(change func(*theme.Look)) {
	look := s.theme.Look
	change(&look)
	s.theme = theme.New(look)
	s.help = newHelp(s.theme)
}

func (s *Shell) turnFocus(step int) { s.focus = (s.focus + step + PaneCount) % PaneCount }

// goToPane focuses a pane, or turns to its next tab if it has the focus already.
func (s *Shell) goToPane(pane int) {
	if pane == s.focus {
		s.panes[pane].turnTab(1)
	}
	s.focus = pane
}

// Projector reports whether the screen is laid out for a projector.
func (s *Shell) Projector() bool { return s.projector }
