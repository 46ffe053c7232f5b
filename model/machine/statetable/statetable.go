package statetable

import (
	"fmt"
	"slices"
	"strings"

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
	case columns.From >= 0 && columns.To >= 0:
		read.layout = readList(b, t, columns)
	case isGrid(first) || isGrid(transpose(t)):
		read.layout = readGrid(b, t)
	case isMatrix(first):
		return refuse("this is a relation matrix, with states along both sides, which is written but not read")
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
	if columns.From < 0 || columns.To < 0 {
		return isGrid(statesFirst(t)) || isGrid(transpose(t))
	}
	sources := map[string]bool{}
	for _, row := range t.Rows {
		sources[stateKey(row[columns.From])] = true
	}
	chained := slices.ContainsFunc(t.Rows, func(row []string) bool { return sources[stateKey(row[columns.To])] })
	return chained && (columns.Event >= 0 || len(t.Header) == 2)
}

// MayBegin reports whether some rows could be the first of a state table, whose other states have their rows further down.
func MayBegin(t *model.Table) bool {
	if columns := FindColumns(t); columns.From >= 0 && columns.To >= 0 || Recognize(t) {
		return true
	}
	t = statesFirst(t)
	states, _ := gridVotes(t)
	return namesEachRow(t) && (isTitled(t) || states > 0 && !isNumbered(t))
}

// key is the form in which a table's names are compared.
func key(name string) string { return model.Fold(machine.OneLine(name)) }

// place is a cell's position in a table; row -1 is the header.
type place struct{ row, column int }

// builder gathers a chart from a table's cells.
type builder struct {
	chart *machine.Chart
	found model.Diagnostics
	// ids maps each state's key to its first spelling.
	ids    map[string]string
	places map[model.Span]place
}

// span makes a Span for something in a cell. Tables have no byte offsets, so
// Start only tells it from the others.
func (b *builder) span(at place, line, column int) model.Span {
	span := model.Span{Start: len(b.places) + 1, End: len(b.places) + 1, Line: line, Column: column}
	b.places[span] = at
	return span
}

func (b *builder) isState(name string) bool { return b.ids[key(name)] != "" }

// state gives the ID for a name, and adds the state if it is new.
func (b *builder) state(name string, at model.Span) string {
	if name = machine.OneLine(name); name == machine.Terminal {
		return name
	}
	if !b.isState(name) {
		b.ids[key(name)] = name
		b.chart.Nodes = append(b.chart.Nodes, machine.Node{ID: name, Span: at})
	}
	return b.ids[key(name)]
}

// isAny reports whether a name stands for every state.
func isAny(name string) bool {
	return slices.Contains([]string{"*", "ANY", "ANY STATE", "ALL STATES"}, strings.Trim(key(name), "()"))
}

// gatherUnderAny makes "any state" a composite state around the others, so that its arrows
// leave each state that has none of its own for the event. A state that is entered is a real one.
func (b *builder) gatherUnderAny() {
	c := b.chart
	i := slices.IndexFunc(c.Nodes, func(n machine.Node) bool { return isAny(n.ID) })
	if i < 0 || slices.ContainsFunc(c.Arrows, func(a machine.Arrow) bool { return a.To == c.Nodes[i].ID }) {
		return
	}
	c.Any = c.Nodes[i].ID
	for other := range c.Nodes {
		if other != i {
			c.Nodes[other].Parent = c.Any
		}
	}
}

func (b *builder) refuse(at model.Span, problem, remedy string) {
	b.found = append(b.found, machine.Refusal(at, "state-table", problem, remedy))
}

// full stops the reading of a table that is too large or too faulty.
func (b *builder) full() bool {
	const maxProblems = 100
	if len(b.chart.Arrows) > machine.MaxTransitions || len(b.chart.Nodes) > machine.MaxStates {
		b.refuse(model.Span{}, fmt.Sprintf("the table has more than %s or %s", model.Plural(machine.MaxStates, "state"),
			model.Plural(machine.MaxTransitions, "transition")), "split it into several machines")
		return true
	}
	return len(b.found) > maxProblems && b.found.Err() != nil
}

// Columns says where a list of transitions, or of test steps, keeps each thing; -1 if nowhere.
type Columns struct{ From, Event, Guard, Action, To int }

// The titles that people give those columns, the likeliest first.
var (
	fromTitles = []string{"from", "from state", "source", "source state", "current state", "present state", "start state", "old state", "current", "src", "state",
		"現在の状態", "現状態", "遷移元", "遷移前", "状態"}
	toTitles = []string{"to", "to state", "target", "target state", "next state", "new state", "end state", "destination", "destination state",
		"resulting state", "expected state", "dest", "dst", "next", "次の状態", "次状態", "遷移先", "遷移後"}
	eventTitles = []string{"event", "events", "trigger", "input", "label", "stimulus", "transition", "on", "イベント"}
)

// Titles lists the names by which a header is recognized below a title.
func Titles() []string { return slices.Concat(fromTitles, eventTitles, toTitles) }

// FindColumn finds the first of some titles, whatever its letter case and spacing; -1 if there is none.
func FindColumn(t *model.Table, titles ...string) int {
	tidy := strings.NewReplacer(" ", "", "_", "", "-", "")
	for _, title := range titles {
		title = key(tidy.Replace(title))
		if i := slices.IndexFunc(t.Header, func(h string) bool { return key(tidy.Replace(h)) == title }); i >= 0 {
			return i
		}
	}
	return -1
}

// FindColumns recognizes a list's columns by their titles.
func FindColumns(t *model.Table) Columns {
	c := Columns{
		From: FindColumn(t, fromTitles...), Event: FindColumn(t, eventTitles...), To: FindColumn(t, toTitles...),
		Guard: FindColumn(t, "guard", "condition", "ガード", "条件"), Action: FindColumn(t, "action", "output", "effect", "アクション"),
	}
	if c.Event < 0 && c.From >= 0 && c.From == FindColumn(t, "state") && c.To == FindColumn(t, "next") {
		c.To = -1 // A grid in which "next" is an event.
	}
	if c.Event < 0 {
		c.Event, c.Action = c.Action, -1
	}
	return c
}

// Cell is a row's trimmed text in a column, or "" if the table lacks the column.
func Cell(row []string, column int) string {
	if column < 0 {
		return ""
	}
	return strings.TrimSpace(row[column])
}

// Label puts a row's event, guard and action together.
func (c Columns) Label(row []string) string {
	filled := func(column int) string {
		if _, blank := machine.ParseVerdict(Cell(row, column)); blank {
			return ""
		}
		return Cell(row, column)
	}
	guard := filled(c.Guard)
	if strings.HasPrefix(guard, "[") && strings.HasSuffix(guard, "]") {
		guard = guard[1 : len(guard)-1]
	}
	label := machine.Label{Event: eventName(Cell(row, c.Event)), Guard: guard, Action: strings.TrimPrefix(filled(c.Action), "/ ")}.String()
	if strings.ContainsAny(label, "\t\r\n") {
		return machine.OneLine(label)
	}
	return label
}

func eventName(title string) string {
	if title == machine.NoEvent {
		return ""
	}
	return title
}
