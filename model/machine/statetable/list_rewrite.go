package statetable

import (
	"slices"

	"pairlab/model"
	"pairlab/model/machine"
)

// entry is what one row of a list says.
type entry struct {
	from, label, to string
	span            model.Span
}

func entries(c *machine.Chart) []entry {
	var all []entry
	for _, a := range c.Arrows {
		all = append(all, entry{a.From, a.Label, a.To, a.Span})
	}
	for _, d := range c.Decisions {
		all = append(all, entry{d.State, d.Event, string(d.Verdict), d.Span})
	}
	for _, e := range c.Events {
		all = append(all, entry{"", e.Name, string(machine.Undecided), e.Span})
	}
	return all
}

// cells spreads an entry over a row. A guard or action without a column of its own stays with the event.
func (c Columns) cells(e entry, width int) []string {
	row := make([]string, width)
	row[c.From], row[c.Event], row[c.To] = e.from, e.label, e.to
	if label := machine.ParseLabel(e.label); c.Action >= 0 || c.Guard >= 0 && label.Action == "" {
		if c.Guard >= 0 {
			row[c.Guard], label.Guard = label.Guard, ""
		}
		if c.Action >= 0 {
			row[c.Action], label.Action = label.Action, ""
		}
		row[c.Event] = label.String()
	}
	return row
}

func (l *list) rewrite(edited *machine.Chart) *model.Table {
	out := &model.Table{Header: slices.Clone(l.table.Header)}
	columns := l.columns
	if columns.Event < 0 {
		columns.Event = len(out.Header)
		out.Header = append(out.Header, "event")
	}
	byRow := func(c *machine.Chart) (rows map[int][]string, added [][]string) {
		rows = map[int][]string{}
		for _, e := range entries(c) {
			if l.marks[e.span] {
				continue
			}
			if at, old := l.places[e.span]; old {
				rows[at.row] = columns.cells(e, len(out.Header))
			} else {
				added = append(added, columns.cells(e, len(out.Header)))
			}
		}
		return rows, added
	}
	before, _ := byRow(l.chart)
	after, added := byRow(edited)
	names := renamed(l.chart, edited)
	above := machine.Terminal
	for i, old := range l.table.Rows {
		row := append(slices.Clone(old), make([]string, len(out.Header)-len(old))...)
		if before[i] != nil && after[i] == nil {
			continue
		}
		for column, text := range after[i] {
			if text != before[i][column] || column == columns.From && Cell(row, column) == "" && text != above && text != "" {
				row[column] = text
			}
		}
		if id, isState := l.ids[stateKey(old[columns.From])]; isState && names[id] != id &&
			(after[i] == nil || after[i][columns.From] == "") {
			row[columns.From] = names[id]
		}
		if from := Cell(row, columns.From); from != "" {
			above = from
		}
		out.Rows = append(out.Rows, row)
	}
	out.Rows = append(out.Rows, added...)
	l.remark(out, columns, edited)
	addBareStates(out, columns, edited)
	return out
}

// remark makes the marks in the cells say what the edited chart does. One whose cell was rewritten or removed gets a row.
func (l *list) remark(t *model.Table, columns Columns, edited *machine.Chart) {
	if len(l.marks) == 0 {
		return
	}
	// unsaid tells, for each start or end that no row of its own holds, whether it still lacks a mark.
	unsaid := map[entry]bool{}
	for _, a := range edited.Arrows {
		if l.marks[a.Span] {
			unsaid[entry{from: a.From, to: a.To}] = true
		}
	}
	says := func(e entry) bool {
		_, holds := unsaid[e]
		if holds {
			unsaid[e] = false
		}
		return holds
	}
	for _, row := range t.Rows {
		for _, column := range []int{columns.From, columns.To} {
			was := parseMarks(row[column], nil, nil)
			id := l.ids[key(was.name)]
			now := heading{was.name, was.initial && says(entry{from: machine.Terminal, to: id}), was.final &&
				says(entry{from: id, to: machine.Terminal})}
			if now != was {
				row[column] = now.String()
			}
		}
	}
	for _, a := range edited.Arrows {
		if e := (entry{from: a.From, to: a.To}); unsaid[e] && says(e) {
			t.Rows = append(t.Rows, columns.cells(e, len(t.Header)))
		}
	}
}

// addBareStates gives a row to each state that no other row mentions.
func addBareStates(t *model.Table, columns Columns, c *machine.Chart) {
	mentioned := map[string]bool{}
	for _, row := range t.Rows {
		mentioned[stateKey(row[columns.From])], mentioned[stateKey(row[columns.To])] = true, true
	}
	for _, n := range c.Nodes {
		if !mentioned[key(n.ID)] {
			t.Rows = append(t.Rows, columns.cells(entry{from: n.ID}, len(t.Header)))
		}
	}
}

// renamed maps each state's old ID to its new one, or to "" if it is gone.
func renamed(old, edited *machine.Chart) map[string]string {
	ids, names := map[model.Span]string{}, map[string]string{}
	for _, n := range edited.Nodes {
		ids[n.Span] = n.ID
	}
	for _, n := range old.Nodes {
		names[n.ID] = ids[n.Span]
	}
	return names
}
