package rules

import (
	"math/big"
	"math/bits"
	"slices"

	"pairlab/model"
)

// diagram is a decision diagram of all the rules of one component. It has a layer for each factor, and each
// valid row is a path through the layers. Every node lies on such a path. A question therefore takes at most one
// visit to each node, where a search by clauses can take far longer on sums, products and chains of comparisons.
type diagram struct {
	layers []diagramLayer
	// nodes counts the nodes of all layers, with each layer rounded up to whole words of 64.
	nodes int
}

// diagramLayer is the nodes that ask for one factor. They are numbered from 0, and the first layer has one.
type diagramLayer struct {
	factor      model.FactorID
	size, width int
	// first is the layer's first word in a set of all the diagram's nodes.
	first int
	// next gives, at node*size+value, a node of the next layer, or noNode. After the last layer comes node 0.
	next []int32
	// children has for each node the set of those that it leads to, in so many words.
	// It is nil where reading next is as quick.
	children []uint64
	words    int
}

const noNode = -1

func (l *diagramLayer) edges(node int32) []int32 { return l.next[int(node)*l.size:][:l.size] }

// accepts reports whether a row, with these cells filled, is a path from a node to the end.
func (d *diagram) accepts(layer int, node int32, row model.Row) bool {
	for ; layer < len(d.layers) && node != noNode; layer++ {
		l := &d.layers[layer]
		node = l.next[int(node)*l.size+int(row[l.factor])]
	}
	return node != noNode
}

// count is the number of paths.
func (d *diagram) count() *big.Int {
	below := []big.Int{*big.NewInt(1)}
	for i := len(d.layers) - 1; i >= 0; i-- {
		l := &d.layers[i]
		paths := make([]big.Int, l.width)
		for edge, next := range l.next {
			if sum := &paths[edge/l.size]; next != noNode {
				sum.Add(sum, &below[next])
			}
		}
		below = paths
	}
	return &below[0]
}

// walker looks for paths on which some cells of a row are fixed. It belongs to one session.
type walker struct {
	*diagram
	row   model.Row
	fixed []bool
	// firstFixed and lastFixed are layers; lastFixed is -1 if no cell is fixed.
	firstFixed, lastFixed int
	// good and bad are the nodes from which such a path is known to go on to the end, and known not to.
	good, bad []uint64
	// values, reached and below are scratch.
	values  []model.ValueID
	reached []int32
	below   []uint64
	// steps counts the nodes and edges looked at.
	steps int64
}

// start sets the question: the cells of the row stay, but for those that may change.
func (w *walker) start(d *diagram, row model.Row, mayChange func(model.FactorID) bool) {
	w.diagram, w.row, w.fixed, w.firstFixed, w.lastFixed = d, row, w.fixed[:0], 0, -1
	for i := range d.layers {
		fixed := !mayChange(d.layers[i].factor)
		if w.fixed = append(w.fixed, fixed); fixed {
			if w.lastFixed < 0 {
				w.firstFixed = i
			}
			w.lastFixed = i
		}
	}
	w.good, w.bad = append(w.good[:0], make([]uint64, d.nodes/64)...), append(w.bad[:0], make([]uint64, d.nodes/64)...)
	w.steps += int64(len(d.layers) + d.nodes/512)
}

// possible reports whether there is a path. It starts at the first fixed cell, since some path leads to every node.
func (w *walker) possible() bool {
	for node := range int32(w.layers[w.firstFixed].width) {
		if w.leadsOn(w.firstFixed, node) {
			return true
		}
	}
	return false
}

// leadsOn reports whether a path goes from a node to the end.
func (w *walker) leadsOn(layer int, node int32) bool {
	if node == noNode || layer > w.lastFixed {
		return node != noNode
	}
	l := &w.layers[layer]
	word, bit := l.first+int(node>>6), uint64(1)<<(node&63)
	if (w.good[word]|w.bad[word])&bit != 0 {
		return w.good[word]&bit != 0
	}
	w.steps++
	if w.leadsOn(layer+1, l.edges(node)[w.row[l.factor]]) || !w.fixed[layer] && w.someChildLeadsOn(layer, node) {
		w.good[word] |= bit
		return true
	}
	w.bad[word] |= bit
	return false
}

func (w *walker) someChildLeadsOn(layer int, node int32) bool {
	l := &w.layers[layer]
	if l.children == nil {
		w.steps += int64(l.size / 2)
		for _, child := range l.edges(node) {
			if w.leadsOn(layer+1, child) {
				return true
			}
		}
		return false
	}
	bad := w.bad[w.layers[layer+1].first:]
	for i, children := range l.children[int(node)*l.words:][:l.words] {
		for children &^= bad[i]; children != 0; children &= children - 1 {
			if w.leadsOn(layer+1, int32(64*i+bits.TrailingZeros64(children))) {
				return true
			}
		}
	}
	return false
}

