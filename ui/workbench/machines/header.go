package machines

import (
	"fmt"
	"slices"
	"strconv"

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
	tone := map[string]theme.Style{"stale": theme.Bad, "held": theme.Warn, "live": theme.Good}[m.state()]
	header := workbench.Header{
		File:  m.text.Name(),
		Parts: []widget.Text{widget.S(tone|theme.Bold, m.state()), m.sizeText(), m.settingsText(), m.reviewText()},
	}
	if m.state() == "held" {
		header.Parts = append(header.Parts, widget.Join(", ", widget.KeyHint("f", "fills"), widget.KeyHint("r", "regenerates")))
	}
	a := m.doc.Answer()
	if a.Goal == nil {
		header.More = []widget.Text{widget.S(theme.Muted, "add transitions, and the shortest tests appear")}
		if len(m.machine().Transitions) > 0 || m.doc.Stale() {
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
	header.More = []widget.Text{text}
	for _, c := range a.Levels {
		if c != goal && c.Level <= max(goal.Level, tour.AllTransitions)+1 && c.Level <= tour.UsualLevels {
			header.More = append(header.More, widget.Plain(c.Level.Title()+" "+c.Ratio()))
		}
	}
	if a.Guarded > 0 {
		header.More = append(header.More, widget.S(theme.Muted, "guards ignored"))
	}
	return header
}

func (m *Mode) state() string {
	switch {
	case m.doc.Stale():
		return "stale"
	case m.doc.Held():
		return "held"
	}
	return "live"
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
	text := widget.S(theme.Bold, model.Plural(tests, "test")+", "+model.Plural(steps, "step"))
	switch least, reached := m.least(); {
	case least == 0:
		return text
	case reached:
		return text.Add(theme.Plain, " (minimum "+humanize.Comma(int64(least))+")")
	default:
		return text.Add(theme.Muted, " (at least "+humanize.Comma(int64(least))+")")
	}
}

func (m *Mode) settingsText() widget.Text {
	settings := m.doc.Settings()
	var words []string
	if settings.Within != "" {
		words = append(words, "within "+settings.Within)
	}
	if settings.MaxLength > 0 {
		words = append(words, "max "+strconv.Itoa(settings.MaxLength))
	}
	if settings.CheckIgnored {
		words = append(words, "checks ignored")
	}
	return optional(theme.Keyword|theme.Bold, machine.Join(", ", words...))
}

func (m *Mode) reviewText() widget.Text {
	errors := 0
	for _, d := range m.doc.Diagnostics() {
		if d.Severity == model.Error {
			errors++
		}
	}
	switch review := m.doc.Review(); {
	case errors > 0:
		return widget.S(theme.Bad|theme.Bold, theme.GlyphMissing+" "+model.Plural(errors, "error"))
	case review.Count() > 0:
		return widget.S(theme.Warn, theme.GlyphUnknown+" "+model.Plural(review.Count(), "question"))
	case len(m.doc.Diagnostics()) > 0:
		return widget.S(theme.Warn, theme.GlyphWarning+" "+model.Plural(len(m.doc.Diagnostics()), "warning"))
	}
	return nil
}

// Advice implements workbench.Advisor: what is wrong, or else the thing under the cursor in words.
func (m *Mode) Advice() widget.Text {
	switch view, spot := m.shell.Focused(), &m.spot; {
	case view == reviewView:
		return m.review.advice()
	case m.doc.Stale():
		all := m.doc.Diagnostics()
		return problemText(all[slices.IndexFunc(all, func(d model.Diagnostic) bool { return d.Severity == model.Error })])
	case m.doc.Answer().Failure != nil:
		return widget.S(theme.Bad, theme.GlyphMissing+" "+m.doc.Answer().Failure.Error())
	case view == testsView:
		return m.tests.advice()
	case view == matrixView:
		return m.matrix.advice()
	case view == coverageView && spot.state == none:
		return widget.S(theme.Muted, "An N-switch sequence is N+1 transitions in a row.")
	case spot.transition != none:
		return m.transitionAdvice(spot.transition)
	case spot.state != none && spot.event != none:
		return m.cellAdvice(machine.Cell{State: spot.state, Event: spot.event})
	case spot.state != none:
		return m.stateAdvice(spot.state)
	}
	return nil
}

// Figures implements workbench.Mode. A figure that is not known yet, or is out of date, is absent.
func (m *Mode) Figures() workbench.Figures {
	shown, review := m.machine(), m.doc.Review()
	figures := workbench.Figures{"state": m.state(), "level": m.doc.Settings().Level.Title()}
	count := func(name string, n int) { figures[name] = strconv.Itoa(n) }
	count("arrows", len(shown.Transitions))
	count("events", len(shown.Events))
	count("undecided", review.UndecidedCount)
	count("questions", review.Count())
	count("power", m.matrix.power())
	if !m.doc.Current() {
		return figures
	}
	tests, steps := m.size()
	count("tests", tests)
	count("steps", steps)
	if least, _ := m.least(); least > 0 {
		count("bound", least)
	}
	cover := func(name string, c *tour.Coverage) {
		figures[name] = c.Ratio()
		count(name+".covered", c.Covered)
		count(name+".missing", c.Gaps())
		count(name+".reachable", c.Total)
	}
	for _, c := range m.doc.Answer().Levels {
		name := c.Level.Title()
		if c.Level > tour.AllTransitions {
			name = fmt.Sprint("switch", int(c.Level))
		}
		if cover(name, c); c == m.doc.Answer().Goal {
			cover("goal", c)
		}
	}
	return figures
}
