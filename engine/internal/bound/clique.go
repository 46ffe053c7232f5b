package bound

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"

	"pairlab/engine/internal/coverage"
	"pairlab/model"
)

const (
	// The search for a clique gets cliqueWorkPerTuple, between the least and the usual most.
	// A large product line gets the work of a few covers, if that is more.
	cliqueWorkPerTuple                 = 20_000
	leastCliqueWork, usualCliqueWork   = 2_000_000, 20_000_000
	productLineWork, productLineCovers = 600_000_000, 4
	// A small one gets that of so many, up to productLineWork.
	smallLineCovers = 300
	// workPerMember is the least for each pair of a clique that the rules have made larger than any scope.
	workPerMember = 500_000
	// cliquePatience times the work that the best clique took is also allowed, up to productLineWork.
	cliquePatience = 6
	// leastPool is how many tuples a pool takes, beside some for each member of the clique.
	leastPool, poolPerMember = 1000, 3
	// densePool is how many more pairs a cover of a product line adds in all.
	densePool = 5000
	// leastPatience is how many moves without a gain end the search of a pool.
	leastPatience = 500
	// rarePerRow is how many pairs each row of a cover adds to a pool.
	rarePerRow = 5
	// mostFriends is how many members of a clique a tuple may fit in a row with, and still enter the pool.
	mostFriends = 2
	// mostScanned is how many tuples one scan looks at, unless they are the pairs of a matrix.
	mostScanned = 200_000
	// largestClique keeps a pool's sets of friends under 100 MB. A larger start is taken as it is.
	largestClique = 10_000
)

// cliqueSearch looks for tuples no two of which fit in one valid row. It searches a pool of likely
// tuples, and then scans all tuples for those that nearly fit the result, which make the next pool.
type cliqueSearch struct {
	task
	*conflicts
	ctx    context.Context
	random *rand.Rand
	best   []share
	budget int64
	// counted is the tuples of the largest scope.
	counted int
}

func (t task) cliqueBudget() int64 {
	budget := min(max(cliqueWorkPerTuple*int64(t.Count), leastCliqueWork), usualCliqueWork)
	if t.Pairs != nil && t.Pairs.Dense() {
		budget = max(budget, min(smallLineCovers*t.Pairs.Proof.Work, productLineWork), productLineCovers*t.Pairs.Proof.Work)
	}
	return budget
}

func (t task) newCliqueSearch(ctx context.Context) *cliqueSearch {
	return &cliqueSearch{task: t, conflicts: t.newConflicts(ctx), ctx: ctx, random: rand.New(rand.NewPCG(0, 0)), budget: t.cliqueBudget()}
}

// clique starts from single values and their products, which make a short reason, and goes on among whole tuples.
func (t task) clique(ctx context.Context, values []share) Bound {
	s := t.newCliqueSearch(ctx)
	var scope coverage.ScopeID
	if scope, s.counted = t.largestScope(); s.counted < largestClique {
		s.offer(wholeShares(t.tuplesOf(scope)))
	}
	s.offer(s.improve(bestFactor(values), values))
	if s.wanted() {
		s.offer(s.product())
	}
	if t.Pairs != nil {
		s.alternate()
	} else if rowsOf(s.best) < min(s.enough, largestClique) {
		s.followSuite(values)
	}
	for failures := 0; s.wanted() && failures < 3; failures++ {
		if t.Index.Width() > 2 {
			s.offer(s.improve(s.best, slices.Concat(values, t.sharesOf(s.nextPool(s.best)))))
		}
		if s.wanted() && s.offer(s.polish(wholeShares(t.cliqueBound(s.best).Tuples))) {
			failures = -1
		}
	}
	return t.cliqueBound(s.best)
}

func (s *cliqueSearch) wanted() bool {
	return rowsOf(s.best) < min(s.enough, largestClique) && s.spent() < s.budget && s.ctx.Err() == nil
}

