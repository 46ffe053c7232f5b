package diagram

import (
	"cmp"
	"image"
	"slices"

	"pairlab/model/machine"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// Look is how a state or a transition stands out. Each differs in its lines or
// its mark as well as in colour.
type Look int

// The looks. Where lines cross, the later look lies on top.
const (
	// Idle is for what cannot be reached.
	Idle Look = iota
	Plain
	// Missing is for what no test covers.
	Missing
	// Lit is for what the selected test takes.
	Lit
	// Current is for what the cursor is on.
	Current
)

// Scene says how each part looks, and what a click on it does.
type Scene struct {
	State           func(machine.StateID) Look
	Transition      func(machine.TransitionID) Look
	ClickState      func(machine.StateID)
	ClickTransition func(machine.TransitionID)
}

// Still is a scene in which nothing stands out or answers a click.
func Still() Scene {
	return Scene{func(machine.StateID) Look { return Plain }, func(machine.TransitionID) Look { return Plain },
		func(machine.StateID) {}, func(machine.TransitionID) {}}
}

// pen draws lines of one weight.
type pen struct {
	across, down string
	// corners are the upper left, upper right, lower left and lower right.
	corners [4]string
}

var (
	lightPen  = pen{"─", "│", [4]string{"╭", "╮", "╰", "╯"}}
	dashedPen = pen{"╌", "╎", lightPen.corners}
	heavyPen  = pen{"━", "┃", [4]string{"┏", "┓", "┗", "┛"}}
	doublePen = pen{"═", "║", [4]string{"╔", "╗", "╚", "╝"}}
)

// ink is all that a look decides.
type ink struct {
	pen
	line, text theme.Style
	mark       string
}

func (look Look) ink() ink {
	switch look {
	case Idle:
		return ink{dashedPen, theme.Faint, theme.Muted, ""}
	case Missing:
		return ink{dashedPen, theme.Bad, theme.Bad | theme.Bold, theme.GlyphMissing}
	case Lit:
		return ink{heavyPen, theme.Good, theme.Plain, ""}
	case Current:
		return ink{heavyPen, theme.Accent | theme.Bold, theme.Bold | theme.Lit, theme.GlyphCursor}
	}
	return ink{lightPen, theme.Muted, theme.Plain, ""}
}

// painter draws on a canvas with the layout's origin moved.
type painter struct {
	widget.Canvas
	*Layout
	origin image.Point
}

func (p painter) put(at image.Point, style theme.Style, text string) {
	at = at.Add(p.origin)
	if at.Y >= 0 && at.Y < p.H {
		p.Put(at.X, at.Y, style, text)
	}
}

func (p painter) onClick(area image.Rectangle, click func()) {
	area = area.Add(p.origin).Intersect(image.Rect(0, 0, p.W, p.H))
	if !area.Empty() {
		p.Sub(area.Min.X, area.Min.Y, area.Dx(), area.Dy()).OnClick(func(int, int) { click() })
	}
}

// Draw draws the layout with its upper left corner at origin, which may lie outside the canvas.
func (l *Layout) Draw(c widget.Canvas, origin image.Point, scene Scene) {
	p := painter{c, l, origin}
	arrows := slices.Clone(l.Arrows)
	slices.SortStableFunc(arrows,
		func(a, b Arrow) int { return int(scene.Transition(a.Transition) - scene.Transition(b.Transition)) })
	for _, b := range l.Boxes {
		p.box(b, scene.State(b.State))
		p.onClick(b.Area, func() { scene.ClickState(b.State) })
	}
	for _, a := range arrows {
		p.arrow(a, scene.Transition(a.Transition).ink())
		p.onClick(a.labelArea(), func() { scene.ClickTransition(a.Transition) })
	}
}

// labelArea is the cells of an arrow's label and its mark.
func (a Arrow) labelArea() image.Rectangle {
	return image.Rectangle{a.LabelAt.Sub(image.Pt(1, 0)), a.LabelAt.Add(image.Pt(widest(a.Label), max(len(a.Label), 1)))}
}

// TextAt is where a line of a box's text begins.
func (b Box) TextAt(line int) image.Point {
	return b.Area.Min.Add(image.Pt((b.Area.Dx()-widget.Width(b.Lines[line]))/2, (b.Area.Dy()-len(b.Lines))/2+line))
}

func (p painter) box(b Box, look Look) {
	k := look.ink()
	if look == Lit {
		k.pen = lightPen
	}
	if b.Final {
		k.pen = doublePen
	}
	if low, high := b.Area.Min, b.Area.Max.Sub(image.Pt(1, 1)); !b.Bare {
		middle := image.Pt(low.X+1, low.Y)
		p.line([]image.Point{low, {high.X, low.Y}, high, {low.X, high.Y}, low, middle}, k)
	}
	for i, text := range b.Lines {
		style := theme.Muted
		if i == 0 {
			style = k.text.Over(theme.Name | theme.Bold)
			p.put(b.TextAt(0).Sub(image.Pt(1, 0)), k.line, k.mark)
		}
		p.put(b.TextAt(i), style, text)
	}
	if b.Start && p.Across {
		p.put(image.Pt(b.Area.Min.X-2, b.TextAt(0).Y), theme.Plain, "•►")
	} else if b.Start {
		at := image.Pt(b.Area.Min.X+b.Area.Dx()/2, b.Area.Min.Y)
		p.put(at.Sub(image.Pt(0, 1)), theme.Plain, "•")
		p.put(at, theme.Plain, "▼")
	}
}

// heading is the unit step from one point towards another.
func heading(from, to image.Point) image.Point {
	return image.Pt(cmp.Compare(to.X, from.X), cmp.Compare(to.Y, from.Y))
}

// line draws a path, without its two ends.
func (p painter) line(path []image.Point, k ink) {
	for i := 1; i < len(path); i++ {
		step, glyph := heading(path[i-1], path[i]), k.across
		if step.Y != 0 {
			glyph = k.down
		}
		for at := path[i-1].Add(step); at != path[i]; at = at.Add(step) {
			p.put(at, k.line, glyph)
		}
		if i+1 < len(path) {
			// The two arms of a corner point right or left, and down or up.
			arms := heading(path[i], path[i+1]).Sub(step)
			p.put(path[i], k.line, k.corners[(1-arms.X)/2+(1-arms.Y)])
		}
	}
}

func (p painter) arrow(a Arrow, k ink) {
	p.line(a.Path, k)
	tip := a.Path[len(a.Path)-1]
	switch step := heading(a.Path[len(a.Path)-2], tip); {
	case step.X > 0:
		p.put(tip.Sub(step), k.line, "►")
	case step.X < 0:
		p.put(tip.Sub(step), k.line, "◄")
	case step.Y > 0:
		p.put(tip, k.line, "▼")
	default:
		p.put(tip, k.line, "▲")
	}
	p.put(a.LabelAt.Sub(image.Pt(1, 0)), k.line, k.mark)
	for i, text := range a.Label {
		p.put(a.LabelAt.Add(image.Pt(0, i)), k.text.Over(theme.Literal), text)
	}
}
