package diagram

import (
	"slices"

	"pairlab/model"
	"pairlab/model/machine"
	"pairlab/ui/widget"
)

// coordinate is a place across the ranks that is yet to be found.
type coordinate int

// rule keeps one coordinate at least a distance after another.
type rule struct {
	before, after coordinate
	distance      int
}

// placement finds where each item and each end of a link lies across the
// ranks: as near the edge as the rules allow.
type placement struct {
	*graph
	style
	at    []int
	rules []rule
	shape map[*item]*shape
	cuts  int
}

// shape is an item's text and extent.
type shape struct {
	lines       []string
	first, last coordinate
	// length is its size along the ranks, and breadth the least across them.
	length, breadth int
}

// A link's two ends are the first coordinates.
func upperEnd(l *link) coordinate { return coordinate(2 * l.id) }
func lowerEnd(l *link) coordinate { return coordinate(2*l.id + 1) }

func (p *placement) keep(before, after coordinate, distance int) {
	p.rules = append(p.rules, rule{before, after, distance})
}

func (p *placement) align(a, b coordinate) {
	p.keep(a, b, 0)
	p.keep(b, a, 0)
}

func (g *graph) place(s style) *placement {
	p := &placement{graph: g, style: s, at: make([]int, 2*g.links), shape: map[*item]*shape{}}
	for i, layer := range g.layers {
		for _, l := range straightest(g.channel(i)) {
			p.align(upperEnd(l), lowerEnd(l))
		}
		for k, it := range layer {
			p.shape[it] = &shape{first: coordinate(len(p.at)), last: coordinate(len(p.at) + 1)}
			p.at = append(p.at, 0, 0)
			p.measure(it)
			p.constrain(it)
			if k > 0 {
				p.keep(p.shape[layer[k-1]].last, p.shape[it].first, s.either(1, 2))
			}
		}
	}
	p.settle()
	// Parting two ends can push others together, but seldom for long.
	for range 100 {
		if !p.partEnds() {
			break
		}
		p.settle()
	}
	return p
}

// fit gives text as at most so many lines of a width, and counts a cut.
func (p *placement) fit(text string, width, most int) []string {
	text = model.Printable(machine.OneLine(text))
	if text == "" {
		return nil
	}
	if widget.Width(text) <= width {
		return []string{text}
	}
	if most == 1 {
		p.cuts++
		return []string{widget.Fit(text, width)}
	}
	if len(widget.Wrap(widget.Plain(text), width)) > most {
		p.cuts++
	}
	var lines []string
	for _, line := range widget.WrapTo(widget.Plain(text), width, most) {
		lines = append(lines, line.String())
	}
	return lines
}

func widest(lines []string) int {
	width := 0
	for _, line := range lines {
		width = max(width, widget.Width(line))
	}
	return width
}

func (p *placement) measure(it *item) {
	s := p.shape[it]
	switch {
	case it.box != nil:
		state := p.m.States[it.box.State]
		s.lines = p.fit(state.Display(), p.nameWidth, 1)
		if it.box.Bare {
			s.length, s.breadth = widest(s.lines)+2, 1
			return
		}
		if p.descriptions {
			s.lines = append(s.lines, p.fit(state.Description, p.nameWidth, 1)...)
		}
		wide, high := widest(s.lines)+4, len(s.lines)+2
		s.length, s.breadth = p.either(wide, high), p.either(high, wide)
	case it.carries != nil:
		label := p.m.Transitions[it.carries.transition].Label
		if p.brief {
			label = p.m.BriefLabel(it.carries.transition)
		}
		s.lines = p.fit(label, p.labelWidth, p.either(1, 3))
		before, after := p.margins(it.carries.turns)
		s.length = p.either(before+max(widest(s.lines), 1)+after, max(len(s.lines), 1))
	}
}

func (p *placement) constrain(it *item) {
	s := p.shape[it]
	margin, tail := 0, p.either(0, widest(s.lines)+1)
	if it.box != nil && !it.box.Bare {
		margin, tail = p.either(1, 2), p.either(1, 2)
	}
	p.keep(s.first, s.last, max(s.breadth-1, 0))
	for _, ends := range it.ends() {
		previous, distance := s.first, margin
		for _, end := range ends {
			p.keep(previous, end, distance)
			previous, distance = end, p.either(1, 2)
		}
		if ends != nil {
			p.keep(previous, s.last, tail)
		}
	}
	if it.box == nil && len(it.down) > 0 {
		p.align(lowerEnd(it.up[0]), upperEnd(it.down[0]))
	}
}

// ends lists the ends of links on each side of an item.
func (it *item) ends() (sides [2][]coordinate) {
	for _, l := range it.up {
		sides[0] = append(sides[0], lowerEnd(l))
	}
	for _, l := range it.down {
		sides[1] = append(sides[1], upperEnd(l))
	}
	return sides
}

// settle pushes coordinates on until each rule holds. It ends because the aligned links do not cross.
func (p *placement) settle() {
	for moved := true; moved; slices.Reverse(p.rules) {
		moved = false
		for _, r := range p.rules {
			if least := p.at[r.before] + r.distance; p.at[r.after] < least {
				p.at[r.after], moved = least, true
			}
		}
	}
}

// partEnds moves aside each bent link that ends where another begins, since the
// two would share a stretch of line. It reports whether it moved any.
func (p *placement) partEnds() (moved bool) {
	for layer := range p.layers {
		bent := p.bent(layer)
		for _, a := range bent {
			if slices.ContainsFunc(bent, func(b *link) bool { return p.at[upperEnd(b)] == p.at[lowerEnd(a)] }) {
				p.at[lowerEnd(a)]++
				moved = true
			}
		}
	}
	return moved
}

// bent lists the links below a layer that have to bend.
func (p *placement) bent(layer int) []*link {
	var links []*link
	for _, it := range p.layers[layer] {
		for _, l := range it.down {
			if p.at[upperEnd(l)] != p.at[lowerEnd(l)] {
				links = append(links, l)
			}
		}
	}
	return links
}

// extent is where a box lies across the ranks, drawn in as far as its arrows and its text allow.
func (p *placement) extent(it *item) (first, last int) {
	s := p.shape[it]
	last = p.at[s.last]
	first = last - s.breadth + 1
	for _, ends := range it.ends() {
		if ends != nil && !it.box.Bare {
			first = min(first, p.at[ends[0]]-p.either(1, 2))
		}
	}
	return first, last
}
