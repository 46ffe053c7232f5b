package polish

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"pairlab/engine/internal/coverage"
	"pairlab/engine/internal/rules"
	"pairlab/model"
)

const (
	// slackWork, in words of row sets combined, is some tens of milliseconds.
	slackWork = 12_000_000
	// Later passes find what earlier changes have freed, but ever less of it.
	slackPasses = 4
	// The worth of a value is judged on about this many tuples of the next strength.
	fewestJudged, mostJudged = 60, 4000
)

// slack changes the cells that hold no required tuple alone.
type slack struct {
	model   *model.Model
	goal    *coverage.Goal
	session *rules.Session
	random  *rand.Rand
	entries []entry
	// holders has, for each factor and value, the rows that hold it, and uses their number.
	holders [][]coverage.Bits
	uses    [][]int
	// scopes lists the scopes of each factor.
	scopes [][]coverage.ScopeID
	// agree has, for each factor, the rows that share the current row's value.
	agree []coverage.Bits
	// meet is scratch: one set of rows for each depth of a walk over sets of factors.
	meet []coverage.Bits
	// inputs are the factors that can vary, in an order that sampling keeps shuffling.
	inputs []model.FactorID
	// worth counts, for each value of a cell, the tuples that it alone would cover.
	worth []int
	work  int
}

func newSlack(ctx context.Context, m *model.Model, goal *coverage.Goal, entries []entry) *slack {
	sizes := goal.Index.Sizes()
	s := &slack{
		model: m, goal: goal, session: goal.Rules.NewSession(ctx), random: rand.New(rand.NewPCG(0, 0)),
		entries: entries, agree: make([]coverage.Bits, len(sizes)),
	}
	for f, size := range sizes {
		holders, uses := make([]coverage.Bits, size), make([]int, size)
		for v := range holders {
			holders[v] = coverage.NewBits(len(entries))
		}
		for r, e := range entries {
			if v := e.row[f]; v >= 0 {
				holders[v].Set(r)
				uses[v]++
			}
		}
		s.holders, s.uses = append(s.holders, holders), append(s.uses, uses)
		if size > 1 && !m.Factors[f].Result {
			s.inputs = append(s.inputs, model.FactorID(f))
		}
	}
	for range goal.Index.Width() + 1 {
		s.meet = append(s.meet, coverage.NewBits(len(entries)))
	}
	return s
}

// spend visits the rows from the last, where a greedy suite has most slack.
func (s *slack) spend(ctx context.Context) {
	if s.goal.Index.Scopes()*s.goal.Index.Width() > slackWork {
		return
	}
	s.scopes = make([][]coverage.ScopeID, len(s.holders))
	for scope := range coverage.ScopeID(s.goal.Index.Scopes()) {
		if ctx.Err() != nil {
			return
		}
		for _, f := range s.goal.Index.Scope(scope) {
			s.scopes[f] = append(s.scopes[f], scope)
		}
	}
	factors, judges := slices.Clone(s.inputs), s.judgeCount()
	for pass, changed := 0, true; pass < slackPasses && changed; pass++ {
		changed = false
		for r, e := range slices.Backward(s.entries) {
			if e.kept || !e.row.Complete() {
				continue
			}
			for f, v := range e.row {
				s.agree[f] = s.holders[f][v]
			}
			for _, f := range factors {
				if s.work > slackWork || ctx.Err() != nil {
					return
				}
				changed = s.improve(r, f, judges) || changed
			}
		}
	}
}

// judgeCount is how many other factors a cell is judged against, so that the work lasts for all cells.
func (s *slack) judgeCount() int {
	width := s.goal.Index.Width()
	perCell := slackWork / (len(s.entries)*len(s.inputs)*len(s.meet[0])*4 + 1)
	tuples, count := 1, width
	for count < len(s.inputs)-1 && tuples < min(max(perCell, fewestJudged), mostJudged) {
		count++
		tuples = tuples * count / (count - width)
	}
	return min(count, len(s.inputs)-1)
}

// improve gives a cell its best value, if it is slack, and reports a change.
func (s *slack) improve(r int, f model.FactorID, judges int) bool {
	row := s.entries[r].row
	old := row[f]
	// With the row taken out of its value's holders, every meet is about other rows.
	s.holders[f][old].Clear(r)
	s.uses[f][old]--
	if s.isSlack(row, f) {
		s.judge(r, f, judges)
		best := old
		for v := range model.ValueID(len(s.model.Factors[f].Values)) {
			if s.compare(f, v, best) > 0 && s.session.Allows(row, f, v) {
				best = v
			}
		}
		row[f], s.agree[f] = best, s.holders[f][best]
	}
	s.holders[f][row[f]].Set(r)
	s.uses[f][row[f]]++
	return row[f] != old
}

func (s *slack) isSlack(row model.Row, f model.FactorID) bool {
	scopes := s.scopes[f]
	for i, scope := range scopes {
		if !s.shared(s.goal.Index.Scope(scope)) && s.goal.Required.Has(int(s.goal.Index.In(scope, row))) {
			// A scope that is tight in one row is often tight in the next.
			scopes[i], scopes[i/2] = scopes[i/2], scopes[i]
			return false
		}
	}
	return true
}

// shared reports whether another row agrees with the current one on all the factors.
func (s *slack) shared(factors []model.FactorID) bool {
	for w := range s.meet[0] {
		word := ^uint64(0)
		for _, f := range factors {
			word &= s.agree[f][w]
		}
		if s.work += len(factors); word != 0 {
			return true
		}
	}
	return false
}

// judge fills worth, over the sets of factors drawn from a sample of the others.
func (s *slack) judge(r int, f model.FactorID, count int) {
	last := len(s.inputs) - 1
	at := slices.Index(s.inputs, f)
	s.inputs[at], s.inputs[last] = s.inputs[last], s.inputs[at]
	for i := range count {
		j := i + s.random.IntN(last-i)
		s.inputs[i], s.inputs[j] = s.inputs[j], s.inputs[i]
	}
	s.worth = append(s.worth[:0], make([]int, len(s.holders[f]))...)
	for w := range s.meet[0] {
		s.meet[0][w] = ^uint64(0)
	}
	s.meet[0].Clear(r)
	s.walk(s.holders[f], s.inputs[:count], 0)
}

func (s *slack) walk(values []coverage.Bits, rest []model.FactorID, depth int) {
	meet := s.meet[depth]
	if depth == len(s.meet)-1 {
		for v, holders := range values {
			var common uint64
			for w, word := range meet {
				common |= word & holders[w]
			}
			if common == 0 {
				s.worth[v]++
			}
		}
		s.work += (1 + len(values)) * len(meet)
		return
	}
	for i := 0; i+len(s.meet)-1-depth <= len(rest); i++ {
		for w, word := range s.agree[rest[i]] {
			s.meet[depth+1][w] = meet[w] & word
		}
		s.walk(values, rest[i+1:], depth+1)
	}
}

// compare is positive if a is the better value for a slack cell.
func (s *slack) compare(f model.FactorID, a, b model.ValueID) int {
	values := s.model.Factors[f].Values
	// Sainte-Laguë's rule: the next use goes to the highest weight per (uses + ½).
	share := cmp.Compare(max(values[a].Weight, 1)*(2*s.uses[f][b]+1), max(values[b].Weight, 1)*(2*s.uses[f][a]+1))
	worth := cmp.Compare(s.worth[a], s.worth[b])
	if slices.ContainsFunc(values, func(v model.Value) bool { return v.Weight > 1 }) {
		return cmp.Or(share, worth)
	}
	return cmp.Or(worth, share)
}
