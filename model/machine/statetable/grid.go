package statetable

import (
	"fmt"
	"slices"

	"pairlab/model"
	"pairlab/model/machine"
)

// grid is a table with a row for each state and a column for each event.
type grid struct {
	*builder
	// table has the states down its side, even if the file, being turned, has them along the top.
	table  *model.Table
	file   *model.Table
	turned bool
	// moved is the file's column of states, which table has first.
	moved int
	// notes is the column that describes the states, and numbers the one that counts them; -1 if there is none.
	notes, numbers int
	// owners gives each row's state.
	owners []string
}

func readGrid(b *builder, t *model.Table) *grid {
	g := &grid{builder: b, table: statesFirst(t), file: t, moved: stateColumn(t)}
	if turned := transpose(t); !isGrid(g.table) && (isGrid(turned) || hasEventsDownItsSide(t)) {
		g.table, g.turned, g.moved = turned, true, 0
	}
	g.notes, g.numbers = notesColumn(g.table), numberColumn(g.table)
	for column, title := range g.table.Header {
		if event, _ := machine.CutEvent(eventName(title)); g.isEvent(column) && event != "" {
			b.chart.Events = append(b.chart.Events, machine.NamedEvent{Name: event, Span: g.at(-1, column)})
		}
	}
	g.readHeadings()
	for row := 0; row < len(g.owners) && !b.full(); row++ {
		for column := range g.table.Header {
			if g.isEvent(column) {
				g.readCell(row, column)
			}
		}
	}
	return g
}

func (g *grid) isEvent(column int) bool {
	return column > 0 && column != g.notes && column != g.numbers
}

// at makes a Span for a cell, with its line and column in the file.
func (g *grid) at(row, column int) model.Span {
	fileRow, fileColumn := row, column
	if g.turned {
		fileRow, fileColumn = column-1, row+1
	} else if column <= g.moved {
		fileColumn = (column + g.moved) % (g.moved + 1)
	}
	line := g.file.Line(max(fileRow, 0)) + min(fileRow, 0)
	return g.span(place{row, column}, line, fileColumn+1)
}

// readHeadings adds the states. The first row is the initial one unless another is marked.
func (g *grid) readHeadings() {
	marked := slices.ContainsFunc(g.table.Rows, func(row []string) bool { return parseHeading(row[0]).initial })
	for i, row := range g.table.Rows {
		h := parseHeading(row[0])
		switch {
		case h.name == "" && i > 0:
			g.owners = append(g.owners, g.owners[i-1])
			continue
		case h.name == "" || h.name == machine.Terminal:
			g.refuse(g.at(i, 0), "this row names no state", "begin each row with its state")
			return
		}
		id := g.state(h.name, g.at(i, 0))
		g.owners = append(g.owners, id)
		if last := &g.chart.Nodes[len(g.chart.Nodes)-1]; last.ID == id && last.Description == "" {
			last.Description = machine.OneLine(Cell(row, g.notes))
		}
		if h.initial || !marked && !isAny(id) {
			marked = true
			g.chart.Arrows = append(g.chart.Arrows, machine.Arrow{From: machine.Terminal, To: id, Span: g.at(i, 0)})
		}
		if h.final {
			g.chart.Arrows = append(g.chart.Arrows, machine.Arrow{From: id, To: machine.Terminal, Span: g.at(i, 0)})
		}
	}
	g.addShortNames()
}

// addShortNames lets a cell name a row by a short name that no other row has.
func (g *grid) addShortNames() {
	bearers := map[string][]string{}
	for _, n := range g.chart.Nodes {
		if short := shortName(n.ID); short != "" && !g.isState(short) {
			bearers[key(short)] = append(bearers[key(short)], n.ID)
		}
	}
	for short, ids := range bearers {
		if len(ids) == 1 {
			g.ids[short] = ids[0]
		}
	}
}

func (g *grid) readCell(row, column int) {
	from, title := g.owners[row], eventName(g.table.Header[column])
	targets, verdict := machine.ParseCell(g.table.Rows[row][column], g.isState)
	if verdict != machine.Undecided && title != "" {
		g.chart.Decisions = append(g.chart.Decisions,
			machine.Decision{State: from, Event: title, Verdict: verdict, Span: g.at(row, column)})
	}
	for _, t := range targets {
		if t.State == "" {
			g.refuse(g.at(row, column), "this cell has a guard or an action but no next state", "begin it with the state's name")
			continue
		}
		if !g.isState(t.State) && t.State != machine.Terminal {
			g.found = append(g.found, machine.Caution(g.at(row, column), "unknown-state",
				fmt.Sprintf("%s has no row, so it is read as a new state", t.State),
				"add its row or fix the name; write - for ignored and N/A for cannot happen"))
		}
		to := g.state(t.State, g.at(row, column))
		g.chart.Arrows = append(g.chart.Arrows, machine.Arrow{From: from, To: to, Label: t.Label(title), Span: g.at(row, column)})
	}
}
