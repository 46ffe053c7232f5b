package workbench

import (
	"image"
	"strconv"

	"github.com/dustin/go-humanize"

	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// statusLines is the most that a message takes of the screen.
const statusLines = 3

// draw fills the frame: header, panes, guide, status line, footer, and any dialog.
// It returns the line below the header, which is the panes' top edge.
func (s *Shell) draw() (edge widget.Canvas) {
	c := s.frame.Reset(s.width, s.height)
	c.Projector = s.projector
	top, bottom := s.drawHeader(c), c.H-1

	// Lines for a prompt or a message are set aside first, and drawn last.
	editing, _ := s.dialog.(*prompt)
	height := len(s.status(c.W - 2))
	if editing != nil {
		height = editing.height(c.W)
	}
	bottom -= height
	strip := c.Sub(0, bottom, c.W, height)
	if s.guide != nil {
		bottom -= s.drawGuide(c.Sub(0, top, c.W, bottom-top))
	}
	s.arrange(image.Rect(0, top, c.W, max(bottom, top)))
	for i := range s.panes {
		s.drawPane(c, i)
	}
	if editing == nil {
		// Advice is asked again, since it may tell what the panes had no room for.
		for i, line := range s.status(c.W - 2) {
			strip.Inset(1).Text(0, i, line)
		}
	}
	if s.dialog != nil {
		s.frame.Cover()
		if text, reading := s.dialog.(*reader); editing == nil && (!reading || !text.aside) {
			strip.Clear()
			c.Sub(0, top, c.W, bottom-top).Shade(theme.Faint)
		}
		s.dialog.draw(s, c, strip)
	}
	s.drawFooter(c.Line(c.H - 1))
	return c.Line(top)
}

// status is the message, or else the mode's advice. Advice always takes one
// line, so that the panes do not jump as the cursor moves.
func (s *Shell) status(width int) []widget.Text {
	if s.message != nil {
		return widget.WrapTo(s.message, width, statusLines)
	}
	if s.height <= leastHeight {
		return nil
	}
	if advisor, ok := s.mode.(Advisor); ok {
		return []widget.Text{advisor.Advice()}
	}
	return []widget.Text{nil}
}

// drawFooter shows as many keys as fit before the closing ones.
func (s *Shell) drawFooter(c widget.Canvas) {
	c.Clear()
	if s.dialog != nil {
		s.drawKeys(c.Inset(1), s.dialog.keys(s))
		return
	}
	closing := s.closingKeys()
	if c.W < roomyFooter {
		closing = closing[1:]
	}
	width := 0
	for _, key := range closing {
		width += key.hint().Width() + keyGap
	}
	split := max(c.W-width+1, 1)
	s.drawKeys(c.Sub(1, 0, split-1-keyGap, 1), s.footerKeys())
	s.drawKeys(c.Sub(split, 0, c.W, 1), closing)
}

const (
	keyGap = 2
	// Below this width the palette's key gives way to the pane's own; help names it first.
	roomyFooter = 100
)

// drawKeys draws the keys that fit, each as a button, which those of bubbles/help cannot be.
func (s *Shell) drawKeys(c widget.Canvas, keys []Key) {
	x := 0
	for _, key := range keys {
		hint := key.hint()
		if x+hint.Width() > c.W {
			continue
		}
		c.Sub(x, 0, hint.Width(), 1).OnClick(func(int, int) { s.press(keystroke{name: key.Keys[0]}) })
		x = c.Text(x, 0, hint) + keyGap
	}
}

// drawGuide draws the guide at the bottom of the canvas, and returns its height.
func (s *Shell) drawGuide(c widget.Canvas) int {
	lines := widget.WrapTo(s.guide.Text(), c.W-2*border, max(c.H/2-border, 1))
	height := len(lines) + border
	box := c.Below(c.H - height)
	inside := box.Box(theme.Keyword).Inset(1)
	box.Inset(2).Text(0, 0, widget.S(theme.Keyword|theme.Bold, " "+s.guide.Title()+" "))
	for y, line := range lines {
		inside.Text(0, y, line)
	}
	var keys []Key
	width := 0
	for _, key := range s.guide.Keys() {
		if len(key.Keys) > 0 && key.whyDisabled() == "" {
			keys, width = append(keys, key), width+key.hint().Width()+keyGap
		}
	}
	buttons := box.Inset(2).Sub(max(box.W-4-width, 0), height-1, width, 1)
	buttons.Clear()
	s.drawKeys(buttons.Inset(1), keys)
	return height
}

func (s *Shell) drawPane(screen widget.Canvas, index int) {
	p := &s.panes[index]
	if p.area.Empty() {
		return
	}
	c := screen.Sub(p.area.Min.X, p.area.Min.Y, p.area.Dx(), p.area.Dy())
	c.Focused = index == s.focus
	edge := theme.Faint
	if c.Focused {
		edge = theme.Accent
	}
	view := p.view()
	inside := c.Box(edge)
	view.Draw(inside)
	p.drawTitle(c.Inset(1), index+1)
	if view.Cursor != nil && view.Text != nil && view.Cursor.Len() > inside.H {
		place := " " + humanize.Comma(int64(view.Cursor.Index()+1)) + "/" + humanize.Comma(int64(view.Cursor.Len())) + " "
		c.Inset(2).Right(c.H-1, widget.S(theme.Muted, place))
	}
}

// drawTitle draws the pane's number and tabs, from as early a tab as lets the front one fit.
func (p *pane) drawTitle(c widget.Canvas, number int) {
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

	x := c.Put(1, 0, theme.Accent|theme.Bold, " "+strconv.Itoa(number)+" ")
	first := p.tab
	for used := labels[first].Width(); first > 0 && x+used+labels[first-1].Width() <= c.W; first-- {
		used += labels[first-1].Width()
	}
	for i := first; i < len(labels); i++ {
		c.Sub(x, 0, labels[i].Width(), 1).OnClick(func(int, int) { p.tab = i })
		x = c.Text(x, 0, labels[i])
	}
}
