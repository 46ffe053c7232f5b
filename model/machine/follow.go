package machine

import (
	"fmt"
	"slices"

	"pairlab/model"
)

// A route is an arrow being followed, through choices and in and out of
// composite states, to the states where it comes to rest.
type route struct {
	label string
	effect
	hops int
	// arrive receives each such state, with what was gathered on the way.
	arrive func(state string, r route)
}

// along is the route with one more arrow, and the label that it then has.
func (f *flattener) along(r route, id ArrowID, label string) route {
	r.label, r.effect = label, f.cross(r.effect, &f.chart.Arrows[id])
	return r
}

// endOf names the state that a labelled arrow to a scope's [*] leads to.
func endOf(scope string) string { return Join(".", scope, Terminal) }

// follow takes one arrow, whose label the route has already gathered.
func (f *flattener) follow(id ArrowID, r route) {
	a := &f.chart.Arrows[id]
	r.hops++
	f.followed++
	switch {
	case f.stopped:
	case f.followed > 4*MaxTransitions || len(f.Transitions) > MaxTransitions:
		f.stop(Refusal(a.Span, "too-large",
			fmt.Sprintf("the machine has more than %s, counting those of composite states and choices",
				model.Plural(MaxTransitions, "transition")), "split it into several machines"))
	case r.hops > 3*MaxNesting:
		f.stop(Refusal(a.Span, "endless-choice", "this arrow is in a loop of choices or starts that never reaches a state",
			"put a state into the loop"))
	case a.To == Terminal:
		f.leave(a.Scope, r)
	default:
		f.enter(f.nodes[a.To], r)
	}
}

func (f *flattener) branch(arrows []ArrowID, r route) {
	for _, id := range arrows {
		f.follow(id, f.along(r, id, joinLabels(r.label, f.chart.Arrows[id].Label)))
	}
}

func (f *flattener) enter(n *Node, r route) {
	starts, children := f.starts[n.ID], f.children[n.ID]
	r.effect = f.enterNode(r.effect, n.ID)
	switch {
	case f.stopped:
	case n.History != NoHistory:
		f.resume(n, r)
	case n.Choice && len(f.leaving[n.ID]) == 0:
		f.report(Refusal(n.Span, "empty-choice", fmt.Sprintf("no arrow leaves the choice %s", n.ID), "draw its branches"))
	case n.Choice:
		f.branch(f.leaving[n.ID], r)
	case !f.isComposite(n.ID):
		r.arrive(n.ID, r)
	case len(starts) == 1:
		f.follow(starts[0], f.along(r, starts[0], r.label))
	case len(starts) > 1:
		f.branch(starts, r)
	case len(children) == 1 && f.nodes[children[0]].History == NoHistory:
		f.enter(f.nodes[children[0]], r)
	case f.impliedStart(n.ID) != "":
		first := f.impliedStart(n.ID)
		if !f.probing {
			f.report(Caution(n.Span, "no-inner-start",
				fmt.Sprintf("composite state %s has no inner start, so it starts in %s", n.ID, first),
				fmt.Sprintf("add \"[*] --> %s\" inside it to say so", first)))
		}
		f.enter(f.nodes[first], r)
	case !f.probing:
		f.report(Refusal(n.Span, "no-inner-start",
			fmt.Sprintf("composite state %s does not say which of its inner states comes first", n.ID),
			fmt.Sprintf("add a line such as \"[*] --> %s\" inside it", children[0])))
	}
}

// leave follows an arrow that has reached the [*] of a scope. The composite
// state then ends, and its own arrow for the same event is taken, or else its arrows
// without an event. With neither, the machine waits at the end of the composite state.
func (f *flattener) leave(scope string, r route) {
	if scope == "" {
		r.arrive(Terminal, r)
		return
	}
	r.effect = f.forget(r.effect, scope)
	event, _ := CutEvent(r.label)
	if event != "" {
		for _, composite := range slices.Concat([]string{scope}, f.around[scope]) {
			if same := f.arrowsOn(composite, event); len(same) > 0 {
				f.continueBy(same, r)
				return
			}
			if len(f.arrowsOn(composite, "")) > 0 {
				break
			}
		}
	}
	if completions := f.arrowsOn(scope, ""); len(completions) > 0 {
		f.branch(completions, r)
		return
	}
	r.arrive(endOf(scope), r)
}

// continueBy follows arrows that repeat the route's event, and says it once.
func (f *flattener) continueBy(arrows []ArrowID, r route) {
	for _, id := range arrows {
		label := f.chart.Arrows[id].Label
		if label != r.label {
			_, rest := CutEvent(label)
			label = joinLabels(r.label, rest)
		}
		f.follow(id, f.along(r, id, label))
	}
}

// entries lists the states in which a node starts.
func (f *flattener) entries(n *Node) []StateID {
	var states []StateID
	f.enter(n, route{arrive: func(state string, _ route) {
		if id := f.state(state); !slices.Contains(states, id) {
			states = append(states, id)
		}
	}})
	return states
}
