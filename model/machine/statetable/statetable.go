package statetable

import (
	"slices"

	"pairlab/model"
	"pairlab/model/machine"
)

// Table is a chart together with the table that it was read from.
type Table struct {
	Chart  *machine.Chart
	layout interface {
		rewrite(edited *machine.Chart) *model.Table
	}
}

// Rewrite gives the table with an edited copy of the chart in place of this
// one. Cells that say the same as before keep their text.
func (t *Table) Rewrite(edited *machine.Chart) *model.Table { return t.layout.rewrite(edited) }

// Read takes a table as a list if it has columns for both ends of a transition, else as a grid.
func Read(t *model.Table) (*Table, model.Diagnostics) {
	b := &builder{chart: &machine.Chart{}, ids: map[string]string{}, places: map[model.Span]place{}}
	refuse := func(problem string) (*Table, model.Diagnostics) {
		return nil, model.Diagnostics{machine.Refusal(model.Span{}, "not-a-machine", problem,
			"give it a row for each state and a column for each event, or the columns from, event and to")}
	}
	read := &Table{Chart: b.chart}
	first, columns := statesFirst(t), FindColumns(t)
	switch {
	case columns.joinsStates():
		read.layout = readList(b, t, columns)
	case isGrid(first) || isGrid(transpose(t)):
		read.layout = readGrid(b, t)
	case isMatrix(first):
		return refuse("this table has states as both rows and columns, and pairlab cannot read such a matrix")
	case isUntitledList(t):
		read.layout = readList(b, t, Columns{From: 0, Event: 1, To: 2, Guard: -1, Action: -1})
	case isBlankGrid(first):
		read.layout = readGrid(b, t)
	default:
		return refuse("this is not a state table: its cells do not name the states in its first column")
	}
	b.gatherUnderAny()
	return read, b.found
}

// Recognize tells a state table from a suite, whose columns may be called anything.
func Recognize(t *model.Table) bool {
	columns := FindColumns(t)
	if !columns.joinsStates() {
		return isGrid(statesFirst(t)) || isGrid(transpose(t))
	}
	sources := columns.sources(t)
	chained := slices.ContainsFunc(t.Rows, func(row []string) bool { return sources[stateKey(row[columns.To])] })
	return chained && (columns.Event >= 0 || len(t.Header) == 2)
}

// MayBegin reports whether some rows could be the first of a state table, whose other states have their rows further down.
func MayBegin(t *model.Table) bool {
	if FindColumns(t).joinsStates() || Recognize(t) {
		return true
	}
	t = statesFirst(t)
	states, _ := gridVotes(t)
	return namesEachRow(t) && (isTitled(t) || states > 0 && !isNumbered(t))
}
