package machine

import (
	"math/big"
	"slices"
)

// MatrixRow is a row of a power of the relation matrix: for each state, how many
// paths of that many transitions lead to it from one state. Power N+1 counts the
// N-switch sequences.
func (m *Machine) MatrixRow(from StateID, power int) []big.Int {
	row := make([]big.Int, len(m.States))
	row[from].SetInt64(1)
	for range power {
		row = m.Advance(row)
	}
	return row
}

// Advance multiplies a row by the relation matrix: it extends each counted path by one transition.
func (m *Machine) Advance(row []big.Int) []big.Int {
	next := make([]big.Int, len(row))
	for s := range row {
		if row[s].Sign() == 0 {
			continue
		}
		for _, t := range m.Leaving(StateID(s)) {
			next[t.To].Add(&next[t.To], &row[s])
		}
	}
	return next
}

// Paths lists the paths that a cell of a power of the relation matrix counts, up to a limit.
func (m *Machine) Paths(from, to StateID, power, limit int) [][]TransitionID {
	// arrives[k][s] says whether exactly k transitions can lead from s to the goal.
	arrives := [][]bool{make([]bool, len(m.States))}
	arrives[0][to] = true
	for k := 1; k < power; k++ {
		arrives = append(arrives, make([]bool, len(m.States)))
		for _, t := range m.Transitions {
			arrives[k][t.From] = arrives[k][t.From] || arrives[k-1][t.To]
		}
	}
	var paths [][]TransitionID
	var extend func(path []TransitionID, at StateID)
	extend = func(path []TransitionID, at StateID) {
		if len(path) == power {
			paths = append(paths, slices.Clone(path))
			return
		}
		for t, end := m.Out(at); t < end && len(paths) < limit; t++ {
			if next := m.Transitions[t].To; arrives[power-len(path)-1][next] {
				extend(append(path, t), next)
			}
		}
	}
	extend(nil, from)
	return paths
}
