package statetable

import (
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/machine"
)

// Columns says where a list of transitions, or of test steps, keeps each thing; -1 if nowhere.
type Columns struct{ From, Event, Guard, Action, To int }

// joinsStates reports whether there is a column for each end of a transition.
func (c Columns) joinsStates() bool { return c.From >= 0 && c.To >= 0 }

// The titles that people give those columns, the likeliest first.
var (
	fromTitles = []string{"from", "from state", "source", "source state", "current state", "present state", "start state",
		"old state", "current", "src", "state",
		"現在の状態", "現状態", "遷移元", "遷移前", "状態"}
	toTitles = []string{"to", "to state", "target", "target state", "next state", "new state", "end state", "destination",
		"destination state",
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
	label := machine.Label{Event: eventName(Cell(row, c.Event)), Guard: guard,
		Action: strings.TrimPrefix(filled(c.Action), "/ ")}.String()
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
