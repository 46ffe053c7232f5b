package rules

import (
	"cmp"
	"encoding/binary"
	"maps"
	"slices"

	"pairlab/model"
)

// literal is a node of the circuit, or with its low bit set that node's negation.
type literal int32

const (
	always literal = 0
	never  literal = 1
)

func (l literal) not() literal  { return l ^ 1 }
func (l literal) negated() bool { return l&1 == 1 }
func (l literal) node() int     { return int(l >> 1) }

// noFactor marks a node that is a gate or the constant.
const noFactor model.FactorID = -1

// node is an atom, which holds when its factor has one of its values, or a
// gate, which holds when all its operands do.
type node struct {
	factor   model.FactorID
	values   []model.ValueID
	operands []literal
}

// circuit holds each distinct condition once. Its first nodes are the single
// values of each factor; a factor of two values needs only one.
type circuit struct {
	sizes []int
	// first is the literal of each factor's first value.
	first []literal
	nodes []node
	known map[string]literal
	key   []byte
}

// widestInlined is the most operands that a gate copies from a gate below it.
// Copying wider ones would make a chain of gates quadratic.
const widestInlined = 32

func newCircuit(sizes []int) *circuit {
	c := &circuit{sizes: sizes, first: make([]literal, len(sizes)), known: map[string]literal{}}
	c.add(node{factor: noFactor})
	ids := make([]model.ValueID, slices.Max(append([]int{0}, sizes...)))
	for v := range ids {
		ids[v] = model.ValueID(v)
	}
	for f, size := range sizes {
		if size < 2 {
			continue
		}
		c.first[f] = literal(2 * len(c.nodes))
		if size == 2 {
			size = 1
		}
		for v := range size {
			c.add(node{factor: model.FactorID(f), values: ids[v : v+1]})
		}
	}
	return c
}

func (c *circuit) clone() *circuit {
	return &circuit{sizes: c.sizes, first: c.first, nodes: slices.Clone(c.nodes), known: maps.Clone(c.known)}
}

func (c *circuit) add(n node) literal {
	c.nodes = append(c.nodes, n)
	return literal(2 * (len(c.nodes) - 1))
}

// intern returns the node that is equal to n, adding a copy if there is none.
func (c *circuit) intern(n node) literal {
	c.key = binary.AppendVarint(c.key[:0], int64(n.factor))
	for _, v := range n.values {
		c.key = binary.AppendUvarint(c.key, uint64(v))
	}
	for _, l := range n.operands {
		c.key = binary.AppendUvarint(c.key, uint64(l))
	}
	l, ok := c.known[string(c.key)]
	if !ok {
		l = c.add(node{n.factor, slices.Clone(n.values), slices.Clone(n.operands)})
		c.known[string(c.key)] = l
	}
	return l
}

// is returns the literal that says a factor has a value.
func (c *circuit) is(f model.FactorID, v model.ValueID) literal {
	if c.sizes[f] <= 2 {
		return c.first[f] + literal(v)
	}
	return c.first[f] + 2*literal(v)
}

// in returns the literal that says a factor has one of the rising values. The
// node keeps the shorter of the list and its complement.
func (c *circuit) in(f model.FactorID, values []model.ValueID) literal {
	size := c.sizes[f]
	switch {
	case len(values) == 0:
		return never
	case len(values) == size:
		return always
	case len(values) == 1:
		return c.is(f, values[0])
	case 2*len(values) > size, 2*len(values) == size && values[0] != 0:
		return c.in(f, complement(values, size)).not()
	}
	return c.intern(node{factor: f, values: values})
}

func complement(values []model.ValueID, size int) []model.ValueID {
	rest := make([]model.ValueID, 0, size-len(values))
	for v := range size {
		if len(values) > 0 && int(values[0]) == v {
			values = values[1:]
		} else {
			rest = append(rest, model.ValueID(v))
		}
	}
	return rest
}

func (c *circuit) factorOf(l literal) model.FactorID { return c.nodes[l.node()].factor }

func (c *circuit) isGate(l literal) bool { return c.nodes[l.node()].operands != nil }

// accepts reports whether an atom holds when its factor has the value.
func (c *circuit) accepts(atom literal, v model.ValueID) bool {
	_, found := slices.BinarySearch(c.nodes[atom.node()].values, v)
	return found != atom.negated()
}

func (c *circuit) and(operands ...literal) literal {
	flat := make([]literal, 0, len(operands))
	for _, l := range operands {
		if below := c.nodes[l.node()].operands; !l.negated() && below != nil && len(below) <= widestInlined {
			flat = append(flat, below...)
		} else {
			flat = append(flat, l)
		}
	}
	flat, possible := c.conjoin(flat)
	switch {
	case !possible:
		return never
	case len(flat) == 0:
		return always
	case len(flat) == 1:
		return flat[0]
	}
	return c.intern(node{factor: noFactor, operands: flat})
}

func (c *circuit) or(operands ...literal) literal { return c.and(negations(operands)...).not() }

func negations(literals []literal) []literal {
	negated := make([]literal, len(literals))
	for i, l := range literals {
		negated[i] = l.not()
	}
	return negated
}

// conjoin simplifies a conjunction in place to one atom for each factor, then
// distinct gates; atoms come first because they are the cheapest to evaluate.
// It reports false if the conjunction plainly never holds.
func (c *circuit) conjoin(literals []literal) ([]literal, bool) {
	slices.SortFunc(literals, func(a, b literal) int {
		return cmp.Or(cmp.Compare(uint32(c.factorOf(a)), uint32(c.factorOf(b))), cmp.Compare(a, b))
	})
	literals = slices.Compact(literals)
	kept := literals[:0]
	for end := 0; end < len(literals); {
		start := end
		l, f := literals[start], c.factorOf(literals[start])
		for end++; f != noFactor && end < len(literals) && c.factorOf(literals[end]) == f; {
			end++
		}
		if end-start > 1 {
			l = c.intersect(f, literals[start:end])
		}
		if l == never || len(kept) > 0 && kept[len(kept)-1] == l.not() {
			return nil, false
		}
		if l != always {
			kept = append(kept, l)
		}
	}
	return kept, true
}

// intersect merges atoms of one factor.
func (c *circuit) intersect(f model.FactorID, atoms []literal) literal {
	var excluded []model.ValueID
	for _, atom := range atoms {
		values := c.nodes[atom.node()].values
		if !atom.negated() {
			return c.in(f, slices.DeleteFunc(slices.Clone(values), func(v model.ValueID) bool {
				return slices.ContainsFunc(atoms, func(other literal) bool { return !c.accepts(other, v) })
			}))
		}
		excluded = append(excluded, values...)
	}
	slices.Sort(excluded)
	return c.in(f, slices.Compact(excluded)).not()
}

// walk visits each node below the literals that is not yet seen.
func (c *circuit) walk(literals []literal, seen *marks, visit func(node int)) {
	for _, l := range literals {
		if seen.add(l.node()) {
			visit(l.node())
			c.walk(c.nodes[l.node()].operands, seen, visit)
		}
	}
}

// support lists in order the factors that the literals read. seen is scratch.
func (c *circuit) support(seen *marks, literals ...literal) []model.FactorID {
	factors := make([]model.FactorID, 0, len(literals))
	seen.reset(len(c.nodes))
	c.walk(literals, seen, func(n int) {
		if f := c.nodes[n].factor; f != noFactor {
			factors = append(factors, f)
		}
	})
	slices.Sort(factors)
	return slices.Compact(factors)
}
