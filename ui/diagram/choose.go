package diagram

import (
	"cmp"
	"slices"

	"pairlab/model/machine"
)

// Past these sizes a whole diagram is a tangle, and only a state's surroundings are drawn.
const (
	maxStates      = 40
	maxTransitions = 80
)

// Whole lays a machine out in several ways, the most readable first. It gives
// none for a machine that is empty or too large.
func Whole(m *machine.Machine) []*Layout {
	if len(m.States) == 0 || len(m.States) > maxStates || len(m.Transitions) > maxTransitions {
		return nil
	}
	var layouts []*Layout
	for _, ranks := range [][]int{deepRanks(m), shallowRanks(m)} {
		g := &graph{m: m}
		for s, state := range m.States {
			id := machine.StateID(s)
			g.addBox(Box{State: id, Start: m.IsStart(id), Final: state.Final}, ranks[s])
		}
		for t, transition := range m.Transitions {
			g.addArrow(machine.TransitionID(t), g.boxes[transition.From], g.boxes[transition.To])
		}
		g.untangle()
		for _, s := range []style{
			{across: true, labelWidth: 40, nameWidth: 32, descriptions: true},
			{labelWidth: 28, nameWidth: 32, descriptions: true},
			{across: true, labelWidth: 40, nameWidth: 32},
			{across: true, labelWidth: 40, nameWidth: 32, tight: true},
			{labelWidth: 28, nameWidth: 32},
			{labelWidth: 14, nameWidth: 24, brief: true},
			{labelWidth: 9, nameWidth: 16, brief: true},
			{across: true, labelWidth: 16, nameWidth: 20, tight: true, brief: true},
		} {
			layouts = append(layouts, g.layOut(s))
			if m.HasMemory() && !s.brief && s.across {
				s.brief = true
				layouts = append(layouts, g.layOut(s))
			}
		}
	}
	slices.SortStableFunc(layouts, func(a, b *Layout) int { return cmp.Compare(a.flaws, b.flaws) })
	return layouts
}

// Fitting picks the first layout that can be shown whole; nil if there is none.
func Fitting(layouts []*Layout, width, height int) *Layout {
	if i := slices.IndexFunc(layouts, func(l *Layout) bool { return l.fits(width, height) }); i >= 0 {
		return layouts[i]
	}
	return nil
}

// Nearest picks the layout that needs the least scrolling sideways, and then weighs
// scrolling down against flaws; nil if there is none.
func Nearest(layouts []*Layout, width, height int) *Layout {
	if len(layouts) == 0 {
		return nil
	}
	return slices.MinFunc(layouts, func(a, b *Layout) int {
		return cmp.Or(cmp.Compare(max(a.Size.X, width), max(b.Size.X, width)),
			cmp.Compare(max(a.Size.Y, height)+a.flaws, max(b.Size.Y, height)+b.flaws))
	})
}

// maxAround bounds the arrows drawn on each side of a state.
const maxAround = 100

// Around lays out one state with the arrows that reach and leave it, as wide as
// there is room for: coming in from the left, or else all on the right.
func Around(m *machine.Machine, s machine.StateID, width int) *Layout {
	const roomy = 60
	if l := around(m, s, true).layOut(style{across: true, labelWidth: roomy, nameWidth: roomy,
		descriptions: true}); l.Size.X <= width {
		return l
	}
	g := around(m, s, false)
	for room := roomy; ; room -= 2 {
		s := style{across: true, labelWidth: room, nameWidth: max(room*2/3, 12), descriptions: room == roomy, tight: room < roomy}
		if l := g.layOut(s); l.Size.X <= width || room <= 8 {
			return l
		}
	}
}

func around(m *machine.Machine, s machine.StateID, bothSides bool) *graph {
	var in []machine.TransitionID
	for t := 0; t < len(m.Transitions) && len(in) < maxAround; t++ {
		if m.Transitions[t].To == s && m.Transitions[t].From != s {
			in = append(in, machine.TransitionID(t))
		}
	}
	rank, inRank := 0, 1
	if bothSides && in != nil && !m.IsStart(s) {
		rank, inRank = 1, 0
	}
	g := &graph{m: m}
	centre := g.addBox(Box{State: s, Start: m.IsStart(s), Final: m.States[s].Final}, rank)
	first, end := m.Out(s)
	for t := first; t < min(end, first+maxAround); t++ {
		head := centre
		if to := m.Transitions[t].To; to != s {
			head = g.addBox(Box{State: to, Bare: true}, rank+1)
		}
		g.addArrow(t, centre, head)
	}
	for _, t := range in {
		g.addArrow(t, g.addBox(Box{State: m.Transitions[t].From, Bare: true}, inRank), centre)
	}
	return g
}

// shallowRanks ranks each state by its distance from the start, which makes a short diagram.
func shallowRanks(m *machine.Machine) []int {
	ranks := slices.Repeat([]int{-1}, len(m.States))
	for _, s := range m.Starts {
		ranks[s] = 0
	}
	for s := range m.States {
		ranks[s] = max(ranks[s], 0)
		for _, t := range m.Leaving(machine.StateID(s)) {
			if ranks[t.To] < 0 {
				ranks[t.To] = ranks[s] + 1
			}
		}
	}
	return ranks
}

// deepRanks puts each state after all that lead to it, but for the arrows that close a cycle.
func deepRanks(m *machine.Machine) []int {
	var finished []machine.StateID
	seen := make([]bool, len(m.States))
	var visit func(machine.StateID)
	visit = func(s machine.StateID) {
		if !seen[s] {
			seen[s] = true
			for _, t := range m.Leaving(s) {
				visit(t.To)
			}
			finished = append(finished, s)
		}
	}
	for s := range m.States {
		visit(machine.StateID(s))
	}
	ranks, done := make([]int, len(m.States)), make([]bool, len(m.States))
	for _, s := range slices.Backward(finished) {
		done[s] = true
		for _, t := range m.Leaving(s) {
			if !done[t.To] && !m.IsStart(t.To) {
				ranks[t.To] = max(ranks[t.To], ranks[s]+1)
			}
		}
	}
	return ranks
}
