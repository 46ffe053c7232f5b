package workbench

import (
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/dustin/go-humanize"

	"pairlab/ui/terminal"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// View implements tea.Model. Views draw on their parts of one canvas, which remembers what
// a click does at each place. Lip Gloss puts borders around those parts and joins them.
func (s *Shell) View() string {
	defer s.DropUnasked()
	s.borders.nextFrame()
	screen := s.frame.Reset(s.width, s.height)
	screen.Projector = s.projector
	parts := s.arrange(screen)

	panes := s.panesView(screen)
	// Advice comes after the panes, since it may tell what they had no room for.
	view := stack(s.headerView(parts.header), panes, s.guideView(parts.guide), s.statusView(parts.status))
	view = s.over(view, s.activity.draw(parts.room))
	if s.dialog != nil {
		s.frame.Cover()
		view = s.dialog.view(s, screen, view)
	}
	if _, typing := s.dialog.(*prompt); !typing {
		view = s.longMessageView(screen, view)
	}
	return stack(view, s.footerView(parts.footer))
}

// stack sets blocks of one width above each other, and leaves out those that got no room.
// lipgloss.JoinVertical would measure each line twice, which is half the time of a frame.
func stack(blocks ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(blocks), func(block string) bool { return block == "" }), "\n")
}

// over lays parts of the canvas over a view of the whole screen.
func (s *Shell) over(view string, parts ...widget.Canvas) string {
	for _, part := range parts {
		view = terminal.Overlay(view, part.Render(s.theme), part.Area().Min)
	}
	return view
}

// inside is a box without its border.
func inside(box widget.Canvas) widget.Canvas { return box.Sub(1, 1, box.W-border, box.H-border) }

// label draws text on a line of a border, and returns the part that it covers.
func label(edge widget.Canvas, text widget.Text) widget.Canvas {
	return edge.Sub(0, 0, edge.Text(0, 0, text), 1)
}

// cornerLabel is a label at the bottom right of a box.
func cornerLabel(box widget.Canvas, text string) widget.Canvas {
	edge, padded := box.Inset(2), widget.S(theme.Muted, " "+text+" ")
	return label(edge.Sub(max(edge.W-padded.Width(), 0), box.H-1, edge.W, 1), padded)
}

// boxView puts a border around content that fills the inside of a box: a heavy one where
// the box has the focus. The labels are parts of the box's canvas that lie on the border.
func (s *Shell) boxView(box widget.Canvas, tone theme.Style, content string, labels ...widget.Canvas) string {
	if box.W <= border || box.H <= border {
		return box.Render(s.theme)
	}
	view := s.borders.around(boxed{s.theme, tone, box.Focused, content})
	for _, part := range labels {
		view = terminal.Overlay(view, part.Render(s.theme), part.Area().Min.Sub(box.Area().Min))
	}
	return view
}

// boxed is all that decides how content looks inside its border.
type boxed struct {
	theme   *theme.Theme
	tone    theme.Style
	focused bool
	content string
}

// borders keeps the boxes of the last frame. Most do not change, and Lip Gloss takes long to measure them.
type borders struct{ last, now map[boxed]string }

func (b *borders) nextFrame() { b.last, b.now = b.now, map[boxed]string{} }

func (b *borders) around(box boxed) string {
	view, known := b.last[box]
	if !known {
		edge := lipgloss.RoundedBorder()
		if box.focused {
			edge = lipgloss.ThickBorder()
		}
		view = box.theme.Box(box.tone, edge).Render(box.content)
	}
	b.now[box] = view
	return view
}

func (s *Shell) panesView(screen widget.Canvas) string {
	var left, right []string
	for i := range s.panes {
		switch area := s.panes[i].area; {
		case area.Empty():
		case area.Min.X == 0:
			left = append(left, s.paneView(part(screen, area), i))
		default:
			right = append(right, s.paneView(part(screen, area), i))
		}
	}
	if right == nil {
		return stack(left...)
	}
	return lipgloss.JoinHorizontal(lipgloss.Top, stack(left...), stack(right...))
}

func part(screen widget.Canvas, area image.Rectangle) widget.Canvas {
	return screen.Sub(area.Min.X, area.Min.Y, area.Dx(), area.Dy())
}

func (s *Shell) paneView(box widget.Canvas, index int) string {
	p, tone := &s.panes[index], theme.Faint
	if box.Focused = index == s.focus; box.Focused {
		tone = theme.Accent
	}
	view, content := p.view(), inside(box)
	view.Draw(content)
	labels := []widget.Canvas{p.drawTitle(box.Inset(2), index+1)}
	if view.Cursor != nil && view.Text != nil && view.Cursor.Len() > content.H {
		place := humanize.Comma(int64(view.Cursor.Index()+1)) + "/" + humanize.Comma(int64(view.Cursor.Len()))
		labels = append(labels, cornerLabel(box, place))
	}
	if s.dialog != nil && s.dialog.dims() {
		box.Shade(theme.Faint)
		tone = theme.Faint
	}
	return s.boxView(box, tone, content.Render(s.theme), labels...)
}

// drawTitle draws the pane's number and tabs, from as early a tab as lets the front one fit.
// It returns the part that they cover.
func (p *pane) drawTitle(c widget.Canvas, number int) widget.Canvas {
	tone := theme.Plain
	if c.Focused {
		tone = theme.Accent
	}
	labels := make([]widget.Text, len(p.views))
	tabs := p.tabs()
	for _, i := range tabs {
		labels[i] = widget.S(theme.Muted, p.views[i].Name+" ")
	}
	name := p.view().Name
	if title := p.view().Title; title != nil && title() != "" {
		name += ": " + title()
	}
	if len(tabs) > 1 {
		name = "[" + name + "]"
	}
	labels[p.tab] = widget.S(tone|theme.Bold, name+" ")

	x := c.Put(0, 0, theme.Accent|theme.Bold, " "+strconv.Itoa(number)+" ")
	first := p.tab
	for used := labels[first].Width(); first > 0 && x+used+labels[first-1].Width() <= c.W; first-- {
		used += labels[first-1].Width()
	}
	for i := first; i < len(labels); i++ {
		if i > p.tab && x+labels[i].Width() > c.W {
			x = c.Put(x, 0, theme.Muted, "› ")
			break
		}
		c.Sub(x, 0, labels[i].Width(), 1).OnClick(func(int, int) { p.tab = i })
		x = c.Text(x, 0, labels[i])
	}
	return c.Sub(0, 0, x, 1)
}
