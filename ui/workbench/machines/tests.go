package machines

import (
	"fmt"
	"slices"
	"strconv"

	"pairlab/engine/tour"
	"pairlab/model"
	"pairlab/model/machine"
	machinedoc "pairlab/ui/document/machines"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// testsPane lists each test under a heading, a step on each line.
type testsPane struct {
	widget.List
	mode *Mode

	// The rest is kept for one answer. headings has the line of each test, and last the number of lines.
	indexed               *machinedoc.Answer
	headings              []int
	nameWidth, labelWidth int
}

// heading is the step of a test's first line.
const heading = -1

func (p *testsPane) index() *machinedoc.Answer {
	a := p.mode.doc.Answer()
	if a == p.indexed {
		return a
	}
	p.indexed, p.headings = a, []int{0}
	for _, t := range a.Tests {
		p.headings = append(p.headings, p.headings[len(p.headings)-1]+1+len(t.Lines))
	}
	p.nameWidth, p.labelWidth = nameColumn(a.Machine, "Expected").Width, len(machine.NoEvent)
	for i := range a.Machine.Transitions {
		p.labelWidth = max(p.labelWidth, widget.Width(machine.OneLine(a.Machine.Transitions[i].Label)))
	}
	return a
}

// Len implements widget.Cursor.
func (p *testsPane) Len() int {
	tests := len(p.index().Tests)
	return p.headings[tests]
}

// at finds the test and the step on a line.
func (p *testsPane) at(line int) (test, step int) {
	p.index()
	next, _ := slices.BinarySearch(p.headings, line+1)
	return next - 1, line - p.headings[next-1] - 1
}

func (p *testsPane) selected() (test, step int, ok bool) {
	p.SetLen(p.Len())
	if p.Len() == 0 {
		return 0, heading, false
	}
	test, step = p.at(p.Index())
	return test, step, true
}

// Move implements widget.Cursor. Left and right go from test to test.
func (p *testsPane) Move(motion widget.Motion) {
	switch test, step, _ := p.selected(); {
	case motion == widget.Right && test+2 < len(p.headings):
		p.Select(p.headings[test+1])
	case motion == widget.Left && step == heading:
		p.Select(p.headings[max(test-1, 0)])
	case motion == widget.Left:
		p.Select(p.headings[test])
	default:
		p.List.Move(motion)
	}
}

func (p *testsPane) text(line int) string {
	test, step := p.at(line)
	t := &p.indexed.Tests[test]
	if step == heading {
		return t.Title()
	}
	return t.Lines[step].From + " " + t.Lines[step].Event + " " + t.Lines[step].To
}

// light lights the selected test: all of it or, while the cursor walks it, its steps so far.
func (p *testsPane) light(spot *spotlight) {
	test, step, ok := p.selected()
	if !ok || p.indexed != p.mode.answer() {
		return
	}
	steps := p.indexed.Tests[test].Counted().Steps
	if step != heading && p.mode.shell.Focused() == testsView {
		steps = steps[:min(step+1, len(steps))]
	}
	for _, s := range steps {
		if s.Transition == tour.Stays {
			spot.checks[machine.Cell{State: s.To, Event: s.Event}] = true
		} else {
			spot.light(p.indexed.Machine, s.Transition)
		}
	}
}

func (p *testsPane) aim(spot *spotlight) {
	p.light(spot)
	test, step, ok := p.selected()
	if !ok || p.indexed != p.mode.answer() {
		return
	}
	if run := p.indexed.Tests[test].Run; step != heading && step < len(run.Steps) {
		spot.state, spot.event, spot.transition = run.From(step), run.Steps[step].Event, run.Steps[step].Transition
	} else if run.Steps != nil {
		p.mode.states.Select(int(run.Start))
	}
}

// lines is half of the room at most, and less where the diagram needs more.
func (p *testsPane) lines() int {
	const (
		chrome, guide = 8, 4 // header, status line, footer and borders; a lesson's strip
		fewest        = 3
		besideLines   = 10
	)
	_, height := p.mode.shell.Size()
	room, drawing := height-chrome, &p.mode.diagram
	if p.mode.shell.Guide() != nil {
		room -= guide
	}
	most := room / 2
	if l := drawing.choose(drawing.size.X, room-most); l != nil && l.Size.Y > room-most {
		most = max(room-l.Size.Y, room/3)
	}
	wish := p.Len() + 1
	if drawing.size.X >= leastWidth+sideWidth || p.Len() == 0 {
		wish = max(wish, besideLines)
	}
	return max(min(wish, most), fewest)
}

// The coverage is shown beside the steps where they have leastWidth and it has sideWidth.
const leastWidth, sideWidth = 50, 42

func (p *testsPane) draw(c widget.Canvas) {
	a := p.index()
	if p.Len() == 0 {
		p.SetLen(0)
		c.Inset(1).Paragraph(0, p.whyEmpty())
		return
	}
	columns := p.columns(c.W)
	if used := max(columns.width(), leastWidth); c.W-used >= sideWidth && !p.mode.shell.Showing(coverageView) {
		side := max(used, c.W/2)
		p.mode.coverage.drawBeside(c.Sub(side, 0, c.W, c.H))
		c = c.Sub(0, 0, side, c.H)
	}
	titles := columns.line("Step", widget.Plain("From"), widget.Plain("Event"), widget.Plain("Expected"))
	c.Text(2, 0, titles.With(theme.Bold))
	p.Draw(c.Below(1), p.Len(), func(line int) widget.Item {
		test, step := p.at(line)
		if step == heading {
			return p.headingItem(&a.Tests[test])
		}
		return p.stepItem(&a.Tests[test], step, columns)
	})
}

func (p *testsPane) whyEmpty() widget.Text {
	switch doc := p.mode.doc; {
	case doc.Stale():
		var parts []widget.Text
		for _, d := range doc.Diagnostics()[:min(len(doc.Diagnostics()), 5)] {
			parts = append(parts, problemText(d))
		}
		return widget.Join("\n", append(parts, widget.KeyHint("E", "opens the text in your editor."))...)
	case len(doc.Machine().Transitions) == 0:
		return widget.S(theme.Muted, "The tests appear here as you add transitions: press 2, then a.")
	case !doc.Current():
		return widget.S(theme.Muted, "Generating"+theme.GlyphBusy)
	case doc.Answer().Failure != nil:
		return widget.S(theme.Bad, theme.GlyphMissing+" "+doc.Answer().Failure.Error())
	case doc.Held():
		return widget.S(theme.Muted, "No tests yet. Here, a adds one; f lets the engine add them all.")
	}
	return widget.S(theme.Muted, "No transition leaves the initial state, so there is nothing to test yet.")
}

// stepColumns are the widths of a step's line. Where room is short, the state before the step goes first.
type stepColumns struct{ number, from, event, to int }

func (p *testsPane) columns(width int) stepColumns {
	c := stepColumns{max(len(strconv.Itoa(p.Len())), len("Step")), p.nameWidth, p.labelWidth, p.nameWidth}
	if c.width() > width {
		c.from = 0
	}
	c.event = max(min(c.event, c.event+width-c.width()), len("Event"))
	return c
}

func (c stepColumns) width() int {
	const gaps, note = 7, 2
	return c.number + c.from + c.event + c.to + gaps + note + widget.ListMargin
}

func (c stepColumns) line(number string, from, event, to widget.Text) widget.Text {
	pad := func(text widget.Text, width int) widget.Text {
		text = text.Fit(width)
		return text.Add(theme.Plain, widget.Pad("", width-text.Width()))
	}
	text := widget.S(theme.Muted, fmt.Sprintf("%*s  ", c.number, number))
	if c.from > 0 {
		text = text.Append(pad(from, c.from)).Add(theme.Plain, "  ")
	}
	return text.Append(pad(event, c.event)).Add(theme.Muted, " → ").Append(to)
}

func (p *testsPane) headingItem(t *machinedoc.Test) widget.Item {
	item := widget.Item{Text: widget.S(theme.Bold, t.Title()).Add(theme.Muted, "  "+model.Plural(t.Kept(), "step"))}
	switch {
	case t.Removed():
		item.Text = missingMark().Add(theme.Plain, " ").Add(theme.Muted|theme.Strike, t.Title())
		item.Note = widget.S(theme.Bad, "removed")
	case t.Fault != nil:
		item.Note = widget.S(theme.Warn, theme.GlyphWarning+" invalid")
	case t.OnlyHere > 0:
		item.Note = widget.S(theme.Accent, fmt.Sprint(theme.GlyphOnly, " ", t.OnlyHere, " only here"))
	case p.indexed.Goal != nil:
		item.Note = widget.S(theme.Muted, "none only here")
	}
	if t.Pinned {
		item.Text = widget.S(theme.Accent, theme.GlyphPinned+" ").Append(item.Text)
	}
	return item
}

func (p *testsPane) stepItem(t *machinedoc.Test, step int, columns stepColumns) widget.Item {
	line, shown := t.Lines[step], p.indexed.Machine
	var item widget.Item
	if step < len(t.Run.Steps) {
		s := t.Run.Steps[step]
		line = tour.Line{From: shown.States[t.Run.From(step)].Name, Event: s.Label(shown), To: shown.States[s.To].Name}
		item.Lit = p.indexed == p.mode.answer() && p.answers(s)
		if s.Transition == tour.Stays {
			item.Note = widget.S(theme.Muted, "ignored")
		}
	}
	item.Text = columns.line(strconv.Itoa(step+1), widget.S(theme.Muted, line.From), labelText(line.Event), widget.S(theme.Name, line.To))
	switch {
	case step >= t.Kept():
		item.Text, item.Lit = item.Text.With(theme.Muted|theme.Strike), false
		item.Note = nil
		if !t.Removed() {
			item.Note = missingMark()
		}
	case t.Fault != nil && t.Fault.Step == step:
		item.Text, item.Note = item.Text.With(theme.Warn), widget.S(theme.Warn|theme.Bold, theme.GlyphWarning)
	case p.mode.doc.Stale():
		item.Text = item.Text.With(theme.Muted)
	}
	return item
}

// answers reports whether a step is what the cursor of another pane is on.
func (p *testsPane) answers(s tour.Step) bool {
	switch spot := &p.mode.spot; {
	case p.mode.shell.Focused() == testsView:
		return false
	case spot.transition != none:
		return s.Transition == spot.transition
	case spot.event != none && spot.state != none:
		return s.Event == spot.event && (s.Transition == tour.Stays && s.To == spot.state ||
			s.Transition != tour.Stays && p.indexed.Machine.Transitions[s.Transition].From == spot.state)
	case spot.event != none:
		return s.Event == spot.event
	default:
		return s.To == spot.state && p.mode.shell.Focused() != matrixView
	}
}
