package machine

import (
	"encoding/binary"
	"fmt"
	"slices"
	"sync"

	"pairlab/model"
	"pairlab/model/machine/logic"
)

// SituationID is a situation's position in Situations.All.
type SituationID int32

// Situation is a state together with the values that can still matter to a guard.
type Situation struct {
	State  StateID
	Values Values
}

// Move is a transition from one situation to another.
type Move struct {
	Transition TransitionID
	To         SituationID
	// Certain is false where it depends on a value that is not followed whether the move can be made.
	Certain bool
}

// Situations is the graph of what a machine with variables can do. Each variable is followed
// through the range that the guards tell apart; the values beyond it fall into a few classes.
//
// So each path of certain moves is a test that can be run, and each test that can be run is a path of moves.
type Situations struct {
	// All begins with one for each of the machine's Starts, and goes on breadth first.
	All []Situation

	m      *Machine
	moves  []Move
	first  []int32
	ranges []logic.Range
	// blurred holds the variables that make a move uncertain.
	blurred logic.Set
	inState [][]SituationID
	wider   func() (*Situations, error)
}

// TooManyValues refuses a machine whose variables cannot be followed far enough.
type TooManyValues struct{ Variable string }

func (e TooManyValues) Error() string {
	return fmt.Sprintf("the variable %s takes too many values (the limit is %s of a state and values); "+
		"give it a smaller bound, as in [%[1]s < 100]", e.Variable, model.Plural(MaxSituations, "combination"))
}

// Situations unfolds a machine for which HasMemory holds.
func (m *Machine) Situations() (*Situations, error) { return m.program.unfolded() }

func (m *Machine) unfoldOnce() func() (*Situations, error) {
	return sync.OnceValues(func() (*Situations, error) {
		g, err := m.unfold(m.program.Ranges(m.program.rules))
		// A little more room is cheap for a small graph, and often makes it exact.
		for round := 0; err == nil && !g.Exact() && round < 2 && len(g.All) < 500; round++ {
			if wider, tooLarge := g.Wider(); tooLarge == nil && len(wider.All) < 10_000 {
				g = wider
			}
		}
		return g, err
	})
}

// Exact reports whether each move is certain.
func (g *Situations) Exact() bool { return g.blurred == 0 }

// Wider follows the variables that make a move uncertain four times as far.
func (g *Situations) Wider() (*Situations, error) { return g.wider() }

// Moves lists the moves from a situation.
func (g *Situations) Moves(from SituationID) []Move { return g.moves[g.first[from]:g.first[from+1]] }

// liveVariables gives, for each state, the variables whose values some later guard can see.
func (m *Machine) liveVariables() []logic.Set {
	live, entering := make([]logic.Set, len(m.States)), make([][]TransitionID, len(m.States))
	var work []TransitionID
	for id, t := range m.Transitions {
		entering[t.To], work = append(entering[t.To], TransitionID(id)), append(work, TransitionID(id))
	}
	for len(work) > 0 {
		id := work[len(work)-1]
		work = work[:len(work)-1]
		t := &m.Transitions[id]
		if needs := m.program.rules[id].Needs(live[t.To]); needs&^live[t.From] != 0 {
			live[t.From] |= needs
			work = append(work, entering[t.From]...)
		}
	}
	return live
}

// unfolder finds the situations of a machine.
type unfolder struct {
	*Situations
	live []logic.Set
	ids  map[string]SituationID
	key  []byte
}

func (m *Machine) unfold(ranges []logic.Range) (*Situations, error) {
	g := &Situations{m: m, ranges: ranges, first: []int32{0}, inState: make([][]SituationID, len(m.States))}
	g.wider = sync.OnceValues(g.widen)
	u := &unfolder{Situations: g, live: m.liveVariables(), ids: map[string]SituationID{}}
	for _, s := range m.Starts {
		u.add(s, m.Initial(s))
	}
	for at := 0; at < len(g.All); at++ {
		from := g.All[at]
		for id, end := m.Out(from.State); id < end; id++ {
			u.move(from, id)
		}
		g.first = append(g.first, int32(len(g.moves)))
		if u.full() {
			return nil, TooManyValues{m.program.Names[g.mostVaried()]}
		}
	}
	return g, nil
}

func (u *unfolder) full() bool { return len(u.All) > MaxSituations || len(u.moves) > maxMoves }

func (u *unfolder) move(from Situation, id TransitionID) {
	rule, to := u.m.program.rules[id], u.m.Transitions[id].To
	allows := rule.Allows(from.Values)
	if allows == logic.No {
		return
	}
	first := len(u.moves)
	u.split(to, slices.Clone(rule.Apply(from.Values)), 0, func(values Values) {
		u.moves = append(u.moves, Move{Transition: id, To: u.add(to, values)})
	})
	if allows == logic.Yes && len(u.moves) == first+1 {
		u.moves[first].Certain = true
		return
	}
	needs := rule.Needs(u.live[to])
	for variable, value := range from.Values {
		if !value.IsExact() && needs.Has(variable) {
			u.blurred |= 1 << variable
		}
	}
	if u.blurred == 0 {
		u.blurred = needs // A product has grown too large to be exact.
	}
}

