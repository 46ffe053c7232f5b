package machines

import (
	"context"
	"image"

	"pairlab/model/machine"
	"pairlab/ui/diagram"
	"pairlab/ui/jobs"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// diagramView draws the whole machine where it can, and else the surroundings of the selected state.
// Its cursor is that of States and, while onArrow is set, that of Transitions.
type diagramView struct {
	mode    *Mode
	onArrow bool
	// flipped asks for the view that would not be chosen.
	flipped bool

	// layouts draw the whole machine, and around one state's surroundings.
	layouts jobs.Value[*machine.Machine, []*diagram.Layout]
	around  memo[surroundings, *diagram.Layout]
	scroll  image.Point
	// whole is what the last frame showed.
	whole bool
}

// leastLines is the height of a small machine's diagram.
const leastLines = 8

// surroundings is what a layout of one state is made from.
type surroundings struct {
	machine *machine.Machine
	state   machine.StateID
	width   int
}

func (p *diagramView) Tab() workbench.View {
	needLayout := func() string {
		if layouts, _ := p.drawings(); layouts == nil {
			return "a machine of this size is drawn only around one state"
		}
		return ""
	}
	other := func() string {
		if p.whole {
			return "one state"
		}
		return "whole"
	}
	return workbench.View{
		Name: diagramTab, Title: p.title, Draw: p.draw, Cursor: p, Why: p.mode.whyTransition,
		Observe: func() { p.drawings() }, Least: func() int { return leastLines },
		Text: func(i int) string { return p.mode.machine().States[i].Name },
		Keys: append(p.mode.arrowKeys(p.arrow), workbench.Key{
			Keys: []string{"v"}, Name: "whole or one state", Label: other, Footer: true, Disabled: needLayout,
			Run:  func() { p.flipped = !p.flipped },
			Help: "Show the whole diagram, or one state with its arrows. Right follows an arrow."}),
	}
}

// drawings lays out the whole machine. Until that is done, they are those of an older one.
func (p *diagramView) drawings() (layouts []*diagram.Layout, current bool) {
	shown := p.mode.machine()
	return p.layouts.Get(p.mode.shell.Scheduler, shown, func(context.Context) []*diagram.Layout { return diagram.Whole(shown) })
}

func (p *diagramView) Advice() widget.Text {
	if id, ok := p.arrow(); ok {
		return p.mode.transitionAdvice(id)
	}
	return p.mode.states.Advice()
}

// Index implements widget.Cursor.
func (p *diagramView) Index() int {
	s, _ := p.mode.states.selected()
	return int(s)
}

// Len implements widget.Cursor.
func (p *diagramView) Len() int { return p.mode.states.Len() }

// Select implements widget.Cursor.
func (p *diagramView) Select(index int) {
	p.mode.states.Select(index)
	p.onArrow = false
}

func (p *diagramView) selectArrow(id machine.TransitionID) {
	p.mode.states.Select(int(p.mode.machine().Transitions[id].From))
	p.mode.transitions.Select(int(id - p.mode.transitions.first()))
	p.onArrow = true
}

func (p *diagramView) arrow() (machine.TransitionID, bool) {
	id, ok := p.mode.transitions.selected()
	return id, ok && p.onArrow
}

// Move implements widget.Cursor. Down passes through each state and then its
// arrows; right goes along an arrow, and left against one.
func (p *diagramView) Move(motion widget.Motion) {
	if p.Len() == 0 {
		return
	}
	shown, s := p.mode.machine(), machine.StateID(p.Index())
	first, end := shown.Out(s)
	id, onArrow := p.arrow()
	switch forward := motion == widget.Down || motion == widget.Right; {
	case forward && !onArrow && first < end:
		p.selectArrow(first)
	case motion == widget.Right && onArrow:
		p.Select(int(shown.Transitions[id].To))
	case motion == widget.Down && onArrow && id+1 < end:
		p.selectArrow(id + 1)
	case motion == widget.Up && onArrow && id > first:
		p.selectArrow(id - 1)
	case onArrow && (motion == widget.Up || motion == widget.Left):
		p.onArrow = false
	case motion == widget.Up && first > 0 && shown.Transitions[first-1].From == s-1:
		p.selectArrow(first - 1)
	case motion == widget.Left:
		for t := range shown.Transitions {
			if shown.Transitions[t].To == s && shown.Transitions[t].From != s {
				p.selectArrow(machine.TransitionID(t))
				return
			}
		}
	case motion != widget.Right:
		p.mode.states.Move(motion)
		p.onArrow = onArrow && p.Index() == int(s) && motion == widget.Down
	}
}

func (p *diagramView) Light(spot *spotlight) {
	p.mode.tests.light(spot)
	p.mode.states.Light(spot)
	if id, ok := p.arrow(); ok {
		spot.point(p.mode.machine(), id)
	}
}

// choose picks the whole diagram for a room, or nil for the surroundings. A
// diagram that is only too high is scrolled; one that is too wide is lost on the reader.
func (p *diagramView) choose(layouts []*diagram.Layout, width, height int) *diagram.Layout {
	l := diagram.Fitting(layouts, width, height)
	if l == nil {
		l = diagram.Nearest(layouts, width, height)
	}
	if l == nil || (l.Size.X <= width) == p.flipped {
		return nil
	}
	return l
}

func (p *diagramView) draw(c widget.Canvas) {
	m := p.mode
	shown := m.machine()
	if len(shown.States) == 0 {
		p.mode.hint(c, "The diagram appears here as you add transitions: press 2, then a.")
		return
	}
	scene := diagram.Scene{State: m.stateLook, Transition: m.transitionLook,
		ClickState: func(s machine.StateID) { p.Select(int(s)) }, ClickTransition: p.selectArrow}
	layouts, current := p.drawings()
	l := p.choose(layouts, c.W, c.H)
	p.whole = l != nil
	switch {
	case !p.whole:
		l = p.surroundings(c.W - 2)
	case !current:
		// The IDs of an older machine mean nothing to the cursors.
		scene = diagram.Still()
	}
	if table := m.table.content(); len(table.Columns) > 1 && l.Size.Y+table.Rows+2 <= c.H && table.Width(c.Projector) <= c.W {
		top := c.H - table.Rows - 1 - (c.H-l.Size.Y-table.Rows-1)/3
		p.drawTable(c.Sub((c.W-table.Width(c.Projector))/2, top, table.Width(c.Projector), c.H), table)
		c = c.Sub(0, 0, c.W, top)
	}
	l.Draw(c, p.origin(l, c), scene)
	p.markEdges(l, c)
}

// drawTable puts the state table under a diagram that leaves room for it.
func (p *diagramView) drawTable(c widget.Canvas, table widget.Table) {
	var grid widget.Grid
	c.Focused = false
	grid.Select(p.Index())
	grid.Draw(c, table)
	c.AfterClick(func() {
		p.mode.table.show(machine.Cell{State: machine.StateID(grid.Index()), Event: machine.EventID(grid.Column() - 1)})
		p.mode.shell.Focus(tableTab)
	})
}

func (p *diagramView) surroundings(width int) *diagram.Layout {
	return p.around.get(surroundings{p.mode.machine(), machine.StateID(p.Index()), width}, func(s surroundings) *diagram.Layout {
		return diagram.Around(s.machine, s.state, s.width)
	})
}

func (p *diagramView) title() string {
	if p.whole || p.Len() == 0 {
		return ""
	}
	return "around " + widget.Fit(p.mode.states.state().Name, 12)
}

// origin centres what fits, and scrolls the rest as little as keeps the cursor in view.
func (p *diagramView) origin(l *diagram.Layout, c widget.Canvas) image.Point {
	cursor := l.Place(machine.StateID(p.Index()), p.mode.spot.transition)
	along := func(scroll *int, low, high, size, room int) int {
		if size <= room {
			*scroll = 0
			return (room - size) / 2
		}
		margin := max(min((room-(high-low))/2, 3), 0)
		*scroll = max(min(max(*scroll, high+margin-room), low-margin, size-room), 0)
		return -*scroll
	}
	return image.Pt(along(&p.scroll.X, cursor.Min.X, cursor.Max.X, l.Size.X, c.W),
		along(&p.scroll.Y, cursor.Min.Y, cursor.Max.Y, l.Size.Y, c.H))
}

// markEdges shows on which sides there is more.
func (p *diagramView) markEdges(l *diagram.Layout, c widget.Canvas) {
	more := ""
	for i, hidden := range []bool{p.scroll.X > 0, p.scroll.Y > 0, p.scroll.Y+c.H < l.Size.Y, p.scroll.X+c.W < l.Size.X} {
		if hidden {
			more += []string{"←", "↑", "↓", "→"}[i]
		}
	}
	if more != "" {
		c.Right(c.H-1, widget.S(theme.Accent, " more "+more))
	}
}
