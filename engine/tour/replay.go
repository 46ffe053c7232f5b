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
	// labels holds the keys of all labels and events, once they are needed.
	labels map[string]bool
}

// NewPlayer makes a player, which is for one goroutine.
func NewPlayer(m *machine.Machine) *Player { return &Player{m: m, keys: map[string]string{}} }

func (p *Player) key(text string) string {
	key, known := p.keys[text]
	if !known {
		key = model.Fold(strings.Join(strings.Fields(machine.ParseLabel(machine.Unmarked(text)).String()), ""))
		p.keys[text] = key
	}
	return key
}

// isState reports whether a script's word, if it has one, names a state.
func (p *Player) isState(word string, s machine.StateID) bool {
	state := &p.m.States[s]
	return word == "" || word == state.Name || p.key(word) == p.key(state.Name) || p.key(word) == p.key(state.Description) ||
		p.key(word) == p.key(state.Title) || p.key(word) == p.key(state.Display())
}

// option is a step that a line may mean, from one state.
type option struct {
	from machine.StateID
	Step
}

// options lists the meanings of a line that the guards allow.
func (p *Player) options(s machine.StateID, l Line, values machine.Values) []option {
	return p.meanings(s, l, func(id machine.TransitionID) bool {
		_, allowed := p.m.Take(id, values)
		return allowed
	})
}

// meanings lists what a line may mean in a state. A whole label that matches
// outranks one in another spelling, and that an event without its guard.
func (p *Player) meanings(s machine.StateID, l Line, allowed func(machine.TransitionID) bool) []option {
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
			if t := &p.m.Transitions[id]; matches(t) && p.isState(l.To, t.To) && allowed(id) {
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
	if len(p.m.Starts) == 0 {
		return Test{}, &Fault{Diagnostic: machine.Refusal(model.Span{}, "invalid-test", "the machine has no state", "")}
	}
	// all holds each place that the test may be in, step by step; the last ones begin at first.
	var all []place
	for _, start := range p.m.Starts {
		all = append(all, place{option: option{Step: Step{To: start}}, values: p.m.Initial(start)})
	}
	first := 0
	for i, l := range s.Lines {
		end := len(all)
		for at := first; at < end; at++ {
			for _, o := range p.options(all[at].To, l, all[at].values) {
				all = arrive(all, end, place{option: o, values: p.after(o, all[at].values), parent: at})
			}
		}
		if len(all) == end {
			problem, remedy := p.explain(all[first].To, all[first].values, l, i == 0)
			return Test{}, fault(s, i, problem, remedy)
		}
		if len(all)-end > maxPlaces {
			return Test{}, fault(s, i, "the steps so far match too many transitions", askForMore)
		}
		first = end
	}
	last := all[first]
	if len(all) > first+1 && len(s.Lines) > 0 {
		last.rival = &all[first+1].option
	}
	t := Test{last.To, make([]Step, len(s.Lines))}
	for i := len(s.Lines) - 1; i >= 0; i, last = i-1, all[last.parent] {
		if last.rival != nil {
			problem := fmt.Sprintf("this could be %s or %s", p.describe(last.option), p.describe(*last.rival))
			if *last.rival == last.option {
				problem = "the steps before this one match more than one transition"
			}
			return Test{}, fault(s, i, problem, askForMore)
		}
		t.Start, t.Steps[i] = last.from, last.Step
	}
	return t, nil
}

const (
	askForMore = "give the whole label, or the next state"
	// maxPlaces bounds the readings of a script that are followed side by side.
	maxPlaces = 300
)

// place is where a script may have led: a state and values, with the step that got there.
type place struct {
	option
	values machine.Values
	parent int
	// rival is another step that gets to the same place.
	rival *option
}

// arrive adds a place to those from first on, unless they have it already.
func arrive(all []place, first int, next place) []place {
	for i := first; i < len(all); i++ {
		if all[i].To == next.To && slices.Equal(all[i].values, next.values) {
			rival := next.option
			all[i].rival = &rival
			return all
		}
	}
	return append(all, next)
}

func (p *Player) after(o option, values machine.Values) machine.Values {
	if o.Transition != Stays {
		values, _ = p.m.Take(o.Transition, values)
	}
	return values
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
func (p *Player) explain(s machine.StateID, values machine.Values, l Line, first bool) (problem, remedy string) {
	here := p.m.States[s].Name
	cell, known := p.cell(s, l.Event)
	meant := p.meanings(s, l, func(machine.TransitionID) bool { return true })
	switch elsewhere := p.options(s, Line{Event: l.Event}, values); {
	case !p.isState(l.From, s) && first:
		return fmt.Sprintf("it starts in %s, but the initial state is %s", l.From, here), "add the steps that lead there"
	case !p.isState(l.From, s):
		return fmt.Sprintf("it continues from %s, but the machine is in %s", l.From, here), "add the steps between"
	case meant != nil:
		id := meant[0].Transition
		return fmt.Sprintf("%s cannot be taken, since %s", p.m.Describe(id), p.m.Obstacle(id, values)),
			"change the steps before it, so that its guard is true"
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
		return fmt.Sprintf("%s has no transition %s", here, l.Event), "did you mean " + p.m.Transitions[p.m.At(cell)[0]].Label +
			"?"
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

// WithValues gives a script with the values that the variables take in it; with none if it cannot be followed.
func (p *Player) WithValues(s Script) Script {
	if len(p.m.Variables()) == 0 && (len(s.Lines) == 0 || s.Lines[0].Values == "") {
		return s
	}
	t, fault := p.Play(s)
	s.Lines = slices.Clone(s.Lines)
	for i := range s.Lines {
		s.Lines[i].Values = ""
	}
	if fault == nil {
		for i, values := range t.Values(p.m)[1:] {
			s.Lines[i].Values = p.m.FormatValues(values)
		}
	}
	return s
}
