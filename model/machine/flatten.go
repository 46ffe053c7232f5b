package machine

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/machine/logic"
)

// flattener turns a chart into a machine.
type flattener struct {
	*hierarchy
	draft
	ids map[string]StateID
	// seen holds the position of each transition.
	seen  map[step]int
	found model.Diagnostics
	// reported holds the places already complained of, since many routes may cross one.
	reported map[model.Span]bool
	followed int
	stopped  bool
	// probing asks where a composite state starts without requiring that it does.
	probing bool

	variables *logic.Variables
	// shown counts the user's own variables.
	shown      int
	behaviours map[string]behaviour
	memories   map[string]memory
}

// step is what makes a transition differ from the others.
type step struct {
	from, to      StateID
	label, action string
}

// Flatten dissolves composite states and choices. The machine is nil if the
// diagnostics hold an error.
//
// An arrow into a composite state leads to its inner start. An arrow out of it
// leaves each state inside, unless an inner arrow without a guard takes the same
// event; an arrow without an event leaves only the states that end it. A path
// through choices becomes one transition, with the branches as its guard.
func (c *Chart) Flatten() (*Machine, model.Diagnostics) {
	if len(c.Nodes) > MaxStates {
		return nil, model.Diagnostics{Refusal(c.Nodes[MaxStates].Span, "too-large",
			"the machine has more than "+model.Plural(MaxStates, "state"), "split it into several machines")}
	}
	h, found := newHierarchy(c)
	if h == nil {
		return nil, found
	}
	f := &flattener{hierarchy: h, ids: map[string]StateID{}, seen: map[step]int{}, reported: map[model.Span]bool{}}
	f.Title = c.Title
	f.findVariables()
	f.addStates()
	f.addStarts()
	f.addComposites()
	// The ends of composite states join the list as arrows reach them.
	for s := 0; s < len(f.States) && !f.stopped; s++ {
		f.addTransitions(StateID(s))
	}
	var m *Machine
	if f.found.Err() == nil {
		f.addSpareEvents()
		m, _ = f.finish()
		m.compile(f.variables, f.shown)
		f.decide(m)
		f.doubtGuards()
	}
	slices.SortStableFunc(f.found, func(a, b model.Diagnostic) int { return cmp.Compare(a.Span.Line, b.Span.Line) })
	return m, f.found
}

func (f *flattener) report(d model.Diagnostic) {
	if !f.reported[d.Span] {
		f.reported[d.Span] = true
		f.found = append(f.found, d)
	}
}

func (f *flattener) stop(d model.Diagnostic) {
	f.found = append(f.found, d)
	f.stopped = true
}

func (f *flattener) addStates() {
	for i := range f.chart.Nodes {
		n := &f.chart.Nodes[i]
		if !f.isState(n) {
			continue
		}
		f.ids[n.ID] = StateID(len(f.States))
		f.States = append(f.States, State{Name: n.ID, Title: n.Title, Description: n.Description, Within: f.around[n.ID],
			Span: n.Span})
		if inside := f.children[n.ID]; len(inside) > 0 {
			f.found = append(f.found, Caution(n.Span, "plain-composite",
				fmt.Sprintf("no arrow starts or ends inside %s, so it is read as one state", n.ID),
				fmt.Sprintf("to test its parts, add \"[*] --> %s\" and their arrows inside it", inside[0])))
		}
	}
}

// state gives the ID of a state, and adds the end of a scope when it is first reached.
func (f *flattener) state(name string) StateID {
	if id, known := f.ids[name]; known {
		return id
	}
	end := State{Name: name, Terminal: true, Final: true}
	if scope, inner := strings.CutSuffix(name, "."+Terminal); inner {
		end.Within, end.Span = slices.Concat([]string{scope}, f.around[scope]), f.nodes[scope].Span
		end.Description, end.Final = scope+" has ended", false
	}
	f.ids[name] = StateID(len(f.States))
	f.States = append(f.States, end)
	return f.ids[name]
}

func (f *flattener) addStarts() {
	arrows := f.starts[""]
	if len(arrows) == 0 {
		f.guessStart()
		return
	}
	started := map[StateID]bool{}
	f.branch(arrows, route{arrive: func(state string, r route) {
		if state != Terminal && !started[f.state(state)] {
			started[f.state(state)] = f.start(f.state(state), r)
		}
	}})
	f.doubtStarts(arrows)
	at := f.chart.Arrows[arrows[len(arrows)-1]].Span
	if len(f.Starts) > 1 {
		f.found = append(f.found, Caution(at, "several-starts",
			fmt.Sprintf("the machine has %d initial states, so a test may start in any of them", len(f.Starts)), ""))
	} else if len(f.Starts) == 0 && f.found.Err() == nil {
		f.report(Refusal(at, "no-start", "the start leads to no state", "point it at a state"))
	}
}

