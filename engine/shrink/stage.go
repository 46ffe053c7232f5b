package shrink

import (
	"context"
	"encoding/binary"
	"math/bits"
	"math/rand/v2"
	"sync"

	"pairlab/engine/coverage"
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
	// idle is the work since any of the team dropped a row.
	idle Work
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
	fits := tuples <= maxTableTuples/job.Searchers
	if job.plain() && (!fits || sieveIsFaster(st.columns, strength, tuples, st.size())) {
		return st
	}
	if !fits {
		return nil
	}
	st.layout = sync.OnceValue(func() *layout { return newLayout(ctx, job.Goal, st.columns, st.scopes()) })
	return st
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

func binomial(n, k int) int {
	result := 1
	for i := range k {
		result = result * (n - i) / (i + 1)
	}
	return result
}

// sieveIsFaster compares what one change would cost in each ledger.
func sieveIsFaster(c *columns, strength, tuples, rows int) bool {
	width := len(c.sizes)
	peers, span := rows*width/c.values, (width+63)/64
	gather := peers * (1 + span*(1+bits.Len(uint(c.sizes[0]))))
	sift := binomial(width-1, strength-2) * (10 + rows/32 + (span+1)*(8+min(peers, 20)))
	return 2*(gather+sift) < binomial(width-1, strength-1)*lookupCost(tuples, strength)
}

// scopes lists the scopes that lie wholly in the stage's columns.
func (st *stage) scopes() []coverage.ScopeID {
	var scopes []coverage.ScopeID
next:
	for _, s := range st.job.Plan.Scopes(st.factors) {
		for _, f := range st.job.Goal.Index.Scope(s) {
			if st.columns.of[f] < 0 {
				continue next
			}
		}
		scopes = append(scopes, s)
	}
	return scopes
}

// distinct leaves out the factors that are constant in a complete suite, or
// mirror an earlier one. As the suite holds every reachable pair, the rules
// force that, and such a factor's tuples come free with the others'.
func distinct(order []model.FactorID, rows []model.Row) map[model.FactorID]bool {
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
	kept := map[model.FactorID]bool{}
	for _, f := range order {
		if p := pattern(func(row model.Row) model.ValueID { return row[f] }); !seen[p] {
			seen[p], kept[f] = true, true
		}
	}
	return kept
}

func (st *stage) newSearcher(ctx context.Context, i int) *searcher {
	s := &searcher{job: st.job, session: st.job.Goal.Rules.NewSession(ctx)}
	s.rng = rand.New(rand.NewPCG(st.job.Seed, uint64(st.factors)<<16+uint64(i)))
	s.columns = st.columns
	if st.layout != nil {
		s.ledger = &table{grid: &s.grid, layout: st.layout()}
	} else {
		strength, _ := st.job.Goal.Index.Uniform()
		s.ledger = newSieve(&s.grid, strength)
	}
	return s
}

// each gives every member of the team a task on a goroutine of its own, and returns the most work that any did.
func (st *stage) each(ctx context.Context, task func(i int, s *searcher)) Work {
	spent := make([]Work, len(st.team))
	var group sync.WaitGroup
	for i := range st.team {
		group.Go(func() {
			if st.team[i] == nil {
				st.team[i] = st.newSearcher(ctx, i)
			}
			s := st.team[i]
			before := s.work
			task(i, s)
			spent[i] = s.work - before
		})
	}
	group.Wait()
	var most Work
	for i, s := range st.team {
		most = max(most, spent[i])
		if s.rows != nil && len(s.best.Rows) < st.size() {
			st.best = s.best
		}
	}
	return most
}

// round lets each searcher do so much work. One that has long been behind starts again from the best suite.
func (st *stage) round(ctx context.Context, length Work, floor, leash int) Work {
	best, sizes := st.best, make([]int, len(st.team))
	spent := st.each(ctx, func(i int, s *searcher) {
		until := s.work + length
		if s.rows == nil || s.stuck(len(best.Rows)) {
			s.adopt(ctx, best)
		}
		s.leash, sizes[i] = leash, len(s.best.Rows)
		s.run(ctx, until, floor)
	})
	st.idle += spent
	for i, s := range st.team {
		if len(s.best.Rows) < sizes[i] {
			st.idle = 0
		}
	}
	return spent
}

// stuck reports whether the searcher had better start again from a best suite of so many rows:
// it has long been behind, or has spent its leash on rows that do not help.
func (s *searcher) stuck(best int) bool {
	behind := len(s.best.Rows) > best || s.job.Anchors != nil && s.strayed >= s.leash
	return behind && s.work-s.improved > 4*s.setup+2_000_000
}
