package bound

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"pairlab/engine/coverage"
	"pairlab/engine/rules"
	"pairlab/model"
)

const (
	// maxCandidates, maxCellsRead and cliqueWork keep the search for a clique to
	// some tens of milliseconds; a small model gets cliqueMoves and needs less.
	maxCandidates = 6000
	maxCellsRead  = 2_000_000
	cliqueWork    = 4_000_000
	cliqueMoves   = 1500
	// cliqueTenure is for how many moves a tuple that left stays out.
	cliqueTenure = 7
)

// cliqueSearch grows a set of tuples that exclude each other, by swapping one
// for another until a further one fits.
type cliqueSearch struct {
	session    *rules.Session
	sizes      []int
	first      []int
	candidates []candidate
	members    []int
	work       int
}

type candidate struct {
	tuple model.Tuple
	// closed marks the values that no valid row holds beside the tuple; nil until needed.
	closed []bool
	// friends counts the members that might share a row with it, and friendSum
	// adds up their numbers, which names a sole one.
	friends, friendSum int
	// barredUntil is the first move in which it may join.
	barredUntil int
}

func (t task) clique(ctx context.Context, _ Bound) Bound {
	if t.Count == t.Index.Len() && t.Rules.Unconstrained() {
		return Bound{}
	}
	scope, _ := t.largestScope()
	seed := t.tuplesOf(scope)
	if len(seed)*maxCandidates > cliqueWork {
		return Bound{}
	}
	random := rand.New(rand.NewPCG(0, 0))
	s := cliqueSearch{session: t.Rules.NewSession(ctx), sizes: t.Index.Sizes(), first: firstChoices(t.Index.Sizes())}
	for _, tuple := range append(seed, t.heldOnce(random)...) {
		s.candidates = append(s.candidates, candidate{tuple: tuple})
	}
	for i := range seed {
		s.join(i)
	}
	bound := Bound{Kind: Clique}
	for move := 1; move < cliqueMoves && s.work < cliqueWork && bound.Rows < t.enough && len(s.candidates) > 0; move++ {
		// A cancelled session closes values that are open, so nothing later counts.
		if s.move(move, random); ctx.Err() != nil {
			break
		}
		if len(s.members) > bound.Rows {
			bound.Rows, bound.Tuples = len(s.members), nil
			for _, member := range slices.Sorted(slices.Values(s.members)) {
				bound.Tuples = append(bound.Tuples, s.candidates[member].tuple)
			}
		}
	}
	return bound
}

// heldOnce samples the required tuples that one row of the best suite holds
// alone. A clique as large as that suite has no others.
func (t task) heldOnce(random *rand.Rand) []model.Tuple {
	var sample, held []coverage.TupleID
	seen := 0
	stride := t.Index.Scopes()*len(t.best)/maxCellsRead + 1
	for s := 0; s < t.Index.Scopes(); s += 1 + random.IntN(2*stride-1) {
		held = held[:0]
		for _, row := range t.best {
			held = append(held, t.Index.In(coverage.ScopeID(s), row))
		}
		slices.Sort(held)
		for i, id := range held {
			if id < 0 || i > 0 && held[i-1] == id || i+1 < len(held) && held[i+1] == id || !t.Required.Has(int(id)) {
				continue
			}
			if seen++; len(sample) < maxCandidates {
				sample = append(sample, id)
			} else if slot := random.IntN(seen); slot < maxCandidates {
				sample[slot] = id
			}
		}
	}
	tuples := make([]model.Tuple, len(sample))
	for i, id := range sample {
		tuples[i] = t.Index.Tuple(id, nil)
	}
	return tuples
}

// move adds a tuple if one fits, or else swaps one in, or else drops one.
func (s *cliqueSearch) move(now int, random *rand.Rand) {
	pick, fewest, ties := -1, 1, 0
	for i := range s.candidates {
		c := &s.candidates[i]
		if c.friends > fewest || c.barredUntil > now {
			continue
		}
		if c.friends < fewest {
			fewest, ties = c.friends, 0
		}
		if ties++; random.IntN(ties) == 0 {
			pick = i
		}
	}
	switch {
	case pick >= 0 && fewest == 0:
		s.join(pick)
	case pick >= 0 && now%50 != 0:
		s.leave(s.candidates[pick].friendSum, now)
		s.join(pick)
	default:
		s.force(random.IntN(len(s.candidates)), now)
	}
}

// force brings a tuple in at the cost of all its friends, to leave a dead end.
func (s *cliqueSearch) force(i, now int) {
	for _, member := range slices.Clone(s.members) {
		if s.befriends(member, s.candidates[i].tuple) {
			s.leave(member, now)
		}
	}
	s.join(i)
}

func (s *cliqueSearch) join(i int) {
	c := &s.candidates[i]
	if c.closed == nil {
		c.closed = make([]bool, s.first[len(s.sizes)])
		s.session.Begin()
		s.session.Choose(c.tuple...)
		for f, size := range s.sizes {
			for v := range size {
				c.closed[s.first[f]+v] = !s.session.Open(model.FactorID(f), model.ValueID(v))
			}
		}
		s.work += 4 * len(c.closed)
	}
	s.members, c.barredUntil = append(s.members, i), math.MaxInt
	s.tell(i, 1)
}

func (s *cliqueSearch) leave(i, now int) {
	s.members = slices.DeleteFunc(s.members, func(member int) bool { return member == i })
	s.candidates[i].barredUntil = now + cliqueTenure
	s.tell(i, -1)
}

// tell updates the friends of a member that joins or leaves.
func (s *cliqueSearch) tell(member, change int) {
	for i := range s.candidates {
		if c := &s.candidates[i]; s.befriends(member, c.tuple) {
			c.friends += change
			c.friendSum += change * member
		}
	}
	s.work += len(s.candidates)
}

func (s *cliqueSearch) befriends(member int, tuple model.Tuple) bool {
	closed := s.candidates[member].closed
	for _, c := range tuple {
		if closed[s.first[c.Factor]+int(c.Value)] {
			return false
		}
	}
	return true
}
