package diagram

import (
	"image"
	"slices"
)

// routing finds where each layer lies along the ranks, and gives each bent link
// a track in the channel between two layers.
type routing struct {
	*placement
	// begin and end bound each layer; end is one past it.
	begin, end []int
	track      map[*link]int
}

func (g *graph) layOut(s style) *Layout {
	r := &routing{placement: g.place(s), track: map[*link]int{}}
	along := 0
	if slices.ContainsFunc(g.boxes, func(it *item) bool { return it.box.Start }) {
		along = s.either(2, 1)
	}
	for i, layer := range g.layers {
		length := 1
		for _, it := range layer {
			length = max(length, r.shape[it].length)
		}
		r.begin = append(r.begin, along)
		r.end = append(r.end, along+length)
		along += length + r.assignTracks(i)
	}
	l := &Layout{Across: s.across, Size: s.point(along, slices.Max(r.at)+1), flaws: 2*g.crossings() + 3*r.cuts}
	for _, it := range g.boxes {
		l.Boxes = append(l.Boxes, r.box(it))
		if !s.descriptions && g.m.States[it.box.State].Description != "" {
			l.flaws++
		}
	}
	for _, c := range g.chains {
		l.Arrows = append(l.Arrows, r.arrow(c))
	}
	return l
}

// assignTracks returns how much room the channel after a layer takes. Links that
// go the same way are nested, so that they do not cross each other.
func (r *routing) assignTracks(layer int) (room int) {
	links := r.bent(layer)
	span := func(l *link) (low, high int) {
		a, b := r.at[upperEnd(l)], r.at[lowerEnd(l)]
		return min(a, b), max(a, b)
	}
	order := func(l *link) int {
		if r.at[lowerEnd(l)] > r.at[upperEnd(l)] {
			return -r.at[upperEnd(l)] - 1
		}
		return r.at[upperEnd(l)]
	}
	slices.SortFunc(links, func(a, b *link) int { return order(a) - order(b) })
	tracks := make([]int, len(links))
	for i, l := range links {
		low, high := span(l)
		for k, earlier := range links[:i] {
			if from, to := span(earlier); from <= high && low <= to {
				tracks[i] = max(tracks[i], tracks[k]+1)
			}
		}
		r.track[l] = r.end[layer] + r.either(1+2*tracks[i], tracks[i])
		room = max(room, r.either(3+2*tracks[i], 1+tracks[i]))
	}
	return room
}

func (r *routing) box(it *item) Box {
	b := *it.box
	first, last := r.extent(it)
	b.Lines = r.shape[it].lines
	b.Area = image.Rectangle{r.point(r.begin[it.layer], first), r.point(r.end[it.layer], last+1)}
	if b.Bare && it.layer == 0 {
		b.Area.Min.X = b.Area.Max.X - r.shape[it].length
	} else if b.Bare {
		b.Area.Max.X = b.Area.Min.X + r.shape[it].length
	}
	return b
}

// bends lists a link's corners from its upper end.
func (r *routing) bends(l *link) []image.Point {
	track, bent := r.track[l]
	if !bent {
		return nil
	}
	return []image.Point{r.point(track, r.at[upperEnd(l)]), r.point(track, r.at[lowerEnd(l)])}
}

// leaving lists the points of a link that begins at a box.
func (r *routing) leaving(l *link) []image.Point {
	return append([]image.Point{r.point(r.end[l.upper.layer]-1, r.at[upperEnd(l)])}, r.bends(l)...)
}

func (r *routing) arrow(c *chain) Arrow {
	first, last := c.links[0], c.links[len(c.links)-1]
	label := r.shape[c.label]
	a := Arrow{Transition: c.transition, Label: label.lines, Path: r.leaving(first)}
	line, begin := r.at[lowerEnd(c.label.up[0])], r.begin[c.label.layer]
	before, after := r.margins(c.turns)
	if c.turns {
		turn := begin + r.either(label.length-after, 0)
		back := append(r.leaving(last), r.point(turn, r.at[lowerEnd(last)]))
		slices.Reverse(back)
		a.Path = slices.Concat(a.Path, []image.Point{r.point(turn, r.at[lowerEnd(first)])}, back)
		line = r.either(r.at[lowerEnd(first)], r.at[lowerEnd(c.label.up[1])])
	} else {
		for _, l := range c.links[1:] {
			a.Path = append(a.Path, r.bends(l)...)
		}
		a.Path = append(a.Path, r.point(r.begin[last.lower.layer], r.at[lowerEnd(last)]))
	}
	if c.backward {
		slices.Reverse(a.Path)
	}
	a.LabelAt = r.point(begin+r.either(before, 0), line+r.either(0, 2))
	return a
}
