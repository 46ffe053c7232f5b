package bound

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"pairlab/engine/internal/coverage"
	"pairlab/engine/internal/rules"
	"pairlab/model"
)

const (
	// cliqueWork keeps one search for a clique to about ten milliseconds; a small
	// model gets few moves and needs less.
	cliqueWork        = 3_000_000
	cliqueMoves       = 1500
	movesPerCandidate = 8
	// cliqueTenure is for how many moves a share that left stays out.
	cliqueTenure = 7
	// kickInterval is how many moves pass between those that are made at random.
	kickInterval = 50
	// maxProbedFactors is the largest component in which each value gets a search.
	maxProbedFactors = 16
)

// cliqueSearch looks for shares whose tuples exclude each other, with as many
// rows in all as it can. A move brings one in and drops those it is at odds with.
type cliqueSearch struct {
	set        *rules.Set
	session    *rules.Session
	random     *rand.Rand
	sizes      []int
	first      []int
	candidates []candidate
	// holders lists, by value, the candidates whose tuples hold it.
	holders [][]int32
	members []int
	rows    int
	work    int
}

type candidate struct {
	share
	// rivals lists the candidates that no valid row holds beside it; nil until needed.
	rivals coverage.Bits
	// spared is the rows of the members that are its rivals, and so could stay if it joined.
	spared int
	// barredUntil is the first move in which it may join.
	barredUntil int
}

// clique searches among single values first, which are few and make a short
// reason, and goes on from the best start that it has among longer tuples.
func (t task) clique(ctx context.Context, values []share) Bound {
	random := rand.New(rand.NewPCG(0, 0))
	best := t.searchClique(ctx, bestFactor(values), values, random)
	bound := t.cliqueBound(best)
	if bound.Rows >= t.enough {
		return bound
	}
	if crossed := t.product(ctx, random); len(crossed) > bound.Rows {
		best, bound = crossed, t.cliqueBound(crossed)
	}
	if bound.Rows >= t.enough || ctx.Err() != nil {
		return bound
	}
	if scope, rows := t.largestScope(); rows > bound.Rows && rows <= maxSampled {
		best = nil
		for _, tuple := range t.tuplesOf(scope) {
			best = append(best, share{tuple, scope, 1})
		}
	}
	once := t.heldOnce(ctx, random)
	if stems := t.sharesOf(once); len(stems) > 0 {
		best = t.searchClique(ctx, best, slices.Concat(values, stems), random)
	}
	candidates := slices.Clone(values)
	for _, id := range once {
		candidates = append(candidates, share{t.Index.Tuple(id, nil), t.Index.ScopeOf(id), 1})
	}
	best = t.searchClique(ctx, best, candidates, random)
	if rowsOf(best) > bound.Rows {
		return t.cliqueBound(best)
	}
	return bound
}

func rowsOf(shares []share) (rows int) {
	for _, s := range shares {
		rows += s.rows
	}
	return rows
}

// bestFactor picks, from the shares of all values, those of the factor whose sum is highest.
func bestFactor(values []share) (best []share) {
	for len(values) > 0 {
		end := 1
		for end < len(values) && values[end].given[0].Factor == values[0].given[0].Factor {
			end++
		}
		if rowsOf(values[:end]) > rowsOf(best) {
			best = values[:end]
		}
		values = values[end:]
	}
	return best
}

// cliqueBound lists the tuples of some shares.
func (t task) cliqueBound(shares []share) Bound {
	bound := Bound{Rows: rowsOf(shares), Kind: Clique}
	for _, s := range shares {
		if len(s.given) == len(t.Index.Scope(s.scope)) {
			bound.Tuples = append(bound.Tuples, s.given)
			continue
		}
		for _, tuple := range t.tuplesOf(s.scope) {
			if holds(tuple, s.given) {
				bound.Tuples = append(bound.Tuples, tuple)
			}
		}
	}
	return bound
}

