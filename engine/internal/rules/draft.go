package rules

import (
	"iter"
	"slices"

	"pairlab/model"
)

// Begin starts a draft: a row built choice by choice, with the consequences of
// each drawn at once. Repair, Extend and the Complete methods end it.
func (s *Session) Begin() {
	s.solver()
	if s.draft == nil {
		s.chosen, s.draft = s.set.Example(), s.set.Example()
	}
	for f := range s.chosen {
		s.chosen[f] = model.Any
	}
	s.forgetFilters()
}

// forgetFilters must be called whenever the draft's choices change.
func (s *Session) forgetFilters() { s.filtered.reset(len(s.set.sizes)) }

// allowedValues marks the values of a factor in a diagram that a valid row holds beside the draft's choices.
func (s *Session) allowedValues(f model.FactorID) []bool {
	if s.allowed == nil {
		s.allowed = make([]bool, len(s.set.dead))
	}
	allowed := s.allowed[s.set.firstValue[f]:s.set.firstValue[f+1]]
	if !s.filtered.add(int(f)) {
		return allowed
	}
	for v := range allowed {
		allowed[v] = s.chosen[f] < 0 || v == int(s.chosen[f])
	}
	if s.chosen[f] < 0 {
		s.Excluded(s.chosen, s.draft, f, func(v model.ValueID) { allowed[v] = false })
	}
	return allowed
}

// Open reports whether a value survives the consequences of the draft's
// choices. If not, Choose would refuse it; if so, it still may.
func (s *Session) Open(f model.FactorID, v model.ValueID) bool {
	if s.set.diagramOf(f) != nil {
		return s.allowedValues(f)[v]
	}
	return !s.lazy.isFalse(s.set.is(f, v))
}

// Fixed returns the one value that is open to a factor, or Any if there are more.
func (s *Session) Fixed(f model.FactorID) model.ValueID {
	if s.set.diagramOf(f) != nil {
		if allowed := s.allowedValues(f); slices.Contains(allowed[:s.draft[f]], true) || slices.Contains(allowed[s.draft[f]+1:], true) {
			return model.Any
		}
		return s.draft[f]
	}
	if v := s.lazy.openFrom(f, 0); s.lazy.isTrue[s.set.is(f, v)] {
		return v
	}
	return model.Any
}

// Choose adds choices to the draft if a valid row holds them and the earlier
// ones. Otherwise it changes nothing.
func (s *Session) Choose(choices ...model.Choice) bool {
	for _, c := range choices {
		if s.lazy.isFalse(s.set.is(c.Factor, c.Value)) {
			return false
		}
	}
	depth := len(s.lazy.assumed)
	if !s.assumeTuple(s.lazy, choices) || !s.redraft(choices) {
		s.lazy.retract(depth)
		return false
	}
	write(s.chosen, choices)
	s.forgetFilters()
	return true
}

// redraft makes the draft row hold a tuple that the solver has assumed.
func (s *Session) redraft(t model.Tuple) bool {
	if s.draft.Holds(t) {
		return true
	}
	var repaired bool
	if s.changes, repaired = s.RepairNearby(s.draft, t, s.chosen, s.changes); repaired {
		write(s.draft, s.changes)
		return true
	}
	s.touchOnly(t)
	if copy(s.work, s.draft); !s.guessed || !s.solveTouched(s.draft, s.work, outside(t, s.chosen)) {
		return false
	}
	copy(s.draft, s.work)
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
		s.forgetFilters()
		s.lazy.retract(depth)
	}
	return true
}
