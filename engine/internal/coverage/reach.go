package coverage

import (
	"context"
	"encoding/binary"
	"slices"

	"pairlab/model"
)

// sieve removes from a goal the tuples that no valid row holds. A tuple is
// reachable exactly when its part in each component of the rules is, so most
// scopes need no work, and the rest share the answers for their parts.
type sieve struct {
	*prover
	goal *Goal
	// dead marks the values that no valid row holds, and hasDead their factors.
	dead, hasDead []bool
	// parts holds the unreachable tuples of each part met so far; nil if it has none.
	parts map[string]Bits

	key       []byte
	part      []model.FactorID
	positions []int
	tuple     model.Tuple
}

func keepReachable(ctx context.Context, goal *Goal) error {
	if goal.Rules.Unconstrained() {
		return nil
	}
	if goal.Pairs = newPairs(ctx, goal); goal.Pairs != nil {
		goal.Pairs.strike(goal.Required)
		return ctx.Err()
	}
	s := sieve{prover: newProver(ctx, goal.Rules), goal: goal, parts: map[string]Bits{}}
	s.dead, s.hasDead = make([]bool, len(s.holders)), make([]bool, len(s.sizes))
	for f, size := range s.sizes {
		for v := range size {
			if !goal.Rules.Live(model.FactorID(f), model.ValueID(v)) {
				s.dead[s.first[f]+v], s.hasDead[f] = true, true
			}
		}
	}
	for scope := range ScopeID(goal.Index.Scopes()) {
		if s.stopped() {
			break
		}
		s.sift(scope)
	}
	return s.session.Err()
}

func (s *sieve) sift(scope ScopeID) {
	factors := s.goal.Index.Scope(scope)
	if len(factors) == 2 {
		s.siftPairs(scope, factors[0], factors[1])
		return
	}
	for i, f := range factors {
		component := s.set.ComponentOf(f)
		if component < 0 || !s.findPart(factors, i, component) {
			continue
		}
		switch {
		case len(s.part) == len(factors):
			s.siftWhole(scope)
		case len(s.part) > 1 || s.hasDead[f]:
			if unreachable := s.unreachablePart(); unreachable != nil {
				s.spread(scope, unreachable)
			}
		}
	}
}

// siftPairs is sift without its overheads, for the millions of scopes of a feature model.
func (s *sieve) siftPairs(scope ScopeID, f, g model.FactorID) {
	linked := !s.set.Free(f) && s.set.ComponentOf(f) == s.set.ComponentOf(g)
	if !linked && !s.hasDead[f] && !s.hasDead[g] {
		return
	}
	required, id := s.goal.Required, int(s.goal.Index.Offset(scope))
	for a := s.first[f]; a < s.first[f+1] && !s.stopped(); a++ {
		for b := s.first[g]; b < s.first[g+1]; b, id = b+1, id+1 {
			switch {
			case s.dead[a] || s.dead[b]:
				required.Clear(id)
			case !linked || s.firstHolders[a]&s.firstHolders[b] != 0 || !required.Has(id):
			default:
				s.tuple = append(s.tuple[:0],
					model.Choice{Factor: f, Value: model.ValueID(a - s.first[f])},
					model.Choice{Factor: g, Value: model.ValueID(b - s.first[g])})
				if !s.reachable(s.tuple) {
					required.Clear(id)
				}
			}
		}
	}
}

// findPart collects a scope's factors in a component, if the one at first is the first of them.
func (s *sieve) findPart(factors []model.FactorID, first, component int) bool {
	s.part, s.positions = s.part[:0], s.positions[:0]
	for i, f := range factors {
		if s.set.ComponentOf(f) != component {
			continue
		}
		if i < first {
			return false
		}
		s.part = append(s.part, f)
		s.positions = append(s.positions, i)
	}
	return true
}

func (s *sieve) siftWhole(scope ScopeID) {
	s.tuple = firstTuple(s.part, s.tuple)
	for id := int(s.goal.Index.Offset(scope)); ; id++ {
		if s.goal.Required.Has(id) && !s.reachable(s.tuple) {
			s.goal.Required.Clear(id)
		}
		if !s.goal.Index.Next(s.tuple) || s.stopped() {
			return
		}
	}
}

func (s *sieve) unreachablePart() Bits {
	s.key = s.key[:0]
	for _, f := range s.part {
		s.key = binary.LittleEndian.AppendUint32(s.key, uint32(f))
	}
	unreachable, known := s.parts[string(s.key)]
	if known {
		return unreachable
	}
	tuples := 1
	for _, f := range s.part {
		tuples *= s.sizes[f]
	}
	unreachable, s.tuple = NewBits(tuples), firstTuple(s.part, s.tuple)
	for rank := 0; rank < tuples && !s.stopped(); rank++ {
		if !s.reachable(s.tuple) {
			unreachable.Set(rank)
		}
		s.goal.Index.Next(s.tuple)
	}
	if !slices.ContainsFunc(unreachable, func(word uint64) bool { return word != 0 }) {
		unreachable = nil
	}
	s.parts[string(s.key)] = unreachable
	return unreachable
}

// spread removes each tuple of a scope whose current part is unreachable.
func (s *sieve) spread(scope ScopeID, unreachable Bits) {
	s.tuple = firstTuple(s.goal.Index.Scope(scope), s.tuple)
	for id := int(s.goal.Index.Offset(scope)); ; id++ {
		rank := 0
		for _, i := range s.positions {
			rank = rank*s.sizes[s.tuple[i].Factor] + int(s.tuple[i].Value)
		}
		if unreachable.Has(rank) {
			s.goal.Required.Clear(id)
		}
		if !s.goal.Index.Next(s.tuple) || s.stopped() {
			return
		}
	}
}
