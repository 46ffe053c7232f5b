package machines

import (
	"fmt"
	"slices"

	"pairlab/engine/tour"
	machinedoc "pairlab/ui/document/machines"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// testLines numbers the lines of an answer's tests: a heading, the folded steps, and then any that cannot be followed.
type testLines struct {
	*machinedoc.Answer
	// headings has the line of each test, and last the number of lines.
	headings []int
	widest   stepColumns
}

// measuredSteps is how many lines are measured for the widths of the columns.
const measuredSteps = 5000

func listTests(a *machinedoc.Answer) *testLines {
	l := &testLines{Answer: a, headings: []int{0},
		widest: stepColumns{number: len("Step"), event: len("Event"), to: len("Expected")}}
	w := &l.widest
	for i := range a.Machine.States {
		w.to = min(max(w.to, widget.Width(a.Machine.States[i].Display())), widestColumn*2/3)
	}
	w.from = w.to
	for _, event := range a.Machine.Events {
		w.event = max(w.event, labelText(event).Width())
	}
	for _, t := range a.Tests {
		w.number = max(w.number, len(fmt.Sprint(len(t.Lines))))
		for _, s := range t.Stretches[:min(len(t.Stretches), max(measuredSteps-l.count(), 0))] {
			w.number, w.event = max(w.number, len(s.Numbers())), max(w.event, widget.Width(s.Action(a.Machine)))
			if s.Values != "" {
				w.values = max(w.values, widget.Width(s.Values), len("Values"))
			}
		}
		l.headings = append(l.headings, l.count()+1+len(t.Stretches)+len(t.Lines)-len(t.Run.Steps))
	}
	return l
}

func (l *testLines) count() int { return l.headings[len(l.headings)-1] }

// at finds the test and the steps on a line. On a test's first line, First is heading.
func (l *testLines) at(line int) (test int, steps tour.Stretch) {
	next, _ := slices.BinarySearch(l.headings, line+1)
	t, i := &l.Tests[next-1], line-l.headings[next-1]-1
	switch {
	case i < 0:
		return next - 1, tour.Stretch{First: heading}
	case i < len(t.Stretches):
		return next - 1, t.Stretches[i]
	}
	return next - 1, tour.Stretch{First: len(t.Run.Steps) + i - len(t.Stretches), Count: 1}
}

// stepColumns are the widths of a step's line.
type stepColumns struct {
	number, from, event, to, values int
	// tight is set where the gaps must shrink for the values to show.
	tight bool
}

// columns fits the line into a width. The state before the step goes first, then the wide gaps, and then long events
// and values are cut.
func (l *testLines) columns(width int) stepColumns {
	const shortEvent = 14
	c := l.widest
	if c.width() > width {
		c.from = 0
	}
	c.tight = c.values > 0 && c.width() > width
	c.event = max(min(c.event, c.event+width-c.width()), min(c.event, shortEvent))
	c.values = max(min(c.values, c.values+width-c.width()), 0)
	return c
}

func (c stepColumns) width() int {
	const arrow, note = 3, 2
	withGap := func(column int) int { return column + min(column, 1)*len(c.gap()) }
	width := withGap(c.number) + withGap(c.from) + c.event + arrow + c.to + withGap(c.values) + widget.ListMargin
	if c.tight {
		return width
	}
	return width + note
}

func (c stepColumns) gap() string {
	if c.tight {
		return " "
	}
	return "  "
}

// indent is the room before a line's event.
func (c stepColumns) indent() string {
	return widget.Pad("", c.number+len(c.gap())+c.from+min(c.from, 1)*2)
}

func (c stepColumns) line(number string, from, event, to, values widget.Text) widget.Text {
	pad := func(text widget.Text, width int) widget.Text {
		text = text.Fit(width)
		return text.Add(theme.Plain, widget.Pad("", width-text.Width()))
	}
	text := widget.S(theme.Muted, fmt.Sprintf("%*s%s", c.number, number, c.gap()))
	if c.from > 0 {
		text = text.Append(pad(from, c.from)).Add(theme.Plain, "  ")
	}
	text = text.Append(pad(event, c.event)).Add(theme.Muted, " → ")
	if c.values == 0 {
		return text.Append(to)
	}
	return text.Append(pad(to, c.to)).Add(theme.Plain, c.gap()).Append(values)
}
