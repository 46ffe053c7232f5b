package tour

import "slices"

// walks spells out the best flow. Hierholzer's algorithm finds a circuit that
// takes each arc as often as the flow does, and the restarts cut it into tests.
func (p *postman) walks() []walk {
	left := slices.Clone(p.best)
	next := slices.Clone(p.firstLink)
	var trail, circuit []int32
	for at := p.restart; ; {
		for next[at] < p.firstLink[at+1] && (p.links[next[at]].id < 0 || left[p.links[next[at]].id] == 0) {
			next[at]++
		}
		if next[at] < p.firstLink[at+1] {
			l := p.links[next[at]]
			left[l.id]--
			trail = append(trail, l.id)
			at = l.to
			continue
		}
		if len(trail) == 0 {
			break
		}
		last := trail[len(trail)-1]
		trail = trail[:len(trail)-1]
		circuit = append(circuit, last)
		at = p.arcs[last].tail
	}
	var walks []walk
	for _, id := range slices.Backward(circuit) {
		if a := p.arcs[id]; a.tail == p.restart {
			walks = append(walks, walk{entry: a.head})
		} else if int(id) < len(p.head) {
			w := &walks[len(walks)-1]
			w.edges = append(w.edges, edge(id))
		}
	}
	return walks
}
