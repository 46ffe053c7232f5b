package machines

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"pairlab/engine/tour"
	"pairlab/model"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// tourKeys ask the engine for other tests.
func (m *Mode) tourKeys() []workbench.Key {
	return []workbench.Key{
		{Keys: []string{"f"}, Name: "fill gaps", Footer: true, Urgent: true, Disabled: m.needGaps, Run: m.fillGaps,
			Help: "Add the shortest tests that cover what yours miss."},
		{Keys: []string{"r"}, Name: "regenerate", Disabled: m.needByHand, Run: m.doc.Regenerate,
			Help: "Make new tests. Pinned tests stay."},
		{Keys: []string{"+"}, Name: "more switches", Label: label("switch"), Footer: true, Disabled: m.needState,
			Run:  func() { m.setLevel(m.doc.Settings().Level + 1) },
			Help: "Cover more: states, then transitions, then two in a row (1-switch), and so on."},
		{Keys: []string{"-"}, Name: "fewer switches", Disabled: m.needState,
			Run:  func() { m.setLevel(m.doc.Settings().Level - 1) },
			Help: "Cover less: from 1-switch down to transitions, then to states."},
		{Keys: []string{"t"}, Name: "choose what to cover", Disabled: m.needState, Run: m.pickLevel,
			Help: "See what each level costs, and pick one."},
		{Keys: []string{"M"}, Name: "limit the length", Label: label("max length"), Footer: true, Disabled: m.needState,
			Run:  m.askLength,
			Help: "Set the largest number of steps in one test."},
		{Keys: []string{"%"}, Name: "check ignored events", Disabled: m.needState, Run: m.toggleChecks,
			Help: "Add a step for each ignored event, to see that it changes nothing. Press again to stop."},
		{Keys: []string{"{"}, Name: "tour one composite state", Disabled: m.needComposite, Run: m.pickComposite,
			Help: "Test only one composite state, or the whole machine again."},
		{Name: "cover only some parts", Disabled: m.needState, Run: m.askOnly,
			Help: "Name the states, events or arrows that the tests must cover."},
		{Keys: []string{"w"}, Name: "why", Disabled: m.needState, Run: m.why,
			Help: "Explain what is under the cursor, or else the number of steps."},
		{Keys: []string{"W"}, Name: "why this many steps", Disabled: m.needState, Run: m.explainSteps,
			Help: "Read why no tour is shorter."},
	}
}

func (m *Mode) needByHand() string {
	if !m.doc.ByHand() {
		return "the tests are live, so they are already up to date"
	}
	return m.needSound()
}

func (m *Mode) needGaps() string {
	if why := m.needState(); why != "" {
		return why
	}
	if goal := m.doc.Answer().Goal; !m.doc.ByHand() || m.doc.Current() &&
		(goal == nil || goal.Gaps() == 0 && !m.doc.Settings().CheckIgnored) {
		return "there are no gaps to fill"
	}
	return ""
}

func (m *Mode) fillGaps() {
	question := m.doc.Question()
	m.shell.Start("fill", func(ctx context.Context, _ *workbench.Job) func() {
		rest, err := question.Answer(ctx).Rest(ctx)
		return func() {
			switch {
			case question != m.doc.Question() || m.shell.InDialog():
			case err != nil:
				m.shell.Fail(err)
			case len(rest.Tests) == 0:
				m.shell.Warn("there are no gaps to fill")
			default:
				m.doc.Add("fill the gaps", rest.Tests...)
				m.shell.Say("Added " + rest.Size() + ".")
			}
		}
	})
}

func levelWords(level tour.Level) string {
	switch level {
	case tour.AllStates:
		return "every state"
	case tour.AllTransitions:
		return "every transition"
	}
	return fmt.Sprintf("every %d transitions in a row", level+1)
}

func (m *Mode) setLevel(level tour.Level) {
	if level < tour.AllStates {
		m.shell.Warn("visiting each state is the lowest level")
		return
	}
	settings := m.doc.Settings()
	settings.Level = level
	_, steps := m.size()
	words := "Covering " + levelWords(level) + ". "
	switch err := m.doc.Set("cover "+level.Title(), settings); {
	case err != nil:
		m.shell.Fail(err)
	case m.doc.ByHand():
		m.shell.Say(words + "Press f to add the tests for that.")
	default:
		m.shell.Say(words + "Before, the tests had " + model.Plural(steps, "step") + ".")
	}
}

