package rules

import (
	"context"
	"math/big"

	"pairlab/engine/internal/partition"
	"pairlab/model"
)

// countingEffort bounds the nodes that Count looks at: a fraction of a second.
const countingEffort = 4_000_000

// counter counts rows by splitting a condition into independent parts and
// branching on a factor. Equal remainders are one node, and are counted once.
type counter struct {
	*restrictor
	ctx context.Context
	// shares holds the share of all rows that satisfy each node.
	shares map[int]*big.Rat
}

// Count returns the number of valid rows, or false where that is too hard to find.
func (s *Set) Count(ctx context.Context) (*big.Int, bool) {
	c := counter{restrictor: newRestrictor(s.clone()), ctx: ctx, shares: map[int]*big.Rat{}}
	rows := new(big.Rat).Set(c.share(c.allOf(s.program.clauses)))
	for f, size := range s.sizes {
		if s.diagramOf(model.FactorID(f)) == nil {
			rows.Mul(rows, big.NewRat(int64(size), 1))
		}
	}
	for _, d := range s.diagrams {
		rows.Mul(rows, new(big.Rat).SetInt(d.count()))
	}
	if c.spent() {
		return nil, false
	}
	return rows.Num(), true
}

func (c *counter) spent() bool { return c.effort > countingEffort || c.ctx.Err() != nil }

func (c *counter) share(l literal) *big.Rat {
	n := c.nodes[l.node()]
	share := c.shares[l.node()]
	switch {
	case share != nil:
	case n.factor != noFactor:
		share = big.NewRat(int64(len(n.values)), int64(c.sizes[n.factor]))
	case n.operands == nil || c.spent():
		share = big.NewRat(1, 1)
	default:
		share = c.gateShare(l &^ 1)
	}
	c.shares[l.node()] = share
	if l.negated() {
		return new(big.Rat).Sub(big.NewRat(1, 1), share)
	}
	return share
}

func (c *counter) gateShare(gate literal) *big.Rat {
	parts := c.split(c.nodes[gate.node()].operands)
	if len(parts) > 1 {
		product := big.NewRat(1, 1)
		for _, part := range parts {
			product.Mul(product, c.share(c.and(part...)))
		}
		return product
	}
	sum, pivot := new(big.Rat), c.pivot(gate)
	for v := 0; v < c.sizes[pivot] && !c.spent(); v++ {
		sum.Add(sum, c.share(c.given(gate, model.Choice{Factor: pivot, Value: model.ValueID(v)})))
	}
	return sum.Quo(sum, big.NewRat(int64(c.sizes[pivot]), 1))
}

// split groups operands that share factors.
func (c *counter) split(operands []literal) (parts [][]literal) {
	groups := partition.New[model.FactorID](len(c.sizes))
	for _, operand := range operands {
		groups.Join(c.reads(operand)...)
		c.effort += len(c.reads(operand))
	}
	position := map[model.FactorID]int{}
	for _, operand := range operands {
		root := groups.Root(c.reads(operand)[0])
		if _, ok := position[root]; !ok {
			position[root] = len(parts)
			parts = append(parts, nil)
		}
		parts[position[root]] = append(parts[position[root]], operand)
	}
	return parts
}
