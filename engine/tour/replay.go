package tour

import (
	"fmt"
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/machine"
)

// Fault says why a script is not a test of a machine.
type Fault struct {
	model.Diagnostic
	// Step is the line of the script that cannot be followed, from 0.
	Step int
}

// Player follows scripts through a machine.
type Player struct {
	m *machine.Machine
	// keys remembers the form in which each name is compared.
	keys map[string]string
}

// NewPlayer makes a player, which is for one goroutine.
func NewPlayer(m *machine.Machine) *Player { return &Player{m, map[string]string{}} }

func (p *Player) key(text string) string {
	key, known := p.keys[text]
	if !known {
		key = model.Fold(strings.Join(strings.Fields(machine.ParseLabel(text).String()), ""))
		p.keys[text] = key
	}
	return key
}

// isState reports whether a script's word, if it has one, names a state.
func (p *Player) isState(word string, s machine.StateID) bool {
	state := &p.m.States[s]
	return word == "" || word == state.Name || p.key(word) == p.key(state.Name) || p.key(word) == p.key(state.Description)
}

// option is a step that a line may mean, from one state.
type option struct {
	from machine.StateID
	Step
}

// options lists what a line may mean in a state. A whole label that matches
// outranks one in another spelling, and that an event without its guard.
func (p *Player) options(s machine.StateID, l Line) []option {
	if !p.isState(l.From, s) {
		return nil
	}
	for _, matches := range []func(t *machine.Transition) bool{
		func(t *machine.Transition) bool {
			return t.Label == l.Event && l.To != "" && l.To == p.m.States[t.To].Name
		},
		func(t *machine.Transition) bool { return l.To != "" && p.key(t.Label) == p.key(l.Event) },
		func(t *machine.Transition) bool { return l.Event == "" || p.isEvent(l.Event, t) },
	} {
		var found []option
		for id, end := p.m.Out(s); id < end; id++ {
			if t := &p.m.Transitions[id]; matches(t) && p.isState(l.To, t.To) {
				found = append(found, option{s, stepOf(p.m, id)})
			}
		}
		if found != nil {
			return found
		}
	}
	if cell, known := p.cell(s, l.Event); known && p.m.Verdict(cell) == machine.Ignored && p.isState(l.To, s) {
		return []option{{s, Step{Stays, cell.Event, s}}}
	}
	return nil
}

// isEvent reports whether a script's words are a label, or as much of it as they give.
func (p *Player) isEvent(words string, t *machine.Transition) bool {
	key := p.key(words)
	rest, begins := strings.CutPrefix(p.key(t.Label), key)
	return begins && (rest == "" || rest[0] == '[' || rest[0] == '/')
}

func (p *Player) cell(s machine.StateID, words string) (machine.Cell, bool) {
	event, _ := machine.CutEvent(words)
	e := slices.IndexFunc(p.m.Events, func(name string) bool { return p.key(name) == p.key(event) })
	return machine.Cell{State: s, Event: machine.EventID(e)}, e >= 0
}

// Play follows a script from the start. Where a line fits several transitions,
// the later lines may settle which; if they do not, that is a fault, since
// nothing says what was covered.
func (p *Player) Play(s Script) (Test, *Fault) {
	states := p.m.Starts
	if len(states) == 0 {
		return Test{}, &Fault{Diagnostic: machine.Refusal(model.Span{}, "invalid-test", "the machine has no state", "")}
	}
	options := make([][]option, len(s.Lines))
	for i, l := range s.Lines {
		for _, state := range states {
			options[i] = append(options[i], p.options(state, l)...)
		}
		if options[i] == nil {
			problem, remedy := p.explain(states[0], l, i == 0)
			return Test{}, fault(s, i, problem, remedy)
		}
		states = nil
		for _, o := range options[i] {
			states = append(states, o.To)
		}
		slices.Sort(states)
		states = slices.Compact(states)
	}
	t := Test{p.m.Starts[0], make([]Step, len(s.Lines))}
	for i := len(options) - 1; i >= 0; i-- {
		if i+1 < len(options) {
			options[i] = slices.DeleteFunc(options[i], func(o option) bool { return o.To != t.Start })
		}
		if o := options[i]; len(o) > 1 {
			return Test{}, fault(s, i, fmt.Sprintf("this could be %s or %s", p.describe(o[0]), p.describe(o[1])), "give the whole label, or the next state")
		}
		t.Start, t.Steps[i] = options[i][0].from, options[i][0].Step
	}
	return t, nil
}

func (p *Player) describe(o option) string {
	if o.Transition == Stays {
		return "ignored in " + p.m.States[o.from].Name
	}
	return p.m.Describe(o.Transition)
}

func fault(s Script, step int, problem, remedy string) *Fault {
	problem = fmt.Sprintf("step %d: %s", step+1, problem)
	if s.Name != "" {
		problem = "test " + s.Name + ", " + problem
	}
	return &Fault{machine.Refusal(model.Span{Line: s.Lines[step].Row}, "invalid-test", problem, remedy), step}
}

// explain says why a line cannot be followed from a state.
func (p *Player) explain(s machine.StateID, l Line, first bool) (problem, remedy string) {
	here := p.m.States[s].Name
	cell, known := p.cell(s, l.Event)
	switch elsewhere := p.options(s, Line{Event: l.Event}); {
	case !p.isState(l.From, s) && first:
		return fmt.Sprintf("it starts in %s, but the initial state is %s", l.From, here), "add the steps that lead there"
	case !p.isState(l.From, s):
		return fmt.Sprintf("it goes on from %s, but the machine is in %s", l.From, here), "add the steps between"
	case l.Event == "":
		return fmt.Sprintf("no transition leads from %s to %s", here, l.To), ""
	case elsewhere != nil:
		return fmt.Sprintf("%s leads from %s to %s, not to %s", l.Event, here, p.m.States[elsewhere[0].To].Name, l.To), ""
	case !known:
		if near, ok := model.Nearest(l.Event, p.m.Events); ok && near != "" {
			remedy = fmt.Sprintf("did you mean %s?", near)
		}
		return "the machine has no event " + l.Event, remedy
	case p.m.At(cell) != nil:
		return fmt.Sprintf("%s has no transition %s", here, l.Event), "did you mean " + p.m.Transitions[p.m.At(cell)[0]].Label + "?"
	case p.m.Verdict(cell) == machine.Never:
		return fmt.Sprintf("%s cannot happen in %s", l.Event, here), ""
	}
	return p.m.DescribeCell(cell) + " is undecided", "draw the transition, or say that the event is ignored"
}

// PlayAll follows scripts, and returns the valid ones as tests.
func PlayAll(m *machine.Machine, scripts []Script) (tests []Test, faults model.Diagnostics) {
	player := NewPlayer(m)
	for _, s := range scripts {
		if t, fault := player.Play(s); fault != nil {
			faults = append(faults, fault.Diagnostic)
		} else {
			tests = append(tests, t)
		}
	}
	return tests, faults
}
