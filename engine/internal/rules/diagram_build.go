package rules

import (
	"cmp"
	"context"
	"encoding/binary"
	"math"
	"slices"

	"pairlab/model"
)

// ref is a node of a diagram in the making, or with its low bit set that node's negation.
type ref int32

const (
	refTrue  ref = 0
	refFalse ref = 1
)

func (r ref) not() ref { return r ^ 1 }

// branch is a node of a diagram in the making. Unlike a finished one, it may skip layers.
type branch struct {
	layer    int
	children []ref
}

// diagramBuilder turns conditions of a circuit into a reduced, ordered diagram, from the atoms
// upwards (Bryant, "Graph-based algorithms for Boolean function manipulation", 1986).
type diagramBuilder struct {
	*circuit
	ctx     context.Context
	order   []model.FactorID
	layerOf map[model.FactorID]int

	branches []branch
	// unique holds each branch once, conjunctions each result of and, and built each node of the circuit.
	unique, conjunctions map[string]ref
	built                map[int]ref
	key                  []byte
	// steps is the work left. Once it is below 0, all results are wrong.
	steps int
}

// branchCost is the price in steps of a look in a table, beside one for each child.
const branchCost = 40

// buildDiagram returns nil if the diagram takes more than so many steps. It has no layers if no row is valid.
func (c *circuit) buildDiagram(ctx context.Context, clauses []clause, order []model.FactorID, steps int) *diagram {
	b := diagramBuilder{
		circuit: c, ctx: ctx, order: order, layerOf: map[model.FactorID]int{}, steps: steps,
		branches: []branch{{layer: math.MaxInt}}, unique: map[string]ref{}, conjunctions: map[string]ref{}, built: map[int]ref{},
	}
	for layer, f := range order {
		b.layerOf[f] = layer
	}
	all := make([]ref, len(clauses))
	for i, cl := range clauses {
		all[i] = b.gate(negations(cl.literals)).not()
	}
	d := b.layOut(b.all(all))
	if b.steps < 0 {
		return nil
	}
	return d
}

// spend counts work, and reports whether more may be done.
func (b *diagramBuilder) spend(steps int) bool {
	const poll = 1 << 16
	before := b.steps
	if b.steps -= steps + branchCost; before/poll != b.steps/poll && b.ctx.Err() != nil {
		b.steps = -1
	}
	return b.steps >= 0
}

func (b *diagramBuilder) layer(r ref) int { return b.branches[r>>1].layer }

// child is what is left of r once the factor of a layer, which is not below r's own, has a value.
func (b *diagramBuilder) child(r ref, layer, v int) ref {
	if n := &b.branches[r>>1]; n.layer == layer {
		return n.children[v] ^ r&1
	}
	return r
}

func (b *diagramBuilder) keyOf(first int, refs []ref) []byte {
	b.key = binary.AppendUvarint(b.key[:0], uint64(first))
	for _, r := range refs {
		b.key = binary.AppendUvarint(b.key, uint64(r))
	}
	return b.key
}

// branchOn returns the one node with these children, by value.
func (b *diagramBuilder) branchOn(layer int, childOf func(v int) ref) ref {
	children := make([]ref, b.sizes[b.order[layer]])
	if !b.spend(4 * len(children)) {
		return refFalse
	}
	for v := range children {
		children[v] = childOf(v)
	}
	if slices.Min(children) == slices.Max(children) {
		return children[0]
	}
	// The first child is never negated, so that a condition and its negation are one node.
	negated := children[0] & 1
	for v := range children {
		children[v] ^= negated
	}
	r, known := b.unique[string(b.keyOf(layer, children))]
	if !known {
		r = ref(2 * len(b.branches))
		b.branches, b.unique[string(b.key)] = append(b.branches, branch{layer, children}), r
	}
	return r ^ negated
}

func (b *diagramBuilder) of(l literal) ref {
	r, known := b.built[l.node()]
	if !known {
		switch n := b.nodes[l.node()]; {
		case n.factor != noFactor:
			r = b.branchOn(b.layerOf[n.factor], func(v int) ref {
				if b.accepts(l&^1, model.ValueID(v)) {
					return refTrue
				}
				return refFalse
			})
		case n.operands != nil:
			r = b.gate(n.operands)
		}
		b.built[l.node()] = r
	}
	return r ^ ref(l&1)
}

// gate is the conjunction of some literals. Arithmetic gives gates with many operands of the form "if this
// factor has that value, then ...". They become one branch together, which spares a branch for each.
func (b *diagramBuilder) gate(operands []literal) ref {
	if !b.spend(8 * len(operands)) {
		return refFalse
	}
	var parts []ref
	var layers []int
	byValue := map[int][][]ref{}
	for _, operand := range operands {
		atom, then, ok := b.asImplication(operand)
		if !ok {
			parts = append(parts, b.of(operand))
			continue
		}
		n := b.nodes[atom.node()]
		layer, values := b.layerOf[n.factor], n.values
		if byValue[layer] == nil {
			layers, byValue[layer] = append(layers, layer), make([][]ref, b.sizes[n.factor])
		}
		if atom.negated() {
			values = complement(values, b.sizes[n.factor])
		}
		for _, v := range values {
			byValue[layer][v] = append(byValue[layer][v], then)
		}
		b.spend(len(values))
	}
	for _, layer := range layers {
		parts = append(parts, b.branchOn(layer, func(v int) ref { return b.all(byValue[layer][v]) }))
	}
	return b.all(parts)
}

