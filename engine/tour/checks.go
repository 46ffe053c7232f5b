package tour

import (
	"slices"

	"pairlab/model/machine"
)

// uncheckedCells lists the ignored events of reachable states that no test sends.
func uncheckedCells(m *machine.Machine, tests []Test) []machine.Cell {
	checked := map[machine.Cell]bool{}
	for _, t := range tests {
		for _, step := range t.Steps {
			if step.Transition == Stays {
				checked[machine.Cell{State: step.To, Event: step.Event}] = true
			}
		}
	}
	return slices.DeleteFunc(m.Decided(machine.Ignored), func(c machine.Cell) bool {
		return checked[c] || !m.States[c.State].Reachable
	})
}

// addChecks sends each ignored event where a test first rests in its state and
// has room, so that the steps after it show that nothing changed. Checks for
// which no test has room get tests of their own.
func addChecks(q *sequences, tests []Test, cells []machine.Cell, maxLength int) []Test {
	if len(cells) == 0 {
		return tests
	}
	waiting := make([][]Step, len(q.m.States))
	for _, c := range cells {
		waiting[c.State] = append(waiting[c.State], Step{Stays, c.Event, c.State})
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
	paths := newCapper(q.part(AllTransitions, make([]bool, len(q.layers[0].head))).job, maxLength)
	for s := range waiting {
		for len(waiting[s]) > 0 {
			tests = append(tests, weave(q.test(AllTransitions, paths.approach(node(s)))))
		}
	}
	return tests
}
