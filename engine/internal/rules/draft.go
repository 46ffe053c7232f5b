package rules

import (
	"iter"

	"pairlab/model"
)

// Begin starts a draft: a row built choice by choice, with the consequences of
// each drawn at once. Mend, Extend and the Complete methods end it.
func (s *Session) Begin() {
	s.solver()
	if s.draft == nil {
		s.chosen, s.draft = s.set.Example(), s.set.Example()
	}
	for f := range s.chosen {
		s.chosen[f] = model.Any
	}
}

// Open reports whether a value survives the consequences of the draft's
// choices. If not, Choose would refuse it; if so, it still may.
func (s *Session) Open(f model.FactorID, v model.ValueID) bool {
	return !s.lazy.isFalse(s.set.is(f, v))
}

// Fixed returns the one value that is open to a factor, or Any if there are more.
func (s *Session) Fixed(f model.FactorID) model.ValueID {
	if v := s.lazy.openFrom(f, 0); s.lazy.isTrue[s.set.is(f, v)] {
		return v
	}
	return model.Any
}

// Choose adds choices to the draft if a valid row holds them and the earlier
// ones. Otherwise it changes nothing.
func (s *Session) Choose(choices ...model.Choice) bool {
	for _, c := range choices {
		if !s.Open(c.Factor, c.Value) {
			return false
		}
	}
	depth := len(s.lazy.assumed)
	if !s.assumeTuple(s.lazy, choices) || !s.redraft(choices) {
		s.lazy.retract(depth)
		return false
	}
	write(s.chosen, choices)
	return true
}

// redraft makes the draft row hold a tuple that the solver has assumed.
func (s *Session) redraft(t model.Tuple) bool {
	if s.draft.Holds(t) {
		return true
	}
	var mended bool
	if s.changes, mended = s.mendByCharts(s.draft, t, s.chosen, s.changes); mended {
		write(s.draft, s.changes)
		return true
	}
	s.touchOnly(t)
	if !s.guessed || !s.lazy.solve(s.factors, s.draft, s.draft) {
		return false
	}
	write(s.draft, t)
	return true
}

// Draft returns a valid, complete row that holds the choices so far. It is the
// session's own, and changes with the next choice.
func (s *Session) Draft() model.Row { return s.draft }

// Rows yields each valid row in lexicographic order, in one reused buffer. It
// uses the draft, and stops early if Err becomes set.
func (s *Session) Rows() iter.Seq[model.Row] {
	return func(yield func(model.Row) bool) {
		s.Begin()
		s.rowsFrom(0, yield)
	}
}

func (s *Session) rowsFrom(f model.FactorID, yield func(model.Row) bool) bool {
	if int(f) == len(s.chosen) {
		return s.Err() == nil && yield(s.chosen)
	}
	depth := len(s.lazy.assumed)
	for v := range model.ValueID(s.set.sizes[f]) {
		if !s.Choose(model.Choice{Factor: f, Value: v}) {
			continue
		}
		if !s.rowsFrom(f+1, yield) {
			return false
		}
		s.chosen[f] = model.Any
		s.lazy.retract(depth)
	}
	return true
}