// searchClique returns the best clique that it finds, starting from one.
func (t task) searchClique(ctx context.Context, best, others []share, random *rand.Rand) []share {
	most := rowsOf(best)
	if most >= t.enough || len(others) == 0 {
		return best
	}
	s := cliqueSearch{set: t.Rules, session: t.Rules.NewSession(ctx), random: random, sizes: t.Index.Sizes(), first: t.Rules.FirstValues()}
	s.holders = make([][]int32, s.first[len(s.sizes)])
	for i, share := range slices.Concat(best, others) {
		s.candidates = append(s.candidates, candidate{share: share})
		for _, c := range share.given {
			value := s.first[c.Factor] + int(c.Value)
			s.holders[value] = append(s.holders[value], int32(i))
		}
	}
	for i := 0; i < len(best) && s.work < cliqueWork; i++ {
		s.force(i, 0)
	}
	for move := 1; move < min(cliqueMoves, movesPerCandidate*len(s.candidates)) && s.work < cliqueWork && most < t.enough; move++ {
		// A cancelled session closes values that are open, so nothing later counts.
		s.force(s.pick(move), move)
		if s.session.Err() != nil {
			break
		}
		if s.rows > most {
			best, most = nil, s.rows
			for _, member := range s.members {
				best = append(best, s.candidates[member].share)
			}
		}
	}
	return best
}

// pick is the candidate that leaves the most rows, or now and then any, to leave a dead end.
func (s *cliqueSearch) pick(now int) int {
	pick, most, ties := s.random.IntN(len(s.candidates)), 0, 0
	for i := 0; i < len(s.candidates) && now%kickInterval != 0; i++ {
		c := &s.candidates[i]
		if c.rows+c.spared < most || c.barredUntil > now {
			continue
		}
		if c.rows+c.spared > most {
			most, ties = c.rows+c.spared, 0
		}
		ties++
		if s.random.IntN(ties) == 0 {
			pick = i
		}
	}
	s.work += len(s.candidates)
	return pick
}

// force brings a candidate in at the cost of all members that might share a row with it.
func (s *cliqueSearch) force(i, now int) {
	s.members = slices.DeleteFunc(s.members, func(member int) bool {
		leaves := !s.candidates[member].rivals.Has(i)
		if leaves {
			s.candidates[member].barredUntil = now + cliqueTenure
			s.tell(member, -s.candidates[member].rows)
		}
		return leaves
	})
	c := &s.candidates[i]
	if c.rivals == nil {
		c.rivals = s.rivalsOf(c.given)
	}
	s.members = append(s.members, i)
	c.barredUntil = math.MaxInt
	s.tell(i, c.rows)
}

func (s *cliqueSearch) rivalsOf(given model.Tuple) coverage.Bits {
	rivals, before := coverage.NewBits(len(s.candidates)), s.session.Work()
	for _, c := range s.ruledOut(given) {
		for _, holder := range s.holders[s.first[c.Factor]+int(c.Value)] {
			rivals.Set(int(holder))
		}
	}
	s.work += len(s.holders) + int(s.session.Work()-before)/4
	return rivals
}

// ruledOut lists values that no valid row holds beside a tuple: those that
// propagation closes and, in small components, those that take a search.
func (s *cliqueSearch) ruledOut(given model.Tuple) (closed []model.Choice) {
	s.session.Begin()
	if !s.session.Choose(given...) {
		return nil
	}
	var doubtful []model.Choice
	for i, size := range s.sizes {
		f := model.FactorID(i)
		component := s.set.ComponentOf(f)
		near := component >= 0 && len(s.set.Components()[component]) <= maxProbedFactors &&
			slices.ContainsFunc(given, func(c model.Choice) bool { return s.set.ComponentOf(c.Factor) == component })
		for v := range model.ValueID(size) {
			if c := (model.Choice{Factor: f, Value: v}); !s.session.Open(f, v) {
				closed = append(closed, c)
			} else if near {
				doubtful = append(doubtful, c)
			}
		}
	}
	witness, keep := slices.Clone(s.session.Draft()), given.Row(len(s.sizes))
	var changes []model.Choice
	for i, c := range doubtful {
		var open bool
		if changes, open = s.session.Mend(witness, doubtful[i:i+1], keep, changes); !open {
			closed = append(closed, c)
		}
	}
	return closed
}

// tell updates the rivals of a member that joins or leaves.
func (s *cliqueSearch) tell(member, rows int) {
	s.rows += rows
	for rival := range s.candidates[member].rivals.All() {
		s.candidates[rival].spared += rows
		s.work++
	}
}
