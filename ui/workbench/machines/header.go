package machines

import (
	"fmt"

	"github.com/dustin/go-humanize"

	"pairlab/engine/tour"
	"pairlab/model"
	"pairlab/model/machine"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// Header implements workbench.Mode.
func (m *Mode) Header() workbench.Header {
	header := workbench.Header{
		File:  m.doc.Name(),
		Parts: []widget.Text{m.standing().Badge(), m.sizeText(), m.settingsText(), m.reviewText(), m.standing().WaysOut()},
	}
	m.knownCosts() // Asking in each frame keeps its job alive.
	a := m.doc.Answer()
	if a.Goal == nil {
		header.More = []widget.Text{widget.S(theme.Muted, "add transitions, and the shortest tests appear")}
		if len(m.machine().Transitions) > 0 || m.doc.Faulty() {
			header.More[0] = widget.S(theme.Muted, "no figures yet")
		}
		return header
	}
	goal := a.Goal
	header.Headline = widget.Span{Text: fmt.Sprint(goal.Covered, "/", goal.Total), Style: goalTone(goal)}
	text := widget.Bar(int64(goal.Covered), int64(goal.Total), 8).Add(goalTone(goal), fmt.Sprintf(" %4s  ", goal.Percent())).
		Add(goalTone(goal)|theme.Bold, goal.Level.Title()+" "+goal.Ratio())
	if lost := goal.Gaps() - (goal.Total - goal.Covered); lost > 0 {
		text = text.Add(theme.Bad, ", "+model.Plural(lost, "stranded transition")+" missing")
	}
	if invalid := a.Invalid(); invalid > 0 {
		text = text.Add(theme.Plain, ", ").Add(theme.Warn, model.Plural(invalid, "invalid test"))
	}
	if len(goal.Impossible) > 0 {
		text = text.Add(theme.Muted, ", "+humanize.Comma(int64(len(goal.Impossible)))+" impossible")
	}
	header.More = []widget.Text{text}
	for _, c := range a.Levels {
		if c != goal && c.Level <= max(goal.Level, tour.AllTransitions)+1 && c.Level <= tour.UsualLevels {
			header.More = append(header.More, widget.Plain(c.Level.Title()+" "+c.Ratio()))
		}
	}
	if a.Conditional > 0 {
		header.More = append(header.More, widget.S(theme.Muted, model.Plural(a.Conditional, "condition")))
	}
	return header
}

func (m *Mode) standing() workbench.Standing {
	return workbench.StandingOf(m.doc.Faulty(), m.doc.ByHand())
}

func (m *Mode) size() (tests, steps int) {
	for _, t := range m.doc.Answer().Tests {
		if t.Kept() > 0 {
			tests, steps = tests+1, steps+t.Kept()
		}
	}
	return tests, steps
}

// least is the fewest steps that the goal can take, and whether a tour that short is known.
func (m *Mode) least() (steps int, reached bool) {
	if a := m.doc.Answer(); a.Tour != nil && len(a.Tour.Tests) == len(a.Tests) {
		return a.Tour.Bound, a.Tour.Minimal()
	}
	cost, _ := m.cost(m.doc.Settings().Level)
	return cost.Bound, cost.Bound == cost.Steps
}

func (m *Mode) sizeText() widget.Text {
	tests, steps := m.size()
	// Bringing about a condition may take steps that the machine does not show.
	least, reached := m.least()
	return widget.S(theme.Bold, model.Plural(tests, "test")+", "+model.Plural(steps, "step")).
		Append(workbench.BoundNote(least, reached && m.doc.Answer().Conditional == 0))
}

func (m *Mode) settingsText() widget.Text {
	settings := m.doc.Settings()
	var words []string
	if settings.Within != "" {
		words = append(words, "within "+settings.Within)
	}
	if settings.Only != "" {
		words = append(words, "only "+widget.Fit(settings.Only, 20))
	}
	if settings.MaxLength > 0 {
		words = append(words, "max "+model.Plural(settings.MaxLength, "step"))
	}
	if settings.CheckIgnored {
		words = append(words, "with ignored events")
	}
	return optional(theme.Keyword|theme.Bold, machine.Join(", ", words...))
}

func (m *Mode) reviewText() widget.Text {
	switch review := m.doc.Review(); {
	case m.doc.Faulty():
		return workbench.ErrorCount(len(m.doc.Source().Errors()))
	case review.Count() > 0:
		return widget.S(theme.Warn, theme.GlyphUnknown+" "+model.Plural(review.Count(), "question"))
	}
	return workbench.WarningCount(len(m.doc.Diagnostics()))
}