// doubtStarts warns of initial arrows whose guards are false before any action.
func (f *flattener) doubtStarts(arrows []ArrowID) {
	for _, id := range arrows {
		a := &f.chart.Arrows[id]
		if guard := f.guardOf(a); f.hasVariables() && f.variables.Compile(guard, "").Allows(f.variables.Zero()) == logic.No {
			f.report(Caution(a.Span, "false-start", "no test starts in "+a.To+", since variables start at 0 or false",
				`replace the guard with the first values, as in "/ n = 3"`))
		}
	}
}

// start lets tests start where a route has arrived, unless its guards forbid that.
func (f *flattener) start(s StateID, r route) bool {
	if f.hasVariables() && f.variables.Compile(r.guard, "").Allows(f.variables.Zero()) == logic.No {
		return false
	}
	f.Starts, f.States[s].Setup = append(f.Starts, s), f.variables.Only(r.action)
	return true
}

// ImpliedStart is the warning that no initial state is marked.
const ImpliedStart model.Code = "implied-start"

func (f *flattener) guessStart() {
	i := slices.IndexFunc(f.chart.Nodes, func(n Node) bool { return n.ID != f.chart.Any })
	if i < 0 {
		return
	}
	first, at := f.chart.Nodes[i].ID, f.chart.Nodes[i].Span
	if a, has := f.chart.firstArrow(); has {
		first, at = a.From, a.Span
		if first == Terminal {
			first = a.Scope
		}
	}
	for _, box := range f.around[first] {
		if !f.isComposite(box) {
			first = box // It is read as one state, with all that it holds.
		}
	}
	f.enter(f.nodes[first], route{arrive: func(state string, r route) {
		if s := f.state(state); !slices.Contains(f.Starts, s) {
			f.start(s, r)
		}
	}})
	f.found = append(f.found, Caution(at, ImpliedStart, "no initial state is marked, so tests start in "+first,
		fmt.Sprintf("add \"[*] --> %s\" to say so", first)))
}

func (f *flattener) addComposites() {
	f.probing = true
	for i := range f.chart.Nodes {
		if n := &f.chart.Nodes[i]; f.isComposite(n.ID) && n.ID != f.chart.Any {
			f.Composites = append(f.Composites, Composite{n.ID, f.entries(n)})
		}
	}
	f.probing = false
}

// addTransitions gives a state its own arrows, then those of each composite state around it.
func (f *flattener) addTransitions(s StateID) {
	state := f.States[s]
	if state.Name == Terminal {
		return
	}
	taken := map[string]bool{}
	// ends marks the scopes that have ended once the machine is in this state.
	ends := map[string]bool{}
	if state.Terminal {
		ends[state.Within[0]] = true
	}
	// outranked holds, for each event, the guard under which no arrow further inside takes it.
	outranked := map[string]string{}
	inside := slices.Concat([]string{state.Name}, state.Within)
	for level, owner := range inside {
		var takes []string
		outer := maps.Clone(outranked)
		for _, id := range f.leaving[owner] {
			a := &f.chart.Arrows[id]
			label := ParseLabel(a.Label)
			f.followed++
			unfinished := level > 0 && label.Event == "" && f.completes[owner] && !ends[owner]
			switch {
			case taken[label.Event] || unfinished || a.stays() && !f.hasVariables():
			case a.IsEnd():
				ends[a.Scope] = true
			default:
				f.addArrow(s, id, owner, effect{guard: outer[label.Event], inside: inside})
				if f.hasVariables() && len(state.Within) > level && label.Guard != "" {
					guard := f.cross(effect{}, a).guard
					if f.variables.Mentions(guard) {
						outranked[label.Event] = logic.Both(outranked[label.Event], "not ("+guard+")")
					}
				}
				if label.Guard == "" && label.Event != "" && len(state.Within) > level {
					takes = append(takes, label.Event)
				}
			}
		}
		for _, event := range takes {
			taken[event] = true
		}
	}
	stuck := len(f.Transitions) == 0 || f.Transitions[len(f.Transitions)-1].From != s
	f.States[s].Final = f.States[s].Final || ends[""] || stuck && len(ends) > 0
}

func (f *flattener) addArrow(from StateID, id ArrowID, owner string, before effect) {
	a := &f.chart.Arrows[id]
	r := route{label: a.Label, effect: f.cross(before, a), arrive: func(state string, r route) {
		if r.label == "" && strings.HasSuffix(state, Terminal) {
			f.States[from].Final = true
			return
		}
		key := step{from, f.state(state), r.label, r.action}
		i, seen := f.seen[key]
		if !seen {
			f.seen[key] = len(f.Transitions)
			f.Transitions = append(f.Transitions,
				Transition{From: from, To: key.to, Label: r.label, Spelled: f.spell(r), Arrow: id, Owner: owner, Span: a.Span})
			return
		}
		// Two ways that look and act alike are one transition, which either guard allows.
		if other := ParseLabel(f.Transitions[i].meaning()).Guard; f.hasVariables() && other != r.guard && other != "" {
			if r.guard != "" {
				r.guard = other + " or " + r.guard
			}
			f.Transitions[i].Spelled = f.spell(r)
		}
	}}
	if a.stays() && !f.States[from].Terminal {
		r.arrive(f.States[from].Name, r)
	} else {
		f.follow(id, r)
	}
}
