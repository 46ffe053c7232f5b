package tour

import (
	"slices"

	"pairlab/model/machine"
)

// Nodes and edges of a graph are numbered from 0.
type (
	node int32
	edge int32
)

// digraph has its edges in the order of their tails.
type digraph struct {
	tail, head []node
	// first[n] up to first[n+1] are the edges that leave n.
	first []edge
}

func (g *digraph) nodes() int { return len(g.first) - 1 }

func (g *digraph) addEdge(tail, head node) {
	g.tail = append(g.tail, tail)
	g.head = append(g.head, head)
}

// endNode closes the list of edges that leave a node.
func (g *digraph) endNode() { g.first = append(g.first, edge(len(g.head))) }

// layer is the graph whose edges are the N-switch sequences. Its nodes are the
// edges of the layer below, or at the bottom the reachable states.
type layer struct {
	digraph
	// last is each sequence's last transition.
	last []machine.TransitionID
	// entries are the nodes that begin in an initial state.
	entries []node
}

// sequences numbers a machine's sequences, with a layer for each level from 0.
// The bottom layer has the machine's own IDs, since what is reachable comes first.
type sequences struct {
	m      *machine.Machine
	layers []*layer
}

func newSequences(m *machine.Machine, level Level) *sequences {
	bottom := &layer{digraph: digraph{first: []edge{0}}}
	for s := 0; s < len(m.States) && m.States[s].Reachable; s++ {
		for t, end := m.Out(machine.StateID(s)); t < end; t++ {
			bottom.addEdge(node(s), node(m.Transitions[t].To))
			bottom.last = append(bottom.last, t)
		}
		bottom.endNode()
	}
	for _, s := range m.Starts {
		bottom.entries = append(bottom.entries, node(s))
	}
	q := &sequences{m, []*layer{bottom}}
	for range level {
		q.layers = append(q.layers, q.top().lineGraph())
	}
	return q
}

func (q *sequences) top() *layer { return q.layers[len(q.layers)-1] }

// lineGraph gives the next layer, with an edge for each two edges that follow each other.
func (l *layer) lineGraph() *layer {
	size := 0
	for _, head := range l.head {
		size += int(l.first[head+1] - l.first[head])
	}
	next := &layer{last: make([]machine.TransitionID, 0, size)}
	next.first, next.tail, next.head = make([]edge, 1, len(l.head)+1), make([]node, 0, size), make([]node, 0, size)
	for e, head := range l.head {
		for f := l.first[head]; f < l.first[head+1]; f++ {
			next.addEdge(node(e), node(f))
			next.last = append(next.last, l.last[f])
		}
		next.endNode()
	}
	for _, n := range l.entries {
		for e := l.first[n]; e < l.first[n+1]; e++ {
			next.entries = append(next.entries, node(e))
		}
	}
	return next
}

// spell lists the transitions of an edge of a layer.
func (q *sequences) spell(level Level, e edge) []machine.TransitionID {
	path := make([]machine.TransitionID, level+1)
	for l := level; l >= 0; l-- {
		path[l], e = q.layers[l].last[e], edge(q.layers[l].tail[e])
	}
	return path
}

// windows visits the sequences of one level in a test, each with the step that
// ends it. A check of an ignored event neither counts nor breaks a sequence.
func (q *sequences) windows(t Test, level Level, visit func(step int, e edge)) {
	taken := Level(0)
	var current edge
	for i, step := range t.Steps {
		if step.Transition == Stays {
			continue
		}
		// The walk climbs a layer with each step until it reaches the level, then slides along it.
		at := node(t.Start)
		if taken > level {
			at = q.layers[level].head[current]
		} else if taken > 0 {
			at = node(current)
		}
		first, _ := q.m.Out(q.m.Transitions[step.Transition].From)
		current = q.layers[min(taken, level)].first[at] + edge(step.Transition-first)
		taken++
		if taken > level {
			visit(i, current)
		}
	}
}

// stranded marks the reachable transitions that lie in none of some sequences of the top layer.
func (q *sequences) stranded(sequences []bool) []bool {
	inside := slices.Clone(sequences)
	for l := len(q.layers) - 1; l > 0; l-- {
		below := make([]bool, len(q.layers[l-1].head))
		for e, is := range inside {
			if is {
				below[q.layers[l].tail[e]], below[q.layers[l].head[e]] = true, true
			}
		}
		inside = below
	}
	for t := range inside {
		inside[t] = !inside[t]
	}
	return inside
}

// test turns a walk in a layer into steps.
func (q *sequences) test(level Level, w walk) Test {
	var path []machine.TransitionID
	start := machine.StateID(w.entry)
	if level > 0 {
		path = q.spell(level-1, edge(w.entry))
		start = q.m.Transitions[path[0]].From
	}
	for _, e := range w.edges {
		path = append(path, q.layers[level].last[e])
	}
	return testOf(q.m, start, path)
}

// holdsChosen marks the sequences of the top layer that have a chosen transition in them.
func (q *sequences) holdsChosen() []bool {
	var below []bool
	for _, l := range q.layers {
		holds := make([]bool, len(l.head))
		for e := range holds {
			holds[e] = q.m.Chosen(l.last[e]) || below != nil && below[l.tail[e]]
		}
		below = holds
	}
	return below
}