// asImplication reads a literal as "if atom, then ...", where the rest asks only for factors in lower layers.
func (b *diagramBuilder) asImplication(l literal) (atom literal, then ref, ok bool) {
	operands := b.nodes[l.node()].operands
	if !l.negated() || operands == nil || b.isGate(operands[0]) {
		return 0, 0, false
	}
	atom = operands[0]
	for _, operand := range operands[1:] {
		if !b.isGate(operand) && b.layerOf[b.factorOf(operand)] < b.layerOf[b.factorOf(atom)] {
			atom = operand
		}
	}
	rest := make([]ref, 0, len(operands))
	for _, operand := range operands {
		if operand != atom {
			rest = append(rest, b.of(operand))
		}
	}
	then = b.all(rest).not()
	return atom, then, b.layer(then) > b.layerOf[b.factorOf(atom)]
}

// all is the conjunction of some nodes. It may change the list.
func (b *diagramBuilder) all(refs []ref) ref {
	if slices.Contains(refs, refFalse) {
		return refFalse
	}
	refs = slices.DeleteFunc(refs, func(r ref) bool { return r == refTrue })
	slices.SortFunc(refs, func(x, y ref) int { return cmp.Or(cmp.Compare(b.layer(y), b.layer(x)), cmp.Compare(x, y)) })
	refs = slices.Compact(refs)
	for i := 1; i < len(refs); i++ {
		if refs[i] == refs[i-1].not() {
			return refFalse
		}
	}
	switch {
	case len(refs) == 0:
		return refTrue
	case len(refs) == 1:
		return refs[0]
	case !b.spend(4 * len(refs)):
		return refFalse
	}
	if r, known := b.conjunctions[string(b.keyOf(0, refs))]; known {
		return r
	}
	key := string(b.key)
	r := b.conjoinSorted(refs)
	b.conjunctions[key] = r
	return r
}

// conjoinSorted is all for two or more nodes, the lowest first.
func (b *diagramBuilder) conjoinSorted(refs []ref) ref {
	top := b.layer(refs[len(refs)-1])
	if len(refs) > 2 && b.layer(refs[0]) != top {
		// Layer by layer from below, so that equal remainders are one node before the next layer multiplies them.
		r := refTrue
		for len(refs) > 0 {
			end := 1
			for end < len(refs) && b.layer(refs[end]) == b.layer(refs[0]) {
				end++
			}
			r, refs = b.all([]ref{r, b.all(refs[:end])}), refs[end:]
		}
		return r
	}
	children := make([]ref, 0, len(refs))
	return b.branchOn(top, func(v int) ref {
		children = children[:0]
		b.steps -= len(refs)
		for _, r := range refs {
			if child := b.child(r, top, v); child == refFalse {
				return refFalse
			} else if child != refTrue {
				children = append(children, child)
			}
		}
		return b.all(children)
	})
}

// layOut gives each layer its own nodes, so that no path skips one.
func (b *diagramBuilder) layOut(root ref) *diagram {
	d, nodes := &diagram{}, []ref{root}
	if root == refFalse {
		return d
	}
	for i, f := range b.order {
		l := diagramLayer{factor: f, size: b.sizes[f], width: len(nodes), first: d.nodes / 64}
		if !b.spend(4 * l.width * l.size) {
			return nil
		}
		l.next, nodes = b.edgesOf(nodes, i, l.size)
		if l.words = (len(nodes) + 63) / 64; i+1 < len(b.order) && 2*l.words <= l.size {
			l.children = make([]uint64, l.width*l.words)
			for edge, next := range l.next {
				if next != noNode {
					l.children[edge/l.size*l.words+int(next>>6)] |= 1 << (next & 63)
				}
			}
		}
		d.layers, d.nodes = append(d.layers, l), d.nodes+(l.width+63)&^63
	}
	return d
}

// edgesOf numbers the children of a layer's nodes, which are the nodes below.
func (b *diagramBuilder) edgesOf(nodes []ref, layer, size int) (next []int32, below []ref) {
	next = make([]int32, 0, len(nodes)*size)
	numbers := map[ref]int32{refFalse: noNode}
	for _, node := range nodes {
		for v := range size {
			child := b.child(node, layer, v)
			number, known := numbers[child]
			if !known {
				number = int32(len(below))
				below, numbers[child] = append(below, child), number
			}
			next = append(next, number)
		}
	}
	return next, below
}
