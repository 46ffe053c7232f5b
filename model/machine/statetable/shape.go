package statetable

import (
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/machine"
)

func notesColumn(t *model.Table) int {
	return FindColumn(t, "description", "notes", "note", "comments", "comment", "remarks", "remark", "meaning")
}

func numberColumn(t *model.Table) int { return FindColumn(t, "#", "no.", model.IDColumn) }

// stateColumn is the column that names each row's state: the one so titled, or else the first.
func stateColumn(t *model.Table) int {
	return max(FindColumn(t, "state", "states", "current state"), 0)
}

func statesFirst(t *model.Table) *model.Table { return moveColumn(t, stateColumn(t), 0) }

func moveColumn(t *model.Table, from, to int) *model.Table {
	if from == to {
		return t
	}
	move := func(cells []string) []string {
		return slices.Insert(slices.Delete(slices.Clone(cells), from, from+1), to, cells[from])
	}
	moved := &model.Table{Header: move(t.Header), Lines: t.Lines}
	for _, row := range t.Rows {
		moved.Rows = append(moved.Rows, move(row))
	}
	return moved
}

// enoughVotes ends the counting of a large table.
const enoughVotes = 2000

// gridVotes counts the cells that lead to a state in the first column, and those that hold other text.
func gridVotes(t *model.Table) (states, others int) {
	names := map[string]bool{machine.Terminal: true}
	for _, row := range t.Rows {
		name := parseHeading(row[0]).name
		names[key(name)], names[key(shortName(name))] = true, true
	}
	isState := func(name string) bool { return name != "" && names[key(name)] }
	notes, numbers := notesColumn(t), numberColumn(t)
	for _, row := range t.Rows {
		for column := 1; column < len(row) && states+others < enoughVotes; column++ {
			switch targets, _ := machine.ParseCell(row[column], isState); {
			case len(targets) == 0 || column == notes || column == numbers:
			case isState(targets[0].State):
				states++
			default:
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

// isMatrix recognizes a table whose columns are its rows' states.
func isMatrix(t *model.Table) bool {
	rows := firstColumn(t)
	return len(t.Header) > 2 && !slices.ContainsFunc(t.Header[1:], func(title string) bool { return !rows[key(title)] })
}

// isUntitledList recognizes from, event and to under other titles: the third column
// mostly names states of the first, and the second never does.
func isUntitledList(t *model.Table) bool {
	if len(t.Header) != 3 {
		return false
	}
	sources, chained := firstColumn(t), 0
	for _, row := range t.Rows {
		if _, isVerdict := machine.ParseVerdict(row[1]); isVerdict || sources[key(row[1])] {
			return false
		}
		if row[2] != "" && sources[key(row[2])] {
			chained++
		}
	}
	return chained > 0 && 2*chained >= len(t.Rows)
}

func firstColumn(t *model.Table) map[string]bool {
	names := map[string]bool{}
	for _, row := range t.Rows {
		names[key(row[0])] = true
	}
	return names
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
