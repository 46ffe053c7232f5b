package statetable

import (
	"fmt"
	"slices"
	"strings"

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
	// notes is the column that describes the states; -1 if there is none.
	notes int
	// owners gives each row's state.
	owners []string
}

// heading is a state as the first column names it.
type heading struct {
	name           string
	initial, final bool
}

const (
	initialMark = " (initial)"
	finalMark   = " (final)"
)

// parseHeading reads "Zero (initial)" and "Done (final)", or the "→ Zero" and "* Done" of automata theory.
func parseHeading(text string) heading {
	h := heading{name: machine.OneLine(text)}
	cut := func(prefixes, suffixes []string) (found bool) {
		for _, mark := range prefixes {
			if rest, ok := strings.CutPrefix(h.name, mark); ok && rest != "" {
				h.name, found = strings.TrimSpace(rest), true
			}
		}
		for _, mark := range suffixes {
			if n := len(h.name) - len(mark); n > 0 && strings.EqualFold(h.name[n:], mark) {
				h.name, found = h.name[:n], true
			}
		}
		return found
	}
	for range 2 {
		h.initial = cut([]string{"→", "->", ">"}, []string{initialMark, " (start)"}) || h.initial
		h.final = cut([]string{"*"}, []string{finalMark, " (end)"}) || h.final
	}
	return h
}

func (h heading) String() string {
	text := h.name
	if h.initial {
		text += initialMark
	}
	if h.final {
		text += finalMark
	}
	return text
}

func notesColumn(t *model.Table) int {
	return FindColumn(t, "description", "notes", "comments", "meaning")
}

// enoughVotes ends the counting of a large table.
const enoughVotes = 2000

// gridVotes counts the cells that lead to a state in the first column, and those that hold other text.
func gridVotes(t *model.Table) (states, others int) {
	names := map[string]bool{machine.Terminal: true}
	for _, row := range t.Rows {
		names[key(parseHeading(row[0]).name)] = true
	}
	isState := func(name string) bool { return name != "" && names[key(name)] }
	notes := notesColumn(t)
	for _, row := range t.Rows {
		for column := 1; column < len(row) && states+others < enoughVotes; column++ {
			if targets, _ := machine.ParseCell(row[column], isState); len(targets) == 0 || column == notes {
				continue
			} else if isState(targets[0].State) {
				states++
			} else {
				others++
			}
		}
	}
	return states, others
}

// isGrid reports whether most cells name a state that has a row.
func isGrid(t *model.Table) bool {
	if len(t.Header) < 2 || len(t.Rows) > machine.MaxStates || !namesEachRow(t) {
		return false
	}
	states, others := gridVotes(t)
	return states > others && !isNumbered(t) || states > 0 && isTitled(t) && 3*states >= others
}

// namesEachRow tells a grid from a suite, whose first column may hold the same values as the others, but repeats them.
func namesEachRow(t *model.Table) bool {
	seen := map[string]bool{}
	for _, row := range t.Rows {
		name := key(row[0])
		if name != "" && seen[name] {
			return false
		}
		seen[name] = true
	}
	return true
}

func isTitled(t *model.Table) bool {
	return strings.Contains(key(t.Header[0]), "STATE") || t.Header[0] == ""
}

func isNumbered(t *model.Table) bool { return FindColumn(t, model.IDColumn, "#", "no", "test") == 0 }

// isBlankGrid recognizes a table that is yet to be filled in.
func isBlankGrid(t *model.Table) bool {
	states, others := gridVotes(t)
	return states+others == 0 || FindColumn(t, "state") == 0
}

func hasEventsDownItsSide(t *model.Table) bool { return FindColumn(t, eventTitles...) == 0 }

func transpose(t *model.Table) *model.Table {
	turned := &model.Table{}
	for column, title := range t.Header {
		row := []string{title}
		for _, cells := range t.Rows {
			row = append(row, cells[column])
		}
		if column == 0 {
			turned.Header = row
		} else {
			turned.Rows = append(turned.Rows, row)
		}
	}
	return turned
}

func readGrid(b *builder, t *model.Table) *grid {
	g := &grid{builder: b, table: t, file: t}
	if turned := transpose(t); !isGrid(t) && (isGrid(turned) || hasEventsDownItsSide(t)) {
		g.table, g.turned = turned, true
	}
	g.notes = notesColumn(g.table)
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

func (g *grid) isEvent(column int) bool { return column > 0 && column != g.notes }

// at makes a Span for a cell, with its line and column in the file.
func (g *grid) at(row, column int) model.Span {
	fileRow, fileColumn := row, column
	if g.turned {
		fileRow, fileColumn = column-1, row+1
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
		g.chart.Nodes[len(g.chart.Nodes)-1].Description = machine.OneLine(Cell(row, g.notes))
		if h.initial || i == 0 && !marked {
			g.chart.Arrows = append(g.chart.Arrows, machine.Arrow{From: machine.Terminal, To: id, Span: g.at(i, 0)})
		}
		if h.final {
			g.chart.Arrows = append(g.chart.Arrows, machine.Arrow{From: id, To: machine.Terminal, Span: g.at(i, 0)})
		}
	}
}

func (g *grid) readCell(row, column int) {
	from, title := g.owners[row], eventName(g.table.Header[column])
	targets, verdict := machine.ParseCell(g.table.Rows[row][column], g.isState)
	if verdict != machine.Undecided && title != "" {
		g.chart.Decisions = append(g.chart.Decisions, machine.Decision{State: from, Event: title, Verdict: verdict, Span: g.at(row, column)})
	}
	for _, t := range targets {
		if t.State == "" {
			g.refuse(g.at(row, column), "this cell has a guard or an action but no next state", "begin it with the state's name")
			continue
		}
		if !g.isState(t.State) && t.State != machine.Terminal {
			g.found = append(g.found, machine.Caution(g.at(row, column), "unknown-state",
				fmt.Sprintf("%s has no row, so it is read as a new state", t.State), "add its row or mend the name; write - for ignored and N/A for cannot happen"))
		}
		to := g.state(t.State, g.at(row, column))
		g.chart.Arrows = append(g.chart.Arrows, machine.Arrow{From: from, To: to, Label: t.Label(title), Span: g.at(row, column)})
	}
}
