package rules

import (
	"context"
	"math/big"
	"slices"

	"pairlab/engine/internal/partition"
	"pairlab/model"
)

// countingEffort bounds the nodes that Count looks at: a fraction of a second.
const countingEffort = 4_000_000

// counter counts rows by splitting a condition into independent parts and
// branching on a factor. Equal remainders are one node, and are counted once.
type counter struct {
	*restrictor
	ctx     context.Context
	factors []model.Factor
	// shares holds the share of all rows that satisfy each node.
	shares      map[int]*big.Rat
	shownShares map[literal]*big.Rat
}

// Count returns the number of valid rows, or false where that is too hard to find.
// Rows that differ only in their helpers count as one.
func (s *Set) Count(ctx context.Context) (*big.Int, bool) {
	c := counter{
		restrictor: newRestrictor(s.clone()), ctx: ctx, factors: s.model.Factors,
		shares: map[int]*big.Rat{}, shownShares: map[literal]*big.Rat{},
	}
	rows := new(big.Rat).Set(c.shownShare(c.allOf(s.program.clauses)))
	for f, size := range s.sizes {
		switch inDiagram := s.diagramOf(model.FactorID(f)) != nil; {
		case c.isHelper(model.FactorID(f)) && inDiagram:
			return nil, false
		case c.isShown(model.FactorID(f)) && !inDiagram:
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

func (c *counter) isHelper(f model.FactorID) bool { return c.factors[f].Helper }

func (c *counter) isShown(f model.FactorID) bool { return !c.isHelper(f) }

// shownShare is the share of rows, without their helpers, that some values of the helpers make satisfy a condition.
func (c *counter) shownShare(l literal) *big.Rat {
	switch reads := c.reads(l); {
	case !slices.ContainsFunc(reads, c.isHelper) || c.spent():
		return c.share(l)
	case !slices.ContainsFunc(reads, c.isShown):
		return big.NewRat(int64(c.share(l).Sign()), 1)
	case c.shownShares[l] == nil:
		c.shownShares[l] = c.gateShare(l, c.shownShare, c.isShown)
	}
	return c.shownShares[l]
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
		share = c.gateShare(l&^1, c.share, func(model.FactorID) bool { return true })
	}
	c.shares[l.node()] = share
	if l.negated() {
		return new(big.Rat).Sub(big.NewRat(1, 1), share)
	}
	return share
}

// gateShare works a gate's share out from those of its independent parts, or of its branches on an eligible factor.
func (c *counter) gateShare(gate literal, share func(literal) *big.Rat, eligible func(model.FactorID) bool) *big.Rat {
	if parts := c.split(c.nodes[gate.node()].operands); len(parts) > 1 && !gate.negated() {
		product := big.NewRat(1, 1)
		for _, part := range parts {
			product.Mul(product, share(c.and(part...)))
		}
		return product
	}
	sum, pivot := new(big.Rat), c.pivot(gate, eligible)
	for v := 0; v < c.sizes[pivot] && !c.spent(); v++ {
		sum.Add(sum, share(c.given(gate, model.Choice{Factor: pivot, Value: model.ValueID(v)})))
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