// repair makes the row a path, with few changes, and calls change for each. There must be a path.
// A cell keeps its value for as long as a path is left, so changes would gather in the last layers.
// To spread them, the layer that turn picks makes the change if it can do so alone.
func (w *walker) repair(turn int, change func(model.Choice)) {
	early, hopeful := turn%len(w.layers), true
	for layer, node := 0, int32(0); layer < len(w.layers); layer++ {
		l := &w.layers[layer]
		edges, v := l.edges(node), w.row[l.factor]
		mustChange := !w.leadsOn(layer+1, edges[v])
		if hopeful && (mustChange || layer == early && !w.fixed[layer] && !w.accepts(layer, node, w.row)) {
			if alone, found := w.nearest(edges, v, func(child int32) bool { return w.accepts(layer+1, child, w.row) }); found {
				change(model.Choice{Factor: l.factor, Value: alone})
				return
			}
		}
		if mustChange {
			hopeful = false
			v, _ = w.nearest(edges, v, func(child int32) bool { return w.leadsOn(layer+1, child) })
			change(model.Choice{Factor: l.factor, Value: v})
		}
		node = edges[v]
	}
}

// nearest finds the value closest to v whose edge leads to a wanted node. In a chain of
// comparisons, the smallest change to one cell forces the fewest others.
func (w *walker) nearest(edges []int32, v model.ValueID, wanted func(int32) bool) (model.ValueID, bool) {
	for distance := 1; distance <= max(int(v), len(edges)-1-int(v)); distance++ {
		w.steps++
		for _, other := range [...]int{int(v) + distance, int(v) - distance} {
			if other >= 0 && other < len(edges) && edges[other] != noNode && wanted(edges[other]) {
				return model.ValueID(other), true
			}
		}
	}
	return v, false
}

// excluded calls visit for each value of a layer that no path holds.
func (w *walker) excluded(layer int, visit func(model.ValueID)) {
	l := &w.layers[layer]
	w.values = w.values[:0]
	for v := range model.ValueID(l.size) {
		w.values = append(w.values, v)
	}
	for _, node := range w.reach(layer) {
		if !w.leadsOn(layer, node) {
			continue
		}
		w.steps += int64(len(w.values) / 4)
		edges, left := l.edges(node), w.values[:0]
		for _, v := range w.values {
			if child := edges[v]; child == noNode || !w.leadsOn(layer+1, child) {
				left = append(left, v)
			}
		}
		w.values = left
	}
	for _, v := range w.values {
		visit(v)
	}
}

// reach lists the nodes of a layer that the fixed cells above it lead to, in memory that it reuses.
func (w *walker) reach(layer int) []int32 {
	from := min(w.firstFixed, layer)
	w.reached = w.reached[:0]
	for node := range int32(w.layers[from].width) {
		w.reached = append(w.reached, node)
	}
	for i := from; i < layer; i++ {
		l := &w.layers[i]
		w.below = append(w.below[:0], make([]uint64, l.words)...)
		for _, node := range w.reached {
			switch edges := l.edges(node); {
			case w.fixed[i]:
				addNodes(w.below, edges[w.row[l.factor]:][:1])
			case l.children == nil:
				addNodes(w.below, edges)
			default:
				for j, children := range l.children[int(node)*l.words:][:l.words] {
					w.below[j] |= children
				}
			}
		}
		w.steps += int64(len(w.reached))
		w.reached = w.reached[:0]
		for j, word := range w.below {
			for ; word != 0; word &= word - 1 {
				w.reached = append(w.reached, int32(64*j+bits.TrailingZeros64(word)))
			}
		}
	}
	return w.reached
}

func addNodes(set []uint64, nodes []int32) {
	for _, node := range nodes {
		if node != noNode {
			set[node>>6] |= 1 << (node & 63)
		}
	}
}

// Excluded calls visit for each value that a blank cell of a partial row cannot take. witness is a valid, complete
// row that agrees with it. It reports false, and visits nothing, where that would take a search for each value.
func (s *Session) Excluded(partial, witness model.Row, f model.FactorID, visit func(model.ValueID)) bool {
	d := s.set.diagramOf(f)
	if d == nil {
		return false
	}
	s.walker.start(d, witness, func(g model.FactorID) bool { return partial[g] < 0 })
	s.walker.excluded(slices.IndexFunc(d.layers, func(l diagramLayer) bool { return l.factor == f }), visit)
	return true
}

// walk makes a row valid in a diagram's component, by changing only cells that may change.
// It calls change for each, which must write it into the row, and only if there is a way.
func (s *Session) walk(d *diagram, row model.Row, mayChange func(model.FactorID) bool, change func(model.Choice)) bool {
	if s.effort += valueCost * int64(len(d.layers)); d.accepts(0, 0, row) {
		return true
	}
	if s.walker.start(d, row, mayChange); !s.walker.possible() {
		return false
	}
	s.turn++
	s.walker.repair(s.turn, change)
	return true
}

// walkInPlace is walk for a caller that needs no list of the changes.
func (s *Session) walkInPlace(d *diagram, row model.Row, mayChange func(model.FactorID) bool) bool {
	return s.walk(d, row, mayChange, func(c model.Choice) { row[c.Factor] = c.Value })
}

// diagramOf returns the diagram that has a factor, or nil.
func (s *Set) diagramOf(f model.FactorID) *diagram { return s.diagramByFactor[f] }
