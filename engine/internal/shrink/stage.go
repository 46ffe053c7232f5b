package shrink

import (
	"context"
	"encoding/binary"
	"math/bits"
	"math/rand/v2"
	"slices"
	"sync"

	"pairlab/engine/internal/coverage"
	"pairlab/engine/internal/greedy"
	"pairlab/engine/internal/subset"
	"pairlab/model"
)

// stage is a team of searchers that cover the tuples among the first factors of the plan.
type stage struct {
	job *Job
	// factors is how many of the plan's factors the stage answers for.
	factors int
	columns *columns
	layout  func() *layout // nil where the ledger is a sieve
	team    []*searcher
	best    Suite
	// pace is that of the searcher who found best.
	pace int
	// idle is the work since any of the team dropped a row.
	idle Work
	// stepCost is about the work of one step; made counts the searchers made so far.
	stepCost Work
	made     int
}

func (st *stage) size() int { return len(st.best.Rows) }

// maxTableTuples keeps all the tables of a team, at 8 bytes a tuple, under half a gigabyte.
const maxTableTuples = 1 << 26

// newStage returns nil where the tuples are too many to keep track of.
func newStage(ctx context.Context, job *Job, factors int, tracked []model.FactorID, best Suite) *stage {
	st := &stage{job: job, factors: factors, best: best, team: make([]*searcher, job.Searchers)}
	st.columns = newColumns(tracked, job.Goal.Rules.Sizes())
	strength, uniform := job.Goal.Index.Uniform()
	tuples := job.Goal.Index.Len()
	if uniform {
		tuples = countTuples(st.columns.sizes, strength)
	}
	fits := tuples <= maxTableTuples/max(job.Searchers, mostEntrants)
	st.stepCost = stepOverhead + Work(subset.Count(len(tracked)-1, strength-1)*(lookupCost(tuples, strength)+2))
	if job.Plan.Plain() {
		if cost := stepOverhead + sieveCost(st.columns, strength, st.size()); !fits || cost < st.stepCost {
			st.stepCost = cost
			return st
		}
	} else if tuples > maxTableTuples/job.Searchers {
		return nil
	}
	st.layout = sync.OnceValue(func() *layout { return newLayout(ctx, job, st.columns) })
	return st
}

// stepOverhead is about the work of choosing a move.
const stepOverhead Work = 400

// liveSizes counts, for each column, the values that some valid row holds.
func (st *stage) liveSizes() []int {
	sizes := make([]int, len(st.columns.factors))
	for column, f := range st.columns.factors {
		sizes[column] = st.job.Plan.LiveSizes()[f]
	}
	return sizes
}

// countTuples sums, over each choice of `strength` of the sizes, their product.
func countTuples(sizes []int, strength int) int {
	sums := make([]int, strength+1)
	sums[0] = 1
	for _, size := range sizes {
		for n := strength; n > 0; n-- {
			sums[n] += sums[n-1] * size
		}
	}
	return sums[strength]
}

// sieveCost is about the work of one change in a sieve.
func sieveCost(c *columns, strength, rows int) Work {
	width := len(c.sizes)
	peers, span := rows*width/c.values, (width+63)/64
	gather := peers * (1 + span*(1+bits.Len(uint(c.sizes[0]))))
	sift := subset.Count(width-1, strength-2) * (10 + rows/32 + (span+1)*(8+min(peers, 20)))
	return Work(2 * (gather + sift))
}

// distinct leaves out the factors that are constant in a complete suite, or
// mirror an earlier one. As the suite holds every reachable pair, the rules
// force that, and such a factor's tuples come free with the others'.
func distinct(order []model.FactorID, rows []model.Row) []model.FactorID {
	pattern := func(value func(model.Row) model.ValueID) string {
		var first []int // by value: 1 + the first row that holds it
		text := make([]byte, 0, 2*len(rows))
		for r, row := range rows {
			v := int(value(row))
			for len(first) <= v {
				first = append(first, 0)
			}
			if first[v] == 0 {
				first[v] = r + 1
			}
			text = binary.AppendUvarint(text, uint64(first[v]))
		}
		return string(text)
	}
	seen := map[string]bool{pattern(func(model.Row) model.ValueID { return 0 }): true}
	var kept []model.FactorID
	for _, f := range order {
		if p := pattern(func(row model.Row) model.ValueID { return row[f] }); !seen[p] {
			seen[p], kept = true, append(kept, f)
		}
	}
	return kept
}

