package tour

import (
	"slices"

	"pairlab/model/machine"
)

// uncheckedCells lists the ignored events of reachable states that no test sends.
func (c *Coverage) uncheckedCells(tests []Test) []machine.Cell {
	m := c.sequences.m
	var visited []bool
	if c.reach != nil {
		visited = c.reach.states(c.sequences)
	}
	checked := map[machine.Cell]bool{}
	for _, t := range tests {
		for _, step := range t.Steps {
			if step.Transition == Stays {
				checked[machine.Cell{State: step.To, Event: step.Event}] = true
			}
		}
	}
	return slices.DeleteFunc(m.Decided(machine.Ignored), func(cell machine.Cell) bool {
		return checked[cell] || !m.States[cell.State].Reachable || !m.ChosenState(cell.State) || visited != nil &&
			!visited[cell.State]
	})
}

// approaches gives a function that finds a shortest test to a state.
func (c *Coverage) approaches() func(machine.StateID) Test {
	q := c.sequences
	if c.reach != nil {
		approach := c.reach.situations.Approaches()
		return func(s machine.StateID) Test {
			start, path, _ := approach(s)
			return testOf(q.m, start, path)
		}
	}
	paths := newCapper(q.part(AllTransitions, make([]bool, len(q.layers[0].head))).job, 0)
	return func(s machine.StateID) Test { return q.test(AllTransitions, paths.approach(node(s))) }
}

// addChecks sends each ignored event where a test first rests in its state and
// has room, so that the steps after it show that nothing changed. Checks for
// which no test has room get tests of their own.
func (c *Coverage) addChecks(tests []Test, cells []machine.Cell, maxLength int) []Test {
	if len(cells) == 0 {
		return tests
	}
	waiting := make([][]Step, len(c.sequences.m.States))
	for _, cell := range cells {
		waiting[cell.State] = append(waiting[cell.State], Step{Stays, cell.Event, cell.State})
	}
	weave := func(t Test) Test {
		room := len(cells)
		if maxLength > 0 {
			room = maxLength - len(t.Steps)
		}
		woven := Test{Start: t.Start}
		for i := 0; i <= len(t.Steps); i++ {
			checks := &waiting[t.From(i)]
			n := min(room, len(*checks))
			woven.Steps = append(woven.Steps, (*checks)[:n]...)
			*checks = (*checks)[n:]
			room -= n
			if i < len(t.Steps) {
				woven.Steps = append(woven.Steps, t.Steps[i])
			}
		}
		return woven
	}
	for i := range tests {
		tests[i] = weave(tests[i])
	}
	approach := c.approaches()
	for s := range waiting {
		for len(waiting[s]) > 0 {
			tests = append(tests, weave(approach(machine.StateID(s))))
		}
	}
	return tests
}
