package statetable

import (
	"pairlab/model"
	"pairlab/model/machine"
)

// list is a table with a row for each transition or decision.
type list struct {
	*builder
	table   *model.Table
	columns Columns
	// marks holds the arrows that stand for an "(initial)" or a "(final)" in a cell.
	marks map[model.Span]bool
}

// marked adds the state in a cell, with the arrows that its marks stand for.
func (l *list) marked(text string, span func() model.Span) string {
	h := parseMarks(text, nil, nil)
	id := l.state(h.name, span())
	add := func(from, to string) {
		at := span()
		l.chart.Arrows = append(l.chart.Arrows, machine.Arrow{From: from, To: to, Span: at})
		l.marks[at] = true
	}
	if h.initial {
		add(machine.Terminal, id)
	}
	if h.final {
		add(id, machine.Terminal)
	}
	return id
}

func readList(b *builder, t *model.Table, columns Columns) *list {
	l := &list{b, t, columns, map[model.Span]bool{}}
	sources := columns.sources(t)
	from := machine.Terminal
	for i, row := range t.Rows {
		span := func(column int) model.Span { return b.span(place{i, column}, t.Line(i), column+1) }
		// A blank source repeats the one above, as merged cells do.
		if name := Cell(row, columns.From); name != "" {
			from = l.marked(name, func() model.Span { return span(columns.From) })
		}
		label, to := columns.Label(row), Cell(row, columns.To)
		verdict, decided := machine.ParseVerdict(to)
		switch event, _ := machine.CutEvent(label); {
		case !decided || to != "" && sources[key(to)]:
			arrow := len(b.chart.Arrows)
			b.chart.Arrows = append(b.chart.Arrows, machine.Arrow{From: from, Label: label, Span: span(columns.From)})
			to = l.marked(to, func() model.Span { return span(columns.To) })
			b.chart.Arrows[arrow].To = to
		case event == "":
		case verdict == machine.Undecided:
			b.chart.Events = append(b.chart.Events, machine.NamedEvent{Name: event, Span: span(columns.Event)})
		default:
			b.chart.Decisions = append(b.chart.Decisions,
				machine.Decision{State: from, Event: label, Verdict: verdict, Span: span(columns.From)})
		}
		if b.full() {
			break
		}
	}
	return l
}

// stateKey is the key of the state that a list's cell names.
func stateKey(text string) string { return key(parseMarks(text, nil, nil).name) }

// sources holds the keys of the states that a list's rows leave.
func (c Columns) sources(t *model.Table) map[string]bool {
	keys := map[string]bool{}
	for _, row := range t.Rows {
		keys[stateKey(row[c.From])] = true
	}
	return keys
}