func (st *stage) newSearcher(ctx context.Context, i int) *searcher {
	s := &searcher{job: st.job, session: st.job.Goal.Rules.NewSession(ctx)}
	s.rng = rand.New(rand.NewPCG(st.job.Seed, uint64(st.factors)<<32+uint64(i)))
	s.columns, s.pace = st.columns, 1+2*(i%2)
	switch pairs := st.job.Goal.Pairs; {
	case st.job.Dense:
		ledger, values := newPairLedger(&s.grid, pairs), len(pairs.Values)
		s.ledger, s.mover = ledger, &pairMover{
			searcher: s, ledger: ledger, sketch: pairs.Rules.NewSketch(ctx, nil), rebuilt: pairs.Rules.Example(),
			closed: coverage.NewBits(values), implied: coverage.NewBits(values),
		}
	case st.layout != nil:
		s.ledger = &table{grid: &s.grid, layout: st.layout()}
	default:
		strength, _ := st.job.Goal.Index.Uniform()
		s.ledger = newSieve(&s.grid, strength)
	}
	return s
}

// each gives every member of the team a task on a goroutine of its own, and returns the work for each core.
func (st *stage) each(ctx context.Context, task func(i int, s *searcher)) Work {
	spent := make([]Work, len(st.team))
	var group sync.WaitGroup
	for i := range st.team {
		group.Go(func() {
			if st.team[i] == nil {
				st.team[i] = st.newSearcher(ctx, st.made+i)
			}
			s := st.team[i]
			before := s.work
			task(i, s)
			spent[i] = s.work - before
		})
	}
	group.Wait()
	st.made += len(st.team)
	var most, all Work
	for i, s := range st.team {
		most, all = max(most, spent[i]), all+spent[i]
		if s.size() < st.size() {
			st.best, st.pace = s.best, s.pace
		}
	}
	return max(most, all/Work(st.job.Searchers))
}

// enter starts a searcher on drafts that cover the tuples among the plan's first so many
// factors, once package greedy has added the rest of the stage's. from is as in Suite, for the first drafts.
func (st *stage) enter(ctx context.Context, s *searcher, drafts []greedy.Draft, covered int, from []int) {
	drafts, err := st.job.Plan.Grow(ctx, drafts, covered, st.factors, s.rng)
	if err != nil || len(drafts) > maxRows {
		return
	}
	suite := Suite{st.job.Plan.Fill(ctx, drafts, nil, s.rng), slices.Repeat([]int{-1}, len(drafts))}
	for r := range st.job.Pins {
		suite.From[r] = r
	}
	copy(suite.From, from)
	s.work += st.growCost(len(drafts))
	s.adopt(ctx, suite)
}

// growCost is the work of adding the stage's factors greedily to so many rows.
func (st *stage) growCost(rows int) Work {
	strength, width := st.job.Goal.Index.Width(), len(st.columns.sizes)
	tuples := countTuples(st.columns.sizes, strength)
	// Once the rows are many times the tuples of a scope, nothing is left to look up in it.
	busy := min(rows, 16*tuples/max(subset.Count(width, strength), 1))
	return Work(tuples/4 + 12*busy*subset.Count(width, strength-1) + 50*rows*len(st.columns.of))
}

// round lets each searcher do so much work. One that has long been behind starts again from the best
// suite, at a pace next to that of the searcher who found it. In a stall every other one tries any pace.
func (st *stage) round(ctx context.Context, length Work, floor, changeBudget int) Work {
	best, sizes := st.best, make([]int, len(st.team))
	spent := st.each(ctx, func(i int, s *searcher) {
		until := s.work + length
		switch {
		case s.rows == nil:
			s.adopt(ctx, best)
		case s.stuck(len(best.Rows)):
			s.pace = min(max(st.pace+2*s.rng.IntN(2)-1, 0), len(paces)-1)
			s.adopt(ctx, best)
		case i%2 == 1 && s.work-s.improved > max(st.idle/3, 4*length, 16*s.setup):
			s.pace = s.rng.IntN(len(paces))
			s.adopt(ctx, best)
		}
		s.changeBudget, sizes[i] = changeBudget, s.size()
		s.run(ctx, until, floor)
	})
	st.idle += spent
	for i, s := range st.team {
		if s.size() < sizes[i] {
			st.idle = 0
		}
	}
	return spent
}

// stuck reports whether the searcher had better start again from a best suite of so many rows:
// it has long been behind, has used its budget of row changes without a gain, or its weights have grown too large.
func (s *searcher) stuck(best int) bool {
	behind := s.size() > best || s.job.Anchors != nil && s.strayed >= s.changeBudget
	return behind && s.work-s.improved > 4*s.setup+2_000_000 || s.target.weight > heaviest
}