// offer keeps a clique if it is the largest so far. A search that was long in finding it may go on for longer.
func (s *cliqueSearch) offer(clique []share) bool {
	larger := rowsOf(clique) > rowsOf(s.best)
	if larger && s.Pairs != nil && rowsOf(clique) > s.counted {
		s.budget = max(s.budget, min(workPerMember*int64(rowsOf(clique)), productLineWork))
	}
	if larger {
		s.best, s.budget = clique, max(s.budget, min(cliquePatience*s.spent(), productLineWork))
	}
	return larger
}

// alternate lets cliques and greedy covers feed each other. The pairs that one row of a cover holds alone
// are likely to exclude each other, and a cover that begins with a clique shows what else is hard.
func (s *cliqueSearch) alternate() {
	cover, covered, pool := s.Pairs.Proof, true, leastPool
	if s.Pairs.Dense() {
		pool = densePool
	}
	for round := uint64(0); covered && s.wanted(); round++ {
		s.enough = min(s.enough, len(cover.Rows))
		var tuples []model.Tuple
		rare, work := s.Pairs.Rare(cover.Rows, rarePerRow+pool/len(cover.Rows))
		s.work += work
		for _, pair := range rare[:min(len(rare), (1+poolPerMember)*largestClique)] {
			if tuple := s.Pairs.Tuple(pair); s.requires(tuple) {
				tuples = append(tuples, tuple)
			}
		}
		var start []share
		if round%2 == 1 {
			start = wholeShares(s.cliqueBound(s.best).Tuples)
		}
		if s.offer(s.polish(s.improve(start, wholeShares(tuples)))); !s.wanted() {
			return
		}
		cover, covered = s.Pairs.Cover(s.ctx, nil, append(s.Pairs.Numbers(s.cliqueBound(s.best).Tuples), rare...), round)
		s.work += cover.Work
	}
}

// followSuite searches among the tuples that one row of a good suite holds alone.
func (s *cliqueSearch) followSuite(values []share) {
	rows := referenceSuite(s.ctx, s.whole, s.counted)
	if rows == nil {
		return
	}
	s.enough, s.budget = min(s.enough, len(rows)), max(s.budget, s.spent()+s.cliqueBudget())
	once := s.heldOnce(rows, s.random)
	stems := slices.Concat(values, s.sharesOf(once))
	s.offer(s.improve(s.best, stems))
	s.offer(s.improve(nil, stems))
	s.offer(s.improve(s.best, slices.Concat(values, wholeShares(once))))
	s.offer(s.polish(s.improve(nil, wholeShares(once))))
}

// polish scans and searches in turn, for as long as that makes a clique larger.
func (s *cliqueSearch) polish(clique []share) []share {
	for rows := -1; rowsOf(clique) > rows+rows/32 && rowsOf(clique) < s.enough && s.wanted(); {
		rows = rowsOf(clique)
		clique = s.improve(clique, wholeShares(s.nextPool(clique)))
	}
	return clique
}

// improve searches a pool of a clique and some other shares.
func (s *cliqueSearch) improve(clique, others []share) []share {
	if rowsOf(clique) >= s.enough || len(others) == 0 || !s.wanted() {
		return clique
	}
	p := newPool(s.conflicts, s.random, slices.Concat(clique, others))
	return p.search(len(clique), s.enough, min(4*len(others), leastPatience+len(clique)), s.budget)
}

func (s *cliqueSearch) nextPool(clique []share) []model.Tuple {
	return s.scan(clique, mostFriends, leastPool+poolPerMember*len(clique))
}

