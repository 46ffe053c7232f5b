package machines

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"pairlab/engine/tour"
	"pairlab/model"
	"pairlab/model/machine"
	machinedoc "pairlab/ui/document/machines"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// testsView lists each test under a heading, a step on each line. Equal steps in a row share a line.
type testsView struct {
	widget.List
	mode *Mode

	listed memo[*machinedoc.Answer, *testLines]
}

// heading is the step of a test's first line.
const heading = -1

func (p *testsView) index() *testLines { return p.listed.get(p.mode.doc.Answer(), listTests) }

// Len implements widget.Cursor.
func (p *testsView) Len() int { return p.index().count() }

// selected gives the test under the cursor, and the first step on its line.
func (p *testsView) selected() (test, step int, ok bool) {
	p.SetLen(p.Len())
	if p.Len() == 0 {
		return 0, heading, false
	}
	test, s := p.index().at(p.Index())
	return test, s.First, true
}

// Move implements widget.Cursor. Left and right go from test to test.
func (p *testsView) Move(motion widget.Motion) {
	switch test, step, _ := p.selected(); {
	case motion == widget.Right && test+2 < len(p.index().headings):
		p.Select(p.index().headings[test+1])
	case motion == widget.Left && step == heading:
		p.Select(p.index().headings[max(test-1, 0)])
	case motion == widget.Left:
		p.Select(p.index().headings[test])
	default:
		p.List.Move(motion)
	}
}

func (p *testsView) text(line int) string {
	test, s := p.index().at(line)
	t := &p.index().Tests[test]
	if s.First == heading {
		return t.Title()
	}
	return t.Lines[s.First].From + " " + t.Lines[s.First].Event + " " + t.Lines[s.First].To
}

// light lights the selected test: all of it or, while the cursor walks it, its steps so far.
func (p *testsView) light(spot *spotlight) {
	test, step, ok := p.selected()
	if !ok || !p.current() {
		return
	}
	steps := p.index().Tests[test].Counted().Steps
	if step != heading && p.mode.shell.Focused() == testsTab {
		steps = steps[:min(step+1, len(steps))]
	}
	for _, s := range steps {
		if s.Transition == tour.Stays {
			spot.checks[machine.Cell{State: s.To, Event: s.Event}] = true
		} else {
			spot.light(p.index().Machine, s.Transition)
		}
	}
}

func (p *testsView) Light(spot *spotlight) {
	p.light(spot)
	test, step, ok := p.selected()
	if !ok || !p.current() {
		return
	}
	if run := p.index().Tests[test].Run; step != heading && step < len(run.Steps) {
		spot.state, spot.event, spot.transition = run.From(step), run.Steps[step].Event, run.Steps[step].Transition
	} else if run.Steps != nil {
		p.mode.states.Select(int(run.Start))
	}
}

// The coverage is shown beside the steps where they have leastWidth and it has sideWidth.
const leastWidth, sideWidth = 50, 42

func (p *testsView) draw(c widget.Canvas) {
	a := p.index()
	if p.Len() == 0 {
		p.SetLen(0)
		c.Inset(1).Paragraph(0, p.whyEmpty())
		return
	}
	columns := a.columns(c.W)
	if used := max(columns.width(), leastWidth); c.W-used >= sideWidth && !p.mode.shell.Showing(coverageTab) {
		side := max(used, c.W/2)
		p.mode.coverage.drawBeside(c.Sub(side, 0, c.W, c.H))
		c = c.Sub(0, 0, side, c.H)
	}
	titles := columns.line("Step", widget.Plain("From"), widget.Plain("Event"), widget.Plain("Expected"), widget.Plain("Values"))
	c.Text(2, 0, titles.With(theme.Bold))
	p.Draw(c.Below(1), p.Len(), func(line int) widget.Item {
		test, s := a.at(line)
		if s.First == heading {
			return p.headingItem(&a.Tests[test])
		}
		return p.stepItem(&a.Tests[test], s, columns)
	})
}

func (p *testsView) whyEmpty() widget.Text {
	switch doc := p.mode.doc; {
	case doc.Faulty():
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
	case doc.ByHand():
		return widget.S(theme.Muted, "No tests yet. Press a to add one, or f to add all that are needed.")
	}
	return widget.S(theme.Muted, "No transition leaves the initial state, so there is nothing to test yet.")
}

