package xlsx

import "slices"

// axis says where an edit puts each row of a sheet, or each column.
type axis struct {
	// before and after are what the table takes up: all its columns, or its rows below the header.
	before, after span
	// moved holds the new place of each place in before, or 0 if it is removed.
	moved []int
	// places are where the table's new rows or columns stand, in their order.
	places []int
	// added marks the places that hold a new row or column.
	added map[int]bool
	limit int
}

// newAxis lays out a table's rows or columns, which start at a place. They stood at old, and
// from gives the index in old of each new one, or -1. Empty places between them stay where they are.
func newAxis(start int, old, from []int, limit int) *axis {
	x := &axis{before: span{start, start - 1}, added: map[int]bool{}, limit: limit}
	if len(old) > 0 {
		x.before.to = old[len(old)-1]
	}
	x.moved = make([]int, x.before.size())
	kept := make([]bool, len(old))
	for _, i := range from {
		if i >= 0 {
			kept[i] = true
		}
	}
	next := start
	addNew := func() {
		for ; len(x.places) < len(from) && from[len(x.places)] < 0; next++ {
			x.places, x.added[next] = append(x.places, next), true
		}
	}
	addNew()
	for place, i := start, 0; place <= x.before.to; place++ {
		if place != old[i] {
			x.moved[place-start] = next
			next++
			continue
		}
		if kept[i] {
			x.moved[old[from[len(x.places)]]-start] = next
			x.places = append(x.places, next)
			next++
			addNew()
		}
		i++
	}
	x.after = span{start, next - 1}
	return x
}

// at gives the new place of an old one, or 0 if it is removed.
func (x *axis) at(place int) int {
	switch {
	case place < x.before.from:
		return place
	case place <= x.before.to:
		return x.moved[place-x.before.from]
	case place == x.limit: // a range to the end of the sheet stays one
		return place
	}
	return min(place+x.after.to-x.before.to, x.limit)
}

// rigid reports whether all of a span moves by the same distance.
func (x *axis) rigid(s span) bool {
	distance := x.at(s.from) - s.from
	for inside := s.within(x.before); inside.from <= inside.to; inside.from++ {
		if to := x.at(inside.from); to == 0 || to-inside.from != distance {
			return false
		}
	}
	return x.at(s.to)-s.to == distance
}

func (x *axis) changes() bool { return x.before != x.after || !x.rigid(span{0, x.before.to}) }

// whole maps a span that covers the table, so that it covers what is added too.
func (x *axis) whole(s span) span {
	if s.to == x.before.to {
		return span{s.from, x.after.to}
	}
	return span{s.from, x.at(s.to)}
}

// pieces gives the runs of places that a span's places go to.
func (x *axis) pieces(s span) []span {
	var runs []span
	for _, outside := range []span{s.within(span{1, x.before.from - 1}), s.within(span{x.before.to + 1, x.limit})} {
		if outside.size() > 0 {
			runs = append(runs, span{x.at(outside.from), x.at(outside.to)})
		}
	}
	for inside := s.within(x.before); inside.from <= inside.to; inside.from++ {
		if to := x.at(inside.from); to > 0 {
			runs = append(runs, span{to, to})
		}
	}
	return joinSpans(runs, nil)
}

// stretched is like pieces, but takes in the new places between two pieces.
func (x *axis) stretched(s span) []span { return joinSpans(x.pieces(s), x.added) }

// joinSpans sorts spans, and joins those that touch or have only bridges between them.
func joinSpans(spans []span, bridges map[int]bool) (joined []span) {
	slices.SortFunc(spans, func(a, b span) int { return a.from - b.from })
	reach := 0
	for _, s := range spans {
		if len(joined) == 0 || s.from > reach {
			joined = append(joined, s)
		}
		last := &joined[len(joined)-1]
		last.to = max(last.to, s.to)
		for reach = max(reach, last.to+1); bridges[reach]; {
			reach++
		}
	}
	return joined
}
