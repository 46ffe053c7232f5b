package machine

import (
	"fmt"
	"slices"

	"pairlab/model"
)

// addSpareEvents keeps the events that only a declaration or a decision names.
func (f *flattener) addSpareEvents() {
	for _, e := range f.chart.Events {
		f.spare = append(f.spare, e.Name)
	}
	for _, d := range f.chart.Decisions {
		if event, _ := CutEvent(d.Event); f.nodes[d.State] != nil {
			f.spare = append(f.spare, event)
		}
	}
}

// decide applies the chart's decisions to the cells that hold no transition. A
// state's own decision outranks that of a composite state around it.
func (f *flattener) decide(m *Machine) {
	events := make(map[string]EventID, len(m.Events))
	for id, name := range m.Events {
		events[name] = EventID(id)
	}
	filled := make(map[Cell]bool, len(m.Transitions))
	for _, t := range m.Transitions {
		filled[Cell{t.From, t.Event}] = true
	}
	f.doubtEvents(m)
	decisions := f.decisionsByNode()
	for s, state := range m.States {
		for level, owner := range append([]string{state.Name}, state.Within...) {
			for _, d := range decisions[owner] {
				event, rest := CutEvent(d.Event)
				cell := Cell{StateID(s), events[event]}
				switch earlier, decided := m.verdicts[cell]; {
				case filled[cell] && level == 0 && rest == "":
					f.found = append(f.found, Caution(d.Span, "idle-decision",
						m.DescribeCell(cell)+" has a transition, so this decision does nothing", "remove one of the two"))
				case decided && level == 0 && rest == "" && earlier != d.Verdict:
					f.found = append(f.found, Caution(d.Span, "idle-decision",
						m.DescribeCell(cell)+" is decided twice, and the first decision is used", "remove one of the two"))
				case !filled[cell] && !decided && len(m.verdicts) < MaxCells:
					m.verdicts[cell] = d.Verdict
				}
			}
		}
	}
}

// doubtEvents warns of a decision that adds an event where it seems to mean some on the arrows.
func (f *flattener) doubtEvents(m *Machine) {
	drawn, spelt := map[string]bool{}, map[string]string{}
	for _, t := range m.Transitions {
		if event := m.Events[t.Event]; !drawn[event] {
			drawn[event], spelt[model.Fold(event)] = true, event
		}
	}
	for _, d := range f.chart.Decisions {
		event, _ := CutEvent(d.Event)
		if drawn[event] {
			continue
		}
		problem := fmt.Sprintf("no arrow has the event %q, so this decision adds it", event)
		if meant, near := spelt[model.Fold(event)]; near {
			f.found = append(f.found, Caution(d.Span, "unknown-event", problem, fmt.Sprintf("did you mean %s?", meant)))
		} else if slices.ContainsFunc(SplitOutside(event, ","), func(part string) bool { return drawn[part] }) {
			f.found = append(f.found, Caution(d.Span, "unknown-event", problem, "give each event a decision of its own"))
		}
	}
}

// maxSuggestions bounds the searches for a misspelt name, each of which reads all names.
const maxSuggestions = 20

func (f *flattener) decisionsByNode() map[string][]Decision {
	decisions := map[string][]Decision{}
	var names []string
	for _, s := range f.States {
		names = append(names, s.Name)
	}
	for _, d := range f.chart.Decisions {
		if _, isState := f.ids[d.State]; isState || f.isComposite(d.State) {
			decisions[d.State] = append(decisions[d.State], d)
			continue
		}
		remedy := "remove it"
		if len(f.found) < maxSuggestions {
			if near, ok := model.Nearest(d.State, names); ok {
				remedy = fmt.Sprintf("did you mean %s?", near)
			}
		}
		f.found = append(f.found, Caution(d.Span, "unknown-state",
			fmt.Sprintf("this decision is about %s, which is not a state", d.State), remedy))
	}
	return decisions
}
