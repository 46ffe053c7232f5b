package rules

import (
	"context"
	"math/rand/v2"
	"slices"

	"pairlab/model"
)

// Session asks questions of a Set for one goroutine. Once Err is not nil, every
// search answers false.
type Session struct {
	set *Set
	ctx context.Context
	// lazy is built by the first question that needs a search.
	lazy *solver

	// work is a row to try changes on.
	work model.Row
	// evaluated marks the gates whose value on the row at hand is in gateValue.
	evaluated marks
	gateValue []bool

	// effort is the work done outside the solver.
	effort int64

	repairer
	justifier
	walker walker
	// calls counts the repairs and completions asked for.
	calls   int64
	changes []model.Choice

	touched marks
	factors []model.FactorID
	// shuffled and random are the order and the values of CompleteRandom.
	shuffled []model.FactorID
	random   model.Row

	// chosen is the draft's choices, and draft a valid row that holds them.
	chosen, draft model.Row
	// allowed marks, by value number, what the diagrams leave open to the draft.
	// It is up to date for the factors in filtered.
	allowed  []bool
	filtered marks
}

// NewSession starts a session that works until the context is done.
func (s *Set) NewSession(ctx context.Context) *Session {
	return &Session{
		set: s, ctx: ctx, work: make(model.Row, len(s.sizes)), gateValue: make([]bool, len(s.nodes)),
	}
}

// Err says why searches have stopped: the context is done, or the rules are too hard.
func (s *Session) Err() error {
	if s.lazy != nil && s.lazy.err != nil {
		return s.lazy.err
	}
	if s.overworked() {
		return s.set.tooHard(s.set.hard)
	}
	return s.ctx.Err()
}

// Work is the effort spent so far, in units of about a nanosecond. It depends on
// nothing but the calls made.
func (s *Session) Work() int64 {
	work := s.effort + stepCost*s.walker.steps
	if s.lazy != nil {
		work += s.lazy.effort
	}
	return work
}

// The prices, in units of Work, of a look at a risk, a clause, a value and a gate,
// of one propagation, and of one step in a diagram.
const (
	riskCost        = 3
	clauseCost      = 18
	valueCost       = 4
	gateCost        = 12
	propagationCost = 20
	stepCost        = 14
)

// solver returns the solver with nothing assumed.
func (s *Session) solver() *solver {
	if s.lazy == nil {
		s.lazy = newSolver(s.ctx, s.set.program)
	}
	s.lazy.retract(0)
	return s.lazy
}

// Completable reports whether some valid row has the cells that this one fills.
func (s *Session) Completable(row model.Row) bool {
	if row.Complete() {
		return s.Valid(row)
	}
	s.untouch()
	for _, f := range s.set.constrained {
		if row[f] >= 0 {
			s.touch(f)
		}
	}
	given, possible := s.completeByDiagrams(row, nil)
	if !possible || len(s.set.searched) == 0 {
		return possible
	}
	search := s.solver()
	return s.assumeCells(search, given, s.factors) && search.solve(s.factors, nil, nil)
}

// Complete fills a row's blanks so that it is valid, with prefer's values where
// it can, as a rule earlier factors first. prefer may be nil, partial or invalid. If there
// is no way, it reports false and leaves the row as it was.
func (s *Session) Complete(row, prefer model.Row) bool {
	return s.complete(row, prefer, s.set.constrained)
}

// CompleteRandom is Complete with random values, chosen in random order.
func (s *Session) CompleteRandom(row model.Row, rng *rand.Rand) bool {
	if s.random == nil {
		s.random, s.shuffled = s.set.Example(), slices.Clone(s.set.constrained)
	}
	for f, size := range s.set.sizes {
		s.random[f] = model.ValueID(rng.IntN(size))
	}
	rng.Shuffle(len(s.shuffled), func(i, j int) { s.shuffled[i], s.shuffled[j] = s.shuffled[j], s.shuffled[i] })
	return s.complete(row, s.random, s.shuffled)
}

func (s *Session) complete(row, prefer model.Row, order []model.FactorID) bool {
	given, possible := s.completeByDiagrams(row, prefer)
	if !possible || s.overworked() {
		return false
	}
	search := s.solver()
	if !s.assumeCells(search, given, order) {
		return false
	}
	if !search.solve(order, prefer, row) {
		return false
	}
	for f, v := range row {
		if v < 0 && prefer != nil {
			v = prefer[f]
		}
		row[f] = max(v, 0)
	}
	return true
}

// completeByDiagrams returns the row with the components that have diagrams filled in.
func (s *Session) completeByDiagrams(row, prefer model.Row) (given model.Row, possible bool) {
	if s.calls++; s.set.diagrams == nil {
		return row, true
	}
	copy(s.work, row)
	blank := func(f model.FactorID) bool { return row[f] < 0 }
	for _, d := range s.set.diagrams {
		for i := range d.layers {
			f := d.layers[i].factor
			if blank(f) && prefer != nil {
				s.work[f] = prefer[f]
			}
			s.work[f] = max(s.work[f], 0)
		}
		if !s.walkInPlace(d, s.work, blank) {
			return nil, false
		}
	}
	return s.work, true
}

func (s *Session) assumeCells(search *solver, row model.Row, factors []model.FactorID) bool {
	for _, f := range factors {
		if row[f] < 0 {
			continue
		}
		if l := s.set.is(f, row[f]); !search.isTrue[l] && !search.assume(l) {
			return false
		}
	}
	return true
}

func (s *Session) untouch() {
	s.touched.reset(len(s.set.components))
	s.factors = s.factors[:0]
}

// touch adds a factor's component to s.factors.
func (s *Session) touch(f model.FactorID) {
	if component := s.set.componentOf[f]; component >= 0 && s.touched.add(component) {
		s.factors = append(s.factors, s.set.components[component]...)
	}
}

func (s *Session) touchOnly(t model.Tuple) {
	s.untouch()
	for _, c := range t {
		s.touch(c.Factor)
	}
}

// solveTouched is the solver's search in the touched components, which the diagrams then finish.
// The solver must have assumed the cells that may not change.
func (s *Session) solveTouched(prefer, into model.Row, mayChange func(model.FactorID) bool) bool {
	if s.overworked() || !s.lazy.solve(s.factors, prefer, into) {
		return false
	}
	return !slices.ContainsFunc(s.set.diagrams, func(d *diagram) bool {
		return s.touched.has(s.set.componentOf[d.layers[0].factor]) && !s.walkInPlace(d, into, mayChange)
	})
}
