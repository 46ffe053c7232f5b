package statetable

import (
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/machine"
)

// filling is a chart laid out on the rows and columns of a grid, with more of
// each at the end where it needs them. Two fillings differ in the edited cells.
type filling struct {
	*grid
	titles   []string
	headings []heading
	// dropped marks the columns of deleted events.
	dropped map[int]bool
	rows    map[string]int
	targets map[place][]machine.Target
	decided map[place]machine.Verdict
}

func (g *grid) fill(c *machine.Chart) *filling {
	f := &filling{grid: g, titles: slices.Clone(g.table.Header), headings: make([]heading, len(g.owners)),
		dropped: map[int]bool{}, rows: map[string]int{}, targets: map[place][]machine.Target{},
		decided: map[place]machine.Verdict{}}
	for _, e := range g.chart.Events {
		f.dropped[g.places[e.Span].column] = true
	}
	for _, e := range c.Events {
		if at, old := g.places[e.Span]; old {
			_, rest := machine.CutEvent(f.titles[at.column])
			f.titles[at.column], f.dropped[at.column] = machine.Join(" ", e.Name, rest), false
		} else {
			f.column(e.Name, e.Span)
		}
	}
	for _, n := range c.Nodes {
		if at, old := g.places[n.Span]; old && at.column == 0 {
			f.rows[n.ID], f.headings[at.row].name = at.row, n.ID
		} else if !old {
			f.row(n.ID, n.Span)
		}
	}
	for _, a := range c.Arrows {
		f.put(a)
	}
	for _, d := range c.Decisions {
		column, _ := f.column(d.Event, d.Span)
		f.decided[place{f.row(d.State, d.Span), column}] = d.Verdict
	}
	return f
}

func (f *filling) put(a machine.Arrow) {
	switch {
	case a.IsStart():
		row := f.row(a.To, model.Span{})
		f.headings[row].initial = true
	case a.IsEnd():
		row := f.row(a.From, model.Span{})
		f.headings[row].final = true
	default:
		column, rest := f.column(a.Label, a.Span)
		at := place{f.row(a.From, a.Span), column}
		f.targets[at] = append(f.targets[at], machine.Target{State: a.To, Rest: rest})
	}
}

// row finds where something about a state goes: where it was, or in the state's first row.
func (f *filling) row(id string, was model.Span) int {
	if at, old := f.places[was]; old {
		return at.row
	}
	if _, has := f.rows[id]; !has {
		f.rows[id] = len(f.headings)
		f.headings = append(f.headings, heading{name: id})
	}
	return f.rows[id]
}

// column finds where a label goes, and what of it the column's title leaves unsaid.
func (f *filling) column(label string, was model.Span) (column int, rest string) {
	label = machine.OneLine(label)
	event, guardAndAction := machine.CutEvent(label)
	if at, old := f.places[was]; old && f.isEvent(at.column) {
		title := eventName(f.titles[at.column])
		if name, _ := machine.CutEvent(title); name == event && strings.HasPrefix(label, title) {
			return at.column, strings.TrimSpace(label[len(title):])
		}
	}
	find := func(text string) int {
		for column, title := range f.titles {
			if f.isEvent(column) && !f.dropped[column] && eventName(title) == text {
				return column
			}
		}
		return -1
	}
	if column := find(label); column >= 0 {
		return column, ""
	}
	if find(event) < 0 {
		f.titles = append(f.titles, machine.EventTitle(event))
	}
	return find(event), guardAndAction
}

// text is the plainest way to write a cell.
func (f *filling) text(at place) string {
	switch {
	case at.row < 0 && at.column < len(f.titles):
		return f.titles[at.column]
	case at.column == 0 && at.row < len(f.headings):
		return f.headings[at.row].String()
	case f.targets[at] != nil:
		return machine.JoinTargets(f.targets[at])
	}
	return string(f.decided[at])
}

func (g *grid) rewrite(edited *machine.Chart) *model.Table {
	before, after := g.fill(g.chart), g.fill(edited)
	names := renamed(g.chart, edited)
	line := func(row int, old []string) []string {
		var cells []string
		for column := range after.titles {
			text := after.text(place{row, column})
			if column < len(old) && text == before.text(place{row, column}) {
				text = old[column]
			}
			if !after.dropped[column] {
				cells = append(cells, text)
			}
		}
		return cells
	}
	out := &model.Table{Header: line(-1, g.table.Header)}
	for row := range after.headings {
		if row >= len(g.owners) {
			out.Rows = append(out.Rows, line(row, nil))
		} else if names[g.owners[row]] != "" {
			out.Rows = append(out.Rows, line(row, g.table.Rows[row]))
		}
	}
	if g.turned {
		return transpose(out)
	}
	states := g.moved
	for column, gone := range after.dropped {
		if gone && column <= g.moved {
			states--
		}
	}
	return moveColumn(out, 0, states)
}