func (m *Mode) pickLevel() {
	now := m.doc.Settings().Level
	picker := workbench.Picker{Title: "What to cover", Selected: int(now - tour.AllStates)}
	for level := tour.AllStates; level <= min(max(now, tour.UsualLevels)+1, tour.MaxSwitch); level++ {
		detail := levelWords(level)
		if cost, known := m.cost(level); known {
			detail += ": " + model.Grouped(cost.Count) + "; " + m.costWords(level)
		} else if !m.machine().HasMemory() && !m.machine().IsPartial() {
			detail += ": " + model.Grouped(tour.Count(m.machine(), level))
		}
		picker.Options = append(picker.Options,
			workbench.Option{Name: level.Title(), Detail: detail, Run: func() { m.setLevel(level) }})
	}
	m.shell.Pick(picker)
}

func (m *Mode) askLength() {
	settings := m.doc.Settings()
	m.shell.Ask(workbench.Prompt{
		Title: "Most steps in one test", Text: strings.TrimPrefix(strconv.Itoa(settings.MaxLength), "0"),
		Hint: "Short tests are easier to run and to debug, but take more steps in all. Leave it empty for no limit.",
		Accept: func(text string) error {
			length, err := strconv.ParseUint("0"+strings.TrimSpace(text), 10, 30)
			if err != nil {
				return errors.New("a length is a whole number, such as 10")
			}
			settings.MaxLength = int(length)
			return m.doc.Set("limit the length", settings)
		},
	})
}

func (m *Mode) askOnly() {
	settings, shown := m.doc.Settings(), m.machine()
	m.shell.Ask(workbench.Prompt{
		Title: "Cover only", Text: settings.Only, Complete: listCompleter(shown.StateNames(), shown.Events),
		Hint: "States, events or arrows (A --> B), with commas between them. Leave it empty to cover everything.",
		Accept: func(text string) error {
			settings.Only = strings.TrimSpace(text)
			return m.doc.Set("choose what to cover", settings)
		},
	})
}

func (m *Mode) why() {
	if !m.shell.Why() {
		m.explainSteps()
	}
}

func (m *Mode) toggleChecks() {
	settings := m.doc.Settings()
	if settings.CheckIgnored = !settings.CheckIgnored; settings.CheckIgnored {
		m.shell.Say("Each ignored event (- in the Table) now gets a step, to see that it changes nothing.")
	}
	m.shell.Fail(m.doc.Set("check ignored events", settings))
}

func (m *Mode) needComposite() string {
	if why := m.needState(); why != "" || len(m.doc.Source().Machine.Composites) > 0 {
		return why
	}
	return "the machine has no composite state"
}

func (m *Mode) pickComposite() {
	option := func(title, name string) workbench.Option {
		return workbench.Option{Name: title, Run: func() {
			settings := m.doc.Settings()
			settings.Within = name
			m.shell.Fail(m.doc.Set("tour "+title, settings))
		}}
	}
	picker := workbench.Picker{Title: "Tour", Narrow: true, Options: []workbench.Option{option("the whole machine", "")}}
	for _, c := range m.doc.Source().Machine.Composites {
		picker.Options = append(picker.Options, option(c.Name, c.Name))
	}
	m.shell.Pick(picker)
}

func (m *Mode) explainSteps() {
	shown, goal := m.machine(), m.doc.Settings().Goal()
	m.shell.Start("why", func(ctx context.Context, _ *workbench.Job) func() {
		t, err := tour.Design(ctx, shown, goal)
		if err != nil {
			return func() { m.shell.Fail(err) }
		}
		text := widget.Plain(strings.Join(t.Argument(shown, goal), "\n\n") + "\n")
		for _, line := range t.Breakdown(shown) {
			text = text.Add(theme.Plain, fmt.Sprintf("\n  %s\t%d", line.Text, line.Rows))
		}
		text = text.Add(theme.Bold, fmt.Sprintf("\n  \t%d\n", t.Steps))
		for _, note := range t.Notes(shown, goal) {
			text = text.Add(theme.Muted, "\n"+note)
		}
		return func() { m.shell.Explain("Why "+model.Plural(t.Steps, "step"), text) }
	})
}
