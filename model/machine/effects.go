package machine

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"pairlab/model/machine/logic"
)

// effect is all that a route tests and does, as one guard that is tested first and one action. It
// takes in what a label leaves unsaid: the meaning of else, entry and exit actions, and history.
type effect struct {
	guard, action string
	// inside lists the nodes that the route is in, innermost first.
	inside []string
	// earlier is the part of the action that a junction's guard does not see yet.
	earlier int
}

// behaviour is what a node does to the variables as it is entered and left.
type behaviour struct{ entry, exit string }

var entryOrExit = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(?:on[ _]?)?(entry|enter|entering|exit|leaving|do)\s*[/:]`)
})

// cutBehaviour takes "entry / n = 0" and "exit / n++" out of a state's description.
func cutBehaviour(description string) (b behaviour, rest string) {
	if !strings.ContainsAny(description, "/:") {
		return b, description
	}
	rest = description
	for _, match := range slices.Backward(entryOrExit().FindAllStringSubmatchIndex(description, -1)) {
		action := strings.Trim(description[match[1]:], " ,")
		word, kept := strings.ToLower(description[match[2]:match[3]]), rest[len(description):]
		description = description[:match[0]]
		switch {
		case word == "do" || logic.Assignments(action) == nil:
			continue
		case word == "exit" || word == "leaving":
			b.exit = Join(", ", action, b.exit)
		default:
			b.entry = Join(", ", action, b.entry)
		}
		rest = description + kept
	}
	return b, strings.Trim(rest, " ,")
}

// IsInternalTransition reports whether a line of a state's text is an event that changes a variable, as "tick / n++".
func IsInternalTransition(text string) bool {
	if !strings.Contains(text, "/ ") && !strings.Contains(text, " /") || entryOrExit().MatchString(text) {
		return false
	}
	label := ParseLabel(text)
	return label.Event != "" && !strings.EqualFold(label.Event, "comment") && logic.Assignments(label.Action) != nil
}

// startLabel reads the label of an initial arrow, where "n = 0" needs no slash.
func startLabel(text string) Label {
	label := ParseLabel(text)
	if label.Action == "" && logic.Assignments(label.Event) != nil {
		return Label{Guard: label.Guard, Action: label.Event}
	}
	return label
}

// findVariables gathers what the chart's actions assign, and a variable for each history state.
func (f *flattener) findVariables() {
	var actions []string
	for _, a := range f.chart.Arrows {
		if a.From == Terminal && a.Label != "" {
			actions = append(actions, startLabel(a.Label).Action)
		} else if strings.Contains(a.Label, "/") {
			actions = append(actions, ParseLabel(a.Label).Action)
		}
	}
	f.behaviours = map[string]behaviour{}
	for _, n := range f.chart.Nodes {
		if b, _ := cutBehaviour(n.Description); b != (behaviour{}) {
			f.behaviours[n.ID], actions = b, append(actions, b.entry, b.exit)
		}
	}
	var guards []string
	for i := 0; i < len(f.chart.Arrows) && len(actions) > 0; i++ {
		if guard := f.guardOf(&f.chart.Arrows[i]); guard != "" {
			guards = append(guards, guard)
		}
	}
	f.shown = len(logic.Find(actions, guards).Names)
	f.variables = logic.Find(append(actions, f.addMemories()...), guards)
	if len(f.variables.Names) > logic.MaxVariables {
		f.stop(Refusal(f.chart.Nodes[0].Span, "too-large",
			fmt.Sprintf("the machine has more than %d variables and history states", logic.MaxVariables),
			"split it into several machines"))
	}
}

func (f *flattener) hasVariables() bool { return len(f.variables.Names) > 0 }

// test adds a guard that is tested after the actions so far.
func (f *flattener) test(e effect, guard string, seen int) effect {
	guard, fits := f.variables.Before(e.action[:seen], guard)
	if !fits && !f.stopped {
		f.stop(Refusal(f.chart.Nodes[0].Span, "too-large", "a path through choices has too many assignments",
			"put a state into the path"))
	}
	e.guard = logic.Both(e.guard, guard)
	return e
}

func (e effect) then(action string) effect {
	e.action = Join(", ", e.action, action)
	return e
}

// guardOf is the guard of an arrow. All that a choice's branch says before its action is its guard.
func (f *flattener) guardOf(a *Arrow) string {
	label := ParseLabel(a.Label)
	if from := f.nodes[a.From]; from != nil && from.Choice {
		return logic.Both(label.Event, label.Guard)
	}
	return label.Guard
}

func isElse(guard string) bool {
	return strings.EqualFold(guard, "else") || strings.EqualFold(guard, "otherwise")
}

// spellElse says that no other arrow for the same event can be taken.
func (f *flattener) spellElse(a *Arrow) string {
	rivals := f.starts[a.Scope]
	if from := f.nodes[a.From]; from != nil && from.Choice {
		rivals = f.leaving[a.From]
	} else if from != nil {
		rivals = f.arrowsOn(a.From, ParseLabel(a.Label).Event)
	}
	var guards []string
	for _, id := range rivals {
		if guard := f.guardOf(&f.chart.Arrows[id]); guard != "" && !isElse(guard) {
			guards = append(guards, "not ("+guard+")")
		}
	}
	return logic.Both(guards...)
}

// cross adds an arrow to an effect: its guard, the exit actions of what it leaves, and its action.
func (f *flattener) cross(e effect, a *Arrow) effect {
	if !f.hasVariables() {
		return e
	}
	guard, seen, from := f.guardOf(a), len(e.action), f.nodes[a.From]
	if isElse(guard) {
		guard = f.spellElse(a)
	}
	if from != nil && from.Junction {
		seen = e.earlier
	}
	e = f.test(e, guard, seen)
	e.earlier = seen
	if a.From == Terminal {
		return e.then(startLabel(a.Label).Action)
	}
	if a.stays() {
		return e.then(ParseLabel(a.Label).Action)
	}
	around := f.around[a.To]
	if a.To == Terminal {
		around = slices.Concat([]string{a.Scope}, f.around[a.Scope])
	}
	for len(e.inside) > 0 && !slices.Contains(around, e.inside[0]) {
		e = e.then(f.behaviours[e.inside[0]].exit)
		e.inside = e.inside[1:]
	}
	return e.then(ParseLabel(a.Label).Action)
}

// enterNode adds the entry actions of a node, and of the composite states around it that the route is not yet in.
func (f *flattener) enterNode(e effect, id string) effect {
	if !f.hasVariables() {
		return e
	}
	path := slices.Concat([]string{id}, f.around[id])
	for _, node := range slices.Backward(path) {
		if !slices.Contains(e.inside, node) {
			e = e.then(f.behaviours[node].entry)
		}
	}
	e.inside = path
	return e
}

// spell gives the label that says all that a route does; empty if its own label does.
func (f *flattener) spell(r route) string {
	if !f.hasVariables() {
		return ""
	}
	written := ParseLabel(r.label)
	if full := (Label{written.Event, r.guard, r.action}); full != written {
		return cmp.Or(full.String(), "[true]")
	}
	return ""
}

// doubtGuards warns of the guards that mention an assigned name and still cannot be worked out.
func (f *flattener) doubtGuards() {
	for i := 0; i < len(f.chart.Arrows) && len(f.variables.Names)+len(f.variables.Unknown) > 0; i++ {
		a := &f.chart.Arrows[i]
		for _, text := range f.variables.Compile(f.guardOf(a), "").Conditions() {
			if advice := f.variables.Advice(text); advice != "" {
				f.report(Caution(a.Span, "unread-guard", "["+text+"] cannot be worked out, so the tester must make it true",
					advice))
			}
		}
	}
}
