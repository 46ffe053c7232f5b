package rules

import (
	"slices"

	"pairlab/model"
)

const (
	// MaxConflicts bounds the search for one row, so that rules which amount to
	// a hard puzzle are refused. Models of real systems need a few dozen.
	MaxConflicts = 50_000
	// patience is how many conflicts pass before a search stops following the
	// order it was given, and turns to the nodes that the conflicts involve.
	patience = 64
	// learntLiteralsKept bounds what a solver remembers between questions.
	learntLiteralsKept = 1 << 16
	// Later conflicts weigh more by this ratio; weights are scaled down at maxActivity.
	activityGrowth = 1.05
	maxActivity    = 1e100
)

// learner is a solver's state for analysing conflicts.
type learner struct {
	conflicts int
	seen      marks
	learnt    []literal
	// involved lists the nodes of this search's conflicts, as the literals that were true.
	involved []literal
	activity []float64
	bump     float64
}

// solve looks for values of the factors that obey the clauses and assumptions,
// and writes them into a row if that is not nil. It tries prefer's values
// first, in the order of the factors, which must include all that an applicable
// clause connects to them.
func (s *solver) solve(factors []model.FactorID, prefer, into model.Row) bool {
	s.forgetActivity()
	start, known, restart, cursor := s.conflicts, s.conflicts, patience, 0
	if s.err == nil {
		s.err = s.ctx.Err()
	}
	for s.err == nil && s.settle() {
		spent := s.conflicts - start
		if s.conflicts != known {
			known, cursor = s.conflicts, 0
			s.checkLimits(spent, factors)
		}
		if spent >= restart {
			restart = spent + spent/4 + patience
			s.backtrack(len(s.assumed))
		}
		next := always
		if spent >= patience {
			next = s.mostActive()
		}
		if next == always {
			next, cursor = s.nextValue(factors, prefer, cursor)
		}
		if next == always {
			s.read(factors, into)
			s.backtrack(len(s.assumed))
			return true
		}
		s.decide(next)
	}
	s.backtrack(len(s.assumed))
	return false
}

func (s *solver) checkLimits(conflicts int, factors []model.FactorID) {
	if s.err = s.ctx.Err(); s.err == nil && conflicts > s.maxConflicts {
		s.err = s.tooHard(factors)
	}
}

// nextValue goes through the factors twice: for the preferred values that are
// still open, and then for any. It returns always when each factor has a value.
func (s *solver) nextValue(factors []model.FactorID, prefer model.Row, cursor int) (literal, int) {
	for ; prefer != nil && cursor < len(factors); cursor++ {
		if f := factors[cursor]; prefer[f] >= 0 {
			if l := s.is(f, prefer[f]); !s.isTrue[l] && !s.isFalse(l) {
				return l, cursor + 1
			}
		}
	}
	for cursor = max(cursor, len(factors)); cursor < 2*len(factors); cursor++ {
		f, v := factors[cursor-len(factors)], model.ValueID(0)
		if prefer != nil {
			v = max(prefer[f], 0)
		}
		if l := s.is(f, s.openFrom(f, v)); !s.isTrue[l] {
			return l, cursor + 1
		}
	}
	return always, cursor
}

// openFrom returns the first value from v on, wrapping round, that is not ruled out.
func (s *solver) openFrom(f model.FactorID, v model.ValueID) model.ValueID {
	for s.isFalse(s.is(f, v)) {
		v++
		if int(v) == s.sizes[f] {
			v = 0
		}
	}
	return v
}

func (s *solver) read(factors []model.FactorID, into model.Row) {
	if into == nil {
		return
	}
	for _, f := range factors {
		into[f] = s.openFrom(f, 0)
	}
}

// learn turns the conflict into a clause, cut at the first unique implication
// point, and goes back to the level on which that clause forces a literal.
func (s *solver) learn() {
	s.conflicts++
	if len(s.levels) == 0 {
		s.broken = true
		return
	}
	s.analyse()
	level := 0
	for i := 1; i < len(s.learnt); i++ {
		if at := int(s.origins[s.learnt[i].node()].level); at > level {
			level, s.learnt[1], s.learnt[i] = at, s.learnt[i], s.learnt[1]
		}
	}
	s.backtrack(level)
	why := decided
	if len(s.learnt) > 1 {
		why = cause(len(s.clauses) + 1)
		s.clauses = append(append(s.clauses, literal(len(s.learnt))), s.learnt...)
		s.watch(int32(why))
	}
	s.assign(s.learnt[0], why)
}

func (s *solver) analyse() {
	s.seen.reset(len(s.origins))
	s.learnt = append(s.learnt[:0], never)
	s.age()
	pending, at := 0, len(s.trail)
	for literals := s.conflict; ; literals = s.causes(s.trail[at].node()) {
		for _, l := range literals {
			level := int(s.origins[l.node()].level)
			if level == 0 || !s.seen.add(l.node()) {
				continue
			}
			s.involve(l.not())
			if level == len(s.levels) {
				pending++
			} else {
				s.learnt = append(s.learnt, l)
			}
		}
		for at--; !s.seen.has(s.trail[at].node()); {
			at--
		}
		pending--
		if pending == 0 {
			break
		}
	}
	s.learnt[0] = s.trail[at].not()
	s.learnt = s.learnt[:1+len(slices.DeleteFunc(s.learnt[1:], s.followsFromSeen))]
}

// followsFromSeen reports whether the learnt clause says the same without a literal.
func (s *solver) followsFromSeen(l literal) bool {
	causes := s.causes(l.node())
	return causes != nil && !slices.ContainsFunc(causes, func(c literal) bool {
		return !s.seen.has(c.node()) && s.origins[c.node()].level > 0
	})
}

// blame lists the assumptions that refute the last one tried, and that one.
// It must follow a failed assume or solve.
func (s *solver) blame() []literal {
	if s.broken || s.err != nil {
		return nil
	}
	refuted := s.assumed[len(s.levels)]
	core := []literal{refuted}
	s.seen.reset(len(s.origins))
	s.seen.add(refuted.node())
	for pending := []literal{refuted}; len(pending) > 0; pending = pending[1:] {
		l := pending[0]
		if s.origins[l.node()].level == 0 {
			continue
		}
		if s.origins[l.node()].cause == decided {
			core = append(core, l.not())
		}
		for _, c := range s.causes(l.node()) {
			if s.seen.add(c.node()) {
				pending = append(pending, c)
			}
		}
	}
	return core
}

func (s *solver) forgetActivity() {
	for _, l := range s.involved {
		s.activity[l.node()] = 0
	}
	s.involved, s.bump = s.involved[:0], 1
}

func (s *solver) age() {
	if s.activity == nil {
		s.activity, s.bump = make([]float64, len(s.origins)), 1
	}
	s.bump *= activityGrowth
	if s.bump > maxActivity {
		for _, l := range s.involved {
			s.activity[l.node()] = s.activity[l.node()]/maxActivity + 1/maxActivity
		}
		s.bump /= maxActivity
	}
}

func (s *solver) involve(l literal) {
	if s.activity[l.node()] == 0 {
		s.involved = append(s.involved, l)
	}
	s.activity[l.node()] += s.bump
}

// mostActive returns the open literal that recent conflicts involved most, or always.
func (s *solver) mostActive() literal {
	best, most := always, 0.0
	for _, l := range s.involved {
		if a := s.activity[l.node()]; a > most && !s.isTrue[l] && !s.isFalse(l) {
			best, most = l, a
		}
	}
	return best
}
