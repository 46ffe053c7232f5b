package machine

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"pairlab/model"
)

// The kinds of finding.
const (
	UndecidedCell  model.Code = "undecided"
	Unreachable    model.Code = "unreachable"
	DeadEnd        model.Code = "dead-end"
	AmbiguousEvent model.Code = "ambiguous"
	Impossible     model.Code = "impossible"
)

// WholeRow takes the place of the event in a finding about a state.
const WholeRow EventID = -1

// Finding is a question that the review asks about a machine.
type Finding struct {
	model.Diagnostic
	// Cell is where it stands in the state table. Its Event is WholeRow for a finding about a state.
	Cell Cell
	// Transitions are the two that an ambiguous event could mean, or the one that is impossible.
	Transitions []TransitionID
}

// Review is what a careful reader would ask about a machine.
type Review struct {
	Unreachable, DeadEnds, Ambiguous, Impossible []Finding
	// Undecided holds the first maxListed cells that nothing decides; UndecidedCount counts all.
	Undecided      []Finding
	UndecidedCount int
}

// maxListed bounds the undecided cells that a review spells out; a sparse table has millions.
const maxListed = 10_000

// Count is the number of findings.
func (r *Review) Count() int {
	return r.UndecidedCount + len(r.Unreachable) + len(r.DeadEnds) + len(r.Ambiguous) + len(r.Impossible)
}

// Findings lists the faults first, then the undecided cells.
func (r *Review) Findings() []Finding {
	return slices.Concat(r.Unreachable, r.DeadEnds, r.Ambiguous, r.Impossible, r.Undecided)
}

// ByRow is Findings for a reader: one finding names all the undecided cells of a state, and has no remedy.
// It spells out at most some of the cells, and tells how many it left out.
func (r *Review) ByRow(m *Machine, most int) (findings []Finding, more int) {
	findings = slices.Concat(r.Unreachable, r.DeadEnds, r.Ambiguous, r.Impossible)
	listed := r.Undecided[:min(len(r.Undecided), most)]
	for rest := listed; len(rest) > 0; {
		row := rest[0]
		var events []string
		for ; len(rest) > 0 && rest[0].Cell.State == row.Cell.State; rest = rest[1:] {
			events = append(events, m.Events[rest[0].Cell.Event])
		}
		row.Remedy = ""
		if len(events) > 1 {
			row.Problem = fmt.Sprintf("%s has %s: %s", m.States[row.Cell.State].Name, model.Plural(len(events), "undecided cell"),
				strings.Join(events, ", "))
		}
		findings = append(findings, row)
	}
	return findings, r.UndecidedCount - len(listed)
}

// Summary counts the findings by kind.
func (r *Review) Summary() string {
	if r.Count() == 0 {
		return "every cell is decided; no unreachable state, dead end or ambiguous event"
	}
	count := func(n int, noun string) string {
		if n == 0 {
			return ""
		}
		return model.Plural(n, noun)
	}
	return Join(", ", count(r.UndecidedCount, "undecided cell"), count(len(r.Unreachable), "unreachable state"),
		count(len(r.DeadEnds), "dead end"), count(len(r.Ambiguous), "ambiguous event"),
		count(len(r.Impossible), "impossible transition"))
}

// Review is QuickReview, with what only the values of the variables show.
func (m *Machine) Review() *Review {
	r := m.QuickReview()
	r.followValues(m)
	return r
}

// QuickReview looks for forgotten transitions, unreachable states, dead ends and ambiguous events.
func (m *Machine) QuickReview() *Review {
	r := &Review{UndecidedCount: m.countUndecided()}
	for s, state := range m.States {
		row := Cell{StateID(s), WholeRow}
		switch {
		case state.Name == Terminal:
		case !state.Reachable:
			r.Unreachable = append(r.Unreachable, Finding{Cell: row, Diagnostic: Caution(state.Span, Unreachable,
				state.Name+" is unreachable: no path leads to it from the start", "draw an arrow to it, or remove it")})
		case !state.Final && !m.CanLeave(StateID(s)):
			r.DeadEnds = append(r.DeadEnds, Finding{Cell: row, Diagnostic: Caution(state.Span, DeadEnd,
				state.Name+" is a dead end: nothing leaves it", "draw an arrow from it, or mark it final")})
		}
		r.Ambiguous = append(r.Ambiguous, m.ambiguities(StateID(s))...)
	}
	for cell := range m.Undecided() {
		if len(r.Undecided) == maxListed {
			break
		}
		state := m.States[cell.State]
		r.Undecided = append(r.Undecided, Finding{Cell: cell, Diagnostic: Caution(state.Span, UndecidedCell,
			fmt.Sprintf("%s is undecided: nothing says what %s does in %s", m.DescribeCell(cell), m.Events[cell.Event],
				state.Name),
			"draw the transition, or say that the event is ignored or cannot happen")})
	}
	return r
}