// split visits each situation that some values may be.
func (u *unfolder) split(state StateID, values Values, id int, visit func(Values)) {
	if id == len(values) {
		visit(values)
		return
	}
	value, within := values[id], u.ranges[id]
	if !u.live[state].Has(id) {
		value = logic.No
	}
	within.Split(value, func(class logic.Interval) bool {
		values[id] = class
		u.split(state, values, id+1, visit)
		return !u.full()
	})
	values[id] = value
}

func (u *unfolder) add(state StateID, values Values) SituationID {
	u.key = binary.AppendUvarint(u.key[:0], uint64(state))
	for id, value := range values {
		if u.live[state].Has(id) {
			u.key = binary.AppendVarint(u.key, int64(value.Anchor()))
		}
	}
	id, known := u.ids[string(u.key)]
	if !known {
		id = SituationID(len(u.All))
		u.ids[string(u.key)], u.inState[state] = id, append(u.inState[state], id)
		u.All = append(u.All, Situation{state, slices.Clone(values)})
	}
	return id
}

func (g *Situations) widen() (*Situations, error) {
	ranges := slices.Clone(g.ranges)
	for id, r := range ranges {
		if !g.blurred.Has(id) {
			continue
		}
		var fits bool
		if ranges[id], fits = r.Wider(); !fits {
			return nil, TooManyValues{g.m.program.Names[id]}
		}
	}
	return g.m.unfold(ranges)
}

// Culprit is the refusal that names the variable with the most values.
func (g *Situations) Culprit() error { return TooManyValues{g.m.program.Names[g.mostVaried()]} }

func (g *Situations) mostVaried() (most int) {
	count := 0
	for id := range g.ranges {
		seen := map[float64]bool{}
		for i := 0; i < len(g.All); i += 1 + len(g.All)/5000 {
			seen[g.All[i].Values[id].Low] = true
		}
		if len(seen) > count {
			most, count = id, len(seen)
		}
	}
	return most
}

// WhyNot says why no test can take some transitions in a row; empty if that is not proved.
func (g *Situations) WhyNot(path ...TransitionID) string {
	m := g.m
	at := g.inState[m.Transitions[path[0]].From]
	if at == nil {
		return "no test can reach " + m.States[m.Transitions[path[0]].From].Name
	}
	for i, id := range path {
		var next []SituationID
		for _, s := range at {
			for _, move := range g.Moves(s) {
				if move.Transition == id {
					next = append(next, move.To)
				}
			}
		}
		if next != nil {
			slices.Sort(next)
			at = slices.Compact(next)
			continue
		}
		all := slices.Clone(g.All[at[0]].Values)
		for _, s := range at {
			for variable, value := range g.All[s].Values {
				all[variable] = all[variable].Join(value)
			}
		}
		obstacle := m.Obstacle(id, all)
		if _, seemsAllowed := m.Take(id, all); seemsAllowed {
			obstacle += ", but never has a value that the guard allows"
		}
		if i > 0 {
			return fmt.Sprintf("step %d cannot follow, since %s", i+1, obstacle)
		}
		if obstacle == falseGuard {
			return "its guard is never true"
		}
		return fmt.Sprintf("its guard is never true in %s, where %s", m.States[m.Transitions[id].From].Name, obstacle)
	}
	return ""
}

// Approaches gives a function that finds a shortest test from a start to a state, if certain moves lead there.
func (g *Situations) Approaches() func(StateID) (start StateID, path []TransitionID, found bool) {
	type link struct {
		from SituationID
		by   TransitionID
	}
	links, nearest := make([]link, len(g.All)), map[StateID]SituationID{}
	seen := make([]bool, len(g.All))
	var queue []SituationID
	for s := range SituationID(len(g.m.Starts)) {
		seen[s], queue = true, append(queue, s)
	}
	for i := 0; i < len(queue); i++ {
		if _, known := nearest[g.All[queue[i]].State]; !known {
			nearest[g.All[queue[i]].State] = queue[i]
		}
		for _, move := range g.Moves(queue[i]) {
			if move.Certain && !seen[move.To] {
				seen[move.To], links[move.To], queue = true, link{queue[i], move.Transition}, append(queue, move.To)
			}
		}
	}
	return func(state StateID) (start StateID, path []TransitionID, found bool) {
		at, found := nearest[state]
		for ; int(at) >= len(g.m.Starts); at = links[at].from {
			path = append(path, links[at].by)
		}
		slices.Reverse(path)
		return g.All[at].State, path, found
	}
}
