package tour

import (
	"slices"

	"pairlab/model/machine"
)

// runs is the graph of what a machine with variables can do at one level. A node is a
// situation together with the last few transitions, so that an edge completes one sequence.
type runs struct {
	digraph
	// by is each edge's transition, and completes its sequence: -1 in the first steps of a test.
	by        []machine.TransitionID
	completes []edge
}

// maxRunEdges bounds that graph, which has an edge for each sequence in each situation.
const maxRunEdges = 3_000_000

// newRuns follows the certain moves, or all. The first nodes are the machine's starts.
func newRuns(q *sequences, g *machine.Situations, certain bool) (*runs, error) {
	type place struct {
		situation machine.SituationID
		// at is a node of the layer. A test climbs one layer with each step until it reaches the top.
		layer int32
		at    node
	}
	r, top := &runs{digraph: digraph{first: []edge{0}}}, int32(len(q.layers)-1)
	var places []place
	ids := make(map[place]node, len(g.All))
	find := func(p place) node {
		id, known := ids[p]
		if !known {
			id, ids[p], places = node(len(places)), node(len(places)), append(places, p)
		}
		return id
	}
	for i, s := range q.m.Starts {
		find(place{machine.SituationID(i), 0, node(s)})
	}
	for n := 0; n < len(places); n++ {
		from := places[n]
		first, _ := q.m.Out(g.All[from.situation].State)
		for _, move := range g.Moves(from.situation) {
			if certain && !move.Certain {
				continue
			}
			e := q.layers[from.layer].first[from.at] + edge(move.Transition-first)
			to, completes := place{move.To, from.layer + 1, node(e)}, edge(-1)
			if from.layer == top {
				to, completes = place{move.To, top, q.top().head[e]}, e
			}
			r.addEdge(node(n), find(to))
			r.by, r.completes = append(r.by, move.Transition), append(r.completes, completes)
		}
		if r.endNode(); len(r.head) > maxRunEdges {
			return nil, g.Culprit()
		}
	}
	return r, nil
}

// reach is what tests can do on a machine with variables.
type reach struct {
	situations *machine.Situations
	// sure holds only tests that can be run, and all holds every such test. Both have the same transitions and sequences.
	sure, all *runs
	// transitions and sequences mark those that some test can take.
	transitions, sequences []bool
}

func (r *runs) marks(q *sequences) (transitions, sequences []bool) {
	transitions, sequences = make([]bool, len(q.layers[0].head)), make([]bool, len(q.top().head))
	for e, id := range r.by {
		if transitions[id] = true; r.completes[e] >= 0 {
			sequences[r.completes[e]] = true
		}
	}
	return transitions, sequences
}

// newReach follows the variables further and further, until each sequence either has a test or is proved impossible.
func newReach(q *sequences) (*reach, error) {
	for g, err := q.m.Situations(); ; g, err = g.Wider() {
		if err != nil {
			return nil, err
		}
		r := &reach{situations: g}
		if r.sure, err = newRuns(q, g, true); err != nil {
			return nil, err
		}
		r.transitions, r.sequences = r.sure.marks(q)
		if r.all = r.sure; g.Exact() {
			return r, nil
		}
		if r.all, err = newRuns(q, g, false); err != nil {
			return nil, err
		}
		if transitions, sequences := r.all.marks(q); slices.Equal(transitions, r.transitions) &&
			slices.Equal(sequences, r.sequences) {
			return r, nil
		}
	}
}

// states marks those that some test can visit.
func (r *reach) states(q *sequences) []bool {
	visited := make([]bool, q.layers[0].nodes())
	for _, s := range q.m.Starts {
		visited[s] = true
	}
	for id, taken := range r.transitions {
		if taken {
			visited[q.m.Transitions[id].To] = true
		}
	}
	return visited
}