// Undecided yields the cells that nothing decides, row by row.
func (m *Machine) Undecided() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		filled := make([]bool, len(m.Events))
		for s := range m.States {
			clear(filled)
			for _, t := range m.Leaving(StateID(s)) {
				filled[t.Event] = true
			}
			for e := range m.Events {
				cell := Cell{StateID(s), EventID(e)}
				if !filled[e] && m.Verdict(cell) == Undecided && !yield(cell) {
					return
				}
			}
		}
	}
}

// countUndecided subtracts what is settled from the table's size, so as not to walk a huge, empty table.
func (m *Machine) countUndecided() int {
	rows, columns := len(m.States), len(m.Events)
	for s := range m.States {
		if m.States[s].isEnd() {
			rows--
		}
	}
	if _, has := m.Event(""); has {
		columns--
	}
	settled := map[Cell]bool{}
	for _, t := range m.Transitions {
		if m.Events[t.Event] != "" {
			settled[Cell{t.From, t.Event}] = true
		}
	}
	for cell := range m.verdicts {
		if m.Events[cell.Event] != "" {
			settled[cell] = true
		}
	}
	return rows*columns - len(settled)
}

// ambiguities finds the events for which the guards leave a state two transitions
// at once: both have the same guard, or one has none. An inner arrow outranks
// that of a composite state, so only arrows from one node can clash.
func (m *Machine) ambiguities(s StateID) []Finding {
	type trigger struct {
		owner string
		event EventID
	}
	type guarded struct {
		trigger
		guard string
	}
	var found []Finding
	first, byGuard, reported := map[trigger]TransitionID{}, map[guarded]TransitionID{}, map[EventID]bool{}
	for id, end := m.Out(s); id < end; id++ {
		t := &m.Transitions[id]
		key := guarded{trigger{t.Owner, t.Event}, ParseLabel(t.meaning()).Guard}
		rival, clash := byGuard[key]
		if !clash && key.guard == "" {
			rival, clash = first[key.trigger]
		} else if !clash {
			rival, clash = byGuard[guarded{key.trigger, ""}]
		}
		first[key.trigger], byGuard[key] = id, id
		if clash && !reported[t.Event] {
			reported[t.Event] = true
			found = append(found, m.ambiguity(rival, id, ""))
		}
	}
	return found
}

func (m *Machine) ambiguity(first, second TransitionID, when string) Finding {
	t := &m.Transitions[second]
	cell := Cell{t.From, t.Event}
	return Finding{Cell: cell, Transitions: []TransitionID{first, second}, Diagnostic: Caution(t.Span, AmbiguousEvent,
		fmt.Sprintf("%s is ambiguous: both %s and %s can be taken%s", m.DescribeCell(cell), m.Describe(first), m.Describe(second),
			when),
		"give each its own event or [guard]")}
}

// followValues finds the transitions that the variables never allow, and those that they allow at once.
func (r *Review) followValues(m *Machine) {
	if !m.HasMemory() {
		return
	}
	g, err := m.Situations()
	if err != nil {
		return // Whoever asks for tests is told.
	}
	reported, taken := map[Cell]bool{}, make([]bool, len(m.Transitions))
	for _, f := range r.Ambiguous {
		reported[f.Cell] = true
	}
	sure := make([]bool, len(m.Transitions))
	for id := range sure {
		sure[id] = !m.hasCondition(TransitionID(id))
	}
	first := map[EventID]TransitionID{}
	for s, from := range g.All {
		clear(first)
		for _, move := range g.Moves(SituationID(s)) {
			id, t := move.Transition, &m.Transitions[move.Transition]
			taken[id] = true
			if cell := (Cell{t.From, t.Event}); !move.Certain || !sure[id] || reported[cell] {
				continue
			} else if rival, clash := first[t.Event]; clash && m.Transitions[rival].Owner == t.Owner && g.Exact() {
				reported[cell], r.Ambiguous = true,
					append(r.Ambiguous, m.ambiguity(rival, id, " when "+m.Obstacle(id, from.Values)))
			}
			first[t.Event] = id
		}
	}
	// An arrow may stand for several transitions, of which some are meant to be impossible.
	used := map[ArrowID]bool{}
	for id, t := range m.Transitions {
		used[t.Arrow] = used[t.Arrow] || taken[id] && (t.Owner != m.States[t.From].Name || m.States[t.To].Within != nil)
	}
	for id, t := range m.Transitions {
		if !taken[id] && !used[t.Arrow] && m.States[t.From].Reachable {
			r.Impossible = append(r.Impossible,
				Finding{Cell: Cell{t.From, t.Event}, Transitions: []TransitionID{TransitionID(id)},
					Diagnostic: Caution(t.Span, Impossible,
						m.Describe(TransitionID(id))+" is impossible: "+g.WhyNot(TransitionID(id)),
						"change the guard or the actions, or remove the arrow")})
		}
	}
}
