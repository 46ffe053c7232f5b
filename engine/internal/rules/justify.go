package rules

import (
	"slices"

	"pairlab/model"
)

// descentSteps bounds the descent through one clause's gates, after which a search is the better way.
const descentSteps = 1 << 14

// justifier is a session's state for repairing a clause that has gates. It goes
// down from the clause, taking one option of each OR and all operands of each
// AND, and sets the cells that the atoms it meets ask for.
type justifier struct {
	// relied lists the cells that the descent depends on, with their old values; pinned marks them.
	relied []model.Choice
	pinned []bool
	// failed marks the literals on which the descent has failed once.
	failed marks
	steps  int
}

// repairGated makes moves that satisfy a clause with gates, if it finds some.
func (s *Session) repairGated(clause int32) bool {
	if s.pinned == nil {
		s.pinned = make([]bool, len(s.work))
	}
	s.failed.reset(len(s.set.tests))
	s.steps = 0
	repaired := s.justifyOne(s.set.clauses[clause].literals, 0)
	for _, old := range s.relied {
		s.pinned[old.Factor] = false
		if s.work[old.Factor] != old.Value {
			s.move(model.Choice{Factor: old.Factor, Value: s.work[old.Factor]})
		}
	}
	s.relied = s.relied[:0]
	s.forgetGates()
	return repaired
}

// justify makes a literal hold, or changes nothing.
func (s *Session) justify(l literal) bool {
	if f := s.set.tests[l].factor; f != noFactor {
		return s.justifyAtom(l, f)
	}
	s.effort += 2 * gateCost
	s.steps++
	if s.steps > descentSteps || s.failed.has(int(l)) {
		return false
	}
	operands, before := s.set.nodes[l.node()].operands, len(s.relied)
	if l.negated() && s.justifyOne(operands, 1) ||
		!l.negated() && !slices.ContainsFunc(operands, func(operand literal) bool { return !s.justify(operand) }) {
		return true
	}
	for _, old := range s.relied[before:] {
		s.work[old.Factor], s.pinned[old.Factor] = old.Value, false
	}
	s.relied = s.relied[:before]
	s.failed.add(int(l))
	return false
}

func (s *Session) justifyAtom(atom literal, f model.FactorID) bool {
	old := s.work[f]
	if s.pinned[f] || !s.movable(f) {
		return s.set.passes(atom, old)
	}
	if !s.set.passes(atom, old) {
		v, found := s.valueFor(atom, f)
		if !found {
			return false
		}
		s.work[f] = v
	}
	s.pinned[f] = true
	s.relied = append(s.relied, model.Choice{Factor: f, Value: old})
	return true
}

// valueFor picks a live value that an atom accepts.
func (s *Session) valueFor(atom literal, f model.FactorID) (model.ValueID, bool) {
	values, count := s.set.nodes[atom.node()].values, s.set.sizes[f]
	if !atom.negated() {
		count = len(values)
	}
	for i := range count {
		v := model.ValueID((i + s.turn) % count)
		if !atom.negated() {
			v = values[v]
		}
		if s.set.passes(atom, v) && s.set.Live(f, v) {
			return v, true
		}
	}
	return 0, false
}

// farthest is the highest distance of an option.
const farthest = 3

// justifyOne makes one of the options hold, nearest first. flip negates them all.
func (s *Session) justifyOne(options []literal, flip literal) bool {
	start := s.turn % len(options)
	s.effort += gateCost * int64(len(options))
	for wanted := range farthest + 1 {
		for _, half := range [...][]literal{options[start:], options[:start]} {
			for _, option := range half {
				if s.distance(option^flip) == wanted && s.justify(option^flip) {
					return true
				}
			}
		}
	}
	return false
}

// distance is 0 for an option that holds, and otherwise grows with the number
// of its own atoms that do not. Gates keep the values they had before the
// descent, which is good enough for a guide.
func (s *Session) distance(option literal) int {
	if s.holds(option, s.work) {
		return 0
	}
	if option.negated() || s.set.tests[option].factor != noFactor {
		return farthest - 1
	}
	distance := 1
	for _, operand := range s.set.nodes[option.node()].operands {
		f := s.set.tests[operand].factor
		if f == noFactor || distance == farthest {
			break
		}
		if !s.set.passes(operand, s.work[f]) {
			distance++
		}
	}
	return distance
}
