package rules

import (
	"math"

	"pairlab/model"
)

// repairer is a session's state for repairing a row near a forced change. It
// looks only at the clauses that a changed cell can break, changes each cell at
// most once, and makes every forced change before it guesses.
type repairer struct {
	keep   model.Row
	locked marks
	moves  []model.Choice
	// open lists broken clauses that can be repaired in more than one way, and clauses with gates that may be broken.
	open []int32
	// guessed says that some change was not forced, so a dead end proves nothing.
	guessed bool
	// turn rotates the choice among equally good repairs.
	turn    int
	options []model.Choice
}

// Repair appends to into[:0] the changes that make a valid, complete row hold a
// tuple and stay valid: the tuple's own and few others. keep, if not nil, fills
// the cells that must not change. It reports false if there is no such row.
func (s *Session) Repair(row model.Row, t model.Tuple, keep model.Row, into []model.Choice) ([]model.Choice, bool) {
	into, repaired := s.RepairNearby(row, t, keep, into)
	if repaired || !s.guessed {
		return into, repaired
	}
	search := s.solver()
	s.touchOnly(t)
	if !s.assumeTuple(search, t) || keep != nil && !s.assumeCells(search, keep, s.factors) {
		return into, false
	}
	copy(s.work, row)
	if !s.solveTouched(row, s.work, outside(t, keep)) {
		return into, false
	}
	for _, c := range t {
		if s.set.Free(c.Factor) && row[c.Factor] != c.Value {
			into = append(into, c)
		}
	}
	for _, f := range s.factors {
		if s.work[f] != row[f] {
			into = append(into, model.Choice{Factor: f, Value: s.work[f]})
		}
	}
	return into, true
}

func (s *Session) assumeTuple(search *solver, t model.Tuple) bool {
	for _, c := range t {
		if !search.assume(s.set.is(c.Factor, c.Value)) {
			return false
		}
	}
	return true
}

// Extend adds a tuple to a partial row if that can still be completed. witness
// is a valid, complete row that agrees with the partial one, and is kept so.
func (s *Session) Extend(partial, witness model.Row, t model.Tuple) bool {
	if !witness.Holds(t) {
		var repaired bool
		if s.changes, repaired = s.Repair(witness, t, partial, s.changes); !repaired {
			return false
		}
		write(witness, s.changes)
	}
	write(partial, t)
	return true
}

func write(row model.Row, choices []model.Choice) {
	for _, c := range choices {
		row[c.Factor] = c.Value
	}
}

// RepairNearby is Repair without a search: its cost follows the size of the change,
// but it may report false although there is a way.
func (s *Session) RepairNearby(row model.Row, t model.Tuple, keep model.Row, into []model.Choice) ([]model.Choice, bool) {
	s.keep, s.moves, s.open, s.guessed = keep, into[:0], s.open[:0], false
	s.locked.reset(len(row))
	copy(s.work, row)
	s.effort += 2*clauseCost + int64(len(row)/16)
	s.forgetGates()
	for _, c := range t {
		if row[c.Factor] == c.Value {
			s.locked.add(int(c.Factor))
			continue
		}
		if !s.movable(c.Factor) || !s.set.Live(c.Factor, c.Value) {
			return s.moves[:0], false
		}
		s.move(c)
	}
	if s.calls++; s.overworked() || !s.walkMoved() || !s.followMoves(row) {
		return s.moves[:0], false
	}
	return s.moves, true
}

// walkMoved repairs the components with diagrams in which a cell has moved.
func (s *Session) walkMoved() bool {
	for _, c := range s.moves {
		if d := s.set.diagramOf(c.Factor); d != nil && !s.walk(d, s.work, s.movable, s.move) {
			return false
		}
	}
	return true
}

func (s *Session) movable(f model.FactorID) bool {
	return !s.locked.has(int(f)) && (s.keep == nil || s.keep[f] < 0)
}

func (s *Session) move(c model.Choice) {
	s.locked.add(int(c.Factor))
	s.work[c.Factor] = c.Value
	s.moves = append(s.moves, c)
	s.forgetGates()
}

// followMoves follows up each move until no clause is broken.
func (s *Session) followMoves(original model.Row) bool {
	for followed, reopened := 0, 0; ; {
		switch {
		case followed < len(s.moves):
			c := s.moves[followed]
			followed++
			if !s.follow(c, original[c.Factor]) {
				return false
			}
		case reopened < len(s.open):
			id := s.open[reopened]
			reopened++
			if !s.settle(id) {
				return false
			}
		default:
			return true
		}
	}
}

// follow makes the changes that one change forces, and notes the other clauses it breaks.
func (s *Session) follow(c model.Choice, old model.ValueID) bool {
	for _, list := range s.set.atRisk(c, old) {
		s.effort += riskCost * int64(len(list))
		for _, r := range list {
			id := r.clause
			if r.averted(s.work) || s.satisfied(id, s.work) {
				continue
			}
			if s.findRepairs(id, 2) > 1 {
				s.open = append(s.open, id)
				continue
			}
			if len(s.options) == 0 {
				return false
			}
			s.move(s.options[0])
		}
	}
	for _, r := range s.set.gatedBy[c.Factor] {
		s.open = append(s.open, r.clause)
	}
	return true
}

// findRepairs puts in s.options up to limit single changes that satisfy a clause of atoms.
func (s *Session) findRepairs(clause int32, limit int) int {
	s.options = s.options[:0]
	for _, l := range s.set.clauses[clause].literals {
		f := s.set.tests[l].factor
		if !s.movable(f) {
			continue
		}
		s.effort += valueCost * int64(s.set.sizes[f])
		for v := range model.ValueID(s.set.sizes[f]) {
			if s.set.passes(l, v) && s.set.Live(f, v) {
				s.options = append(s.options, model.Choice{Factor: f, Value: v})
				if len(s.options) == limit {
					return limit
				}
			}
		}
	}
	return len(s.options)
}

// weighedRepairs bounds the changes that a guess compares.
const weighedRepairs = 64

// settle repairs an open clause if it is broken.
func (s *Session) settle(id int32) bool {
	c := &s.set.clauses[id]
	if s.satisfied(id, s.work) {
		return true
	}
	s.guessed = true
	s.turn++
	if c.gated {
		return s.repairGated(id)
	}
	return s.guess(id)
}

// guess repairs a clause of atoms by the single change that breaks the fewest others.
func (s *Session) guess(clause int32) bool {
	if s.findRepairs(clause, weighedRepairs) == 0 {
		return false
	}
	best, fewest := s.options[0], math.MaxInt
	for i := 0; i < len(s.options) && fewest > 0 && len(s.options) > 1; i++ {
		option := s.options[(i+s.turn)%len(s.options)]
		if broken := s.damage(option, fewest); broken < fewest {
			best, fewest = option, broken
		}
	}
	s.move(best)
	return true
}

// damage counts, up to a limit, the clauses of atoms that a change would leave broken.
func (s *Session) damage(c model.Choice, limit int) int {
	broken := 0
	lists := s.set.atRisk(c, s.work[c.Factor])
	for _, list := range lists {
		s.effort += riskCost * int64(len(list))
		for _, r := range list {
			if !r.averted(s.work) && !s.satisfiedWith(r.clause, s.work, c.Factor, c.Value) {
				broken++
				if broken == limit {
					return limit
				}
			}
		}
	}
	return broken
}
