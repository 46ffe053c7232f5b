package relations

import (
	"slices"
	"strings"

	"pairlab/engine/run/metamorphic"
	"pairlab/ui/report/verdict"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// pagerMargin is how much narrower than its canvas a pager's text is.
const pagerMargin = 2

func wrapAll(width int, texts ...widget.Text) (lines []widget.Text) {
	for _, text := range texts {
		if text != nil {
			lines = append(lines, widget.Wrap(text, width)...)
		}
	}
	return lines
}

var blankLine = widget.Plain(" ")

func (m *Mode) drawExample(c widget.Canvas) {
	width := c.W - pagerMargin
	e := m.exampleHere()
	if e == nil {
		m.example.Draw(c, wrapAll(width, m.withoutExample()...))
		return
	}
	sides := verdict.Sides(e)
	above, below := wrapAll(width, m.aboveExample(e)...), wrapAll(width, m.belowExample(e)...)
	if len(above)+len(sides) > c.H && !e.IsError {
		// In a low pane the inputs and what went wrong come first; the status line says the rest.
		above, below = nil, slices.Concat([]widget.Text{nil}, above, below)
		if len(sides) > c.H {
			sides = verdict.WithoutLikeOutputs(sides)
		}
	}
	m.example.Draw(c, slices.Concat(above, sideBySide(sides, width), below))
}

func (m *Mode) aboveExample(e *metamorphic.Example) []widget.Text {
	texts := []widget.Text{highlight(verdict.OneLine(e.Check.Statement)), m.finding(m.selection()), nil, blankLine}
	if e.Hint != "" {
		texts[2] = widget.S(theme.Warn, theme.GlyphWarning+" "+e.Hint)
	}
	return texts
}

func (m *Mode) belowExample(e *metamorphic.Example) []widget.Text {
	result, _ := m.board.result(m.selection())
	texts := []widget.Text{blankLine, labelled("found", verdict.Origin(e))}
	if e.Change != "" {
		texts = append(texts, labelled("change", e.Change))
	}
	texts = append(texts, labelled("counts", verdict.Tally(result)))
	if m.text.File.Path != "" {
		texts = append(texts, labelled("replay", m.runs.last.Replay(e)))
	}
	return texts
}

func labelled(label, text string) widget.Text {
	return widget.S(theme.Muted, label+": ").Add(theme.Plain, text)
}

// finding words the result in a cell.
func (m *Mode) finding(cell selection) widget.Text {
	result, _ := m.board.result(cell)
	v, detail := result.Verdict(), verdict.Tally(result)
	if result.Example != nil {
		detail = result.Example.Why
	} else if v == metamorphic.NotExercised {
		detail = verdict.WhyIdle(result)
	}
	lead := verdictText(v)
	switch {
	case cell.mutant == nil:
	case v == metamorphic.Failed:
		lead = widget.S(theme.Good|theme.Bold, theme.GlyphCovered+" kills "+cell.mutant.Name)
	case v == metamorphic.Errored:
		lead = widget.S(theme.Warn, theme.GlyphWarning+" an error, which is no kill")
	default:
		lead = widget.S(theme.Bold, cell.mutant.Name+" gets past it")
	}
	return m.greyIfStale(lead).Add(theme.Plain, ": "+detail)
}

// withoutExample says why a cell has no counterexample, and how to get one.
func (m *Mode) withoutExample() []widget.Text {
	cell := m.selection()
	s := cell.check
	if s == nil {
		s = cell.mutant
	}
	if s == nil {
		return []widget.Text{widget.S(theme.Muted, "A relation says how two runs must relate. Where the program breaks one, the smallest input that shows it appears here.")}
	}
	texts := []widget.Text{highlight(verdict.OneLine(s)), blankLine}
	result, known := m.board.result(cell)
	d, faulty := m.problemIn(s)
	switch {
	case s.Off:
		return append(texts, widget.KeyHint("space", "switches it on again."))
	case faulty:
		return append(texts, workbench.Problem(d))
	case known:
		texts = append(texts, m.finding(cell))
		if result.Verdict() == metamorphic.NotExercised {
			texts = append(texts, widget.S(theme.Muted, verdict.Tally(result)))
		} else if cell.mutant == nil && m.board.report.CountMutants(metamorphic.Killed) > 0 {
			texts = append(texts, blankLine, widget.S(theme.Muted, "Go right to a ").Add(theme.Good, theme.GlyphCovered).Add(theme.Muted, " to see the smallest input on which a check kills a mutant."))
		}
		return texts
	}
	if cell.mutant != nil {
		if mutant, judged := m.board.mutant(cell.mutant); judged && (cell.check == nil || mutant.Results == nil) {
			return append(texts, widget.S(fateTones[mutant.Fate()], mutant.Name+" "+verdict.FateOf(mutant)))
		}
	}
	return append(texts, widget.S(theme.Muted, "It has not been run. ").Append(widget.KeyHint("R", "shows the commands, and asks before it runs them.")))
}

var roleStyles = map[verdict.Role]theme.Style{
	verdict.Heading: theme.Bold | theme.Underline, verdict.Label: theme.Name, verdict.Changed: theme.Warn | theme.Bold, verdict.Wrong: theme.Bad | theme.Bold | theme.Alarm,
}

func sideText(side verdict.Side) (text widget.Text) {
	for _, piece := range side {
		word := strings.TrimRight(piece.Text, " ")
		text = text.Add(roleStyles[piece.Role], word).Add(theme.Plain, piece.Text[len(word):])
	}
	return text
}

func markText(line verdict.Line) widget.Text {
	switch {
	case line.Has(verdict.Wrong):
		return widget.S(theme.Bad|theme.Bold, line.Mark())
	case line.Differs():
		return widget.S(theme.Warn, line.Mark())
	}
	return widget.S(theme.Faint, line.Mark())
}

// sideBySide sets the new side below the old one where both do not fit.
func sideBySide(lines []verdict.Line, width int) (texts []widget.Text) {
	before, after := verdict.Widths(lines)
	gap := strings.Repeat(" ", max(min((width-before-after-1)/2, 3), 0))
	var below []widget.Text
	for _, line := range lines {
		old := sideText(line.Old)
		switch {
		case gap == "" && after > 0:
			if line.Old != nil {
				texts = append(texts, widget.Plain("  ").Append(old))
			}
			if line.New != nil {
				below = append(below, markText(line).Add(theme.Plain, " ").Append(sideText(line.New)))
			}
		case after == 0 && !line.Differs():
			texts = append(texts, old)
		default:
			padding := strings.Repeat(" ", max(before-old.Width(), 0))
			texts = append(texts, old.Add(theme.Plain, padding+gap).Append(markText(line)).Add(theme.Plain, gap).Append(sideText(line.New)))
		}
	}
	return append(texts, below...)
}

func (m *Mode) needCheck() string {
	if m.selection() == (selection{}) {
		return "there is no check yet; in pane 4, a adds one"
	}
	return ""
}

// explain gives pane 5 the whole screen, where nothing of a counterexample is left out.
func (m *Mode) explain() {
	m.shell.Focus(exampleView)
	m.shell.Zoom(true)
	m.shell.Say("esc brings the other panes back")
}

func (m *Mode) drawData(c widget.Canvas) {
	s, ok := m.cases.here()
	if !ok {
		c.Hint("There is no case yet. In pane 2, a adds one.")
		return
	}
	width := c.W - pagerMargin
	lines := wrapAll(width, highlight(verdict.OneLine(s)), blankLine)
	family, loaded := m.family(s)
	if d, faulty := m.problemIn(s); faulty {
		lines = append(lines, wrapAll(width, workbench.Problem(d))...)
	} else if !loaded {
		lines = append(lines, wrapAll(width, widget.S(theme.Muted, "Its data shows here once it is switched on and the file has no errors."))...)
	} else {
		for _, side := range verdict.Data(family) {
			lines = append(lines, sideText(side))
		}
	}
	m.data.Draw(c, lines)
}
