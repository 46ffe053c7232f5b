package machines

import (
	"errors"
	"fmt"
	"strings"

	"pairlab/engine/tour"
	"pairlab/model"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

func (p *testsPane) view() workbench.View {
	m := p.mode
	return workbench.View{
		Name: testsView, Title: p.title, Draw: p.draw, Cursor: p, Text: p.text, Lines: p.lines,
		Keys: []workbench.Key{
			{Keys: []string{"space", "d", "delete"}, Name: "remove or restore test", Label: p.removeLabel, Footer: true, Disabled: p.needTest, Run: p.toggleRemoved,
				Help: "See what goes missing with the test or, on a step, with the steps from there on. Left and right go from test to test."},
			{Keys: []string{"a"}, Name: "add test", Label: label("add"), Footer: true, Disabled: m.needState, Run: p.add,
				Help: "Type a test as a list of events, or of next states."},
			{Keys: []string{"p"}, Name: "pin test", Label: p.pinLabel, Footer: true, Disabled: p.needTest, Run: p.togglePinned,
				Help: "Keep the test through every regeneration, or let it go."},
		},
	}
}

func (p *testsPane) title() string {
	if p.mode.doc.Stale() && p.Len() > 0 {
		return "stale until the error is mended"
	}
	return ""
}

// needTest also refuses a key that came before the screen had caught up with the one before it.
func (p *testsPane) needTest() string {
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
func (p *testsPane) removal() (keep int, restores bool) {
	test, step, _ := p.selected()
	e := p.mode.doc.Entries()[test]
	if e.Cut > 0 && max(step, 0) >= e.Kept() {
		return len(e.Lines), true
	}
	return max(step, 0), false
}

func (p *testsPane) removeLabel() string {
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

func (p *testsPane) toggleRemoved() {
	test, _, _ := p.selected()
	keep, _ := p.removal()
	p.mode.doc.Keep(test, keep)
}

func (p *testsPane) pinLabel() string {
	if test, _, _ := p.selected(); p.indexed.Tests[test].Pinned {
		return "unpin"
	}
	return "pin"
}

func (p *testsPane) togglePinned() {
	test, _, _ := p.selected()
	p.mode.doc.TogglePinned(test)
}

func (p *testsPane) add() {
	m, shown := p.mode, p.mode.machine()
	play := func(list string) (tour.Test, error) {
		t, fault := tour.NewPlayer(shown).Play(tour.ParseScript(shown, "", list))
		if fault != nil {
			return t, errors.New(fault.Message())
		}
		return t, nil
	}
	m.shell.Ask(workbench.Prompt{
		Title: "New test", Hint: "The events in turn, with commas between them. Where an event has several arrows, add its [guard] or name the next state.",
		Change: func(list string) error { _, err := play(list); return err },
		Complete: func(text string, caret int) widget.Completion {
			start := strings.LastIndex(text[:caret], ",") + 1
			before, err := play(text[:start])
			if err != nil {
				return complete(text, start, caret, shown.Events)
			}
			return complete(text, start, caret, nextWords(shown, before.From(len(before.Steps))))
		},
		Accept: func(list string) error {
			t, err := play(list)
			if err == nil && len(t.Steps) > 0 && shown == m.machine() {
				m.doc.Add("add a test", t)
				m.shell.Say("Added a test of " + model.Plural(len(t.Steps), "step") + "; the tests are held.")
			}
			return err
		},
	})
}

func (p *testsPane) advice() widget.Text {
	test, step, ok := p.selected()
	a := p.indexed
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
		return widget.Plain(fmt.Sprintf("Step %d checks that %s changes nothing in %s", step+1, t.Lines[step].Event, a.Machine.States[t.Run.From(step)].Name))
	case step != heading:
		return widget.S(theme.Bold, fmt.Sprintf("Step %d  ", step+1)).Append(pathText(a.Machine, t.Run.Steps[step].Transition))
	case t.OnlyHere == 0:
		return name.Add(theme.Plain, " is spare: other tests cover all that it does")
	}
	return name.Add(theme.Plain, " alone covers "+model.Plural(t.OnlyHere, a.Level.Noun())+"; ").
		Append(widget.KeyHint("space", "removes it and shows what is lost"))
}