func (p *testsView) headingItem(t *machinedoc.Test) widget.Item {
	item := widget.Item{Text: widget.S(theme.Bold, t.Title()).Add(theme.Muted, "  "+model.Plural(t.Kept(), "step"))}
	switch {
	case t.Removed():
		item.Text = missingMark().Add(theme.Plain, " ").Add(theme.Muted|theme.Strike, t.Title())
		item.Note = widget.S(theme.Bad, "removed")
	case t.Fault != nil:
		item.Note = widget.S(theme.Warn, theme.GlyphWarning+" invalid")
	case t.OnlyHere > 0:
		item.Note = widget.S(theme.Accent, fmt.Sprint(theme.GlyphOnly, " ", t.OnlyHere, " only here"))
	case p.index().Goal != nil:
		item.Note = widget.S(theme.Muted, "not needed")
	}
	if t.Pinned {
		item.Text = widget.S(theme.Accent, theme.GlyphPinned+" ").Append(item.Text)
	}
	return item
}

func (p *testsView) stepItem(t *machinedoc.Test, s tour.Stretch, columns stepColumns) widget.Item {
	step, shown := s.First, p.index().Machine
	if step >= len(t.Run.Steps) {
		line := t.Lines[step]
		return p.marked(t, step, widget.Item{Text: columns.line(s.Numbers(),
			widget.S(theme.Muted, line.From), labelText(line.Event), widget.S(theme.Name, line.To), nil)})
	}
	event := labelText(cmp.Or(s.Cycle, shown.Events[s.Event])).Add(theme.Accent|theme.Bold, s.Times())
	item := widget.Item{Lit: p.current() && p.answers(s.Step), Text: columns.line(s.Numbers(),
		widget.S(theme.Muted, shown.States[s.From].Display()), event, widget.S(theme.Name, shown.States[s.To].Display()),
		widget.Plain(s.Values))}
	if s.Transition == tour.Stays && s.Cycle == "" {
		item.Note = widget.S(theme.Muted, "ignored")
	}
	if s.Given != "" {
		item.More = []widget.Text{widget.S(theme.Keyword, columns.indent()+"Given: ").Add(theme.Plain, s.Given)}
	}
	return p.marked(t, step, item)
}

// current reports whether the tests on screen are those of the machine on screen.
func (p *testsView) current() bool { return p.index().Answer == p.mode.answer() }

// marked shows that a step is removed, wrong or out of date.
func (p *testsView) marked(t *machinedoc.Test, step int, item widget.Item) widget.Item {
	switch {
	case step >= t.Kept():
		item.Text, item.Lit = item.Text.With(theme.Muted|theme.Strike), false
		item.Note = nil
		if !t.Removed() {
			item.Note = missingMark()
		}
	case t.Fault != nil && t.Fault.Step == step:
		item.Text, item.Note = item.Text.With(theme.Warn), widget.S(theme.Warn|theme.Bold, theme.GlyphWarning)
	case p.mode.doc.Faulty():
		item.Text = item.Text.With(theme.Muted)
	}
	return item
}

// answers reports whether a step is what the cursor of another pane is on.
func (p *testsView) answers(s tour.Step) bool {
	switch spot := &p.mode.spot; {
	case p.mode.shell.Focused() == testsTab:
		return false
	case spot.transition != none:
		return s.Transition == spot.transition
	case spot.event != none && spot.state != none:
		return s.Event == spot.event && (s.Transition == tour.Stays && s.To == spot.state ||
			s.Transition != tour.Stays && p.index().Machine.Transitions[s.Transition].From == spot.state)
	case spot.event != none:
		return s.Event == spot.event
	default:
		return s.To == spot.state && p.mode.shell.Focused() != matrixTab
	}
}

func (p *testsView) Tab() workbench.View {
	m := p.mode
	return workbench.View{
		Name: testsTab, Title: p.title, Draw: p.draw, Cursor: p, Text: p.text,
		Keys: []workbench.Key{
			{Keys: []string{"space", "d", "delete"}, Name: "remove or restore test", Label: p.removeLabel, Footer: true,
				Disabled: p.needTest, Run: p.toggleRemoved,
				Help: "Remove the test, or its steps from here on, and see what goes missing."},
			{Keys: []string{"a"}, Name: "add test", Label: label("add"), Footer: true, Disabled: m.needState, Run: p.add,
				Help: "Type a test as a list of events, or of next states."},
			{Keys: []string{"p"}, Name: "pin test", Label: p.pinLabel, Footer: true, Disabled: p.needTest, Run: p.togglePinned,
				Help: "Keep this test when new tests are made. Press again to unpin it."},
		},
	}
}

func (p *testsView) title() string {
	if p.mode.doc.Faulty() && p.Len() > 0 {
		return "out of date until the error is fixed"
	}
	return ""
}