// scan samples about size required tuples that fit in a row with at most so many of a clique's members, the fewer the better.
func (s *cliqueSearch) scan(clique []share, most, size int) []model.Tuple {
	fits := s.transposed(len(clique), func(i int, into coverage.Bits) {
		if clique[i].open == nil {
			clique[i].open = s.besideAll(clique[i].given)
		}
		copy(into, clique[i].open)
	})
	samples := make([]reservoir, most+1)
	if s.Pairs != nil {
		s.scanPairs(fits, most, func(friends int, pair coverage.Pair) {
			if slot := samples[friends].slot(size, s.random); slot != nil {
				*slot = s.Pairs.Tuple(pair)
			}
		})
	} else {
		s.scanScopes(fits, most, func(friends int, tuple model.Tuple) {
			if slot := samples[friends].slot(size, s.random); slot != nil {
				*slot = slices.Clone(tuple)
			}
		})
	}
	var tuples []model.Tuple
	for _, sample := range samples {
		s.work += 15*int64(sample.seen) + 50*int64(len(sample.tuples))
		tuples = append(tuples, sample.tuples[:min(len(sample.tuples), max(size-len(tuples), size/4))]...)
	}
	return slices.DeleteFunc(tuples, func(tuple model.Tuple) bool { return !s.requires(tuple) })
}

func (s *cliqueSearch) scanPairs(fits []coverage.Bits, most int, visit func(friends int, pair coverage.Pair)) {
	for a, partners := range s.Pairs.Needed() {
		mine, steps := fits[a], len(partners)
		for w := a / 64; w < len(partners) && s.ctx.Err() == nil; w++ {
			for word := partners[w] &^ (1<<max(0, a-w*64) - 1); word != 0; word &= word - 1 {
				b, friends := w*64+bits.TrailingZeros64(word), 0
				for i, theirs := range fits[b] {
					steps++
					if friends += bits.OnesCount64(mine[i] & theirs); friends > most {
						break
					}
				}
				if steps++; friends <= most {
					visit(friends, coverage.Pair{int32(a), int32(b)})
				}
			}
		}
		s.work += int64(steps)
	}
}

// scanScopes passes over the scopes of free factors alone, whose tuples exclude little.
func (s *cliqueSearch) scanScopes(fits []coverage.Bits, most int, visit func(friends int, tuple model.Tuple)) {
	index, stride := s.Index, s.Index.Len()/mostScanned+1
	var tuple model.Tuple
	ruled := func(c model.Choice) bool { return !s.Rules.Free(c.Factor) }
	for next, scanned := 0, 0; next < index.Scopes() && scanned < 2*mostScanned; next += 1 + s.random.IntN(2*stride-1) {
		tuple = index.First(coverage.ScopeID(next), tuple)
		if s.work += 30; !s.Rules.Unconstrained() && !slices.ContainsFunc(tuple, ruled) {
			continue
		}
		for more := true; more && scanned < 2*mostScanned; more, scanned = index.Next(tuple), scanned+1 {
			friends := 0
			for w := 0; w < len(fits[0]) && friends <= most; w++ {
				word := ^uint64(0)
				for _, c := range tuple {
					word &= fits[s.number(c)][w]
				}
				friends += bits.OnesCount64(word)
				s.work += 8
			}
			if friends <= most && s.requires(tuple) {
				visit(friends, tuple)
			}
		}
	}
}

// reservoir is an even sample of the tuples that it has seen.
type reservoir struct {
	tuples []model.Tuple
	seen   int
}

// slot gives the place for one more tuple, or nil if that is not to be kept.
func (r *reservoir) slot(size int, random *rand.Rand) *model.Tuple {
	at := random.IntN(r.seen + 1)
	if r.seen++; len(r.tuples) < size {
		r.tuples = append(r.tuples, nil)
		r.tuples[len(r.tuples)-1] = r.tuples[at]
	}
	if at >= size {
		return nil
	}
	return &r.tuples[at]
}

// cliqueBound lists the tuples of some shares.
func (t task) cliqueBound(shares []share) Bound {
	bound := Bound{Rows: rowsOf(shares), Kind: Clique}
	for _, s := range shares {
		if s.scope == noScope {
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
