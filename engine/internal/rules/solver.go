package rules

import (
	"context"
	"slices"

	"pairlab/model"
)

// solver is a stack of assumptions with their consequences, found by unit
// propagation over two watched literals. Assumption i opens level i+1.
type solver struct {
	*program
	ctx context.Context
	// err is why the solver stopped working; from then on it finds nothing.
	err error
	// broken says that the clauses contradict each other with nothing assumed.
	broken bool
	effort int64
	// maxConflicts bounds each search.
	maxConflicts int

	// clauses are the program's long clauses, reordered, and then learnt ones.
	clauses []literal
	watches [][]watch

	isTrue []bool
	// origins gives, by node, when and why it was assigned.
	origins []origin
	trail   []literal
	// levels holds where on the trail each level starts.
	levels     []int
	propagated int
	assumed    []literal

	// conflict is the clause that propagation last found false.
	conflict []literal
	pair     [2]literal
	learner
}

// watch asks for a look at a clause, unless the blocker is true.
type watch struct {
	clause  int32
	blocker literal
}

// cause is why a literal is true: a clause's position if positive, the
// complement of the false literal in a clause of two if negative.
type cause int32

const decided cause = 0

func becauseFalse(l literal) cause { return ^cause(l) }

type origin struct {
	level int32
	cause cause
}

func newSolver(ctx context.Context, p *program) *solver {
	s := &solver{program: p, ctx: ctx, maxConflicts: MaxConflicts}
	s.watches = make([][]watch, len(p.implied))
	s.isTrue = make([]bool, len(p.implied))
	s.origins = make([]origin, len(p.implied)/2)
	s.load(p.facts)
	return s
}

// load starts afresh from the program's clauses and the given facts.
func (s *solver) load(facts []literal) {
	clear(s.isTrue)
	for l := range s.watches {
		s.watches[l] = s.watches[l][:0]
	}
	s.trail, s.propagated = s.trail[:0], 0
	s.clauses = append(s.clauses[:0], s.long...)
	for at := 1; at < len(s.clauses); at += int(s.clauses[at-1]) + 1 {
		s.watch(int32(at))
	}
	for _, l := range facts {
		s.addFact(l)
	}
}

func (s *solver) clause(at int32) []literal { return s.clauses[at : at+int32(s.clauses[at-1])] }

func (s *solver) watch(at int32) {
	a, b := s.clauses[at], s.clauses[at+1]
	s.watches[a] = append(s.watches[a], watch{at, b})
	s.watches[b] = append(s.watches[b], watch{at, a})
}

// addFact makes a literal true for good. Nothing may be assumed.
func (s *solver) addFact(l literal) {
	if !s.isTrue[l] && !s.isFalse(l) {
		s.assign(l, decided)
	}
	s.broken = s.broken || s.isFalse(l) || !s.propagate()
}

func (s *solver) isFalse(l literal) bool { return s.isTrue[l.not()] }

func (s *solver) assign(l literal, why cause) {
	s.isTrue[l] = true
	s.origins[l.node()] = origin{int32(len(s.levels)), why}
	s.trail = append(s.trail, l)
}

// decide opens a level on which a literal, which is not false, is true.
func (s *solver) decide(l literal) {
	s.levels = append(s.levels, len(s.trail))
	if !s.isTrue[l] {
		s.assign(l, decided)
	}
}

func (s *solver) backtrack(level int) {
	if level >= len(s.levels) {
		return
	}
	start := s.levels[level]
	for _, l := range s.trail[start:] {
		s.isTrue[l] = false
	}
	s.trail, s.levels, s.propagated = s.trail[:start], s.levels[:level], start
}

// assume pushes an assumption, and reports whether propagation allows it. After
// a refusal, or a failed solve, the caller must retract.
func (s *solver) assume(l literal) bool {
	s.assumed = append(s.assumed, l)
	return s.settle()
}

// retract keeps only the first assumptions.
func (s *solver) retract(keep int) {
	s.assumed = s.assumed[:keep]
	s.backtrack(keep)
	if keep == 0 && len(s.clauses) > len(s.long)+learntLiteralsKept {
		s.load(slices.Clone(s.trail))
	}
	s.settle()
}

// settle propagates, learns from each conflict, and makes again the assumptions
// that learning undid. It reports false if one of them is refuted.
func (s *solver) settle() bool {
	for !s.broken {
		switch level := len(s.levels); {
		case !s.propagate():
			s.learn()
		case level >= len(s.assumed):
			return true
		case s.isFalse(s.assumed[level]):
			return false
		default:
			s.decide(s.assumed[level])
		}
	}
	return false
}

// propagate draws the consequences of the trail; false means a conflict.
func (s *solver) propagate() bool {
	for s.propagated < len(s.trail) {
		l := s.trail[s.propagated]
		s.propagated++
		s.effort += propagationCost + riskCost*int64(len(s.implied[l])+2*len(s.watches[l.not()]))
		for _, next := range s.implied[l] {
			if !s.isTrue[next] && !s.imply(l, next) {
				return false
			}
		}
		if f := s.valueOf[l]; f != noFactor && !s.excludeOthers(f, l) {
			return false
		}
		if len(s.watches[l.not()]) > 0 && !s.visitWatches(l.not()) {
			return false
		}
	}
	return true
}

func (s *solver) imply(from, to literal) bool {
	if s.isFalse(to) {
		s.pair = [2]literal{from.not(), to}
		s.conflict = s.pair[:]
		return false
	}
	s.assign(to, becauseFalse(from.not()))
	return true
}

func (s *solver) excludeOthers(f model.FactorID, chosen literal) bool {
	for other, end := s.first[f], s.first[f]+literal(2*s.sizes[f]); other < end; other += 2 {
		if other != chosen && !s.isFalse(other) && !s.imply(chosen, other.not()) {
			return false
		}
	}
	return true
}

// visitWatches finds each clause that watched a literal, now false, another to watch.
func (s *solver) visitWatches(lost literal) bool {
	list := s.watches[lost]
	kept := list[:0]
	for i, w := range list {
		if s.isTrue[w.blocker] {
			kept = append(kept, w)
			continue
		}
		literals := s.clause(w.clause)
		if literals[0] == lost {
			literals[0], literals[1] = literals[1], lost
		}
		w.blocker = literals[0]
		if !s.isTrue[w.blocker] && s.rewatch(literals, w) {
			continue
		}
		kept = append(kept, w)
		if s.isFalse(w.blocker) {
			s.watches[lost] = append(kept, list[i+1:]...)
			s.conflict = literals
			return false
		}
		if !s.isTrue[w.blocker] {
			s.assign(w.blocker, cause(w.clause))
		}
	}
	s.watches[lost] = kept
	return true
}

func (s *solver) rewatch(literals []literal, w watch) bool {
	for i := 2; i < len(literals); i++ {
		if l := literals[i]; !s.isFalse(l) {
			literals[1], literals[i] = l, literals[1]
			s.watches[l] = append(s.watches[l], w)
			return true
		}
	}
	return false
}

// causes lists the false literals that made an assigned node's literal true.
func (s *solver) causes(node int) []literal {
	switch why := s.origins[node].cause; {
	case why == decided:
		return nil
	case why < 0:
		s.pair[0] = literal(^why)
		return s.pair[:1]
	default:
		return s.clause(int32(why))[1:]
	}
}