// needTest also refuses a key that came before the screen had caught up with the one before it.
func (p *testsView) needTest() string {
	test, step, ok := p.selected()
	if !ok {
		return "there is no test yet"
	}
	if entries := p.mode.doc.Entries(); test >= len(entries) || step >= len(entries[test].Lines) {
		return "the tests are still being made"
	}
	return ""
}

// removal says how many steps space would keep, and whether that is more than now.
func (p *testsView) removal() (keep int, restores bool) {
	test, step, _ := p.selected()
	e := p.mode.doc.Entries()[test]
	if e.Cut > 0 && max(step, 0) >= e.Kept() {
		return len(e.Lines), true
	}
	return max(step, 0), false
}

func (p *testsView) removeLabel() string {
	test, _, _ := p.selected()
	switch keep, restores := p.removal(); {
	case restores && p.mode.doc.Entries()[test].Kept() > 0:
		return "restore steps"
	case restores:
		return "restore test"
	case keep > 0:
		return "remove from here"
	}
	return "remove test"
}

func (p *testsView) toggleRemoved() {
	test, _, _ := p.selected()
	keep, _ := p.removal()
	p.mode.doc.Keep(test, keep)
}

func (p *testsView) pinLabel() string {
	if test, _, _ := p.selected(); p.index().Tests[test].Pinned {
		return "unpin"
	}
	return "pin"
}

func (p *testsView) togglePinned() {
	test, _, _ := p.selected()
	p.mode.doc.TogglePinned(test)
}

func (p *testsView) add() {
	m, shown := p.mode, p.mode.machine()
	play := func(list string) (tour.Test, error) {
		t, fault := tour.NewPlayer(shown).Play(tour.ParseScript(shown, "", list))
		if fault != nil {
			return t, errors.New(fault.Message())
		}
		return t, nil
	}
	m.shell.Ask(workbench.Prompt{
		Title: "New test", Hint: "Events in order, with commas: count x99, reset. For a step, you can also name the next state.",
		Change: func(list string) error { _, err := play(list); return err },
		Complete: func(text string, caret int) widget.Completion {
			start := strings.LastIndex(text[:caret], ",") + 1
			before, err := play(text[:start])
			if err != nil {
				return complete(text, start, caret, shown.Events)
			}
			return complete(text, start, caret, nextWords(shown, before))
		},
		Accept: func(list string) error {
			t, err := play(list)
			if err == nil && len(t.Steps) > 0 && shown == m.machine() {
				m.doc.Add("add a test", t)
				m.shell.Say("Added a test of " + model.Plural(len(t.Steps), "step") + ".")
			}
			return err
		},
	})
}

func (p *testsView) Advice() widget.Text {
	test, step, ok := p.selected()
	a := p.index().Answer
	if !ok || a.Goal == nil {
		return nil
	}
	t := a.Tests[test]
	name := widget.S(theme.Bold, t.Title())
	switch {
	case t.Fault != nil && !t.Removed():
		return widget.S(theme.Warn, theme.GlyphWarning+" "+t.Fault.Message())
	case t.Cut > 0 && (step == heading || step >= t.Kept()):
		lost := a.Goal.MissingFrom(t.Run)
		if len(lost) == 0 {
			return widget.Plain("Nothing is lost: other tests cover all that was removed.")
		}
		text := widget.S(theme.Bad|theme.Bold, model.Plural(len(lost), a.Level.Noun())+" lost: ")
		for _, item := range lost[:min(len(lost), 8)] {
			text = text.Append(itemText(a, item)).Add(theme.Muted, ";  ")
		}
		return text[:len(text)-1]
	case step != heading && t.Run.Steps[step].Transition == tour.Stays:
		return widget.Plain(fmt.Sprintf("Step %d checks that %s changes nothing in %s", step+1, t.Lines[step].Event,
			a.Machine.States[t.Run.From(step)].Name))
	case step != heading:
		_, s := p.index().at(p.Index())
		if s.Cycle != "" {
			return widget.Join("  ", widget.S(theme.Bold, "Steps "+s.Numbers()),
				widget.Plain("do "+s.Cycle+" "+model.Plural(s.Rounds, "more time")), optional(theme.Muted, s.Values))
		}
		return widget.Join("  ", widget.S(theme.Bold, "Step "+s.Numbers()), pathText(a.Machine, s.Transition),
			optional(theme.Muted, s.Values))
	case t.OnlyHere == 0:
		return name.Add(theme.Plain, " is not needed: other tests cover all that it does")
	}
	return name.Add(theme.Plain, " alone covers "+model.Plural(t.OnlyHere, a.Level.Noun())+"; ").
		Append(widget.KeyHint("space", "removes it and shows what is lost"))
}
