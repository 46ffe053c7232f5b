package tour_test

import (
	"fmt"
	"slices"

	"pairlab/engine/tour"
	"pairlab/model/machine"
)

// oracle knows what a level asks for by listing each path, and finds the best
// tour by trying each step from each position.
type oracle struct {
	m     *machine.Machine
	level tour.Level
	// bits numbers the things to cover, by their transitions or their state.
	bits      map[string]int
	sequences int
}

func newOracle(m *machine.Machine, level tour.Level) *oracle {
	o := &oracle{m: m, level: level, bits: map[string]int{}}
	inSequence := map[machine.TransitionID]bool{}
	var extend func(at machine.StateID, path []machine.TransitionID)
	extend = func(at machine.StateID, path []machine.TransitionID) {
		if len(path) == int(level)+1 {
			o.bits[o.key(at, path)] = len(o.bits)
			for _, t := range path {
				inSequence[t] = true
			}
			return
		}
		for t, end := m.Out(at); t < end; t++ {
			extend(m.Transitions[t].To, append(slices.Clip(path), t))
		}
	}
	for s, state := range m.States {
		if state.Reachable {
			extend(machine.StateID(s), nil)
		}
	}
	o.sequences = len(o.bits)
	for id, t := range m.Transitions {
		if level > 0 && m.States[t.From].Reachable && !inSequence[machine.TransitionID(id)] {
			o.bits[fmt.Sprint("stranded", id)] = len(o.bits)
		}
	}
	return o
}

func (o *oracle) key(at machine.StateID, path []machine.TransitionID) string {
	return fmt.Sprint(at, path)
}

// gain is what a test covers at the end of a path.
func (o *oracle) gain(at machine.StateID, path []machine.TransitionID) (mask uint32) {
	keys := []string{o.key(at, path[max(len(path)-int(o.level)-1, 0):])}
	if len(path) > 0 {
		keys = append(keys, fmt.Sprint("stranded", int(path[len(path)-1])))
	}
	for _, key := range keys {
		if bit, ok := o.bits[key]; ok {
			mask |= 1 << bit
		}
	}
	return mask
}

func (o *oracle) all() uint32 { return 1<<len(o.bits) - 1 }

// covered follows tests, and reports whether each step is one that the machine can take.
func (o *oracle) covered(tests []tour.Test) (mask uint32, valid bool) {
	mask = o.gain(o.m.Starts[0], nil)
	for _, t := range tests {
		at := t.Start
		var path []machine.TransitionID
		for _, step := range t.Steps {
			if tr := o.m.Transitions[step.Transition]; tr.From != at || tr.To != step.To || !o.m.IsStart(t.Start) {
				return 0, false
			}
			at, path = step.To, append(path, step.Transition)
			mask |= o.gain(at, path)
		}
	}
	return mask, true
}

// best searches breadth first for the fewest steps that cover the rest, and the fewest tests among those.
func (o *oracle) best(covered uint32, maxLength int) (steps, tests int) {
	type position struct {
		covered uint32
		at      machine.StateID
		// recent holds the last transitions, each plus one.
		recent [3]machine.TransitionID
		length int
	}
	type move struct {
		at     machine.StateID
		recent [3]machine.TransitionID
	}
	gains, seen := map[move]uint32{}, map[position]bool{}
	for front := (map[position]int{{covered: covered, at: -1}: 0}); len(front) > 0; steps++ {
		next, fewest := map[position]int{}, -1
		advance := func(from position, tests int) {
			for t, end := o.m.Out(from.at); t < end && (maxLength == 0 || from.length < maxLength); t++ {
				to := position{at: o.m.Transitions[t].To, length: min(from.length+1, maxLength),
					recent: [3]machine.TransitionID{from.recent[1], from.recent[2], t + 1}}
				clear(to.recent[:2-max(o.level, 0)])
				m := move{to.at, to.recent}
				if _, known := gains[m]; !known {
					var path []machine.TransitionID
					for _, r := range to.recent {
						if r > 0 {
							path = append(path, r-1)
						}
					}
					gains[m] = o.gain(to.at, path)
				}
				to.covered = from.covered | gains[m]
				if old, reached := next[to]; !seen[to] && (!reached || tests < old) {
					next[to] = tests
				}
			}
		}
		for p := range front {
			seen[p] = true
		}
		for p, tests := range front {
			if p.covered == o.all() && (fewest < 0 || tests < fewest) {
				fewest = tests
			}
			if p.at >= 0 {
				advance(p, tests)
			}
			advance(position{covered: p.covered, at: o.m.Starts[0]}, tests+1)
		}
		if fewest >= 0 {
			return steps, fewest
		}
		front = next
	}
	return -1, -1
}
